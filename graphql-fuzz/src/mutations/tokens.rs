//! Edits of one token, or of a few that stand together.

use gqlconform_reference::LexemeKind;

use super::Mutant;
use super::outline::{Outline, Role};
use crate::Options;
use crate::generators::{Constness, Dice, Naming, Writer, keyword};

const PUNCTUATORS: &[&str] = &[
    "!", "$", "&", "(", ")", "...", ":", "=", "@", "[", "]", "{", "|", "}",
];

fn written(dice: &mut Dice, production: impl FnOnce(&mut Writer)) -> String {
    let options = Options::default().with_max_size(16).with_max_depth(2);
    Writer::new(dice.fork(), &options).fragment(production)
}

fn random_token(dice: &mut Dice) -> String {
    match dice.below(8) {
        0 => written(dice, Writer::int_value),
        1 => written(dice, Writer::string_value),
        2 => written(dice, |writer| writer.name(Naming::Member)),
        3 => keyword(dice).to_owned(),
        _ => dice.pick(PUNCTUATORS).to_owned(),
    }
}

pub(super) fn delete_token(dice: &mut Dice, outline: &Outline) -> Mutant {
    let token = outline.find_range(dice, |_| true)?;
    Some(outline.replace(token, &[b" "]))
}

/// The start of a token, or the end of the last.
fn gap(dice: &mut Dice, outline: &Outline) -> usize {
    match outline.tokens.get(dice.between(0, outline.tokens.len())) {
        Some(token) => token.range.start,
        None => outline.tokens.last().map_or(0, |token| token.range.end),
    }
}

pub(super) fn insert_token(dice: &mut Dice, outline: &Outline) -> Mutant {
    if dice.one_in(4)
        && let Some(index) = outline.find(dice, |_| true)
    {
        return Some(outline.insert(
            outline.tokens[index].range.end,
            &[b" ", outline.text(index)],
        ));
    }
    let token = random_token(dice);
    Some(outline.insert(gap(dice, outline), &[b" ", token.as_bytes(), b" "]))
}

pub(super) fn replace_token(dice: &mut Dice, outline: &Outline) -> Mutant {
    let index = outline.find(dice, |_| true)?;
    let is_name = outline.tokens[index].kind == LexemeKind::Name;
    let mut token = if is_name && dice.one_in(2) {
        keyword(dice).to_owned()
    } else {
        random_token(dice)
    };
    while token.as_bytes() == outline.text(index) {
        token = random_token(dice);
    }
    Some(outline.replace(outline.span(index, index), &[b" ", token.as_bytes(), b" "]))
}

pub(super) fn swap_tokens(dice: &mut Dice, outline: &Outline) -> Mutant {
    let second = outline.find_by_index(dice, |index| {
        index > 0 && outline.text(index - 1) != outline.text(index)
    })?;
    let swapped = [
        b" ",
        outline.text(second),
        b" ",
        outline.text(second - 1),
        b" ",
    ];
    Some(outline.replace(outline.span(second - 1, second), &swapped))
}

pub(super) fn glue_tokens(dice: &mut Dice, outline: &Outline) -> Mutant {
    let tokens = &outline.tokens;
    let is_apart =
        |index: usize| index > 0 && tokens[index - 1].range.end < tokens[index].range.start;
    let is_word = |index: usize| !matches!(tokens[index].kind, LexemeKind::Punctuator(_));
    // A space beside a punctuator seldom matters, so those come last.
    let second = outline
        .find_by_index(dice, |index| {
            is_apart(index) && is_word(index - 1) && is_word(index)
        })
        .or_else(|| outline.find_by_index(dice, is_apart))?;
    Some(outline.replace(
        tokens[second - 1].range.end..tokens[second].range.start,
        &[],
    ))
}

/// The last token of a phrase that starts at `first`: a bracketed group, a whole item, or a
/// token and what it introduces.
fn last_of_phrase(dice: &mut Dice, outline: &Outline, first: usize) -> usize {
    let token = &outline.tokens[first];
    match token.role {
        Role::Field | Role::Spread | Role::Key | Role::Definition if dice.one_in(2) => {
            outline.last_of_item(first)
        }
        _ if token.is_opener() => token.last,
        _ => match outline.tokens.get(first + 1) {
            Some(next) if !next.is_closer() => next.last,
            _ => first,
        },
    }
}

pub(super) fn delete_phrase(dice: &mut Dice, outline: &Outline) -> Mutant {
    let first = outline.find(dice, |token| !token.is_closer())?;
    let last = last_of_phrase(dice, outline, first);
    Some(outline.replace(outline.span(first, last), &[b" "]))
}

pub(super) fn insert_phrase(dice: &mut Dice, outline: &Outline) -> Mutant {
    if dice.one_in(4)
        && let Some(first) = outline.find(dice, |token| !token.is_closer())
    {
        let phrase = outline.span(first, last_of_phrase(dice, outline, first));
        return Some(outline.insert(phrase.end, &[b" ", &outline.input[phrase]]));
    }
    let phrase = written(dice, |writer| match writer.dice.below(9) {
        0 => writer.description(),
        1 | 2 => writer.directive(Constness::NotConst),
        3 => writer.arguments(Constness::NotConst),
        4 => writer.default_value(),
        5 => writer.type_annotation(),
        6 => writer.selection_set(),
        7 => writer.type_condition(),
        _ => writer.selection(),
    });
    Some(outline.insert(gap(dice, outline), &[b" ", phrase.as_bytes(), b" "]))
}
