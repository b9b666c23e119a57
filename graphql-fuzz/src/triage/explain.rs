//! From one minimal input to the one that stands for its cause.
//!
//! Reduction keeps the symptom, so one fault leaves many minimal inputs: one for each symptom and
//! each place. A probe is a part of such an input by itself, or the input with a part made plain.
//! If the parser gets a probe wrong, and is right without that part, the probe explains the input.
//! Probes are tried in a fixed order, so the outcome depends on no seed and on no other finding.

use std::ops::Range;

use gqlconform_reference::{Goal, Kind, Lexeme, LexemeKind, Syntax, parse};

use super::places::{self, Filling, NAME, Sort, VALUE};
use super::trials::{Outcome, Probe, Trials, is_valid};
use super::{Cause, key};
use crate::Subject;
use crate::judge::{Class, Fault, Judge, goal_of};
use crate::shrink::quirks::{self, Quirks};
use crate::shrink::{Draft, Edit, outline, plain_spelling, spliced};

/// Each step makes the input plainer or moves it to an earlier place. Two are usual.
const MOST_STEPS: usize = 6;
/// A minimal input that is longer than this is about size or depth.
const MOST_BYTES: usize = 1024;

/// The cause that explains `cause`, with the steps to it as its forms; or else `cause` itself.
pub(super) fn root_of(judge: Judge<'_>, subject: &dyn Subject, mut cause: Cause) -> Cause {
    let Some(trials) = Trials::new(judge, subject, &cause)
        .filter(|_| cause.class == Class::Bug && cause.input.len() <= MOST_BYTES)
    else {
        return cause;
    };
    let (origin, mut forms) = (cause.origin, Vec::<Cause>::new());
    let scope = loop {
        let reduced = |probe: Probe| {
            let next =
                (trials.judge).reduce(subject, &probe.input, probe.goal, &probe.divergence)?;
            let is_new = forms
                .iter()
                .chain([&cause])
                .all(|it| it.input != next.input);
            (next.class == Class::Bug && is_new && forms.len() < MOST_STEPS).then_some(next)
        };
        let simpler = (trials.of_tokens(&cause).into_iter())
            .chain(trials.of_plainer(&cause))
            .chain(trials.of_unwrapped(&cause))
            .find_map(reduced);
        let next = match simpler {
            Some(next) => next,
            None => {
                let scope = trials.scope_of(&cause);
                match scope.first.clone().and_then(reduced) {
                    Some(next) => next,
                    None => break scope,
                }
            }
        };
        forms.push(std::mem::replace(&mut cause, next));
    };
    if let Some(narrowing) = scope.key {
        key::narrow(&mut cause.key, &narrowing);
    }
    cause.title += &scope.words;
    forms.retain(|form| form.key != cause.key);
    Cause {
        origin,
        forms,
        ..cause
    }
}

