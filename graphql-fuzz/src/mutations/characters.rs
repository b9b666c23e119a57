//! Mutations inside tokens and comments, where lexers go wrong.

use std::ops::Range;

use gqlconform_reference::{LexemeKind, scan};

use super::Mutant;
use super::outline::{Outline, Role, Token};
use crate::generators::Dice;

/// What a lexer might take for white space, a line end or nothing at all.
const INVISIBLE: &[&str] = &[
    "\n", "\r", "\r\n", "\t", " ", "\0", "\x08", "\x0B", "\x0C", "\x1F", "\x7F", "\u{85}",
    "\u{A0}", "\u{200B}", "\u{2028}", "\u{2029}", "\u{3000}", "\u{FEFF}", "\u{FFFE}",
];
const IN_STRINGS: &[&str] = &[
    "\"", "\"", "\"\"", "\"\"\"", "\\\"\"\"", "\\", "\\", "\\\\", "\n", "\r", "u", "{", "}", "+",
    "-", "0", "D", "g", "#", "é", "😀",
];
const FLAWED_ESCAPES: &[&str] = &[
    "\\u",
    "\\u1",
    "\\u123",
    "\\u12G4",
    "\\u+123",
    "\\u-123",
    "\\u 123",
    "\\u00é",
    "\\u0é0",
    "\\U0041",
    "\\u{",
    "\\u{}",
    "\\u{41",
    "\\u{+41}",
    "\\u{4_1}",
    "\\u{D800}",
    "\\u{110000}",
    "\\u{100000041}",
    "\\u{D83D}\\u{DE00}",
    "\\x41",
    "\\0",
    "\\a",
    "\\v",
    "\\'",
    "\\N",
    "\\ ",
    "\\\n",
    "\\é",
];
const IN_NUMBERS: &[&str] = &[
    "0", "0", "00", "9", ".", ".", ".0", "...", "e", "E", "e1", "+", "-", "_", "x", "0x", "f", "n",
    "٣", "１", "Infinity", "NaN",
];
const IN_NAMES: &[&str] = &[
    "-", ".", "_", "0", "$", "#", "\"", "é", "α", "\u{301}", "\u{212A}", "٣", "😀",
];
const STRAYS: &[&str] = &[
    "?", "%", "*", "+", "-", ".", "..", "/", "//", "/**/", ";", "<", ">", "\\", "^", "`", "~", "'",
    "'a'", "#", "\"", "é", "…", "😀",
];
pub(crate) const INVALID_UTF8: &[&[u8]] = &[
    b"\xC0\xAF",
    b"\xE0\x80\xAF",
    b"\xE0",
    b"\xE2\x82",
    b"\xF0\x9F\x98",
    b"\xED\xA0\x80",
    b"\xED\xBF\xBF",
    b"\xFF",
    b"\xFE",
    b"\x80",
    b"\xF4\x90\x80\x80",
];

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The bytes between a string token's quotes.
pub(super) fn content(outline: &Outline, string: usize) -> Range<usize> {
    let token = &outline.tokens[string];
    let quotes = if token.kind == LexemeKind::BlockString {
        3
    } else {
        1
    };
    let start = token.range.start + quotes;
    start..(token.range.end - quotes).max(start)
}

/// A character boundary in `range`, ends included. Lexers treat the ends apart, so they are
/// picked more often.
pub(super) fn place_in(dice: &mut Dice, input: &[u8], range: Range<usize>) -> usize {
    match dice.below(4) {
        0 => range.start,
        1 => range.end,
        _ => {
            let at = dice.between(range.start, range.end);
            (at..range.end)
                .find(|&at| !is_continuation(input[at]))
                .unwrap_or(range.end)
        }
    }
}

/// Where each character or escape of a quoted string starts. `\u` counts without its digits.
pub(super) fn string_character_starts(
    input: &[u8],
    range: Range<usize>,
) -> impl Iterator<Item = usize> + Clone {
    let within = move |at: usize| (at < range.end).then_some(at);
    std::iter::successors(within(range.start), move |&at| {
        within(at + if input[at] == b'\\' { 2 } else { 1 })
    })
}

