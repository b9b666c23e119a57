//! Making names, numbers, strings and gaps as plain as the property allows.

use std::collections::HashMap;
use std::ops::Range;

use gqlconform_reference::{
    DIRECTIVE_LOCATIONS, DRAFT_DIRECTIVE_LOCATIONS, Kind, LexemeKind, Node, Tree, quote,
};

use super::quirks::{self, KEYWORD_FAMILIES, Quirk, Quirks};
use super::{Edit, Shrinker, Step, outline, spliced};

// Each list runs from plain to odd, with one spelling for each class.
const NUMBERS: &[&str] = &[
    "1",
    "2",
    "3",
    "0",
    "-1",
    "-0",
    "2147483648",
    "9223372036854775808",
    "18446744073709551616",
    "-2147483649",
    "-9223372036854775809",
    "1.5",
    "1.0",
    "-1.5",
    "0.0",
    "-0.0",
    "1e1",
    "1E1",
    "1e+1",
    "1e-1",
    "1e0",
    "1e21",
    "1e-7",
    "1e400",
    "1e-400",
];
const GAPS: &[&str] = &[
    " ", "\n", "\t", ",", "\r", "\r\n", "\u{FEFF}", "#\n", "#\r\n",
];
const ATOMS: &[&str] = &[
    "a",
    " ",
    "\n",
    "\t",
    "\r",
    "/",
    "é",
    "\u{3000}",
    "\u{FEFF}",
    "😀",
    "\u{1F}",
    "\\n",
    "\\u0041",
    "\\u00E9",
    "\\u001F",
    "\\u3000",
    "\\uD83D\\uDE00",
    "\\u{41}",
    "\\u{E9}",
    "\\u{1F600}",
    "\\u{0000041}",
    "\\u{000000041}",
];
const ESCAPES: &[&str] = &["\\n", "\\\"", "\\\\", "\\/", "\\b", "\\f", "\\r", "\\t"];

/// Text this short round a site has no room for a second fault to slide to.
pub(crate) const BYTES_OF_A_FEW_TOKENS: usize = 32;

/// The plainest token of a kind, where the choice is free.
pub(crate) fn plain_spelling(kind: LexemeKind, text: &str) -> Option<&'static str> {
    match kind {
        LexemeKind::Name => Some("a"),
        LexemeKind::Number if text.contains(['.', 'e', 'E']) => Some("1.5"),
        LexemeKind::Number => Some("1"),
        LexemeKind::String | LexemeKind::BlockString => Some("\"a\""),
        _ => None,
    }
}

/// A token or gap that is being respelled. Its range follows the edits.
struct Site {
    kind: LexemeKind,
    range: Range<usize>,
    /// On invalid input the broken rule anchors the fault, so any spelling may be tried.
    guard: Option<Quirks>,
}

impl Site {
    fn quirks(&self, text: &str) -> Quirks {
        let is_string = matches!(self.kind, LexemeKind::String | LexemeKind::BlockString);
        Quirks::of_token(
            if is_string {
                string_kind(text)
            } else {
                self.kind
            },
            text,
        )
    }
}

fn string_kind(text: &str) -> LexemeKind {
    if text.starts_with("\"\"\"") {
        LexemeKind::BlockString
    } else {
        LexemeKind::String
    }
}

