//! Mutations of fields, values and definitions.

use std::fmt::Write;

use gqlconform_reference::LexemeKind;

use super::Mutant;
use super::outline::{Outline, Role};
use crate::generators::Dice;

fn is_extendable(keyword: &[u8]) -> bool {
    matches!(
        keyword,
        b"schema" | b"scalar" | b"type" | b"interface" | b"union" | b"enum" | b"input"
    )
}

/// The index of the `extend` before a definition's keyword, if it has one.
fn extend_before(outline: &Outline, keyword: usize) -> Option<usize> {
    let before = keyword.checked_sub(1)?;
    (outline.tokens[before].role == Role::Extend).then_some(before)
}

pub(super) fn swap_extension_keyword(dice: &mut Dice, outline: &Outline) -> Mutant {
    let keyword = outline.find_by_index(dice, |index| {
        let text = outline.text(index);
        outline.tokens[index].role == Role::Definition
            && (is_extendable(text) || text == b"directive")
    })?;
    let start = outline.tokens[keyword].range.start;
    Some(match extend_before(outline, keyword) {
        Some(extend) => outline.replace(outline.tokens[extend].range.start..start, &[]),
        None => outline.insert(start, &[b"extend "]),
    })
}

pub(super) fn inject_cyclic_fragment(dice: &mut Dice, outline: &Outline) -> Mutant {
    let tokens = &outline.tokens;
    let set = outline.find(dice, |token| {
        token.is_opener() && token.context.scope.holds_selections()
    })?;
    let inside = tokens[set].range.end;
    let keyword = (0..set).rfind(|&index| tokens[index].role == Role::Definition);
    if let Some(keyword) = keyword
        && outline.text(keyword) == b"fragment"
        && tokens[keyword + 1].kind == LexemeKind::Name
        && dice.one_in(2)
    {
        return Some(outline.insert(inside, &[b"...", outline.text(keyword + 1), b" "]));
    }
    let mut output = outline.insert(inside, &[b"...Ring0 "]);
    let length = dice.between(1, 3);
    let mut ring = String::new();
    for link in 0..length {
        // Writing to a `String` can't fail.
        let _ = write!(
            ring,
            "\nfragment Ring{link} on T{{...Ring{}}}",
            (link + 1) % length
        );
    }
    output.extend_from_slice(ring.as_bytes());
    Some(output)
}

fn repeat_item(dice: &mut Dice, outline: &Outline, role: Role) -> Mutant {
    let first = outline.find(dice, |token| token.role == role)?;
    let item = outline.span(first, outline.last_of_item(first));
    Some(outline.insert(item.end, &[b" ", &outline.input[item]]))
}

pub(super) fn inject_duplicate_field(dice: &mut Dice, outline: &Outline) -> Mutant {
    repeat_item(dice, outline, Role::Field)
}

pub(super) fn inject_duplicate_key(dice: &mut Dice, outline: &Outline) -> Mutant {
    if dice.one_in(2) {
        return repeat_item(dice, outline, Role::Key);
    }
    // Only two different values show which of them a parser keeps.
    let key = outline.find(dice, |token| token.role == Role::Key)?;
    Some(outline.insert(
        outline.tokens[key].range.start,
        &[b" ", outline.text(key), b":0 "],
    ))
}

/// An item that starts at a definition's keyword ends with the next one's `extend` or
/// description, so the copy is cut short of those.
pub(super) fn inject_duplicate_type(dice: &mut Dice, outline: &Outline) -> Mutant {
    let tokens = &outline.tokens;
    let is_definition = |index: usize| tokens[index].role == Role::Definition;
    let keyword = outline
        .find_by_index(dice, |index| {
            is_definition(index) && is_extendable(outline.text(index))
        })
        .or_else(|| outline.find_by_index(dice, is_definition))?;
    let mut last = outline.last_of_item(keyword);
    if last > keyword && (tokens[last].is_string() || tokens[last].role == Role::Extend) {
        last -= 1;
    }
    let definition = outline.span(extend_before(outline, keyword).unwrap_or(keyword), last);
    Some(outline.insert(definition.end, &[b" ", &outline.input[definition]]))
}

pub(super) fn inject_variable_in_const(dice: &mut Dice, outline: &Outline) -> Mutant {
    let value = outline.find(dice, |token| {
        token.role == Role::Value && token.context.is_constant && !token.is_one_of(b"$")
    })?;
    Some(outline.replace(outline.group(value), &[b"$v "]))
}
