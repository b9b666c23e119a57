//! Mutations of punctuators and nesting.

use gqlconform_reference::LexemeKind;

use super::Mutant;
use super::outline::{Outline, Role, Token};
use crate::generators::Dice;

/// An indented print grows with the square of the depth, and would decide a run's peak of memory.
const MOST_BRACKETS: usize = 2000;

/// One of `alphabet` other than `old`.
fn another(dice: &mut Dice, alphabet: &[u8], old: &[u8]) -> Option<u8> {
    dice.choose(alphabet.iter().copied().filter(|&byte| byte != old[0]))
}

pub(super) fn byteflip_at_structural_byte(dice: &mut Dice, outline: &Outline) -> Mutant {
    let punctuator = outline.find_range(dice, |token| {
        matches!(token.kind, LexemeKind::Punctuator(_))
    })?;
    let at = dice.between(punctuator.start, punctuator.end - 1);
    let byte = if dice.one_in(4) {
        outline.input[at] ^ 1 << dice.below(7)
    } else {
        another(dice, b"!$&().:=@[]{|}", &outline.input[at..])?
    };
    Some(outline.replace(at..at + 1, &[&[byte]]))
}

pub(super) fn swap_brace_bracket(dice: &mut Dice, outline: &Outline) -> Mutant {
    let opener = &outline.tokens[outline.find(dice, |token| token.is_one_of(b"{["))?];
    let mut output = outline.input.to_vec();
    for at in [opener.range.start, outline.tokens[opener.last].range.start] {
        output[at] = match outline.input[at] {
            b'{' => b'[',
            b'[' => b'{',
            b'}' => b']',
            b']' => b'}',
            other => other,
        };
    }
    Some(output)
}

pub(super) fn inject_mismatched_closer(dice: &mut Dice, outline: &Outline) -> Mutant {
    let closer = outline.find_range(dice, Token::is_closer)?;
    let byte = another(dice, b"}])", &outline.input[closer.clone()])?;
    Some(outline.replace(closer, &[&[byte]]))
}

pub(super) fn inject_unbalanced_brace(dice: &mut Dice, outline: &Outline) -> Mutant {
    let at = outline
        .find_range(dice, |_| true)
        .map_or(0, |token| dice.pick(&[token.start, token.end]));
    Some(outline.insert(at, &[b"{"]))
}

pub(super) fn empty_delimited_list(dice: &mut Dice, outline: &Outline) -> Mutant {
    let tokens = &outline.tokens;
    let opener = outline.find_by_index(dice, |index| {
        tokens[index].is_one_of(b"({") && tokens[index].last > index + 1
    })?;
    let opener = &tokens[opener];
    Some(outline.replace(opener.range.end..tokens[opener.last].range.start, &[]))
}

pub(super) fn inject_deep_nesting(dice: &mut Dice, outline: &Outline) -> Mutant {
    // The kind of nesting comes first, or the commonest token would decide it.
    let mut roles = [Role::Field, Role::Value, Role::Type];
    roles.rotate_left(dice.below(3));
    let index = roles.into_iter().find_map(|role| {
        outline.find_by_index(dice, |index| {
            outline.tokens[index].role == role && can_wrap(outline, index)
        })
    })?;
    let token = &outline.tokens[index];
    let (inner, wrappers): (_, &[_]) = match token.role {
        Role::Value => (
            outline.group(index),
            &[["[", "]"], ["[", "]"], ["{a:", "}"], ["[{a:", "}]"]],
        ),
        Role::Type => (outline.group(index), &[["[", "]"], ["[", "]"], ["[", "!]"]]),
        _ => (
            outline.span(index, outline.last_of_item(index)),
            &[["a{", "}"], ["a{", "}"], ["...{", "}"], ["...on T{", "}"]],
        ),
    };
    let levels = if dice.one_in(16) {
        dice.between(300, MOST_BRACKETS)
    } else {
        dice.between(100, 300)
    };
    let wrapper = dice.pick(wrappers);
    let levels = levels.min(MOST_BRACKETS / wrapper[0].matches(['[', '{']).count());
    let [open, close] = wrapper.map(|part| part.repeat(levels));
    let text = [
        b" ",
        open.as_bytes(),
        &outline.input[inner.clone()],
        close.as_bytes(),
    ];
    Some(outline.replace(inner, &text))
}

/// Not so for a field's definition, or for a root type, which look like a selection and a type.
fn can_wrap(outline: &Outline, index: usize) -> bool {
    let token = &outline.tokens[index];
    match token.role {
        Role::Field => token.context.scope.holds_selections(),
        Role::Type => !matches!(
            outline.text(index.wrapping_sub(2)),
            b"query" | b"mutation" | b"subscription"
        ),
        _ => true,
    }
}
