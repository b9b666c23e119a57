//! A schema's definitions, by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use gqlconform_reference::{Edition, Goal, Kind, Node, Tree, parse};

static BUILT_IN: LazyLock<Tree> = LazyLock::new(|| {
    let sdl = include_str!("built_in.graphql");
    parse(sdl, Goal::Schema, Edition::default()).expect("the built-in definitions parse")
});

pub struct Types<'t> {
    schema: &'t Tree,
    /// Each type's definition and extensions.
    parts: HashMap<&'t str, Vec<Node<'t>>>,
    directives: HashMap<&'t str, Node<'t>>,
    roots: HashMap<&'t str, &'t str>,
}

pub fn name_of(node: Node<'_>) -> &str {
    node.name().unwrap_or_default()
}

/// The declared type of a field, an input value or a variable.
pub fn type_of(definition: Node<'_>) -> Node<'_> {
    let mut children = definition.children();
    (children.find(|it| it.kind().is_type())).expect("the grammar gives it a type")
}

/// What a list type or a non-null type wraps.
pub fn wrapped(ty: Node<'_>) -> Node<'_> {
    ty.children().next().unwrap_or(ty)
}

pub fn nullable(ty: Node<'_>) -> Node<'_> {
    if is_non_null(ty) { wrapped(ty) } else { ty }
}

pub fn is_non_null(ty: Node<'_>) -> bool {
    ty.kind() == Kind::NonNullType
}

/// The name of a type, inside all its wrappers.
pub fn named_type(ty: Node<'_>) -> &str {
    ty.descendants().next_back().map_or("", Node::text)
}

/// The value of an argument or an object field, or the default of a definition.
pub fn value_of(holder: Node<'_>) -> Option<Node<'_>> {
    holder
        .children()
        .skip(1)
        .find(|it| it.kind().is_value() && !is_declared(*it, holder))
}

/// The variable that a definition declares is no value of it.
fn is_declared(variable: Node<'_>, holder: Node<'_>) -> bool {
    holder.kind() == Kind::VariableDefinition && variable.kind() == Kind::Variable
}

impl<'t> Types<'t> {
    pub fn of(schema: &'t Tree) -> Self {
        let mut types = Self {
            schema,
            parts: HashMap::new(),
            directives: HashMap::new(),
            roots: HashMap::new(),
        };
        for definition in BUILT_IN.root().children().chain(schema.root().children()) {
            let name = name_of(definition);
            match definition.kind() {
                Kind::DirectiveDefinition => drop(types.directives.insert(name, definition)),
                Kind::SchemaDefinition | Kind::SchemaExtension => {
                    let roots = definition.children_of(Kind::OperationTypeDefinition);
                    let operation =
                        |root: Node<'t>| root.child(Kind::Operation).map_or("", Node::text);
                    (types.roots).extend(roots.map(|it| (operation(it), named_type(type_of(it)))));
                }
                _ => types.parts.entry(name).or_default().push(definition),
            }
        }
        if schema.root().child(Kind::SchemaDefinition).is_none() {
            let usual = [
                ("query", "Query"),
                ("mutation", "Mutation"),
                ("subscription", "Subscription"),
            ];
            for (operation, name) in usual {
                if types.parts.contains_key(name) {
                    types.roots.entry(operation).or_insert(name);
                }
            }
        }
        types
    }

    pub fn root(&self, operation: &str) -> Option<&'t str> {
        self.roots.get(operation).copied()
    }

    pub fn directive(&self, name: &str) -> Option<Node<'t>> {
        self.directives.get(name).copied()
    }

    /// The kind of the node that defines the type.
    pub fn kind(&self, ty: &str) -> Option<Kind> {
        let mut kinds = self.parts.get(ty)?.iter().map(|part| part.kind());
        kinds.find(|kind| {
            (Kind::ScalarTypeDefinition..=Kind::InputObjectTypeDefinition).contains(kind)
        })
    }

    pub fn is_composite(&self, ty: &str) -> bool {
        use Kind::*;
        matches!(
            self.kind(ty),
            Some(ObjectTypeDefinition | InterfaceTypeDefinition | UnionTypeDefinition)
        )
    }

    /// A schema need not have a built-in scalar that it does not use.
    pub fn may_be_absent(&self, ty: &str) -> bool {
        let is_a_use = |node: Node<'_>| node.kind() == Kind::NamedType && name_of(node) == ty;
        ["Int", "Float", "ID"].contains(&ty) && !self.schema.nodes().any(is_a_use)
    }

    /// What the type's definition and extensions hold of one kind.
    pub fn members(&self, ty: &str, kind: Kind) -> impl Iterator<Item = Node<'t>> + Clone {
        let parts = self.parts.get(ty).into_iter().flatten();
        parts.flat_map(move |part| part.children_of(kind))
    }

    pub fn member(&self, ty: &str, kind: Kind, name: &str) -> Option<Node<'t>> {
        self.members(ty, kind)
            .find(|member| name_of(*member) == name)
    }

    pub fn field(&self, parent: &str, name: &str) -> Option<Node<'t>> {
        let has_meta_field =
            name == "__typename" || name.starts_with("__") && self.root("query") == Some(parent);
        let holder = if has_meta_field { "__Meta" } else { parent };
        self.member(holder, Kind::FieldDefinition, name)
    }

    /// Whether `ty` is `other`, implements it, or is a member of it.
    pub fn is_within(&self, ty: &str, other: &str) -> bool {
        ty == other
            || match self.kind(other) {
                Some(Kind::UnionTypeDefinition) => {
                    self.member(other, Kind::NamedType, ty).is_some()
                }
                Some(Kind::InterfaceTypeDefinition) => {
                    self.member(ty, Kind::NamedType, other).is_some()
                }
                _ => false,
            }
    }

    pub fn share_an_object(&self, first: &str, second: &str) -> bool {
        let mut objects =
            (self.parts.keys()).filter(|ty| self.kind(ty) == Some(Kind::ObjectTypeDefinition));
        objects.any(|object| self.is_within(object, first) && self.is_within(object, second))
    }
}
