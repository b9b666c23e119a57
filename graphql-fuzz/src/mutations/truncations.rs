//! Mutations that end the input early.

use gqlconform_reference::LexemeKind;

use super::outline::{Outline, Role, Scope, Token};
use super::{Mutant, characters};
use crate::generators::Dice;

fn cut_after(dice: &mut Dice, outline: &Outline, wanted: impl Fn(&Token) -> bool) -> Mutant {
    let token = outline.find_range(dice, wanted)?;
    Some(outline.input[..token.end].to_vec())
}

fn cut_within(dice: &mut Dice, outline: &Outline, scopes: &[Scope]) -> Mutant {
    cut_after(dice, outline, |token| scopes.contains(&token.context.scope))
}

pub(super) fn at_selection_set(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut_within(dice, outline, &[Scope::SelectionSet, Scope::FieldSet])
}

pub(super) fn at_field_set(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut_within(dice, outline, &[Scope::FieldSet])
}

pub(super) fn at_argument_list(dice: &mut Dice, outline: &Outline) -> Mutant {
    let scopes = [
        Scope::Arguments,
        Scope::DirectiveArguments,
        Scope::ArgumentsDefinition,
    ];
    cut_within(dice, outline, &scopes)
}

pub(super) fn at_directive(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut_within(dice, outline, &[Scope::DirectiveArguments])
}

pub(super) fn at_variable_default(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut_after(dice, outline, |token| token.context.in_variable_default)
}

pub(super) fn at_input_object(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut_within(dice, outline, &[Scope::ObjectValue])
}

pub(super) fn mid_list(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut_within(dice, outline, &[Scope::ListValue])
        .or_else(|| cut_within(dice, outline, &[Scope::ListType]))
}

pub(super) fn at_value_boundary(dice: &mut Dice, outline: &Outline) -> Mutant {
    cut_after(dice, outline, |token| token.is_one_of(b":"))
}

pub(super) fn mid_string(dice: &mut Dice, outline: &Outline) -> Mutant {
    let string = outline.find(dice, Token::is_string)?;
    let at = characters::place_in(dice, outline.input, characters::content(outline, string));
    Some(outline.input[..at].to_vec())
}

pub(super) fn mid_escape(dice: &mut Dice, outline: &Outline) -> Mutant {
    let input = outline.input;
    let escapes = (outline.tokens.iter())
        .filter(|token| token.kind == LexemeKind::String)
        .flat_map(|token| characters::string_character_starts(input, token.range.clone()))
        .filter(|&at| input[at..].starts_with(b"\\u"));
    let digits_start = dice.choose(escapes)? + 2;
    // Three characters never complete an escape, unless one of them is `}`.
    let digits = input[digits_start..].iter().take(3);
    let digits = digits
        .take_while(|byte| byte.is_ascii_hexdigit() || **byte == b'{')
        .count();
    Some(input[..digits_start + dice.between(0, digits)].to_vec())
}

pub(super) fn in_definition(dice: &mut Dice, outline: &Outline) -> Mutant {
    let next = outline.find_by_index(dice, |index| {
        let Some(before) = index.checked_sub(1) else {
            return false;
        };
        outline.tokens[before].context.scope == Scope::Document
            && !matches!(outline.tokens[index].role, Role::Definition | Role::Extend)
    })?;
    Some(outline.input[..outline.tokens[next - 1].range.end].to_vec())
}
