//! What is notable in a case. The quirks of a minimal case name its cause.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use strum::Display;

use super::reference::{BYTE_ORDER_MARK, validate};
use super::tokens::{Kind, string_pieces, tokens};
use super::value::code_units;

/// In three groups: what the RFC leaves open, ways of spelling, and plain kinds.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
pub(super) enum Quirk {
    #[strum(to_string = "a byte order mark")]
    ByteOrderMark,
    #[strum(to_string = "a lone surrogate")]
    LoneSurrogate,
    #[strum(to_string = "a repeated key")]
    RepeatedKey,
    #[strum(to_string = "deep nesting")]
    Nesting,
    #[strum(to_string = "a very large or very small number")]
    NumberRange,
    #[strum(to_string = "a number of many digits")]
    NumberPrecision,
    #[strum(to_string = "an unusual character")]
    UnusualCharacter,
    #[strum(to_string = "a long text")]
    Length,

    #[strum(to_string = "a short escape")]
    ShortEscape,
    #[strum(to_string = "a Unicode escape")]
    UnicodeEscape,
    #[strum(to_string = "a character beyond ASCII")]
    BeyondAscii,
    #[strum(to_string = "a character beyond U+FFFF")]
    Astral,
    #[strum(to_string = "a minus sign")]
    Minus,
    #[strum(to_string = "a fraction")]
    Fraction,
    #[strum(to_string = "an exponent")]
    Exponent,
    #[strum(to_string = "a capital E")]
    CapitalE,
    #[strum(to_string = "a plus sign")]
    Plus,
    #[strum(to_string = "white space")]
    WhiteSpace,
    #[strum(to_string = "a scalar at the top level")]
    BareScalar,
    #[strum(to_string = "an empty path")]
    EmptyPath,
    #[strum(to_string = "a path that leads nowhere")]
    MissingPath,
    #[strum(to_string = "an empty key")]
    EmptyKey,
    #[strum(to_string = "punctuation in a key")]
    Punctuation,
    #[strum(to_string = "an index")]
    Index,
    #[strum(to_string = "get")]
    Get,
    #[strum(to_string = "set")]
    Set,
    #[strum(to_string = "delete")]
    Delete,

    #[strum(to_string = "null")]
    Null,
    #[strum(to_string = "a boolean")]
    Boolean,
    #[strum(to_string = "a number")]
    Number,
    #[strum(to_string = "a string")]
    String,
    #[strum(to_string = "an array")]
    Array,
    #[strum(to_string = "an object")]
    Object,
}

impl Quirk {
    /// Whether a reader may refuse it.
    pub fn is_open(self) -> bool {
        self <= Self::Length
    }

    pub fn is_plain(self) -> bool {
        self >= Self::Null
    }

    /// The section of RFC 8259 that speaks of it.
    pub fn section(self) -> &'static str {
        use Quirk::*;
        match self {
            Null | Boolean => "3",
            RepeatedKey | Object => "4",
            Array => "5",
            NumberRange | NumberPrecision | Minus | Fraction | Exponent | CapitalE | Plus
            | Number => "6",
            ShortEscape | UnicodeEscape | BeyondAscii | Astral | String => "7",
            ByteOrderMark => "8.1",
            LoneSurrogate => "8.2",
            Nesting | UnusualCharacter | Length => "9",
            _ => "2",
        }
    }
}

pub(super) type Quirks = BTreeSet<Quirk>;

pub(super) fn present<const N: usize>(tests: [(Quirk, bool); N]) -> impl Iterator<Item = Quirk> {
    tests.into_iter().filter(|it| it.1).map(|it| it.0)
}

/// The bounds of what every reader must take are low, so that doubt favours the reader.
const PLAIN_DEPTH: usize = 2;
const PLAIN_BYTES: usize = 32;
const PLAIN_DIGITS: usize = 10;

/// A reader may skip a byte order mark.
pub(super) fn without_mark(input: &[u8]) -> &[u8] {
    input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input)
}