impl Trials<'_> {
    /// Each odd token or gap by itself, whole and in pieces. A fault of the lexer shows there,
    /// whatever it made of the tokens that came after.
    fn of_tokens(&self, cause: &Cause) -> Vec<Probe> {
        let (text, goal) = (&cause.input, cause.goal);
        let is_accepted_in_error = matches!(cause.fault, Fault::AcceptsInvalid(_));
        // In valid text, the reducer has shown that. In invalid text, a part may merely be the error.
        let is_needed = |range: Range<usize>, plain: &str| {
            let without = spliced(text, range, plain);
            !is_accepted_in_error
                || (!is_valid(&without, goal) && self.ask(&without, goal).is_right())
        };
        let (tokens, mut probes) = (outline::tokens(text), Vec::new());
        for gap in outline::gaps(text) {
            let written = &text[gap.range.clone()];
            if !written.is_empty() && written != gap.plain() && is_needed(gap.range, " ") {
                let pieces = pieces_of(LexemeKind::Space, written).into_iter();
                probes.extend(pieces.filter_map(|piece| self.gap_alone(&piece)));
            }
        }
        for Lexeme { kind, range } in tokens.iter().cloned() {
            let written = &text[range.clone()];
            let (sort, plain) = match (kind, plain_spelling(kind, written)) {
                // A keyword cannot be made plain, but its length, capitals and `_` are read like a name's.
                (LexemeKind::Name, _) if quirks::leading_keyword(written) == Some(written) => {
                    let odd = written.chars().filter(|it| !it.is_ascii_lowercase());
                    let names = odd.flat_map(|it| [it.to_string(), format!("a{it}")]);
                    let mut names = names.chain(["a".repeat(written.len())]);
                    probes.extend(names.find_map(|name| self.alone(&NAME, &name, "a")));
                    continue;
                }
                (LexemeKind::Name, _) if is_accepted_in_error => (&NAME, "a"),
                (LexemeKind::BlockString, _) => (&VALUE, "\"\"\"a\"\"\""),
                (LexemeKind::String | LexemeKind::Number, Some(plain)) => (&VALUE, plain),
                _ => continue,
            };
            if written != plain && is_needed(range, plain) {
                let pieces = pieces_of(kind, written).into_iter();
                let found = pieces.filter_map(|piece| self.alone(sort, &piece, plain));
                probes.extend(found.filter(|it| is_valid(&it.input, it.goal)));
            }
        }
        for [before, after] in tokens.windows(2).map(|pair| [&pair[0], &pair[1]]) {
            let (word, at) = (&text[before.range.clone()], after.range.start);
            let next = text[at..].chars().next().filter(|_| before.range.end == at);
            let (sort, joined, apart) = match (before.kind, next) {
                (LexemeKind::Name, Some(next)) => (&NAME, format!("a{next}"), "a".to_owned()),
                (LexemeKind::String | LexemeKind::BlockString, Some('"')) => {
                    (&VALUE, format!("[{word}\"a\"]"), format!("[{word} \"a\"]"))
                }
                _ => continue,
            };
            let spaced = spliced(text, at..at, " ");
            if self.ask(&spaced, goal).is_right() {
                probes.extend(self.alone(sort, &joined, &apart));
            }
        }
        probes.retain(|probe| is_news(probe, cause));
        probes
    }

    /// In the first place that the parser has, unless `plain` goes wrong there in the same way.
    fn alone(&self, sort: &Sort, piece: &str, plain: &str) -> Option<Probe> {
        let (place, outcome) = (sort.places().filter(|it| self.takes(it.goal())))
            .map(|place| (place, self.ask(&place.with(piece), place.goal())))
            .next()?;
        let probe = outcome.wrong()?;
        let control = self.ask(&place.with(plain), place.goal()).wrong();
        (control.is_none_or(|it| it.divergence.fault.kind() != probe.divergence.fault.kind()))
            .then_some(probe)
    }

    fn gap_alone(&self, gap: &str) -> Option<Probe> {
        let (plain, goal) = match self.takes(Goal::Executable) {
            true => ("{a}", Goal::Executable),
            false => ("scalar a", Goal::Schema),
        };
        let probe = [
            format!("{gap}{plain}"),
            format!("{gap}\n{plain}"),
            format!("{plain}{gap}"),
        ]
        .iter()
        .filter(|text| is_valid(text, goal))
        .find_map(|text| self.ask(text, goal).wrong())?;
        self.ask(plain, goal).is_right().then_some(probe)
    }

    pub(super) fn takes(&self, goal: Goal) -> bool {
        !crate::goals_for(self.subject.goals(), goal).is_empty()
    }

    /// The input with a part in its plainest form, where the parser is still wrong, if in other
    /// words or at another node. `[a 1]` that comes out reversed is then `[1 2]`.
    fn of_plainer(&self, cause: &Cause) -> impl Iterator<Item = Probe> {
        let tree = parse(&cause.input, cause.goal, Syntax::ANY_EDITION).ok();
        let parts = tree.map_or(Vec::new(), |tree| places::parts(&cause.input, &tree));
        parts.into_iter().rev().filter_map(move |part| {
            let plainer = |filling| {
                let edit = Edit::tokens(part.span.clone(), &part.sort.text(filling));
                let text = Draft::new(&cause.input, cause.goal).edited([&edit]).text;
                let probe = self.ask(&text, goal_of(&text)).wrong()?;
                (probe.divergence.fault.kind() == cause.kind()).then_some(probe)
            };
            let probe = Filling::of_length(part.count)
                .into_iter()
                .find_map(plainer)?;
            // What is plain must not be the trigger of another fault.
            let is_harmless = || {
                let first = part.sort.places().find(|place| self.takes(place.goal()));
                first.is_some_and(|it| self.control(it).is_right())
            };
            (is_news(&probe, cause) && is_harmless()).then_some(probe)
        })
    }

    /// The input with a list or an object replaced by the value in it, where that is refused too.
    fn of_unwrapped(&self, cause: &Cause) -> Option<Probe> {
        let tree = parse(&cause.input, cause.goal, Syntax::ANY_EDITION).ok()?;
        let outer = tree
            .nodes()
            .find(|it| matches!(it.kind(), Kind::ListValue | Kind::ObjectValue))?;
        let inner = outer
            .descendants()
            .skip(1)
            .find(|it| it.kind().is_value())?;
        let text = spliced(
            &cause.input,
            outer.span()?,
            &format!(" {} ", &cause.input[inner.span()?]),
        );
        let probe = self.ask(&text, cause.goal).wrong()?;
        [&probe.divergence.fault, &cause.fault]
            .iter()
            .all(|it| matches!(it, Fault::RejectsValid(_)))
            .then_some(probe)
    }

    pub(super) fn control(&self, place: &places::Place) -> Outcome {
        self.ask(&place.with(&place.sort.text(Filling::ONE)), place.goal())
    }
}

