//! Why the reference rejects an input.

use std::fmt;

use crate::Rule;

/// A broken rule, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub struct Violation {
    pub rule: Rule,
    pub problem: Problem,
    /// Bytes from the start of the input.
    pub offset: usize,
}

/// How a rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    InvalidUtf8,
    /// A character that October 2021 allows nowhere, not even in a string or a comment.
    ForbiddenCharacter,
    /// A character that starts no token.
    UnexpectedCharacter,
    IncompleteSpread,
    LeadingZero,
    /// The part of a number, such as "a fraction", that has no digits. These words enter finding ids.
    MissingDigits(&'static str),
    NumberTouchesName,
    NumberTouchesDot,
    Unterminated,
    LineBreakInString,
    UnknownEscape,
    MalformedEscape,
    VariableWidthEscape,
    LoneSurrogate,
    NotAScalarValue,
    /// What should stand here, such as "`:`" or "a name". These words enter finding ids.
    Missing(&'static str),
    /// A list that needs one item or more has none.
    Empty,
    ReservedName,
    VariableInConstant,
    DescriptionNotAllowed,
    AddsNothing,
    UnknownLocation,
    /// A definition that belongs to the other kind of document.
    WrongKindOfDefinition,
    /// The input is past a limit of the reference itself, so there is no verdict on it.
    BeyondLimit(&'static str),
}

impl Violation {
    pub(crate) fn new(rule: Rule, problem: Problem, offset: usize) -> Self {
        Self {
            rule,
            problem,
            offset,
        }
    }

    /// What is wrong, as a noun phrase: "an argument list with nothing in it".
    pub fn describe(&self) -> String {
        let noun = self.rule.noun();
        match self.problem {
            Problem::InvalidUtf8 => "bytes that are not UTF-8".into(),
            Problem::ForbiddenCharacter => "a control character or one above U+FFFF".into(),
            Problem::UnexpectedCharacter => "a character that starts no token".into(),
            Problem::IncompleteSpread => "a `.` that is not part of `...`".into(),
            Problem::LeadingZero => "a number with a leading zero".into(),
            Problem::MissingDigits(part) => format!("{part} with no digits"),
            Problem::NumberTouchesName => "a number that touches a name".into(),
            Problem::NumberTouchesDot => "a number that touches a further `.`".into(),
            Problem::Unterminated => format!("{noun} that is never closed"),
            Problem::LineBreakInString => "a raw line break in a quoted string".into(),
            Problem::UnknownEscape => "an unknown escape".into(),
            Problem::MalformedEscape => "a malformed Unicode escape".into(),
            Problem::VariableWidthEscape => "a `\\u{…}` escape".into(),
            Problem::LoneSurrogate => "an escape of half a surrogate pair".into(),
            Problem::NotAScalarValue => "an escape that is no Unicode scalar value".into(),
            Problem::Missing(what) => format!("{noun} that lacks {what}"),
            Problem::Empty => format!("{noun} with nothing in it"),
            Problem::ReservedName if self.rule == Rule::FragmentName => {
                "a fragment named `on`".into()
            }
            Problem::ReservedName => "an enum value named `true`, `false` or `null`".into(),
            Problem::VariableInConstant if self.rule == Rule::DefaultValue => {
                "a variable in a default value".into()
            }
            Problem::VariableInConstant => "a variable in a constant directive".into(),
            Problem::DescriptionNotAllowed if self.rule == Rule::SelectionSet => {
                "a description on a shorthand query".into()
            }
            Problem::DescriptionNotAllowed => format!("a description on {noun}"),
            Problem::AddsNothing => format!("{noun} that adds nothing"),
            Problem::UnknownLocation => "an unknown directive location".into(),
            Problem::WrongKindOfDefinition if self.rule == Rule::ExecutableDocument => {
                "a type-system definition in an executable document".into()
            }
            Problem::WrongKindOfDefinition => {
                "an executable definition in a type-system document".into()
            }
            Problem::BeyondLimit(limit) => limit.into(),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({}, byte {})",
            self.describe(),
            self.rule,
            self.offset
        )
    }
}
