//! The ids that the first release gave, where today's key is another.

use super::key;
use super::trigger::Trigger;
use crate::Panic;

/// Lines of a subject's name, the id of today's key, and the id that its finding keeps.
const KEPT: &str = include_str!("released_ids.txt");

pub(super) struct Kept {
    pub parser: &'static str,
    pub today: &'static str,
    pub released: &'static str,
}

pub(super) fn kept() -> impl Iterator<Item = Kept> {
    KEPT.lines().filter_map(|line| {
        let mut words = line.split(' ');
        Some(Kept {
            parser: words.next()?,
            today: words.next()?,
            released: words.next()?,
        })
    })
}

/// A finding's id, from the hash of its key. A built-in subject's keeps the one that it was released with.
#[doc(hidden)]
pub fn finding_id(subject: &str, hash: &str) -> String {
    let kept = kept().find(|it| it.parser == subject && it.today == hash);
    format!("{subject}-{}", kept.map_or(hash, |it| it.released))
}

/// Parts of the standard library's own panic messages.
#[rustfmt::skip]
const STOCK_MESSAGES: [&str; 13] = [
    "char boundary", "Result::", "Option::", "unreachable code", "not yet implemented", "not implemented",
    "explicit panic", "assertion", "attempt to", "out of bounds", "out of range", "when slicing", "a panic with no",
];

/// A panic was known by its file and its author's message, or else the kind of its trigger.
pub(super) fn id_of_panic(panic: &Panic, trigger: &Trigger) -> String {
    use gqlconform_reference::Rule::{EscapedCharacter, EscapedUnicode, StringCharacter};
    let file = panic.file.split_once('/').map_or("", |(_, within)| within);
    let headline = panic
        .message
        .split([':', '\n', '"'])
        .next()
        .unwrap_or_default();
    let stock = STOCK_MESSAGES.iter().find(|it| panic.message.contains(*it));
    let kind_of_trigger = match trigger.rule {
        _ if !trigger.is_spelling => &trigger.key,
        StringCharacter | EscapedCharacter | EscapedUnicode => "StringValue",
        rule => rule.into(),
    };
    key::id_of(&match stock {
        None if headline.len() >= 12 => {
            format!(
                "panic {file} {}",
                headline.replace(|it: char| it.is_ascii_digit(), "")
            )
        }
        _ => format!("panic {file} {} {kind_of_trigger}", stock.unwrap_or(&"")),
    })
}