/// Whether reducing it could give anything but the cause's own input.
pub(super) fn is_news(probe: &Probe, cause: &Cause) -> bool {
    let spelled = |text: &str| -> Vec<String> {
        let is_a_letter = |it: &Lexeme| it.kind == LexemeKind::Name && it.range.len() == 1;
        let lexemes = gqlconform_reference::scan(text.as_bytes());
        (lexemes.map(|it| {
            if is_a_letter(&it) {
                "a"
            } else {
                text[it.range].trim_matches(' ')
            }
        }))
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
    };
    probe.divergence.fault.symptom() != cause.fault.symptom()
        || spelled(&probe.input) != spelled(&cause.input)
}

/// Tokens or gaps that have some of this one's oddities and no others, the least first.
fn pieces_of(kind: LexemeKind, text: &str) -> Vec<String> {
    const MOST_ATOMS: usize = 16;
    let quotes = match kind {
        LexemeKind::String => "\"",
        LexemeKind::BlockString => "\"\"\"",
        _ => "",
    };
    let atoms: Vec<_> = quirks::atoms(kind, text).take(MOST_ATOMS).collect();
    let alone = (atoms.iter()).map(|atom| [quotes, &text[atom.clone()], quotes].concat());
    let without = (atoms.iter()).map(|atom| spliced(text, atom.clone(), ""));
    let own = Quirks::of_token(kind, text);
    let less = (alone.chain(without))
        .filter(|piece| !piece.is_empty() && Quirks::of_token(kind, piece).is_within(own));
    // One function reads the hex digits of every escape, whatever they spell.
    let escapes = (atoms.iter()).filter_map(|atom| text[atom.clone()].strip_prefix("\\u"));
    let digits = (escapes.flat_map(str::chars).filter(char::is_ascii_hexdigit))
        .map(|digit| format!("\"\\u004{digit}\""));
    // The reference may find no end to a string that the parser ends.
    let whole = [text.to_owned(), [text, quotes].concat()];
    let is_an_escape = |atom: &&Range<usize>| text[atom.start..].starts_with('\\');
    let pair = (kind == LexemeKind::String && atoms.iter().filter(is_an_escape).count() > 1)
        .then(|| r#""\n\n""#.to_owned());
    let mut pieces: Vec<_> = digits.chain(less).chain(pair).chain(whole).collect();
    let mut seen = std::collections::HashSet::new();
    pieces.retain(|piece| seen.insert(piece.clone()));
    pieces
}
