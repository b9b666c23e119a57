//! <https://spec.graphql.org/September2025/#sec-Document>

use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::{Goal, Kind, Problem, Rule, Violation};

impl Parser<'_> {
    /// Document : Definition+
    pub(super) fn document(&mut self, goal: Goal) -> Parsed {
        if self.token.kind == TokenKind::End {
            return self.fail(Rule::Document, Problem::Empty);
        }
        self.node(Kind::Document, |parser| {
            while parser.token.kind != TokenKind::End {
                parser.node_of_late_kind(|parser| parser.definition(goal))?;
            }
            Ok(())
        })
    }

    /// Definition : ExecutableDefinition | TypeSystemDefinitionOrExtension
    fn definition(&mut self, goal: Goal) -> Parsed<Kind> {
        let description = self.description()?;
        let production: fn(&mut Self) -> Parsed<Kind> = match self.word() {
            "" if self.at("`{`") => {
                self.require_goal(goal, Goal::Executable)?;
                forbid(description, Rule::SelectionSet)?;
                return self.shorthand_query();
            }
            "query" | "mutation" | "subscription" => {
                self.require_goal(goal, Goal::Executable)?;
                self.allow_if_edition_does(description, Rule::OperationDefinition)?;
                return self.operation_definition();
            }
            "fragment" => {
                self.require_goal(goal, Goal::Executable)?;
                self.allow_if_edition_does(description, Rule::FragmentDefinition)?;
                return self.fragment_definition();
            }
            "extend" => {
                self.require_goal(goal, Goal::Schema)?;
                forbid(description, Rule::TypeSystemExtension)?;
                return self.type_system_extension();
            }
            "schema" => Self::schema_definition,
            "scalar" => Self::scalar_type_definition,
            "type" => Self::object_type_definition,
            "interface" => Self::interface_type_definition,
            "union" => Self::union_type_definition,
            "enum" => Self::enum_type_definition,
            "input" => Self::input_object_type_definition,
            "directive" => Self::directive_definition,
            _ => return self.fail(Rule::Definition, Problem::Missing("its keyword")),
        };
        self.require_goal(goal, Goal::Schema)?;
        self.advance()?;
        production(self)
    }

    /// Description : StringValue. Gives its offset, if there is one.
    pub(super) fn description(&mut self) -> Parsed<Option<usize>> {
        if self.token.kind != TokenKind::String {
            return Ok(None);
        }
        let start = self.token.start;
        self.leaf(Kind::Description)?;
        Ok(Some(start))
    }

    pub(super) fn allow_if_edition_does(&self, description: Option<usize>, on: Rule) -> Parsed {
        if self.syntax.executable_descriptions {
            Ok(())
        } else {
            forbid(description, on)
        }
    }

    fn require_goal(&self, goal: Goal, needed: Goal) -> Parsed {
        match goal {
            Goal::Executable if needed != goal => {
                self.fail(Rule::ExecutableDocument, Problem::WrongKindOfDefinition)
            }
            Goal::Schema if needed != goal => self.fail(
                Rule::TypeSystemExtensionDocument,
                Problem::WrongKindOfDefinition,
            ),
            _ => Ok(()),
        }
    }
}

fn forbid(description: Option<usize>, on: Rule) -> Parsed {
    description.map_or(Ok(()), |offset| {
        Err(Violation::new(on, Problem::DescriptionNotAllowed, offset))
    })
}
