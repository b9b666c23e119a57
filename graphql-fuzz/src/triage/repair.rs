//! The one small edit that makes invalid text valid.

use std::ops::Range;

use gqlconform_reference::{Goal, Lexeme, LexemeKind, Violation};

use super::trials::is_valid;
use crate::shrink::{outline, spliced};

/// The least text of each part that a document may lack.
#[rustfmt::skip]
pub(super) const LEAST_PARTS: [&str; 22] = [
    "a", ":", ":a", "a:a", "$", "$a:a", "&", "|", "=", "@", "@a", "on", "on a", "{a}", "a{a}", "{query:a}",
    "query:a", "]", "FIELD", "on FIELD", "query", "(a:1)",
];

pub(super) struct Repair {
    /// The valid text.
    pub text: String,
    /// What was put in, with no spaces round it, and where that is in `text`.
    pub added: &'static str,
    at: Range<usize>,
    pub removed: String,
}

impl Repair {
    /// Takes out a punctuator at the violation, or else puts a part in, or else replaces the token.
    pub fn of(text: &str, goal: Goal, violation: &Violation) -> Option<Self> {
        let offset = violation.offset;
        let token = (outline::tokens(text).into_iter()).find(|it| it.range.contains(&offset));
        let insertions = LEAST_PARTS.map(|part| (offset..offset, part));
        let is_stray = |it: &&Lexeme| matches!(it.kind, LexemeKind::Punctuator(_));
        let removal = token
            .iter()
            .filter(is_stray)
            .map(|it| (it.range.clone(), ""));
        let replacements = token
            .iter()
            .flat_map(|it| ["", "1", "a"].map(|new| (it.range.clone(), new)));
        removal
            .chain(insertions)
            .chain(replacements)
            .find_map(|(range, added)| {
                let pad = if range.is_empty() { " " } else { "" };
                let repaired = spliced(text, range.clone(), &[pad, added, pad].concat());
                let start = range.start + pad.len();
                is_valid(&repaired, goal).then(|| Self {
                    text: repaired,
                    added,
                    at: start..start + added.len(),
                    removed: text[range].to_owned(),
                })
            })
    }

    /// What the invalid text has for this span of the valid one. `None` if the edit is not in it.
    pub fn undone_in(&self, span: Range<usize>) -> Option<String> {
        let before = self.text.get(span.start..self.at.start)?;
        let after = self.text.get(self.at.end..span.end)?;
        Some(
            [before, &self.removed, after]
                .concat()
                .trim_matches(' ')
                .to_owned(),
        )
    }
}
