//! The nodes that both kinds of document hold: names, values, types and directives.

use gqlconform_subject::{Kind, Place, TreeBuilder};

use super::parser::Pos;
use super::parser::query::{Directive, Text, Type, Value};

/// Walks a tree whose names are of type `T`.
pub(super) struct Reader<'a, T: Text<'a>> {
    kept_names: Option<Vec<T::Value>>,
}

pub(super) fn place(position: Pos) -> Place {
    Place::line(position.line, position.column)
}

impl<'a, T: Text<'a>> Reader<'a, T> {
    pub(super) fn new() -> Self {
        Self { kept_names: None }
    }

    pub(super) fn keeping_names() -> Self {
        Self {
            kept_names: Some(Vec::new()),
        }
    }

    pub(super) fn into_names(self) -> Vec<T::Value> {
        self.kept_names.unwrap_or_default()
    }

    pub(super) fn leaf(&mut self, tree: &mut TreeBuilder, kind: Kind, name: &T::Value) {
        if let Some(names) = &mut self.kept_names {
            names.push(name.clone());
        }
        tree.leaf(kind, name.as_ref());
    }

    pub(super) fn name(&mut self, tree: &mut TreeBuilder, name: &T::Value) {
        self.leaf(tree, Kind::Name, name);
    }

    pub(super) fn named(&mut self, tree: &mut TreeBuilder, kind: Kind, name: &T::Value) {
        tree.node(kind, |tree| self.name(tree, name));
    }

    pub(super) fn value(&mut self, tree: &mut TreeBuilder, value: &Value<'a, T>) {
        match value {
            Value::Variable(name) => self.named(tree, Kind::Variable, name),
            Value::Int(number) => _ = number.as_i64().map(|number| tree.int(number)),
            Value::Float(number) => _ = tree.float(*number),
            Value::String(text) => _ = tree.leaf(Kind::StringValue, text),
            Value::Boolean(truth) => _ = tree.boolean(*truth),
            Value::Null => _ = tree.null(),
            Value::Enum(name) => self.leaf(tree, Kind::EnumValue, name),
            Value::List(items) => {
                tree.node(Kind::ListValue, |tree| {
                    items.iter().for_each(|item| self.value(tree, item));
                });
            }
            Value::Object(fields) => {
                tree.node(Kind::ObjectValue, |tree| {
                    for (name, value) in fields {
                        self.named_value(tree, Kind::ObjectField, name, value);
                    }
                });
            }
        }
    }

    pub(super) fn default_value(&mut self, tree: &mut TreeBuilder, value: &Option<Value<'a, T>>) {
        if let Some(value) = value {
            self.value(tree, value);
        }
    }

    fn named_value(
        &mut self,
        tree: &mut TreeBuilder,
        kind: Kind,
        name: &T::Value,
        value: &Value<'a, T>,
    ) {
        tree.node(kind, |tree| {
            self.name(tree, name);
            self.value(tree, value);
        });
    }

    pub(super) fn arguments(
        &mut self,
        tree: &mut TreeBuilder,
        arguments: &[(T::Value, Value<'a, T>)],
    ) {
        for (name, value) in arguments {
            self.named_value(tree, Kind::Argument, name, value);
        }
    }

    pub(super) fn directives(&mut self, tree: &mut TreeBuilder, directives: &[Directive<'a, T>]) {
        for directive in directives {
            tree.node(Kind::Directive, |tree| {
                self.name(tree, &directive.name);
                self.arguments(tree, &directive.arguments);
            })
            .at(place(directive.position));
        }
    }

    pub(super) fn type_reference(&mut self, tree: &mut TreeBuilder, reference: &Type<'a, T>) {
        let (kind, inner) = match reference {
            Type::NamedType(name) => return self.named(tree, Kind::NamedType, name),
            Type::ListType(inner) => (Kind::ListType, inner),
            Type::NonNullType(inner) => (Kind::NonNullType, inner),
        };
        tree.node(kind, |tree| self.type_reference(tree, inner));
    }
}
