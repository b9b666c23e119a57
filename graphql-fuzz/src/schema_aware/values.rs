//! Values of a given input type, as literals and as JSON.

use gqlconform_reference::quote;
use serde_json::Value as Json;

use super::ValidationRule::{self, *};
use super::schema::{BOOLEAN, FLOAT, ID, INT, InputValue, STRING, TypeId, TypeRef};
use super::walk::Walk;
use crate::Feature;
use crate::type_kind::TypeKind;

#[derive(Clone)]
pub(super) enum Value {
    /// A scalar, or null.
    Plain(Json),
    /// An enum value, a variable or a literal, as it is spelled. In JSON it is a string.
    Token(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

impl Value {
    pub fn literal(&self, separator: &str) -> String {
        match self {
            Self::Plain(Json::String(text)) => quote(text),
            Self::Plain(json) => json.to_string(),
            Self::Token(token) => token.clone(),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(|it| it.literal(separator)).collect();
                format!("[{}]", items.join(separator))
            }
            Self::Object(fields) => format!("{{{}}}", pairs(fields, separator).join(separator)),
        }
    }

    pub fn into_json(self) -> Json {
        match self {
            Self::Plain(json) => json,
            Self::Token(token) => token.into(),
            Self::List(items) => items.into_iter().map(Self::into_json).collect(),
            Self::Object(fields) => {
                let fields = fields.into_iter().map(|(name, it)| (name, it.into_json()));
                Json::Object(fields.collect())
            }
        }
    }
}

/// Each as `name: literal`.
pub(super) fn pairs(fields: &[(String, Value)], separator: &str) -> Vec<String> {
    let pair = |(name, value): &(String, Value)| format!("{name}: {}", value.literal(separator));
    fields.iter().map(pair).collect()
}

/// How a value will be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// As a literal that may hold variables.
    Literal,
    Const,
    Json,
}

/// What a value stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Plain,
    /// An argument or an input field that has a default value.
    Defaulted,
    ListItem,
    OneOfField,
}

/// The rules that hold for a list of arguments, or of input fields.
pub(super) struct ListRules {
    pub names: ValidationRule,
    pub uniqueness: ValidationRule,
    pub required: ValidationRule,
}

const INPUT_FIELD_RULES: ListRules = ListRules {
    names: InputObjectFieldNames,
    uniqueness: InputObjectFieldUniqueness,
    required: InputObjectRequiredFields,
};

