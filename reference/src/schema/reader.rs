//! Reads SDL into a [`Schema`]. It validates nothing, so engines can be built from what it gives.

use std::collections::{BTreeMap, HashMap};

use super::{
    Directive, Field, InputValue, MOST_LISTS, Model, Problem, Schema, SchemaError, Type, TypeRef,
    USUAL_ROOTS, is_built_in_type,
};
use crate::execution::literal_value;
use crate::{Edition, Goal, Kind, Node, Syntax, Tree, parse};

/// The most lists and objects within each other in a schema's value.
const DEEPEST_VALUE: usize = 128;

const NO_QUERY_ROOT: &str =
    "the schema has no query root type: define `type Query`, or name one in `schema { query: … }`";

impl Model {
    /// The types of [`Schema::read`].
    pub fn parse(sdl: &str) -> Result<Self, String> {
        let schema = Schema::read(sdl).map_err(|error| error.message)?;
        Ok(schema.model)
    }
}

impl Schema {
    /// Reads SDL of any edition, with each extension merged into its type. It fails only on the
    /// syntax, on nesting past its limits, and where there is no query root type.
    pub fn read(sdl: &str) -> Result<Self, SchemaError> {
        Self::of(sdl, |name| !is_built_in_type(name))
    }

    pub(super) fn of(sdl: &str, is_own: fn(&str) -> bool) -> Result<Self, SchemaError> {
        let (tree, foreign_syntax) = match parse(sdl, Goal::Schema, Edition::default()) {
            Ok(tree) => (tree, None),
            Err(violation) => {
                let message =
                    match sdl.trim_start().starts_with('{') && sdl.contains("\"__schema\"") {
                        true => "this is an introspection result in JSON, not SDL".into(),
                        false => format!("not SDL: {}", violation.describe()),
                    };
                let tree = parse(sdl, Goal::Schema, Syntax::ANY_EDITION)
                    .map_err(|_| SchemaError::new(message, Some(violation.offset)))?;
                (tree, Some(violation))
            }
        };
        check_nesting(&tree)?;
        let document = tree.root();
        let mut parts = HashMap::<String, Vec<usize>>::new();
        let type_parts = document
            .children()
            .filter(|it| it.kind().type_defined().is_some());
        for part in type_parts.filter(|it| is_own(it.name_or_empty())) {
            parts.entry(name(part)).or_default().push(part.index());
        }
        let types = parts.iter().map(|(name, indexes)| {
            let parts: Vec<_> = indexes.iter().map(|&index| tree.node(index)).collect();
            (name.clone(), read_type(&parts))
        });
        let types: BTreeMap<_, _> = types.collect();
        let names_its_roots = document.child(Kind::SchemaDefinition).is_some();
        let [query, mutation, subscription] = USUAL_ROOTS.map(|(operation, usual)| {
            let named = root_definitions(&tree).filter(|it| it.operation() == operation);
            let by_default = !names_its_roots && types.contains_key(usual);
            (named.last().map(|root| TypeRef::of(root).name().to_owned()))
                .or_else(|| by_default.then(|| usual.to_owned()))
        });
        let is_used = |scalar: &str| {
            (tree.nodes()).any(|it| it.kind() == Kind::NamedType && it.name() == Some(scalar))
        };
        let directives = document.children_of(Kind::DirectiveDefinition);
        Ok(Self {
            possible_types: possible_types(&types),
            unused_scalars: ["Int", "Float", "ID"]
                .into_iter()
                .filter(|it| !is_used(it))
                .collect(),
            directives: directives.map(read_directive).collect(),
            model: Model {
                types,
                query: query.ok_or_else(|| {
                    SchemaError::new(NO_QUERY_ROOT, None).of(Problem::NoQueryRoot)
                })?,
                mutation,
            },
            subscription,
            foreign_syntax,
            parts,
            tree,
        })
    }
}

/// Each `query: Query` and its like, in the schema's definition and extensions.
pub(super) fn root_definitions(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    (tree.root().children()).flat_map(|it| it.children_of(Kind::OperationTypeDefinition))
}

