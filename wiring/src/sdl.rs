//! SDL as an API that builds schemas needs it, and what no such API can be told.

use std::collections::HashSet;
use std::ops::Deref;

use gqlconform_reference::schema::{About, Directive, InputValue, Model, Schema, Type, TypeRef};
use gqlconform_reference::{Goal, Kind, Node, Syntax, parse, print_node};

/// A schema that has been read, and not validated.
#[derive(Debug)]
pub struct Sdl(Schema);

/// A default value. JSON alone can't tell an enum value from a string.
pub enum Literal {
    Plain(serde_json::Value),
    Enum(String),
    List(Vec<Self>),
    Object(Vec<(String, Self)>),
}

impl Deref for Sdl {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.0.model
    }
}

impl Sdl {
    /// The error says why an API that keeps definitions by their names can't be given this SDL.
    pub fn read(sdl: &str) -> Result<Self, String> {
        let schema = Schema::read(sdl).map_err(|error| error.message)?;
        let document = schema.tree().root();
        let definitions = document.children().filter(|it| !it.kind().extends_a_type());
        let mut repeats = has_a_repeat(definitions);
        for (name, _) in schema.types() {
            let members = schema.parts(name).flat_map(Node::children);
            repeats |=
                has_a_repeat(members.clone()) || members.map(Node::children).any(has_a_repeat);
        }
        match repeats {
            true => Err("a name is defined twice".into()),
            false => Ok(Self(schema)),
        }
    }

    pub fn subscription(&self) -> Option<&str> {
        self.0.root("subscription")
    }

    /// `path` names a type, then perhaps one of its fields or values, then perhaps an argument.
    pub fn about(&self, path: &[&str]) -> About<'_> {
        self.0.about(path)
    }

    /// As [`Model::default_of`].
    pub fn literal_default(&self, definition: &InputValue) -> Option<Literal> {
        Some(self.literal(&definition.ty, self.default_of(definition)?))
    }

    fn literal(&self, ty: &TypeRef, value: serde_json::Value) -> Literal {
        use serde_json::Value::{Array, Object, String};
        match (value, self.types.get(ty.name())) {
            (Array(items), _) => {
                Literal::List(items.into_iter().map(|it| self.literal(ty, it)).collect())
            }
            (String(name), Some(Type::Enum { .. })) => Literal::Enum(name),
            (Object(entries), Some(Type::Input { fields, .. })) => {
                let entries = entries.into_iter().map(|(name, value)| {
                    let field = fields.iter().find(|it| it.name == name);
                    (name, self.literal(field.map_or(ty, |it| &it.ty), value))
                });
                Literal::Object(entries.collect())
            }
            (value, _) => Literal::Plain(value),
        }
    }

    /// Why an operation's answer may depend on a directive that the SDL defines. These APIs have
    /// the built-in ones alone.
    pub fn directive_in(&self, operation: &str) -> Option<&'static str> {
        let own = &self.0.directives;
        if own.is_empty() || !operation.contains('@') && !operation.contains("directives") {
            return None;
        }
        let tree = parse(operation, Goal::Document, Syntax::ANY_EDITION).ok()?;
        let depends = tree.nodes().any(|node| match node.kind() {
            Kind::Directive => own.iter().any(|it| node.name() == Some(&it.name)),
            kind => kind == Kind::Field && node.name() == Some("directives"),
        });
        depends.then_some("its API defines no directives")
    }

    /// As `"A"` for an enum is, and `1.0` for an `Int`.
    fn is_mended_as_a_value(&self, definition: Node<'_>) -> bool {
        let input = InputValue::read(definition);
        (definition.value().zip(input.written_default)).is_some_and(|(literal, written)| {
            !self
                .0
                .is_literal_of(&print_node(literal), &input.ty, &written)
        })
    }

    /// What the SDL has beyond types and their members, on which its validity may depend.
    pub fn beyond_types(&self) -> Option<&'static str> {
        let tree = self.0.tree();
        let is_a_setting = |holder: Node<'_>, directive: Node<'_>| {
            let is_built_in = Directive::built_in(directive.name_or_empty()).is_some();
            is_built_in
                && holder.children_of(Kind::Directive).count() == 1
                && matches!(
                    (directive.name_or_empty(), holder.kind()),
                    ("oneOf", Kind::InputObjectTypeDefinition)
                        | ("specifiedBy", Kind::ScalarTypeDefinition)
                        | (
                            "deprecated",
                            Kind::FieldDefinition
                                | Kind::InputValueDefinition
                                | Kind::EnumValueDefinition
                        )
                )
        };
        tree.nodes().find_map(|node| match node.kind() {
            kind if kind.extends_a_type() || kind == Kind::SchemaExtension => {
                Some("its API has no extensions")
            }
            Kind::DirectiveDefinition => Some("its API defines no directives"),
            Kind::SchemaDefinition if has_a_repeat(node.children()) => {
                Some("a name is defined twice")
            }
            Kind::InputValueDefinition if self.is_mended_as_a_value(node) => {
                Some("its API takes a default as a value, and this one is wrong only as a literal")
            }
            kind if kind.type_defined().is_some()
                && !self.types.contains_key(node.name_or_empty()) =>
            {
                Some("its built-in types are fixed")
            }
            _ => (node
                .children_of(Kind::Directive)
                .any(|it| !is_a_setting(node, it)))
            .then_some("its API takes the built-in directives alone, each in its place"),
        })
    }
}

/// Whether two of the nodes define or list the same thing.
fn has_a_repeat<'t>(mut nodes: impl Iterator<Item = Node<'t>>) -> bool {
    let mut seen = HashSet::new();
    nodes.any(|node| {
        let name = match node.kind() {
            Kind::OperationTypeDefinition => node.operation(),
            Kind::SchemaDefinition => "",
            Kind::Directive => return false,
            _ => match node.name() {
                Some(name) => name,
                None => return false,
            },
        };
        let is_apart = matches!(node.kind(), Kind::NamedType | Kind::DirectiveDefinition);
        !seen.insert((is_apart, name))
    })
}