/// Inserts, replaces or deletes one character of `range`.
fn edit(dice: &mut Dice, outline: &Outline, range: Range<usize>, alphabets: &[&[&str]]) -> Vec<u8> {
    let input = outline.input;
    let at = place_in(dice, input, range.clone());
    let next = (at + 1..range.end)
        .find(|&at| !is_continuation(input[at]))
        .unwrap_or(range.end);
    let alphabet = dice.pick(alphabets);
    let text = dice.pick(alphabet).as_bytes();
    match dice.below(5) {
        0 if at < next => outline.replace(at..next, &[]),
        1 => outline.replace(at..next, &[text]),
        _ => outline.insert(at, &[text]),
    }
}

/// As [`edit`], within the token `index`. A lexer that cuts a bad token into two good ones is
/// seen only where two values may stand side by side, so a value is at times put in a list.
fn edit_token(
    dice: &mut Dice,
    outline: &Outline,
    index: usize,
    range: Range<usize>,
    alphabets: &[&[&str]],
) -> Vec<u8> {
    let mut output = edit(dice, outline, range, alphabets);
    let token = &outline.tokens[index];
    if token.role == Role::Value && dice.one_in(3) {
        let bytes_after = outline.input.len() - token.range.end;
        output.insert(output.len() - bytes_after, b']');
        output.insert(token.range.start, b'[');
    }
    output
}

pub(super) fn edit_string(dice: &mut Dice, outline: &Outline) -> Mutant {
    let string = outline.find(dice, Token::is_string)?;
    let range = if dice.one_in(4) {
        outline.span(string, string)
    } else {
        content(outline, string)
    };
    let alphabets = [IN_STRINGS, IN_STRINGS, FLAWED_ESCAPES, INVISIBLE];
    Some(edit_token(dice, outline, string, range, &alphabets))
}

pub(super) fn edit_number(dice: &mut Dice, outline: &Outline) -> Mutant {
    let number = outline.find(dice, |token| token.kind == LexemeKind::Number)?;
    let range = outline.span(number, number);
    Some(edit_token(dice, outline, number, range, &[IN_NUMBERS]))
}

pub(super) fn edit_name(dice: &mut Dice, outline: &Outline) -> Mutant {
    let name = outline.find(dice, |token| token.kind == LexemeKind::Name)?;
    let (range, text) = (outline.span(name, name), outline.text(name));
    if text[0].is_ascii_alphabetic() && dice.one_in(6) {
        // Keywords, `true` and directive locations are case-sensitive.
        let flipped = if text[0].is_ascii_lowercase() {
            text.to_ascii_uppercase()
        } else {
            text.to_ascii_lowercase()
        };
        return Some(outline.replace(range, &[&flipped]));
    }
    Some(edit_token(
        dice,
        outline,
        name,
        range,
        &[IN_NAMES, IN_NAMES, INVISIBLE],
    ))
}

pub(super) fn edit_comment(dice: &mut Dice, outline: &Outline) -> Mutant {
    let comments: Vec<_> = scan(outline.input)
        .filter(|lexeme| lexeme.kind == LexemeKind::Comment)
        .collect();
    let comment = dice.choose(comments.iter())?.range.clone();
    Some(edit(
        dice,
        outline,
        comment.start + 1..comment.end,
        &[INVISIBLE],
    ))
}

pub(super) fn insert_stray_character(dice: &mut Dice, outline: &Outline) -> Mutant {
    let at = outline
        .find_range(dice, |_| true)
        .map_or(0, |token| dice.pick(&[token.start, token.end]));
    let alphabet = dice.pick(&[STRAYS, INVISIBLE]);
    Some(outline.insert(at, &[dice.pick(alphabet).as_bytes()]))
}

pub(super) fn inject_invalid_utf8(dice: &mut Dice, outline: &Outline) -> Mutant {
    let string = outline.find(dice, Token::is_string)?;
    let at = place_in(dice, outline.input, content(outline, string));
    Some(outline.insert(at, &[dice.pick(INVALID_UTF8)]))
}

pub(super) fn inject_lone_surrogate(dice: &mut Dice, outline: &Outline) -> Mutant {
    let string = outline.find(dice, |token| token.kind == LexemeKind::String)?;
    let content = content(outline, string);
    let halves = [
        "\\uD800",
        "\\uD83D",
        "\\udbff",
        "\\uDC00",
        "\\uDFFF",
        "\\uD83D\\uD83D",
        "\\uDE00\\uD83D",
        "\\uD83D\\u0041",
        "\\uD83D\\u{DE00}",
    ];
    // Only at the ends is it sure not to land inside another escape.
    let at = dice.pick(&[content.start, content.end]);
    Some(outline.insert(at, &[dice.pick(&halves).as_bytes()]))
}
