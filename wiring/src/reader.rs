//! Reads SDL into a [`Model`]. It validates nothing: the reference has done that.

use std::collections::BTreeMap;

use gqlconform_reference::{Goal, Kind, Node, Syntax, parse};

use crate::{Field, InputValue, Model, Type, TypeRef, literal_value};

impl Model {
    pub fn parse(sdl: &str) -> Result<Self, String> {
        let tree = parse(sdl, Goal::Schema, Syntax::ANY_EDITION).map_err(|it| it.to_string())?;
        // Each type's definition and extensions.
        let mut parts = BTreeMap::<&str, Vec<Node>>::new();
        let mut roots = BTreeMap::new();
        let mut names_its_roots = false;
        for definition in tree.root().children() {
            match definition.kind() {
                Kind::DirectiveDefinition | Kind::DirectiveExtension => {}
                kind @ (Kind::SchemaDefinition | Kind::SchemaExtension) => {
                    names_its_roots |= kind == Kind::SchemaDefinition;
                    for root in definition.children_of(Kind::OperationTypeDefinition) {
                        let operation = root.child(Kind::Operation).map_or("", Node::text);
                        roots.extend(root.child(Kind::NamedType).map(|ty| (operation, name(ty))));
                    }
                }
                _ => {
                    let name = definition.name().unwrap_or_default();
                    parts.entry(name).or_default().push(definition);
                }
            }
        }
        let root = |operation, usual: &str| {
            let by_default = !names_its_roots && parts.contains_key(usual);
            (roots.get(operation).cloned()).or_else(|| by_default.then(|| usual.to_owned()))
        };
        let types = parts.iter();
        Ok(Self {
            query: root("query", "Query").ok_or("the schema has no query root type")?,
            mutation: root("mutation", "Mutation"),
            types: types
                .map(|(&name, parts)| (name.to_owned(), read_type(parts)))
                .collect(),
        })
    }
}

fn read_type(parts: &[Node]) -> Type {
    let all = |kind| parts.iter().flat_map(move |part| part.children_of(kind));
    let names = |kind| all(kind).map(name).collect::<Vec<_>>();
    let fields = || all(Kind::FieldDefinition).map(read_field).collect();
    match parts[0].kind() {
        Kind::ObjectTypeDefinition | Kind::ObjectTypeExtension => Type::Object {
            interfaces: names(Kind::NamedType),
            fields: fields(),
        },
        Kind::InterfaceTypeDefinition | Kind::InterfaceTypeExtension => Type::Interface {
            interfaces: names(Kind::NamedType),
            fields: fields(),
        },
        Kind::UnionTypeDefinition | Kind::UnionTypeExtension => Type::Union {
            members: names(Kind::NamedType),
        },
        Kind::EnumTypeDefinition | Kind::EnumTypeExtension => {
            let mut values = names(Kind::EnumValueDefinition);
            values.sort();
            Type::Enum { values }
        }
        Kind::InputObjectTypeDefinition | Kind::InputObjectTypeExtension => Type::Input {
            fields: all(Kind::InputValueDefinition)
                .map(InputValue::read)
                .collect(),
            is_one_of: all(Kind::Directive).any(|it| it.name() == Some("oneOf")),
        },
        _ => Type::Scalar,
    }
}

fn read_field(field: Node) -> Field {
    let arguments = field.children_of(Kind::InputValueDefinition);
    Field {
        name: name(field),
        arguments: arguments.map(InputValue::read).collect(),
        ty: type_in(field),
    }
}

impl InputValue {
    /// Reads the definition of an argument, an input field or a variable.
    pub fn read(definition: Node) -> Self {
        let default = slot(definition, "defaultValue");
        Self {
            name: name(definition.child(Kind::Variable).unwrap_or(definition)),
            ty: type_in(definition),
            written_default: default.and_then(|it| literal_value(it, &|_| None, &mut |_| {})),
        }
    }
}

fn name(node: Node) -> String {
    node.name().unwrap_or_default().to_owned()
}

fn slot<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    let (_, filled) = node.slots().into_iter().find(|it| it.0.name == name)?;
    filled.first().copied()
}

fn type_in(holder: Node) -> TypeRef {
    let ty = slot(holder, "type").expect("the grammar gives it a type");
    match ty.kind() {
        Kind::NonNullType => TypeRef::NonNull(Box::new(type_in(ty))),
        Kind::ListType => TypeRef::List(Box::new(type_in(ty))),
        _ => TypeRef::Named(name(ty)),
    }
}
