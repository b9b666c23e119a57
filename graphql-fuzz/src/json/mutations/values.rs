//! Mutations that keep a valid text valid, and change what it says.

use std::ops::Range;

use super::Mutant;
use super::syntax::insert_in_string;
use crate::generators::Dice;
use crate::json::generators::literals::{LONE_SURROGATES, key};
use crate::json::generators::values::{awkward_value, nesting};
use crate::json::tokens::{Kind, Outline};

fn inner_value(dice: &mut Dice, outline: &Outline) -> Option<Range<usize>> {
    let values = outline.all(|it, token| it.starts_value(token) && it.is_nested(token));
    Some(outline.span(dice.choose(values)?))
}

fn wrapped(outline: &Outline, value: Range<usize>, before: &str, after: &str) -> Mutant {
    let parts = [
        before.as_bytes(),
        &outline.input[value.clone()],
        after.as_bytes(),
    ];
    Some(outline.replace(value, &parts))
}

pub(super) fn inject_lone_surrogate(dice: &mut Dice, outline: &Outline) -> Mutant {
    let half = dice.pick(LONE_SURROGATES);
    insert_in_string(dice, outline, half.as_bytes())
}

pub(super) fn inject_duplicate_key(dice: &mut Dice, outline: &Outline) -> Mutant {
    let member = dice.choose(outline.all(Outline::starts_member))?;
    let key = match outline.text(member) {
        [b'"', first, rest @ ..] if first.is_ascii_alphanumeric() && dice.one_in(3) => {
            [format!("\"\\u{first:04x}").as_bytes(), rest].concat()
        }
        same => same.to_vec(),
    };
    let value = if dice.one_in(3) {
        outline.input[outline.span(member + 2)].to_vec()
    } else {
        awkward_value(dice).into_bytes()
    };
    Some(if dice.one_in(2) {
        outline.insert(outline.span(member).start, &[&key, b":", &value, b","])
    } else {
        outline.insert(outline.span(member).end, &[b",", &key, b":", &value])
    })
}

pub(super) fn inject_deep_nesting(dice: &mut Dice, outline: &Outline) -> Mutant {
    let value =
        inner_value(dice, outline).or_else(|| outline.starts_value(0).then(|| outline.span(0)))?;
    let depth = dice.between(100, 300);
    let (openers, closers) = nesting(dice, depth);
    wrapped(outline, value, &openers, &closers)
}

pub(super) fn replace_value(dice: &mut Dice, outline: &Outline) -> Mutant {
    let value = inner_value(dice, outline)?;
    Some(outline.replace(value, &[awkward_value(dice).as_bytes()]))
}

pub(super) fn wrap_in_array(dice: &mut Dice, outline: &Outline) -> Mutant {
    wrapped(outline, inner_value(dice, outline)?, "[", "]")
}

pub(super) fn insert_member(dice: &mut Dice, outline: &Outline) -> Mutant {
    let object = dice.choose(outline.all(|it, token| it.text(token) == b"{"))?;
    let comma = if outline.is(object + 1, Kind::Close) {
        ""
    } else {
        ","
    };
    let member = format!("{}:{}{comma}", key(dice), awkward_value(dice));
    Some(outline.insert(outline.range(object).end, &[member.as_bytes()]))
}

pub(super) fn delete_entry(dice: &mut Dice, outline: &Outline) -> Mutant {
    let entries = outline.all(|it, token| it.starts_member(token) || it.starts_element(token));
    Some(outline.replace(outline.span_with_comma(dice.choose(entries)?), &[]))
}
