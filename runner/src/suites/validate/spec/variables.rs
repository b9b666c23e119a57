//! The rules on variables.

use std::collections::HashSet;

use gqlconform_reference::{Kind, Node};
use graphql_fuzz::ValidationRule::*;

use super::types::{is_non_null, name_of, named_type, nullable, type_of, value_of, wrapped};
use super::{Check, Footing, has_a_repeat};

/// A variable, and the position in which it stands.
#[derive(Clone, Copy)]
pub struct Usage<'t> {
    pub variable: Node<'t>,
    pub ty: Node<'t>,
    pub has_default: bool,
    pub is_one_of: bool,
    /// It is an item of a list, or a field of an object.
    pub is_nested: bool,
}

fn declared_name(definition: Node<'_>) -> &str {
    definition.child(Kind::Variable).map_or("", name_of)
}

/// AreTypesCompatible
fn are_compatible(variable: Node<'_>, location: Node<'_>) -> bool {
    match (variable.kind(), location.kind()) {
        (Kind::NonNullType, _) => are_compatible(wrapped(variable), nullable(location)),
        (Kind::ListType, Kind::ListType) => are_compatible(wrapped(variable), wrapped(location)),
        (Kind::NamedType, Kind::NamedType) => name_of(variable) == name_of(location),
        _ => false,
    }
}

impl<'t> Check<'t> {
    pub fn variables(&mut self, operation: Node<'t>) {
        let definitions = operation.children_of(Kind::VariableDefinition);
        if has_a_repeat(definitions.clone().map(declared_name)) {
            self.forbid(VariableUniqueness, "two variables with one name");
        }
        let own = operation
            .children()
            .filter(|it| it.kind() != Kind::VariableDefinition);
        let scope = own.chain(self.fragments_reached_from(operation).into_values());
        let used: Vec<_> = (scope.flat_map(Node::descendants))
            .filter(|it| it.kind() == Kind::Variable)
            .collect();
        for definition in definitions.clone() {
            self.variable_definition(definition);
            if !used
                .iter()
                .any(|it| name_of(*it) == declared_name(definition))
            {
                self.forbid(AllVariablesUsed, "a variable that is never used");
            }
        }
        let definition_of = |variable: Node<'_>| {
            definitions
                .clone()
                .find(|it| declared_name(*it) == name_of(variable))
        };
        let typed: HashSet<_> = self
            .usages
            .iter()
            .map(|usage| usage.variable.index())
            .collect();
        for variable in used.iter().filter(|it| definition_of(**it).is_none()) {
            let place = if typed.contains(&variable.index()) {
                ""
            } else {
                " in a custom scalar or an undefined input"
            };
            self.within(place, |check| {
                check.forbid(AllVariableUsesDefined, "an undefined variable")
            });
        }
        let in_scope: HashSet<_> = used.iter().map(|variable| variable.index()).collect();
        for usage in self.usages.clone() {
            let definition = definition_of(usage.variable);
            if let Some(definition) =
                definition.filter(|_| in_scope.contains(&usage.variable.index()))
            {
                self.usage(definition, usage);
            }
        }
    }

    fn variable_definition(&mut self, definition: Node<'t>) {
        let ty = named_type(type_of(definition));
        if self.types.kind(ty).is_none() {
            self.forbid(VariablesAreInputTypes, "a variable of an undefined type");
        } else if self.types.is_composite(ty) {
            self.forbid(VariablesAreInputTypes, "a variable of an output type");
        } else if self.types.may_be_absent(ty) {
            let problem = "a variable of a built-in type that the schema does not use";
            self.forbid_on(Footing::Unclear, VariablesAreInputTypes, problem);
        } else if let Some(default) = value_of(definition) {
            self.within(" in a variable's default", |check| {
                check.value(default, type_of(definition))
            });
        }
        self.within(" on a variable definition", |check| {
            check.directives(definition, "VARIABLE_DEFINITION");
        });
    }

    /// IsVariableUsageAllowed
    fn usage(&mut self, definition: Node<'t>, usage: Usage<'t>) {
        let ty = type_of(definition);
        let has_a_default = usage.has_default
            || value_of(definition).is_some_and(|it| it.kind() != Kind::NullValue);
        let may_be_null = !is_non_null(ty) && !has_a_default;
        let is_compatible = are_compatible(nullable(ty), nullable(usage.ty));
        let (footing, problem) = if !is_compatible || may_be_null && is_non_null(usage.ty) {
            let problem = match value_of(definition) {
                _ if usage.is_nested => "a variable of the wrong type inside a list or an object",
                _ if !is_compatible => "a variable of the wrong type for its argument",
                Some(_) => "a variable whose default is `null` for a non-null argument",
                None => "a nullable variable for a non-null argument",
            };
            (Footing::EveryEdition, problem)
        } else if may_be_null && usage.is_one_of {
            (
                Footing::SinceSeptember2025,
                "a nullable variable for a `@oneOf` field",
            )
        } else if !is_non_null(ty) && usage.is_one_of {
            // The algorithm allows this, and the text on OneOf input objects does not.
            (
                Footing::Unclear,
                "a nullable variable with a default for a `@oneOf` field",
            )
        } else {
            return;
        };
        self.forbid_on(footing, AllVariableUsagesAreAllowed, problem);
    }
}