impl Walk<'_> {
    pub fn value(&mut self, ty: TypeRef, position: Position, notation: Notation) -> Value {
        if notation == Notation::Literal
            && let Some(variable) = self.variable(ty, position)
        {
            return Value::Token(format!("${variable}"));
        }
        if !ty.is_non_null() && self.wants(Feature::Nulls, 10) {
            self.spend("null");
            return Value::Plain(Json::Null);
        }
        let Some(item) = ty.item() else {
            return self.named_value(ty.named, notation);
        };
        // One item may stand for a list of it. Editions differ on that within another list.
        let may_coerce = item.lists == 0 && position != Position::ListItem;
        let is_leaf = self.schema.kind_of(item) != TypeKind::Input;
        let is_flat = !self.has(Feature::Lists) || self.depth_left == 0;
        if may_coerce && (is_leaf || self.may_go_into(item)) && (is_flat || self.dice.one_in(8)) {
            return self.named_value(item.named, notation);
        }
        self.nested(|walk| {
            let least = usize::from(!walk.has(Feature::EmptyCollections));
            let count = match (walk.room, is_leaf) {
                (0, true) => least,
                // Only an empty list ends an input object that requires a list of itself.
                (_, false) if !walk.may_go_into(item) => 0,
                _ => walk.dice.pick(&[least, 1, 1, 2, 3]),
            };
            let items = (0..count).map(|_| walk.value(item, Position::ListItem, notation));
            Value::List(items.collect())
        })
    }

    fn named_value(&mut self, id: TypeId, notation: Notation) -> Value {
        if notation != Notation::Json
            && let Some(wrong) = self.wrong_value(id, notation)
        {
            return wrong;
        }
        let ty = &self.schema.types[id];
        match ty.kind {
            TypeKind::Input if ty.is_one_of => self.nested(|walk| {
                let fits = |field: &&InputValue| {
                    walk.schema.height_of(field.ty) < ty.height || walk.may_go_into(field.ty)
                };
                let fields: Vec<_> = ty.input_fields.iter().filter(fits).collect();
                let field = walk.dice.pick(&fields);
                Value::Object(vec![walk.one_of_field(field, notation)])
            }),
            TypeKind::Input => self.nested(|walk| {
                Value::Object(walk.input_values(&ty.input_fields, &INPUT_FIELD_RULES, notation))
            }),
            TypeKind::Enum => {
                let value = &ty.enum_values[self.dice.below(ty.enum_values.len())];
                self.spend(value);
                Value::Token(value.clone())
            }
            _ => self.scalar(id, notation),
        }
    }

    pub fn one_of_field(&mut self, field: &InputValue, notation: Notation) -> (String, Value) {
        self.spend(&field.name);
        let value = self.value(field.ty.non_null(), Position::OneOfField, notation);
        (field.name.clone(), value)
    }

    /// Whether to write a value that need not be there, and that may lead to more.
    fn may_go_into(&self, ty: TypeRef) -> bool {
        self.can_nest() && self.has_room_for(ty)
    }

    /// Whether a value of this type can keep to the options.
    pub fn has_room_for(&self, ty: TypeRef) -> bool {
        let height = self.schema.types[ty.named].height;
        height + usize::from(ty.lists) <= self.depth_left
            && (height == 0 || self.has(Feature::Objects))
            && (ty.lists < 2 || self.has(Feature::Lists))
    }

    /// Arguments or input fields: those that are required, and some others, in any order.
    pub fn input_values(
        &mut self,
        definitions: &[InputValue],
        rules: &ListRules,
        notation: Notation,
    ) -> Vec<(String, Value)> {
        let may_break = notation != Notation::Json;
        let mut given = Vec::new();
        for definition in definitions {
            let is_given = if definition.is_required() {
                !(may_break && self.breaks(rules.required))
            } else {
                self.has_room_for(definition.ty) && self.wants(Feature::Arguments, 2)
            };
            if is_given {
                given.push(self.input_value(definition, notation));
            }
        }
        if given.is_empty()
            && rules.names == InputObjectFieldNames
            && !self.has(Feature::EmptyCollections)
        {
            let is_leaf = |it: &&InputValue| self.schema.height_of(it.ty) == 0;
            let leaf = definitions
                .iter()
                .filter(|it| !it.is_required())
                .find(is_leaf);
            given.extend(leaf.map(|it| self.input_value(it, notation)));
        }
        if may_break && !given.is_empty() && self.breaks(rules.uniqueness) {
            given.push(given[self.dice.below(given.len())].clone());
        }
        if may_break && self.breaks(rules.names) {
            given.push((self.schema.missing_name.clone(), self.scalar(INT, notation)));
        }
        let first = self.dice.below(given.len());
        given.rotate_left(first);
        given
    }

    fn input_value(&mut self, definition: &InputValue, notation: Notation) -> (String, Value) {
        self.spend(&definition.name);
        let position = if definition.has_default {
            Position::Defaulted
        } else {
            Position::Plain
        };
        let value = self.value(definition.ty, position, notation);
        (definition.name.clone(), value)
    }

    /// A custom scalar gets a string: what else it takes is not in the schema.
    pub fn scalar(&mut self, id: TypeId, notation: Notation) -> Value {
        let json = match id {
            BOOLEAN => self.dice.one_in(2).into(),
            FLOAT if self.has(Feature::Floats) && !self.dice.one_in(4) => {
                (f64::from(self.integer()) / 8.0).into()
            }
            INT | FLOAT => self.integer().into(),
            ID if self.dice.one_in(3) => self.integer().into(),
            STRING if notation != Notation::Json => return Value::Token(self.string_literal()),
            STRING if self.dice.one_in(4) => self.dice.pick(&["", "\"\\", "é\n", "😀"]).into(),
            _ => Json::from(format!("{:x}", self.dice.bits() >> 40)),
        };
        self.spend(&json.to_string());
        Value::Plain(json)
    }

    fn integer(&mut self) -> i32 {
        match self.dice.below(8) {
            0 => self.dice.pick(&[i32::MIN, i32::MAX, 0, -1]),
            1 => self.dice.bits() as i32,
            _ => self.dice.below(100) as i32,
        }
    }
}