impl Shrinker<'_> {
    pub(super) fn reduce_by_character(&mut self) {
        if self.budget == 0 {
            return;
        }
        self.rename_together();
        let tree = self.tree();
        let names = tree.as_ref().map(plain_names);
        // From the back, so that the sites still to do keep their offsets.
        for token in outline::tokens(&self.draft.text).into_iter().rev() {
            if self.budget == 0 {
                return;
            }
            let mut site = self.site(token.kind, token.range, tree.is_some());
            match (site.kind, &names) {
                (LexemeKind::Name, Some(names)) => match names.get(&site.range.start) {
                    Some(plain) => self.respell_name(&mut site, plain),
                    None => self.respell_keyword(&mut site),
                },
                (LexemeKind::Name, None) => self.respell_name(&mut site, "a"),
                (LexemeKind::Number, _) => self.respell_number(&mut site),
                (LexemeKind::String | LexemeKind::BlockString, _) => self.respell_string(&mut site),
                (LexemeKind::Stray, _) => self.reduce_atoms(&mut site),
                _ => {}
            }
        }
        let is_valid = self.tree().is_some();
        for gap in outline::gaps(&self.draft.text).into_iter().rev() {
            if self.draft.text[gap.range.clone()] != *gap.plain() && !gap.range.is_empty() {
                let mut site = self.site(LexemeKind::Space, gap.range, is_valid);
                if !self.respell_from(&mut site, GAPS) {
                    self.reduce_atoms(&mut site);
                }
            }
        }
    }

    fn site(&self, kind: LexemeKind, range: Range<usize>, is_valid: bool) -> Site {
        let guard = is_valid.then(|| Quirks::of_token(kind, &self.draft.text[range.clone()]));
        Site { kind, range, guard }
    }

    fn text_of(&self, site: &Site) -> String {
        self.draft.text[site.range.clone()].to_owned()
    }

    /// Says whether the site now reads `spelling`.
    fn respell(&mut self, site: &mut Site, spelling: &str) -> bool {
        // A string has layers, such as escapes and raw characters, that fail for different reasons.
        let is_string = matches!(site.kind, LexemeKind::String | LexemeKind::BlockString);
        let is_alone =
            !is_string && self.draft.text.len() - site.range.len() <= BYTES_OF_A_FEW_TOKENS;
        let step = if is_alone {
            Step::Respelling
        } else {
            Step::InPlace
        };
        self.respell_by(step, site, spelling)
    }

    fn respell_by(&mut self, step: Step, site: &mut Site, spelling: &str) -> bool {
        if self.draft.text[site.range.clone()] == *spelling {
            return true;
        }
        let quirks = site.quirks(spelling);
        let done = site.guard.is_none_or(|guard| quirks.is_within(guard))
            && self.try_edit(&Edit::exact(site.range.clone(), spelling), step);
        if done {
            site.range.end = site.range.start + spelling.len();
            site.guard = site.guard.map(|_| quirks);
        }
        done
    }

    /// As `respell`, for a spelling that is known to be no other fault's.
    fn respell_unguarded(&mut self, site: &mut Site, spelling: &str) -> bool {
        let guard = site.guard.take();
        let done = self.respell(site, spelling);
        site.guard = guard.map(|_| site.quirks(&self.text_of(site)));
        done
    }

    fn respell_from(&mut self, site: &mut Site, spellings: &[&str]) -> bool {
        spellings
            .iter()
            .any(|spelling| self.respell(site, spelling))
    }

    /// If every member of a family shows the fault, they share its cause, and the first stands for all.
    fn respell_as_first_of(&mut self, site: &mut Site, family: &[String]) {
        let (before, after) = (
            &self.draft.text[..site.range.start],
            &self.draft.text[site.range.end..],
        );
        if family.iter().all(|member| {
            self.property
                .is_shown_by(&[before, member, after].concat(), self.draft.goal)
        }) {
            self.respell_unguarded(site, &family[0]);
        }
    }

    /// Renames all uses of a name at once, for faults that need two names to be equal.
    fn rename_together(&mut self) {
        let mut names: Vec<_> = name_ranges(&self.draft.text)
            .map(|range| self.draft.text[range].to_owned())
            .filter(|name| name.len() > 1)
            .collect();
        names.sort();
        let repeated = names.chunk_by(|a, b| a == b).filter(|uses| uses.len() > 1);
        for uses in repeated.take(16) {
            let text = &self.draft.text;
            let edits: Vec<_> = name_ranges(text)
                .filter(|range| text[range.clone()] == uses[0])
                .map(|range| Edit::exact(range, "a"))
                .collect();
            self.offer(self.draft.edited(&edits), Step::InPlace);
        }
    }

    fn respell_name(&mut self, site: &mut Site, plain: &str) {
        if self.respell_from(site, &[plain, "a", "b", "c"]) {
            return;
        }
        if site.guard.is_none() && self.respell_keyword_of_invalid_input(site) {
            return;
        }
        if let Some(keyword) = quirks::leading_keyword(&self.text_of(site))
            .filter(|keyword| keyword.len() < site.range.len())
        {
            self.respell(site, &format!("{keyword}a"));
        }
        if site.range.len() > 3 {
            self.respell(site, &"a".repeat(site.range.len()));
        }
        self.reduce_atoms(site);
        let name = self.text_of(site);
        let Some(keyword) = quirks::leading_keyword(&name) else {
            return;
        };
        if let Some(family) = KEYWORD_FAMILIES
            .iter()
            .find(|family| family.contains(&keyword))
        {
            let members: Vec<_> = family
                .iter()
                .map(|member| format!("{member}{}", &name[keyword.len()..]))
                .collect();
            self.respell_as_first_of(site, &members);
        }
    }

    fn respell_keyword_of_invalid_input(&mut self, site: &mut Site) -> bool {
        let name = self.text_of(site);
        self.respell_keyword(site);
        self.text_of(site) != name
    }

    /// Where a sibling keyword shows the fault too, prefers the commonest.
    fn respell_keyword(&mut self, site: &mut Site) {
        let commonest = match self.text_of(site).as_str() {
            "mutation" | "subscription" => "query",
            "interface" => "type",
            "enum" | "input" if self.property.ignores_spelling() => "type",
            "false" => "true",
            location if DIRECTIVE_LOCATIONS.contains(&location) => "FIELD",
            location if DRAFT_DIRECTIVE_LOCATIONS.contains(&location) => "FIELD",
            _ => return,
        };
        if !self.respell_unguarded(site, commonest) && self.text_of(site) == "subscription" {
            self.respell_unguarded(site, "mutation");
        }
    }

    fn respell_number(&mut self, site: &mut Site) {
        if self.respell_from(
            site,
            if site.guard.is_some() {
                NUMBERS
            } else {
                &NUMBERS[..1]
            },
        ) {
            return;
        }
        self.respell(site, &self.text_of(site).to_lowercase());
        self.respell(
            site,
            &self
                .text_of(site)
                .replace(|character: char| character.is_ascii_digit(), "1"),
        );
        self.reduce_atoms(site);
    }

    fn respell_string(&mut self, site: &mut Site) {
        if self.respell_from(site, &["\"a\"", "\"\"\"a\"\"\""]) {
            return;
        }
        let may_requote = self.property.ignores_spelling() || site.kind == LexemeKind::BlockString;
        if let Some(value) = quirks::string_value(&self.text_of(site)).filter(|_| may_requote) {
            // Many parsers refuse an escaped surrogate pair, so the raw character is tried too.
            let spellings = [quote(&value), quote_but_for_pairs(&value)];
            let respell = if self.property.ignores_spelling() {
                Self::respell_unguarded
            } else {
                Self::respell
            };
            let _ = spellings
                .iter()
                .any(|spelling| respell(self, site, spelling));
        }
        site.kind = string_kind(&self.text_of(site));
        self.reduce_atoms(site);
        // A string that is ended too early leaves a tail, which decides only the error's wording.
        if self.draft.text.len() <= BYTES_OF_A_FEW_TOKENS {
            self.remove_atoms(site, |shrinker, site, shorter| {
                shrinker.respell_by(Step::Respelling, site, shorter)
            });
        }
        let text = self.text_of(site);
        if let Some(escape) =
            quirks::atoms(site.kind, &text).find(|atom| ESCAPES.contains(&&text[atom.clone()]))
        {
            let members: Vec<_> = ESCAPES
                .iter()
                .map(|member| [&text[..escape.start], member, &text[escape.end..]].concat())
                .collect();
            self.respell_as_first_of(site, &members);
        }
    }

    /// Removes runs of atoms, from long to short.
    fn remove_atoms(&mut self, site: &mut Site, respell: fn(&mut Self, &mut Site, &str) -> bool) {
        let mut text = self.text_of(site);
        let mut atoms: Vec<_> = quirks::atoms(site.kind, &text).collect();
        let halves = std::iter::successors(Some(atoms.len() / 2), |length| Some(length / 2))
            .take_while(|&length| length > 3);
        for length in halves.chain([3, 2, 1]) {
            let mut end = atoms.len();
            while end >= length && self.budget > 0 {
                let shorter = spliced(&text, atoms[end - length].start..atoms[end - 1].end, "");
                let is_same_kind = gqlconform_reference::scan(shorter.as_bytes())
                    .next()
                    .is_some_and(|first| {
                        site.kind == LexemeKind::Space
                            || (first.kind == site.kind && first.range.end == shorter.len())
                    });
                if is_same_kind && respell(self, site, &shorter) {
                    text = shorter;
                    atoms = quirks::atoms(site.kind, &text).collect();
                    end = (end - length).min(atoms.len());
                } else {
                    end -= if length > 3 { length } else { 1 };
                }
            }
        }
    }

    /// Removes what atoms it can, and makes each that is left plain.
    fn reduce_atoms(&mut self, site: &mut Site) {
        self.remove_atoms(site, Self::respell);
        let mut text = self.text_of(site);
        let atoms: Vec<_> = quirks::atoms(site.kind, &text).collect();
        let plainer: &[&str] = match site.kind {
            LexemeKind::Name => &["a"],
            LexemeKind::Number => &["1"],
            _ => ATOMS,
        };
        // Trying a whole class is worth it only where one character is likely to be the trigger.
        let is_short = atoms.len() <= 3;
        for atom in atoms.into_iter().rev().take(64) {
            let current = quirks::of_atom(&text[atom.clone()]);
            let is_plainer = |other: &&&str| {
                quirks::of_atom(other).is_within(current)
                    && (site.kind == LexemeKind::String || !other.starts_with('\\'))
                    // A raw character may be refused for a reason of its own.
                    && (!current.has(Quirk::Escape) || other.starts_with(|first| matches!(first, ' '..='~')))
            };
            // Of an escape such as `\u004f`, it is the last digit.
            let last = match text[atom.clone()].starts_with("\\u004") {
                true => atom.end - 1..atom.end,
                false => atom.clone(),
            };
            let class = Some(quirks::class_of(&text[last.clone()])).filter(|_| is_short);
            let alike = class
                .into_iter()
                .flat_map(|class| class.split_inclusive(|_| true));
            let candidates: Vec<_> = (plainer.iter().filter(is_plainer))
                .map(|other| spliced(&text, atom.clone(), other))
                .chain(alike.map(|other| spliced(&text, last.clone(), other)))
                .collect();
            if candidates
                .iter()
                .any(|candidate| self.respell(site, candidate))
            {
                text = self.text_of(site);
            }
        }
    }
}

