//! The rules on variables.

use std::collections::HashSet;

use super::Problem::*;
use crate::schema::TypeRef;
use crate::{Kind, Node};

use super::{Check, Site, has_a_repeat};

/// A variable, and the position in which it stands.
#[derive(Clone)]
pub struct Usage<'t> {
    pub variable: Node<'t>,
    pub ty: TypeRef,
    pub has_default: bool,
    pub is_one_of: bool,
    /// It is an item of a list, or a field of an object.
    pub is_nested: bool,
}

/// AreTypesCompatible
fn are_compatible(variable: &TypeRef, location: &TypeRef) -> bool {
    match (variable, location) {
        (TypeRef::NonNull(inner), _) => are_compatible(inner, location.nullable()),
        (TypeRef::List(variable), TypeRef::List(location)) => are_compatible(variable, location),
        _ => variable == location,
    }
}

impl<'t> Check<'t> {
    pub fn variables(&mut self, operation: Node<'t>) {
        let definitions = operation.children_of(Kind::VariableDefinition);
        if has_a_repeat(definitions.clone().map(Node::name_or_empty)) {
            self.forbid(RepeatedVariable);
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
                .any(|it| it.name_or_empty() == definition.name_or_empty())
            {
                self.forbid(UnusedVariable);
            }
        }
        let definition_of = |variable: Node<'_>| {
            definitions
                .clone()
                .find(|it| it.name_or_empty() == variable.name_or_empty())
        };
        let typed: HashSet<_> = self
            .usages
            .iter()
            .map(|usage| usage.variable.index())
            .collect();
        for variable in used.iter().filter(|it| definition_of(**it).is_none()) {
            let site = if typed.contains(&variable.index()) {
                Site::Ordinary
            } else {
                Site::UntypedInput
            };
            self.within(site, |check| check.forbid(UnknownVariable));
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
        let declared = TypeRef::of(definition);
        let ty = declared.name();
        if self.schema.named(ty).is_none() {
            self.forbid(UnknownVariableType);
        } else if self.schema.is_composite(ty) {
            self.forbid(OutputVariable);
        } else if self.schema.may_lack(ty) {
            self.forbid(UnusedScalarVariable);
        } else if let Some(default) = definition.value() {
            self.within(Site::VariableDefault, |check| {
                check.value(default, &declared)
            });
        }
        self.within(Site::VariableDefinition, |check| {
            check.directives(
                definition.children_of(Kind::Directive),
                "VARIABLE_DEFINITION",
            );
        });
    }

    /// IsVariableUsageAllowed
    fn usage(&mut self, definition: Node<'t>, usage: Usage<'t>) {
        let ty = TypeRef::of(definition);
        let has_a_default = usage.has_default
            || definition
                .value()
                .is_some_and(|it| it.kind() != Kind::NullValue);
        let may_be_null = !ty.is_non_null() && !has_a_default;
        let is_compatible = are_compatible(ty.nullable(), usage.ty.nullable());
        self.forbid(if !is_compatible || may_be_null && usage.ty.is_non_null() {
            match definition.value() {
                Some(_) if is_compatible => NullDefaultVariable,
                _ if usage.is_nested => WrongNestedVariable,
                _ if !is_compatible => WrongVariable,
                _ => NullableVariable,
            }
        } else if may_be_null && usage.is_one_of {
            NullableOneOfVariable
        } else if !ty.is_non_null() && usage.is_one_of {
            // The algorithm allows this, and the text on OneOf input objects does not.
            DefaultedOneOfVariable
        } else {
            return;
        });
    }
}
