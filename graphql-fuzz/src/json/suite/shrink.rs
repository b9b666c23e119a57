//! Reducing a fault's case to the smallest, plainest one with the same symptom.

use std::collections::HashSet;
use std::io;
use std::ops::Range;

use super::cases::{NESTINGS, nested};
use super::isolated::Isolated;
use crate::json::judge::{Case, Fault};
use crate::json::quirks::{Quirk, quirks_of};
use crate::json::tokens::{Kind, Outline, string_pieces};
use crate::json::{Action, PathEdit, Step, Value};

/// The bytes of candidates after which a reduction settles for what it has.
const BUDGET: usize = 8 << 20;
/// What even an empty candidate is charged.
const COST_OF_A_CALL: usize = 1 << 10;
/// Each candidate that hangs too is waited for, so few are tried.
const COST_OF_A_HANG: usize = BUDGET / 24;

type Splice<'a> = (Range<usize>, &'a [u8]);
type Pass = for<'a> fn(&Outline<'a>) -> Vec<Splice<'a>>;

pub(super) fn shrink(judge: &mut Isolated, fault: Fault) -> io::Result<Fault> {
    let mut shrinker = Shrinker {
        judge,
        fault,
        budget: BUDGET,
        tried: HashSet::new(),
    };
    if !shrinker.reduce_to_nesting()? {
        loop {
            let before = shrinker.fault.case.clone();
            shrinker.reduce_edits()?;
            for pass in [hoists as Pass, entries, chunks, spellings] {
                shrinker.reduce_input(pass)?;
            }
            if shrinker.fault.case == before {
                break;
            }
        }
    }
    Ok(shrinker.fault)
}

struct Shrinker<'a, 's> {
    judge: &'a mut Isolated<'s>,
    fault: Fault,
    budget: usize,
    tried: HashSet<(Vec<u8>, String)>,
}

/// Every step lowers this, so a reduction ends. What the RFC leaves open goes first: if the
/// fault stays without it, it was not the cause.
fn rank(case: &Case) -> impl Ord + use<> {
    let quirks = quirks_of(&case.input);
    let open = quirks.iter().filter(|quirk| quirk.is_open()).count();
    let changes = case
        .edits
        .iter()
        .filter(|edit| edit.action != Action::Get)
        .count();
    let edits: String = case.edits.iter().map(PathEdit::to_string).collect();
    let unplain_bytes = |text: &[u8]| text.iter().filter(|byte| !b"a0".contains(byte)).count();
    (
        (
            case.edits.len(),
            changes,
            edits.len(),
            unplain_bytes(edits.as_bytes()),
        ),
        (
            open,
            case.input.len(),
            quirks.len(),
            unplain_bytes(&case.input),
        ),
        case.input.clone(),
    )
}

impl Shrinker<'_, '_> {
    fn ask(&mut self, case: &Case) -> io::Result<Option<Fault>> {
        let shown = self.judge.shows(case, &self.fault)?;
        if shown.as_ref().is_some_and(Fault::is_hang) {
            self.budget = self.budget.saturating_sub(COST_OF_A_HANG);
        }
        Ok(shown)
    }

    fn offer(&mut self, case: Case) -> io::Result<bool> {
        if self.budget == 0
            || rank(&case) >= rank(&self.fault.case)
            || !self
                .tried
                .insert((case.input.clone(), format!("{:?}", case.edits)))
        {
            return Ok(false);
        }
        self.budget = self.budget.saturating_sub(COST_OF_A_CALL);
        Ok(self.ask(&case)?.map(|fault| self.fault = fault).is_some())
    }

    /// If nesting alone shows the fault, finds the least depth that does.
    fn reduce_to_nesting(&mut self) -> io::Result<bool> {
        let depth = self.fault.case.depth();
        for nesting in NESTINGS.into_iter().filter(|_| depth > 4) {
            let Some(mut least) = self.ask(&nested(nesting, depth))? else {
                continue;
            };
            let (mut low, mut high) = (0, depth);
            while low + 1 < high {
                let middle = low.midpoint(high);
                match self.ask(&nested(nesting, middle))? {
                    Some(fault) => (high, least) = (middle, fault),
                    None => low = middle,
                }
            }
            self.fault = least;
            return Ok(high > 4);
        }
        Ok(false)
    }

    fn reduce_edits(&mut self) -> io::Result<()> {
        for case in simpler_edits(&self.fault.case) {
            if self.offer(case)? {
                return self.reduce_edits();
            }
        }
        Ok(())
    }

    fn reduce_input(&mut self, pass: Pass) -> io::Result<()> {
        let mut done = 0;
        'changed: while self.budget > 0 {
            let Case { input, edits } = self.fault.case.clone();
            let (outline, quirks) = (Outline::new(&input), quirks_of(&input));
            // A new quirk could bring another cause with the same symptom.
            let is_harmless = |quirk: &Quirk| {
                quirks.is_empty()
                    || quirks.contains(quirk)
                    || quirk.is_plain()
                    || *quirk == Quirk::BareScalar
            };
            for (range, text) in pass(&outline).into_iter().skip(done) {
                let case = Case {
                    input: outline.replace(range, &[text]),
                    edits: edits.clone(),
                };
                self.budget = self.budget.saturating_sub(case.input.len());
                if self.budget == 0
                    || quirks_of(&case.input).iter().all(is_harmless) && self.offer(case)?
                {
                    continue 'changed;
                }
                done += 1;
            }
            break;
        }
        Ok(())
    }
}

