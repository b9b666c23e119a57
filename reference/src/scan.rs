//! A scanner that never fails, for code that edits broken input by token.

use std::ops::Range;

use crate::lexer::{is_name_continue, is_name_start, is_one_byte_punctuator};

/// What a [`Lexeme`] is, or sets out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LexemeKind {
    /// A punctuator, by its first byte: `.` stands for `...`.
    Punctuator(u8),
    Name,
    /// A number, with any letters, digits and dots that touch it.
    Number,
    /// A quoted string, up to its closing quote or the end of the input.
    String,
    /// A block string, up to its closing quotes or the end of the input.
    BlockString,
    /// A comment, without its line terminator.
    Comment,
    /// A run of white space, line terminators, commas and byte order marks.
    Space,
    /// One character, or one broken UTF-8 sequence, that starts nothing.
    Stray,
}

impl LexemeKind {
    pub fn is_ignored(self) -> bool {
        matches!(self, Self::Comment | Self::Space)
    }
}

/// A token or a run of ignored text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: LexemeKind,
    pub range: Range<usize>,
}

/// Cuts any bytes into lexemes that cover them exactly. On valid GraphQL, those that are not
/// ignored are the spec's tokens.
pub fn scan(input: &[u8]) -> impl Iterator<Item = Lexeme> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (kind, length) = first_lexeme(&input[at..])?;
        let range = at..at + length;
        at = range.end;
        Some(Lexeme { kind, range })
    })
}

const BOM: &[u8] = "\u{FEFF}".as_bytes();

fn first_lexeme(rest: &[u8]) -> Option<(LexemeKind, usize)> {
    let run =
        |wanted: fn(u8) -> bool| 1 + rest[1..].iter().take_while(|&&byte| wanted(byte)).count();
    Some(match *rest.first()? {
        byte if is_one_byte_punctuator(byte) => (LexemeKind::Punctuator(byte), 1),
        byte if is_name_start(byte) => (LexemeKind::Name, run(is_name_continue)),
        b'.' if rest.starts_with(b"...") => (LexemeKind::Punctuator(b'.'), 3),
        b'-' | b'0'..=b'9' => (LexemeKind::Number, number_length(rest)),
        b'"' if rest.starts_with(b"\"\"\"") => (LexemeKind::BlockString, block_string_length(rest)),
        b'"' => (LexemeKind::String, string_length(rest)),
        b'#' => (
            LexemeKind::Comment,
            run(|byte| !matches!(byte, b'\n' | b'\r')),
        ),
        byte => match space_length(rest) {
            0 if byte.is_ascii() => (LexemeKind::Stray, 1),
            0 => (LexemeKind::Stray, run(|byte| byte & 0xC0 == 0x80)),
            length => (LexemeKind::Space, length),
        },
    })
}

fn space_length(rest: &[u8]) -> usize {
    let mut at = 0;
    loop {
        match rest.get(at) {
            Some(b' ' | b'\t' | b'\n' | b'\r' | b',') => at += 1,
            Some(_) if rest[at..].starts_with(BOM) => at += BOM.len(),
            _ => return at,
        }
    }
}

fn number_length(rest: &[u8]) -> usize {
    let continues = |pair: &&[u8]| {
        is_name_continue(pair[1]) || pair[1] == b'.' || matches!(pair, [b'e' | b'E', b'+' | b'-'])
    };
    1 + rest.windows(2).take_while(continues).count()
}

fn string_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    rest.len()
}

fn block_string_length(rest: &[u8]) -> usize {
    let mut at = 3;
    while at < rest.len() {
        if rest[at..].starts_with(b"\"\"\"") {
            return at + 3;
        }
        at += if rest[at..].starts_with(b"\\\"\"\"") {
            4
        } else {
            1
        };
    }
    rest.len()
}
