//! What a JSON text says, in a form that every reader's values can be put in.

use std::fmt::{self, Write};
use std::ops::Range;

use super::generators::literals::SHORT_ESCAPES;
use super::tokens::{Kind, Token, string_pieces, tokens};
use super::{Number, validate};

/// A JSON value. It displays as compact JSON, and with `{:#}` in ASCII alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `null`
    Null,
    /// `true` or `false`
    Boolean(bool),
    /// A number.
    Number(Number),
    /// A string, with its escapes decoded.
    String(String),
    /// An array's items.
    Array(Vec<Value>),
    /// The gates ignore the order of members.
    Object(Vec<(String, Value)>),
}

impl Value {
    /// No deeper text is made into a `Value`, by us or by a target, so code on values may recurse.
    pub const MOST_DEPTH: usize = 256;

    /// The reference's reading, or `None` for a text that is invalid or too deep. Numbers stay
    /// text, repeated keys stay, and a lone surrogate becomes U+FFFD.
    pub fn parse(input: &[u8]) -> Option<Self> {
        validate(input)
            .ok()
            .filter(|&depth| depth <= Self::MOST_DEPTH)?;
        let mut rest =
            tokens(input).filter(|token| !matches!(token.kind, Kind::Colon | Kind::Comma));
        Self::next(input, &mut rest)
    }

    /// `None` at a closer.
    fn next(input: &[u8], rest: &mut impl Iterator<Item = Token>) -> Option<Self> {
        let token = rest.next()?;
        let mut next = || Self::next(input, rest);
        Some(match &input[token.range.clone()] {
            b"]" | b"}" => return None,
            b"[" => Self::Array(std::iter::from_fn(next).collect()),
            b"{" => {
                let mut members = Vec::new();
                while let Some(Self::String(key)) = next() {
                    members.push((key, next()?));
                }
                Self::Object(members)
            }
            b"null" => Self::Null,
            b"true" => Self::Boolean(true),
            b"false" => Self::Boolean(false),
            [b'"', ..] => Self::String(String::from_utf16_lossy(&code_units(input, token.range))),
            number => Self::Number(Number::Text(String::from_utf8_lossy(number).into_owned())),
        })
    }
}

/// What a valid string token says, in UTF-16, which has room for lone surrogates.
pub(super) fn code_units(input: &[u8], string: Range<usize>) -> Vec<u16> {
    let mut units = Vec::new();
    for piece in string_pieces(input, string) {
        let piece = String::from_utf8_lossy(&input[piece]);
        if let Some(hex) = piece.strip_prefix("\\u") {
            units.extend(u16::from_str_radix(hex, 16));
        } else if let Some(letter) = piece.strip_prefix('\\') {
            let escape = SHORT_ESCAPES.iter().find(|it| letter.starts_with(it.1));
            units.extend(escape.map(|it| it.0 as u16));
        } else {
            units.extend(piece.encode_utf16());
        }
    }
    units
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        match self {
            Self::Null => f.write_str("null"),
            Self::Boolean(boolean) => write!(f, "{boolean}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::String(string) => write_string(f, string),
            Self::Array(elements) => {
                f.write_char('[')?;
                for (index, element) in elements.iter().enumerate() {
                    f.write_str(comma(index))?;
                    element.fmt(f)?;
                }
                f.write_char(']')
            }
            Self::Object(members) => {
                f.write_char('{')?;
                for (index, (key, value)) in members.iter().enumerate() {
                    f.write_str(comma(index))?;
                    write_string(f, key)?;
                    f.write_char(':')?;
                    value.fmt(f)?;
                }
                f.write_char('}')
            }
        }
    }
}

fn write_string(f: &mut fmt::Formatter<'_>, string: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in string.chars() {
        if matches!(character, '"' | '\\') {
            write!(f, "\\{character}")?;
        } else if character < ' ' || (f.alternate() && !character.is_ascii()) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(f, "\\u{unit:04x}")?;
            }
        } else {
            f.write_char(character)?;
        }
    }
    f.write_char('"')
}