/// Empty for an invalid text.
pub(super) fn quirks_of(input: &[u8]) -> Quirks {
    let text = without_mark(input);
    let Ok(depth) = validate(text) else {
        return Quirks::new();
    };
    let token_bytes: usize = tokens(text).map(|token| token.range.len()).sum();
    let mut quirks: Quirks = present([
        (Quirk::ByteOrderMark, text.len() < input.len()),
        (Quirk::Nesting, depth > PLAIN_DEPTH),
        (Quirk::Length, text.len() > PLAIN_BYTES),
        (Quirk::WhiteSpace, token_bytes < text.len()),
        (Quirk::BareScalar, depth == 0),
    ])
    .collect();
    let (mut open, mut keys, mut last_string) = (Vec::new(), HashSet::new(), Vec::new());
    for token in tokens(text) {
        match (token.kind, &text[token.range.clone()]) {
            (Kind::Open, opener) => {
                open.push(token.range.start);
                quirks.insert(if opener == b"[" {
                    Quirk::Array
                } else {
                    Quirk::Object
                });
            }
            (Kind::Close, _) => _ = open.pop(),
            (Kind::Colon, _) => {
                let is_new = keys.insert((open.last().copied(), std::mem::take(&mut last_string)));
                quirks.extend(present([(Quirk::RepeatedKey, !is_new)]));
            }
            (Kind::String, _) => {
                last_string = code_units(text, token.range.clone());
                quirks.insert(Quirk::String);
                quirks.extend(
                    char::decode_utf16(last_string.iter().copied())
                        .flat_map(|it| of_character(it.ok())),
                );
                quirks.extend(string_pieces(text, token.range).filter_map(|piece| {
                    match &text[piece] {
                        [b'\\', b'u', ..] => Some(Quirk::UnicodeEscape),
                        [b'\\', ..] => Some(Quirk::ShortEscape),
                        _ => None,
                    }
                }));
            }
            (Kind::Word, b"null") => _ = quirks.insert(Quirk::Null),
            (Kind::Word, b"true" | b"false") => _ = quirks.insert(Quirk::Boolean),
            (Kind::Word, number) => quirks.extend(of_number(&String::from_utf8_lossy(number))),
            _ => {}
        }
    }
    quirks
}

fn of_character(character: Option<char>) -> impl Iterator<Item = Quirk> {
    let is = |test: fn(char) -> bool| character.is_some_and(test);
    let is_noncharacter =
        is(|it| it as u32 & 0xFFFE == 0xFFFE || ('\u{FDD0}'..='\u{FDEF}').contains(&it));
    let is_odd_control = is(|it| it.is_control() && !"\x08\x0C\n\r\t".contains(it));
    present([
        (Quirk::LoneSurrogate, character.is_none()),
        (Quirk::UnusualCharacter, is_noncharacter || is_odd_control),
        (Quirk::BeyondAscii, is(|it| !it.is_ascii())),
        (Quirk::Astral, is(|it| it > '\u{FFFF}')),
    ])
}

fn of_number(number: &str) -> impl Iterator<Item = Quirk> + use<> {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let size = number.parse().map_or(f64::INFINITY, f64::abs);
    let is_plain_size = size == 0.0 || (1e-9..=f64::from(i32::MAX)).contains(&size);
    let is_plain_exponent = exponent
        .parse()
        .is_ok_and(|it: i32| (-30..=30).contains(&it));
    present([
        (Quirk::Number, true),
        (Quirk::NumberRange, !is_plain_size || !is_plain_exponent),
        (
            Quirk::NumberPrecision,
            digits.bytes().filter(u8::is_ascii_digit).count() > PLAIN_DIGITS,
        ),
        (Quirk::Minus, number.contains('-')),
        (Quirk::Fraction, number.contains('.')),
        (Quirk::Exponent, digits.len() < number.len()),
        (Quirk::CapitalE, number.contains('E')),
        (Quirk::Plus, number.contains('+')),
    ])
}
