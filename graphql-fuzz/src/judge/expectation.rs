//! The right answer to an input, and the goal at which to ask for it.

use gqlconform_reference::{
    Edition, Goal, LexemeKind, Problem, Syntax, Tree, Violation, parse, scan,
};

use super::Judge;
use crate::{Capabilities, Observation};

/// What a parser should make of an input.
#[derive(Clone, Debug)]
pub struct Expectation<'i> {
    /// The text to parse.
    pub input: &'i str,
    /// The kind of document to parse it as.
    pub goal: Goal,
    /// The reference's answer. It names rules and places even where an authority is the judge.
    pub reference: Result<Tree, Violation>,
    edition: Edition,
    authority: Option<Observation>,
}

impl Judge<'_> {
    /// `None` if the authority died on the input or could not be asked: the case is excluded.
    pub fn expect<'i>(&self, input: &'i str, goal: Goal) -> Option<Expectation<'i>> {
        let authority = match self.authority {
            Some(authority) if !authority.goals().contains(&goal) => return None,
            Some(authority) => {
                let seen = authority.observe(input, goal, Capabilities::TREE, &|_| {});
                Some((seen.death.is_none() && seen.verdict.is_some()).then_some(seen)?)
            }
            None => None,
        };
        Some(Expectation {
            input,
            goal,
            reference: parse(input, goal, self.edition),
            edition: self.edition,
            authority,
        })
    }
}

impl Expectation<'_> {
    /// Whether a parser must accept the input.
    pub fn is_valid(&self) -> bool {
        match &self.authority {
            Some(seen) => seen.verdict == Some(Ok(())),
            None => self.reference.is_ok(),
        }
    }

    /// The right tree, if the input is valid and the judge gives trees.
    pub fn tree(&self) -> Option<&Tree> {
        match &self.authority {
            Some(seen) => seen.tree.as_ref(),
            None => self.reference.as_ref().ok(),
        }
    }

    /// Why the input is invalid, preferring a reason that holds in every edition.
    pub fn violation(&self) -> Option<Violation> {
        let in_this_edition = *self.reference.as_ref().err()?;
        Some(
            parse(self.input, self.goal, Syntax::ANY_EDITION)
                .err()
                .unwrap_or(in_this_edition),
        )
    }

    /// October 2021 lets `\uD800` stand alone, but no Rust string can hold that value.
    pub(super) fn has_values_without_a_right_answer(&self) -> bool {
        let mut syntax = Syntax::from(self.edition);
        std::mem::take(&mut syntax.lone_surrogates)
            && self.reference.is_ok()
            && parse(self.input, self.goal, syntax).is_err()
    }
}

/// The words that start a type-system definition or extension.
pub(crate) const TYPE_SYSTEM_KEYWORDS: [&str; 9] = [
    "schema",
    "scalar",
    "type",
    "interface",
    "union",
    "enum",
    "input",
    "directive",
    "extend",
];

/// The goal that an input is written for, from the definitions that it holds or seems to hold.
pub fn goal_of(input: &str) -> Goal {
    let (mut executable, mut type_system) = (false, false);
    let is_of_the_wrong_kind = |goal| {
        parse(input, goal, Syntax::ANY_EDITION)
            .is_err_and(|violation| violation.problem == Problem::WrongKindOfDefinition)
    };
    match parse(input, Goal::Document, Syntax::ANY_EDITION) {
        Ok(tree) => {
            executable = tree
                .root()
                .children()
                .any(|definition| definition.kind().is_executable_definition());
            type_system = tree
                .root()
                .children()
                .any(|definition| !definition.kind().is_executable_definition());
        }
        Err(_) if is_of_the_wrong_kind(Goal::Executable) && is_of_the_wrong_kind(Goal::Schema) => {
            return Goal::Document;
        }
        Err(_) => {
            let first = scan(input.as_bytes()).find(|lexeme| {
                matches!(lexeme.kind, LexemeKind::Name | LexemeKind::Punctuator(b'{'))
            });
            if let Some(first) = first {
                type_system = TYPE_SYSTEM_KEYWORDS
                    .iter()
                    .any(|keyword| input[first.range.clone()].starts_with(keyword));
            }
        }
    }
    match (executable, type_system) {
        (true, true) => Goal::Document,
        (false, true) => Goal::Schema,
        (_, false) => Goal::Executable,
    }
}

/// Which of a parser's entry points get an input that is written for `goal`.
pub fn goals_for(entry_points: &[Goal], goal: Goal) -> &[Goal] {
    let position = |wanted| entry_points.iter().position(|&offered| offered == wanted);
    match position(goal).or_else(|| position(Goal::Document)) {
        Some(at) => &entry_points[at..=at],
        None if goal == Goal::Document => entry_points,
        None => &[],
    }
}
