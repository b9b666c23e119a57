//! The grammar of RFC 8259, checked in one loop, so that no depth overflows it.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::tokens::{Kind, Token, string_pieces, tokens};

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Why bytes are no JSON text. It displays as a noun phrase.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's `Display` text describes it")]
pub enum Problem {
    #[strum(to_string = "a text with no value")]
    NoValue,
    #[strum(to_string = "a text that ends inside a value")]
    EarlyEnd,
    #[strum(to_string = "text after the value")]
    TrailingText,
    #[strum(to_string = "a byte order mark")]
    ByteOrderMark,
    #[strum(to_string = "a character that is neither a token nor white space")]
    StrayCharacter,
    #[strum(to_string = "a comment")]
    Comment,
    #[strum(to_string = "a closer of the wrong kind")]
    WrongCloser,
    #[strum(to_string = "a trailing comma")]
    TrailingComma,
    #[strum(to_string = "a missing comma")]
    MissingComma,
    #[strum(to_string = "a missing colon")]
    MissingColon,
    #[strum(to_string = "a missing value")]
    MissingValue,
    #[strum(to_string = "a key that is no string")]
    BadKey,
    #[strum(to_string = "a name other than true, false and null")]
    UnknownName,
    #[strum(to_string = "a number with a leading zero")]
    LeadingZero,
    #[strum(to_string = "a malformed number")]
    BadNumber,
    #[strum(to_string = "a raw control character in a string")]
    ControlCharacter,
    #[strum(to_string = "an unknown escape")]
    UnknownEscape,
    #[strum(to_string = "a Unicode escape without four hex digits")]
    BadUnicodeEscape,
    #[strum(to_string = "a string that is not UTF-8")]
    NotUtf8,
}

impl Problem {
    /// The section of RFC 8259 that forbids it.
    pub fn section(self) -> &'static str {
        match self {
            Self::MissingValue | Self::UnknownName => "3",
            Self::MissingColon | Self::BadKey => "4",
            Self::LeadingZero | Self::BadNumber => "6",
            Self::ControlCharacter | Self::UnknownEscape | Self::BadUnicodeEscape => "7",
            Self::ByteOrderMark | Self::NotUtf8 => "8.1",
            _ => "2",
        }
    }

    fn at(self, offset: usize) -> Violation {
        Violation {
            problem: self,
            offset,
        }
    }
}

/// The first place at which bytes break the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}, at byte {offset}")]
#[non_exhaustive]
pub struct Violation {
    /// What is wrong.
    pub problem: Problem,
    /// The byte at which it shows.
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaiting {
    Value,
    FirstElement,
    NextElement,
    FirstKey,
    NextKey,
    Colon,
    CommaOrCloser,
}

/// Checks `input` against the grammar of RFC 8259, and gives its depth of nesting. The grammar
/// allows numbers of any size, repeated keys and the escapes of lone surrogates.
pub fn validate(input: &[u8]) -> Result<usize, Violation> {
    use Awaiting::*;
    if input.starts_with(BYTE_ORDER_MARK) {
        return Err(Problem::ByteOrderMark.at(0));
    }
    let (mut awaiting, mut closers, mut depth) = (Value, Vec::new(), 0);
    for token in tokens(input) {
        let text = &input[token.range.clone()];
        let refuse = |problem: Problem| Err(problem.at(token.range.start));
        awaiting = match (awaiting, token.kind) {
            (_, Kind::Stray) if text == b"/" => return refuse(Problem::Comment),
            (_, Kind::Stray) => return refuse(Problem::StrayCharacter),
            (CommaOrCloser, _) if closers.is_empty() => return refuse(Problem::TrailingText),
            (FirstElement | FirstKey | CommaOrCloser, Kind::Close) => {
                if closers.pop() != Some(text[0]) {
                    return refuse(Problem::WrongCloser);
                }
                CommaOrCloser
            }
            (NextElement | NextKey, Kind::Close) => return refuse(Problem::TrailingComma),
            (CommaOrCloser, Kind::Comma) if closers.last() == Some(&b']') => NextElement,
            (CommaOrCloser, Kind::Comma) => NextKey,
            (CommaOrCloser, _) => return refuse(Problem::MissingComma),
            (FirstElement | FirstKey, Kind::Comma) if is_before_closer(input, &token) => {
                return refuse(Problem::TrailingComma);
            }
            (FirstKey | NextKey, Kind::String) => check_string(input, &token).map(|()| Colon)?,
            (FirstKey | NextKey, _) => return refuse(Problem::BadKey),
            (Colon, Kind::Colon) => Value,
            (Colon, _) => return refuse(Problem::MissingColon),
            (_, Kind::Open) => {
                let is_array = text == b"[";
                closers.push(if is_array { b']' } else { b'}' });
                depth = closers.len().max(depth);
                if is_array { FirstElement } else { FirstKey }
            }
            (_, Kind::String) => check_string(input, &token).map(|()| CommaOrCloser)?,
            (_, Kind::Word) => match problem_of_word(text) {
                Some(problem) => return refuse(problem),
                None => CommaOrCloser,
            },
            _ => return refuse(Problem::MissingValue),
        };
    }
    match (closers.is_empty(), awaiting) {
        (true, CommaOrCloser) => Ok(depth),
        (true, _) => Err(Problem::NoValue.at(input.len())),
        (false, _) => Err(Problem::EarlyEnd.at(input.len())),
    }
}

fn is_before_closer(input: &[u8], token: &Token) -> bool {
    tokens(&input[token.range.end..])
        .next()
        .is_some_and(|next| next.kind == Kind::Close)
}

fn check_string(input: &[u8], string: &Token) -> Result<(), Violation> {
    let mut end = string.range.start + 1;
    for piece in string_pieces(input, string.range.clone()) {
        end = piece.end;
        let problem = match &input[piece.clone()] {
            [b'\\', b'u', _, _, _, _] => continue,
            [b'\\', b'u', ..] if end == input.len() => Problem::EarlyEnd,
            [b'\\', b'u', ..] => Problem::BadUnicodeEscape,
            [b'\\', escaped] if !b"\"\\/bfnrt".contains(escaped) => Problem::UnknownEscape,
            [0..0x20] => Problem::ControlCharacter,
            bytes if str::from_utf8(bytes).is_err() => Problem::NotUtf8,
            _ => continue,
        };
        return Err(problem.at(piece.start));
    }
    if end == string.range.end {
        return Err(Problem::EarlyEnd.at(end));
    }
    Ok(())
}

fn problem_of_word(word: &[u8]) -> Option<Problem> {
    match word.strip_prefix(b"-").unwrap_or(word) {
        _ if matches!(word, b"true" | b"false" | b"null") => None,
        [b'0', b'0'..=b'9', ..] => Some(Problem::LeadingZero),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Some(Problem::UnknownName),
        unsigned if after_number(unsigned).is_some_and(<[u8]>::is_empty) => None,
        _ => Some(Problem::BadNumber),
    }
}

/// `int [ frac ] [ exp ]`
fn after_number(text: &[u8]) -> Option<&[u8]> {
    let mut rest = after_digits(text)?;
    if let [b'.', fraction @ ..] = rest {
        rest = after_digits(fraction)?;
    }
    match rest {
        [b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..] => {
            after_digits(exponent)
        }
        _ => Some(rest),
    }
}

fn after_digits(text: &[u8]) -> Option<&[u8]> {
    let count = text.iter().take_while(|it| it.is_ascii_digit()).count();
    (count > 0).then(|| &text[count..])
}