/// `0`, and each value and key, as the whole text.
fn hoists<'a>(outline: &Outline<'a>) -> Vec<Splice<'a>> {
    let parts = outline.all(|it, token| it.starts_value(token) || it.is_key(token));
    let texts = parts.map(|token| {
        if outline.is_key(token) {
            outline.text(token)
        } else {
            &outline.input[outline.span(token)]
        }
    });
    [b"0".as_slice()]
        .into_iter()
        .chain(texts)
        .map(|text| (0..outline.input.len(), text))
        .collect()
}

/// Each member and element left out, and each value as a digit or as its first element.
fn entries<'a>(outline: &Outline<'a>) -> Vec<Splice<'a>> {
    let mut splices: Vec<Splice> = Vec::new();
    for token in 0..outline.tokens.len() {
        if outline.starts_member(token) || outline.starts_element(token) {
            splices.push((outline.span_with_comma(token), b""));
        }
        if outline.starts_value(token) {
            splices.extend([b"0", b"1"].map(|digit| (outline.span(token), &digit[..])));
        }
        if outline.text(token) == b"[" && outline.starts_value(token + 1) {
            splices.push((outline.span(token), &outline.input[outline.span(token + 1)]));
        }
    }
    splices
}

/// Runs of bytes left out: halves, quarters and so on, and in a short text every run.
fn chunks<'a>(outline: &Outline<'a>) -> Vec<Splice<'a>> {
    let length = outline.input.len();
    let sizes: Vec<_> = match length {
        ..=24 => (1..length).rev().collect(),
        _ => (1..=length.ilog2())
            .map(|halvings| length >> halvings)
            .collect(),
    };
    let runs = sizes.into_iter().flat_map(|size| {
        let stride = if length <= 24 { 1 } else { size };
        (0..=length - size)
            .step_by(stride)
            .map(move |start| (start..start + size, b"".as_slice()))
    });
    runs.collect()
}

/// Each character, escape and digit in a plainer form.
fn spellings<'a>(outline: &Outline<'a>) -> Vec<Splice<'a>> {
    const CHARACTERS: [&str; 8] = ["", "a", "\"", "\\\"", "\\n", "é", "\\u0061", "\\u00e9"];
    let mut splices: Vec<Splice> = Vec::new();
    for token in &outline.tokens {
        if token.kind == Kind::String {
            for piece in string_pieces(outline.input, token.range.clone()) {
                splices.extend(CHARACTERS.map(|text| (piece.clone(), text.as_bytes())));
            }
        } else if token.kind == Kind::Word {
            for at in token.range.clone() {
                splices.extend(["0", "1", "e"].map(|text| (at..at + 1, text.as_bytes())));
            }
        }
    }
    splices
}

/// Cases with fewer edits, shorter paths, or plainer keys and values.
fn simpler_edits(case: &Case) -> Vec<Case> {
    let (Some(last), Some(value)) = (case.edits.last(), Value::parse(&case.input)) else {
        return Vec::new();
    };
    let on = |value: &Value, edits: &[PathEdit]| Case {
        input: value.to_string().into(),
        edits: edits.to_vec(),
    };
    let mut cases = vec![Case::of(case.input.clone())];
    // The earlier edits are made in the text itself.
    let mut edited = value.clone();
    for (index, edit) in case.edits.iter().enumerate() {
        cases.push(on(&edited, &case.edits[index..]));
        cases.push(on(
            &value,
            &[&case.edits[..index], &case.edits[index + 1..]].concat(),
        ));
        edit.apply(&mut edited);
    }
    if case.edits.len() > 1 {
        return cases;
    }
    let with = |value: &Value, action: &Action, path: &[Step]| {
        on(
            value,
            &[PathEdit {
                action: action.clone(),
                path: path.to_vec(),
            }],
        )
    };
    let PathEdit { action, path } = last;
    // A fault in following a path is one cause, whatever the action.
    cases.extend([&value, &edited].map(|value| with(value, &Action::Get, path)));
    cases.push(with(&value, &Action::Set("2".into()), path));
    for (index, step) in path.iter().enumerate() {
        cases.push(with(&value, action, &path[..index]));
        cases.extend(
            value
                .get(&path[..index])
                .map(|inner| with(inner, action, &path[index..])),
        );
        let (mut renamed, mut plain) = (value.clone(), path.clone());
        plain[index] = Step::Key("a".into());
        if matches!(step, Step::Key(_))
            && let Some(moved) = value.get(&path[..=index])
        {
            renamed.delete(&path[..=index]);
            renamed.set(&plain[..=index], moved.clone());
        }
        cases.push(with(&renamed, action, &plain));
        if let Step::Index(position @ 1..100) = step {
            let mut shorter = value.clone();
            plain[index] = Step::Index(0);
            shorter.delete(&plain[..=index]);
            cases.push(with(&value, action, &plain));
            plain[index] = Step::Index(position - 1);
            cases.push(with(&shorter, action, &plain));
        }
    }
    cases
}