fn quote_but_for_pairs(value: &str) -> String {
    let spell = |character: char| {
        let quoted = quote(&character.to_string());
        if character.len_utf16() == 2 {
            character.to_string()
        } else {
            quoted[1..quoted.len() - 1].to_owned()
        }
    };
    format!("\"{}\"", value.chars().map(spell).collect::<String>())
}

fn name_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    outline::tokens(text)
        .into_iter()
        .filter(|token| token.kind == LexemeKind::Name)
        .map(|token| token.range)
}

/// The conventional one-letter name for each name that is free to change, by its offset.
fn plain_names(tree: &Tree) -> HashMap<usize, &'static str> {
    let names_in = |parent: Node<'_>| {
        let plain = |child: Node<'_>| match (parent.kind(), child.kind()) {
            (_, Kind::Alias) => Some("b"),
            (_, Kind::EnumValue) | (Kind::EnumValueDefinition, Kind::Name) => Some("A"),
            (parent, Kind::Name) => Some(match parent {
                Kind::Field
                | Kind::FieldDefinition
                | Kind::InputValueDefinition
                | Kind::ObjectField => "a",
                Kind::Argument => "x",
                Kind::Variable => "v",
                Kind::Directive | Kind::DirectiveDefinition | Kind::DirectiveExtension => "d",
                Kind::FragmentDefinition | Kind::FragmentSpread => "F",
                Kind::OperationDefinition => "Q",
                _ => "T",
            }),
            _ => None,
        };
        parent
            .children()
            .filter_map(|child| Some((child.span()?.start, plain(child)?)))
            .collect::<Vec<_>>()
    };
    tree.nodes().flat_map(names_in).collect()
}
