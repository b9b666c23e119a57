//! The rough structure of any text, valid or not: tokens, the gaps between them, and brackets.

use std::ops::Range;

use gqlconform_reference::{Lexeme, LexemeKind, scan};

use crate::judge::TYPE_SYSTEM_KEYWORDS;

pub(crate) fn tokens(text: &str) -> Vec<Lexeme> {
    scan(text.as_bytes())
        .filter(|lexeme| !lexeme.kind.is_ignored())
        .collect()
}

/// The ignored text, which may be none, before a token or the end of the input.
pub(crate) struct Gap {
    pub range: Range<usize>,
    pub before: Option<LexemeKind>,
    pub after: Option<LexemeKind>,
}

impl Gap {
    /// One space between two words or literals, and nothing elsewhere.
    pub fn plain(&self) -> &'static str {
        let is_word = |side: Option<LexemeKind>| {
            side.is_some_and(|kind| !matches!(kind, LexemeKind::Punctuator(_)))
        };
        if is_word(self.before) && is_word(self.after) {
            " "
        } else {
            ""
        }
    }
}

pub(crate) fn gaps(text: &str) -> Vec<Gap> {
    let tokens = tokens(text);
    let gap = |index: usize| {
        let (before, after) = (
            index.checked_sub(1).map(|previous| &tokens[previous]),
            tokens.get(index),
        );
        let range = before.map_or(0, |token| token.range.end)
            ..after.map_or(text.len(), |token| token.range.start);
        Gap {
            range,
            before: before.map(|token| token.kind),
            after: after.map(|token| token.kind),
        }
    };
    (0..=tokens.len()).map(gap).collect()
}

/// A token, or a bracket with all up to its closer.
#[derive(Clone)]
pub(crate) struct Unit {
    pub kind: LexemeKind,
    pub range: Range<usize>,
}

/// The units side by side in one pair of brackets, or at the top of the text.
pub(crate) struct Group {
    pub range: Range<usize>,
    pub depth: usize,
    pub units: Vec<Unit>,
}

/// Every group, inner ones first and the whole text last. Any closer closes any opener.
pub(crate) fn groups(text: &str) -> Vec<Group> {
    let mut closed = Vec::new();
    let mut open: Vec<(Unit, Vec<Unit>)> = Vec::new();
    let mut units = Vec::new();
    let mut close = |open: &mut Vec<(Unit, Vec<Unit>)>, units: &mut Vec<Unit>, end: usize| {
        let Some((opener, outer)) = open.pop() else {
            return;
        };
        let range = opener.range.start..end;
        closed.push(Group {
            range: range.clone(),
            depth: open.len() + 1,
            units: std::mem::replace(units, outer),
        });
        units.push(Unit { range, ..opener });
    };
    for Lexeme { kind, range } in tokens(text) {
        match kind {
            LexemeKind::Punctuator(b'{' | b'[' | b'(') => {
                open.push((Unit { kind, range }, std::mem::take(&mut units)))
            }
            LexemeKind::Punctuator(b'}' | b']' | b')') if !open.is_empty() => {
                close(&mut open, &mut units, range.end)
            }
            _ => units.push(Unit { kind, range }),
        }
    }
    while !open.is_empty() {
        close(&mut open, &mut units, text.len());
    }
    closed.push(Group {
        range: 0..text.len(),
        depth: 0,
        units,
    });
    closed
}

/// The most braces and square brackets that are open at once, in any bytes.
pub fn bracket_depth(text: &[u8]) -> usize {
    depths(text).map(|(depth, _)| depth).max().unwrap_or(0)
}

/// That depth after each lexeme, and the lexeme's offset.
pub(crate) fn depths(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    scan(text).scan(0_usize, |depth, lexeme| {
        match lexeme.kind {
            LexemeKind::Punctuator(b'{' | b'[') => *depth += 1,
            LexemeKind::Punctuator(b'}' | b']') => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some((*depth, lexeme.range.start))
    })
}

fn starts_a_definition(word: &str) -> bool {
    matches!(word, "query" | "mutation" | "subscription" | "fragment")
        || TYPE_SYSTEM_KEYWORDS.contains(&word)
}

impl Group {
    /// A guess at the definitions, fields or arguments in this group, for text with no tree.
    pub fn items(&self, text: &str) -> Vec<Range<usize>> {
        let mut items: Vec<Range<usize>> = Vec::new();
        for (index, unit) in self.units.iter().enumerate() {
            match items.last_mut() {
                Some(item) if !self.starts_item(&self.units[index - 1], unit, text) => {
                    item.end = unit.range.end
                }
                _ => items.push(unit.range.clone()),
            }
        }
        items
    }

    fn starts_item(&self, previous: &Unit, unit: &Unit, text: &str) -> bool {
        use LexemeKind::{BlockString, Name, Punctuator, String};
        let word = |unit: &Unit| &text[unit.range.clone()];
        let is_top = self.depth == 0;
        let leads_on = match previous.kind {
            Punctuator(byte) => matches!(byte, b':' | b'@' | b'$' | b'=' | b'.' | b'|' | b'&'),
            String | BlockString => is_top || unit.kind == Name,
            Name if is_top => {
                starts_a_definition(word(previous)) || matches!(word(previous), "on" | "implements")
            }
            _ => word(previous) == "on",
        };
        let can_start = match unit.kind {
            Name => !is_top || starts_a_definition(word(unit)),
            Punctuator(b'{') => previous.kind == Punctuator(b'{'),
            Punctuator(byte) => !is_top && matches!(byte, b'$' | b'.'),
            _ => true,
        };
        can_start && !leads_on
    }
}
