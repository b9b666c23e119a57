//! Variables: their uses, their definitions and their JSON values.

use serde_json::{Map, Value as Json};

use super::ValidationRule::*;
use super::schema::{BOOLEAN, TypeRef};
use super::values::{Notation, Position, Value};
use super::walk::Walk;
use crate::Feature;

#[derive(Clone)]
pub(super) struct Variable {
    name: String,
    ty: TypeRef,
    default: Option<Value>,
    value: Option<Json>,
}

impl Walk<'_> {
    /// At times the name of a variable that may stand where a value of type `ty` is wanted.
    pub fn variable(&mut self, ty: TypeRef, position: Position) -> Option<String> {
        if self.breaks(AllVariableUsesDefined) {
            return Some(self.numbered("undefined"));
        }
        // The spec forbids a nullable one in a one-of too, but graphql-js 17.1 lets some pass.
        let needs_non_null =
            ty.is_non_null() && matches!(position, Position::Plain | Position::ListItem);
        if (needs_non_null || self.has(Feature::ListTypes))
            && self.breaks(AllVariableUsagesAreAllowed)
        {
            let is_nullable = needs_non_null && !self.wants(Feature::ListTypes, 3);
            return Some(self.unset_variable(if is_nullable {
                ty.nullable()
            } else {
                ty.list()
            }));
        }
        let can_be_typed = (ty.lists == 0 || self.has(Feature::ListTypes))
            && (!ty.is_non_null() && ty.lists == 0 || self.has(Feature::NonNullTypes));
        if !can_be_typed || !self.wants(Feature::Variables, 3) {
            return None;
        }
        let recent = self.scope.variables.iter().rev().take(8);
        let fitting = recent.filter(|it| it.ty == ty || it.ty == ty.non_null());
        if let Some(earlier) = self.dice.choose(fitting).filter(|_| self.dice.one_in(2)) {
            return Some(earlier.name.clone());
        }
        Some(self.new_variable(ty, position))
    }

    fn new_variable(&mut self, wanted: TypeRef, position: Position) -> String {
        let has_default = self.has_room_for(wanted) && self.wants(Feature::DefaultValues, 3);
        // A default, on either side, lets a nullable variable stand in a non-null position.
        let may_be_nullable =
            position != Position::OneOfField && (has_default || position == Position::Defaulted);
        let ty = if may_be_nullable && self.dice.one_in(2) {
            wanted.nullable()
        } else if self.wants(Feature::NonNullTypes, 4) {
            wanted.non_null()
        } else {
            wanted
        };
        let strictest = if ty.is_non_null() { ty } else { wanted };
        let mut value = |notation| self.value(strictest, Position::Plain, notation);
        let default = has_default.then(|| value(Notation::Const));
        let json = value(Notation::Json).into_json();
        let is_given = (ty.is_non_null() && !has_default) || !self.dice.one_in(4);
        self.declare(ty, default, is_given.then_some(json))
    }

    /// A nullable variable with no value.
    pub fn unset_variable(&mut self, ty: TypeRef) -> String {
        self.declare(ty, None, None)
    }

    fn declare(&mut self, ty: TypeRef, default: Option<Value>, value: Option<Json>) -> String {
        let name = self.numbered("v");
        self.spend(&name);
        self.spend(&self.schema.spell(ty));
        self.scope.variables.push(Variable {
            name: name.clone(),
            ty,
            default,
            value,
        });
        name
    }

    /// The definitions of the operation's variables, and their values.
    pub fn variable_definitions(&mut self) -> (String, Map<String, Json>) {
        if self.surely_breaks(AllVariablesUsed) {
            self.unset_variable(TypeRef::named(BOOLEAN));
        }
        let mut variables = std::mem::take(&mut self.scope.variables);
        if !variables.is_empty() && self.surely_breaks(VariableUniqueness) {
            variables.push(variables[self.dice.below(variables.len())].clone());
        }
        let (mut definitions, mut values) = (Vec::new(), Map::new());
        for Variable {
            name,
            ty,
            default,
            value,
        } in variables
        {
            let description = self.executable_description();
            let mut text = format!("{description}${name}: {}", self.schema.spell(ty));
            if let Some(default) = default {
                text = format!("{text} = {}", default.literal(self.separator()));
            }
            if self.has(Feature::VariableDirectives) {
                text += &self.directives("VARIABLE_DEFINITION", Notation::Const);
            }
            definitions.push(text);
            values.extend(value.map(|value| (name, value)));
        }
        (self.parenthesized(&definitions), values)
    }
}
