//! The tokens of any bytes, each with the part that it plays.
//!
//! Valid GraphQL is read as the grammar reads it. Broken input is read as far as it resembles
//! that, so mutations can be stacked.

use std::ops::Range;

use gqlconform_reference::{LexemeKind, scan};

use crate::generators::Dice;

/// Mutations act on this many tokens at most, which bounds their memory.
const MAX_TOKENS: usize = 1 << 20;

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Document,
    /// The selection set of an operation or a fragment.
    SelectionSet,
    /// The selection set of a field.
    FieldSet,
    Arguments,
    DirectiveArguments,
    VariablesDefinition,
    ArgumentsDefinition,
    /// The fields or values of a type, or a schema's root types.
    Body,
    ListValue,
    ObjectValue,
    ListType,
}

impl Scope {
    pub fn holds_selections(self) -> bool {
        matches!(self, Self::SelectionSet | Self::FieldSet)
    }
}

/// What a token is the start of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A field, selected or defined, or an enum value's definition.
    Field,
    /// A fragment spread or an inline fragment.
    Spread,
    /// An argument or an object field.
    Key,
    Value,
    Type,
    /// The keyword of a definition, or the `{` of a shorthand query.
    Definition,
    /// The keyword `extend`.
    Extend,
    Other,
}

/// Where one is, between two tokens.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub scope: Scope,
    /// Whether a variable is forbidden here.
    pub is_constant: bool,
    pub in_variable_default: bool,
}

pub(super) struct Token {
    pub kind: LexemeKind,
    pub range: Range<usize>,
    pub role: Role,
    /// The context just after this token.
    pub context: Context,
    /// The index of the closer if this is an opener that has one, and its own index if not.
    pub last: usize,
}

impl Token {
    pub fn is_one_of(&self, punctuators: &[u8]) -> bool {
        matches!(self.kind, LexemeKind::Punctuator(byte) if punctuators.contains(&byte))
    }

    pub fn is_opener(&self) -> bool {
        self.is_one_of(b"{[(")
    }

    pub fn is_closer(&self) -> bool {
        self.is_one_of(b"}])")
    }

    pub fn is_string(&self) -> bool {
        matches!(self.kind, LexemeKind::String | LexemeKind::BlockString)
    }
}

pub(super) struct Outline<'a> {
    pub input: &'a [u8],
    /// Every token that is not ignored.
    pub tokens: Vec<Token>,
}

impl<'a> Outline<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        let lexemes = scan(input).filter(|lexeme| !lexeme.kind.is_ignored());
        Self {
            input,
            tokens: super::roles::assign(input, lexemes.take(MAX_TOKENS)),
        }
    }

    pub fn text(&self, index: usize) -> &'a [u8] {
        self.tokens
            .get(index)
            .map_or(&[], |token| &self.input[token.range.clone()])
    }

    /// The index of a random token among those that are `wanted`.
    pub fn find(&self, dice: &mut Dice, wanted: impl Fn(&Token) -> bool) -> Option<usize> {
        self.find_by_index(dice, |index| wanted(&self.tokens[index]))
    }

    pub fn find_by_index(&self, dice: &mut Dice, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        dice.choose((0..self.tokens.len()).filter(|&index| wanted(index)))
    }

    /// The bytes of a random token among those that are `wanted`.
    pub fn find_range(
        &self,
        dice: &mut Dice,
        wanted: impl Fn(&Token) -> bool,
    ) -> Option<Range<usize>> {
        self.find(dice, wanted)
            .map(|index| self.tokens[index].range.clone())
    }

    /// The bytes from the token `first` to the token `last`, both included.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].range.start..self.tokens[last].range.end
    }

    /// The bytes of the value or the bracketed group that starts at `index`.
    pub fn group(&self, index: usize) -> Range<usize> {
        let is_variable = self.text(index) == b"$" && index + 1 < self.tokens.len();
        self.span(
            index,
            if is_variable {
                index + 1
            } else {
                self.tokens[index].last
            },
        )
    }

    /// The last token of the field, argument or definition that starts at `index`: the one
    /// before the next such item, or before the closer of their list.
    pub fn last_of_item(&self, index: usize) -> usize {
        let mut last = self.tokens[index].last;
        while let Some(next) = self.tokens.get(last + 1)
            && !next.is_closer()
            && !matches!(
                next.role,
                Role::Field | Role::Spread | Role::Key | Role::Definition
            )
        {
            last = next.last;
        }
        last
    }

    /// The input with `text` in place of `range`.
    pub fn replace(&self, range: Range<usize>, text: &[&[u8]]) -> Vec<u8> {
        let added: usize = text.iter().map(|part| part.len()).sum();
        let mut output = Vec::with_capacity(self.input.len() + added);
        output.extend_from_slice(&self.input[..range.start]);
        text.iter().for_each(|part| output.extend_from_slice(part));
        output.extend_from_slice(&self.input[range.end..]);
        output
    }

    pub fn insert(&self, at: usize, text: &[&[u8]]) -> Vec<u8> {
        self.replace(at..at, text)
    }
}
