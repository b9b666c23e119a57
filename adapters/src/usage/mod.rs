//! How a parser's own users call it: the pieces of a test that needs no crate but that parser.
//!
//! Each piece is compiled here too, so it is known to build, and a caller can run it to check
//! that the test it writes does fail.
//!
//! A test sets `let input: &str = …;` and `let result = <parse>;`, and goes on as below, where
//! `document` is `result.unwrap()` and `error` is `result.err().unwrap()`.
//!
//! | To show that the parser must | The test goes on |
//! |---|---|
//! | accept or reject | `assert!(result.is_ok())` or `assert!(result.is_err())` |
//! | not panic | `if let Ok(document) = result { let _ = <dump>; let _ = <print>; }` |
//! | decode a value so | `let dump = <dump>; assert!(dump.contains(…))` |
//! | print what it can read | `let printed = <print>; let input = printed.as_str();`, and `<parse>` again |
//! | keep every byte | `assert_eq!(<source_text>, input)` |
//! | place a node so | `let places = <places>; assert!(!places.contains(…))` |
//! | place its error so | `let place = <error_place>; assert_ne!(place, …)` |

pub(crate) mod derived;
mod source;

use gqlconform_subject::Goal;

pub(crate) use source::{body, entry_point};

/// The Rust snippets for one parser crate.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Usage {
    /// The crate's Cargo features that the snippets need.
    pub features: &'static [&'static str],
    /// What the pairs in [`EntryPoint::places`] mean.
    pub place_unit: PlaceUnit,
    /// What the pair in [`EntryPoint::error_place`] means.
    pub error_place_unit: PlaceUnit,
    /// The text by which [`EntryPoint::dump`] shows a string with this decoded value.
    pub string_in_dump: fn(&str) -> String,
    /// One for each of the parser's goals.
    pub entry_points: &'static [EntryPoint],
}

impl Usage {
    pub fn entry_point(&self, goal: Goal) -> Option<&'static EntryPoint> {
        self.entry_points.iter().find(|entry| entry.goal == goal)
    }
}

/// What a parser's pair of numbers means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceUnit {
    /// Both from 1, as in [`Place::Line`](gqlconform_subject::Place::Line).
    LineAndColumn,
    /// Byte offsets, as in [`Place::Span`](gqlconform_subject::Place::Span).
    StartAndEnd,
}

/// The snippets for one goal.
#[derive(Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    pub goal: Goal,
    /// An expression over `input` that gives a `Result`. Its error is `Debug` and `Display`; its
    /// document may be neither.
    pub parse: &'static str,
    /// Over `document`: the tree for people to read. It calls the parser's lazy decoders too, and
    /// shows what they give.
    pub dump: Snippet<String>,
    /// Over `document`: places that it gives its nodes. Where a parser has no general way to list
    /// them, some are left out.
    pub places: Snippet<Vec<(usize, usize)>>,
    /// Over `error`: where it is, if the parser says.
    pub error_place: Snippet<Option<(usize, usize)>>,
    /// Over `document`: the output of the parser's printer.
    pub print: Option<Snippet<String>>,
    /// Over `document`: the text that a lossless tree holds.
    pub source_text: Option<Snippet<String>>,
}

/// An expression of type `T` that only borrows its variable, and needs no `use` around it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Snippet<T> {
    /// Formatted source. It may be a block, so bind it with `let` before calling a method on it.
    pub code: &'static str,
    /// Parses an input and evaluates `code`, or gives `None` if the verdict leaves it without its
    /// variable. This runs the parser in the calling process: it panics or overflows if that does.
    pub run: fn(&str) -> Option<T>,
}
