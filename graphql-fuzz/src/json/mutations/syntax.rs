//! Mutations that break the grammar, or may.

use super::Mutant;
use crate::generators::Dice;
use crate::json::tokens::{Kind, Outline, string_pieces};
use crate::mutations::INVALID_UTF8;

/// None becomes an escape by the characters that follow it.
const BAD_IN_STRINGS: &[&str] = &[
    "\\ux", "\\u12G4", "\\u123x", "\\u+123", "\\u 123", "\\u00é", "\\u{41}", "\\U0041", "\\x41",
    "\\0", "\\a", "\\v", "\\'", "\\N", "\\\n", "\\é", "\n", "\r", "\t", "\0", "\x1F",
];
const IN_NUMBERS: &[&str] = &[
    "0", "00", "9", ".", ".0", "e", "E", "e1", "+", "-", "_", "x", "f", " ", "٣",
];
const TOKENS_AND_NEAR_MISSES: &[&str] = &[
    "[",
    "]",
    "{",
    "}",
    ":",
    ",",
    ",",
    "\"",
    "\"a\"",
    "0",
    "null",
    "a",
    "'a'",
    "True",
    "tru",
    "nulll",
    "NaN",
    "Infinity",
    "-Infinity",
    "undefined",
    "/**/",
    "//\n",
    "#\n",
    ";",
    "=",
    "\0",
    "\x0B",
    "\x0C",
    "\u{A0}",
    "\u{2028}",
    "\u{FEFF}",
];

fn cut(outline: &Outline, at: usize) -> Mutant {
    Some(outline.input[..at].to_vec())
}

fn any_of(dice: &mut Dice, outline: &Outline, kind: Kind) -> Option<usize> {
    dice.choose(outline.all(move |it, token| it.is(token, kind)))
}

/// A place inside a string's quotes that splits no character and no escape.
fn place_in_string(dice: &mut Dice, outline: &Outline, string: usize) -> Option<usize> {
    let range = outline.range(string);
    let ends = string_pieces(outline.input, range.clone()).map(|piece| piece.end);
    dice.choose(std::iter::once(range.start + 1).chain(ends))
}

pub(super) fn insert_in_string(dice: &mut Dice, outline: &Outline, bytes: &[u8]) -> Mutant {
    let string = any_of(dice, outline, Kind::String)?;
    Some(outline.insert(place_in_string(dice, outline, string)?, &[bytes]))
}

pub(super) fn truncate_after_colon(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut(
        outline,
        outline.range(any_of(dice, outline, Kind::Colon)?).end,
    )
}

pub(super) fn truncate_mid_key(dice: &mut Dice, outline: &Outline) -> Mutant {
    let key = dice.choose(outline.all(Outline::is_key))?;
    cut(outline, place_in_string(dice, outline, key)?)
}

pub(super) fn truncate_mid_string(dice: &mut Dice, outline: &Outline) -> Mutant {
    let string =
        dice.choose(outline.all(|it, token| it.is(token, Kind::String) && !it.is_key(token)))?;
    cut(outline, place_in_string(dice, outline, string)?)
}

pub(super) fn truncate_mid_escape(dice: &mut Dice, outline: &Outline) -> Mutant {
    let escapes = outline
        .all(|it, token| it.is(token, Kind::String))
        .flat_map(|string| string_pieces(outline.input, outline.range(string)))
        .filter(|piece| piece.len() > 1 && outline.input[piece.start] == b'\\');
    let escape = dice.choose(escapes)?;
    cut(outline, dice.between(escape.start + 1, escape.end - 1))
}

pub(super) fn truncate_mid_element(dice: &mut Dice, outline: &Outline) -> Mutant {
    let element = outline.span(dice.choose(outline.all(Outline::starts_element))?);
    cut(outline, dice.between(element.start, element.end))
}

pub(super) fn inject_invalid_utf8(dice: &mut Dice, outline: &Outline) -> Mutant {
    let bytes = dice.pick(INVALID_UTF8);
    insert_in_string(dice, outline, bytes)
}

pub(super) fn inject_bad_escape(dice: &mut Dice, outline: &Outline) -> Mutant {
    let text = dice.pick(BAD_IN_STRINGS);
    insert_in_string(dice, outline, text.as_bytes())
}

pub(super) fn inject_mismatched_closer(dice: &mut Dice, outline: &Outline) -> Mutant {
    let closer = any_of(dice, outline, Kind::Close)?;
    let other = if outline.text(closer) == b"]" {
        b"}"
    } else {
        b"]"
    };
    Some(outline.replace(outline.range(closer), &[other]))
}

pub(super) fn inject_trailing_comma(dice: &mut Dice, outline: &Outline) -> Mutant {
    let closer = any_of(dice, outline, Kind::Close)?;
    Some(outline.insert(outline.range(closer).start, &[b","]))
}

pub(super) fn edit_number(dice: &mut Dice, outline: &Outline) -> Mutant {
    let number = outline.range(dice.choose(outline.all(Outline::is_number))?);
    let at = dice.between(number.start, number.end);
    let end = number.end.min(at + dice.below(2));
    Some(outline.replace(at..end, &[dice.pick(IN_NUMBERS).as_bytes()]))
}

pub(super) fn delete_token(dice: &mut Dice, outline: &Outline) -> Mutant {
    let token = dice.choose(outline.tokens.iter())?;
    Some(outline.replace(token.range.clone(), &[]))
}

pub(super) fn insert_token(dice: &mut Dice, outline: &Outline) -> Mutant {
    let beside = dice.choose(outline.tokens.iter());
    let at = beside.map_or(0, |token| dice.pick(&[token.range.start, token.range.end]));
    Some(outline.insert(at, &[dice.pick(TOKENS_AND_NEAR_MISSES).as_bytes()]))
}

pub(super) fn replace_token(dice: &mut Dice, outline: &Outline) -> Mutant {
    let token = dice.choose(outline.tokens.iter())?;
    Some(outline.replace(
        token.range.clone(),
        &[dice.pick(TOKENS_AND_NEAR_MISSES).as_bytes()],
    ))
}