/// Types and values are read, and dropped, by recursion.
fn check_nesting(tree: &Tree) -> Result<(), SchemaError> {
    for list in tree.nodes().filter(|it| it.kind() == Kind::ListType) {
        let mut lists = list.descendants().filter(|it| it.kind() == Kind::ListType);
        if lists.nth(MOST_LISTS).is_some() {
            let message = format!("a type nests more than {MOST_LISTS} lists");
            return Err(SchemaError::at(list, message));
        }
    }
    if tree.depth() > DEEPEST_VALUE {
        let message = format!("a value nests more than {DEEPEST_VALUE} deep");
        return Err(SchemaError::new(message, None));
    }
    Ok(())
}

/// The object types within each interface and union that has any.
fn possible_types(types: &BTreeMap<String, Type>) -> HashMap<String, Vec<String>> {
    let mut possible = HashMap::<_, Vec<_>>::new();
    for (name, ty) in types {
        match ty {
            Type::Union { members } => drop(possible.insert(name.clone(), members.clone())),
            Type::Object { interfaces, .. } => (interfaces.iter())
                .for_each(|it| possible.entry(it.clone()).or_default().push(name.clone())),
            _ => {}
        }
    }
    possible
}

fn read_type(parts: &[Node]) -> Type {
    let all = |kind| parts.iter().flat_map(move |part| part.children_of(kind));
    let names = |kind| all(kind).map(name).collect::<Vec<_>>();
    let fields = || all(Kind::FieldDefinition).map(read_field).collect();
    match parts[0].kind().type_defined() {
        Some(Kind::ObjectTypeDefinition) => Type::Object {
            interfaces: names(Kind::NamedType),
            fields: fields(),
        },
        Some(Kind::InterfaceTypeDefinition) => Type::Interface {
            interfaces: names(Kind::NamedType),
            fields: fields(),
        },
        Some(Kind::UnionTypeDefinition) => Type::Union {
            members: names(Kind::NamedType),
        },
        Some(Kind::EnumTypeDefinition) => {
            let mut values = names(Kind::EnumValueDefinition);
            values.sort();
            Type::Enum { values }
        }
        Some(Kind::InputObjectTypeDefinition) => Type::Input {
            fields: all(Kind::InputValueDefinition)
                .map(InputValue::read)
                .collect(),
            is_one_of: all(Kind::Directive).any(|it| it.name() == Some("oneOf")),
        },
        _ => Type::Scalar,
    }
}

fn read_field(field: Node) -> Field {
    Field {
        name: name(field),
        arguments: read_arguments(field),
        ty: TypeRef::of(field),
    }
}

fn read_directive(definition: Node) -> Directive {
    let locations = definition.children_of(Kind::Location);
    Directive {
        name: name(definition),
        arguments: read_arguments(definition),
        locations: locations.map(|it| it.text().to_owned()).collect(),
        is_repeatable: definition.child(Kind::Repeatable).is_some(),
    }
}

fn read_arguments(holder: Node) -> Vec<InputValue> {
    let arguments = holder.children_of(Kind::InputValueDefinition);
    arguments.map(InputValue::read).collect()
}

impl InputValue {
    /// Reads the definition of an argument, an input field or a variable.
    pub fn read(definition: Node) -> Self {
        let default = definition.value();
        Self {
            name: name(definition),
            ty: TypeRef::of(definition),
            written_default: default.and_then(|it| literal_value(it, &|_| None, &mut |_| {})),
        }
    }
}

impl TypeRef {
    /// The type that a definition declares.
    pub(crate) fn of(holder: Node) -> Self {
        let ty = holder.children().find(|it| it.kind().is_type());
        let ty = ty.expect("the grammar gives it a type");
        match ty.kind() {
            Kind::NonNullType => Self::NonNull(Box::new(Self::of(ty))),
            Kind::ListType => Self::List(Box::new(Self::of(ty))),
            _ => Self::Named(name(ty)),
        }
    }
}

fn name(node: Node) -> String {
    node.name_or_empty().to_owned()
}
