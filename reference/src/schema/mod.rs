//! The schema that validation, execution, the wiring and the generators share, and the rules of
//! the spec's section 3.
//!
//! ```
//! use gqlconform_reference::schema::Schema;
//!
//! let schema = Schema::read("type Query { a: Int } extend type Query { b: B }")?;
//! assert_eq!(schema.field("Query", "b").unwrap().ty.name(), "B");
//! assert_eq!(schema.errors()[0].message, "the type `B` is not defined");
//! # Ok::<(), gqlconform_reference::schema::SchemaError>(())
//! ```

mod about;
mod cycles;
mod model;
mod problem;
mod reader;
mod rules;
mod structure;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::{Kind, Node, Tree, Violation};
pub use about::About;
pub use model::{Directive, Field, InputValue, Model, Type, TypeRef};
pub use problem::Problem;

/// The scalars that every schema has.
pub const BUILT_IN_SCALARS: [&str; 5] = ["Int", "Float", "String", "Boolean", "ID"];

/// The most lists within each other in a schema's type.
pub const MOST_LISTS: usize = 32;

/// Each kind of operation, with the name that its root type has unless the schema says otherwise.
pub const USUAL_ROOTS: [(&str, &str); 3] = [
    ("query", "Query"),
    ("mutation", "Mutation"),
    ("subscription", "Subscription"),
];

static BUILT_IN: LazyLock<Schema> = LazyLock::new(|| {
    let schema = Schema::of(include_str!("built_in.graphql"), |_| true);
    schema.expect("the built-in definitions parse")
});

/// SDL as it was read, valid or not. [`Schema::errors`] tells which.
#[derive(Debug)]
pub struct Schema {
    /// Its own types.
    pub model: Model,
    /// Its own directives, in the order of their definitions.
    pub directives: Vec<Directive>,
    subscription: Option<String>,
    tree: Tree,
    /// Why only another edition than the default can read it.
    foreign_syntax: Option<Violation>,
    /// Where in the tree each type's definition and extensions are.
    parts: HashMap<String, Vec<usize>>,
    possible_types: HashMap<String, Vec<String>>,
    unused_scalars: Vec<&'static str>,
}

/// Why SDL is no valid schema.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SchemaError {
    pub message: String,
    /// Bytes from the start of the SDL. It is absent where no one place is at fault.
    pub offset: Option<usize>,
    /// Servers commonly let it pass, and no request's outcome depends on it.
    pub is_harmless: bool,
    /// It is absent for an error of syntax, or a limit of ours.
    pub problem: Option<Problem>,
}

impl SchemaError {
    pub fn new(message: impl Into<String>, offset: Option<usize>) -> Self {
        Self {
            message: message.into(),
            offset,
            is_harmless: false,
            problem: None,
        }
    }

    fn of(self, problem: Problem) -> Self {
        Self {
            problem: Some(problem),
            ..self
        }
    }

    /// An error at a node's name, or at the node if it has none.
    pub fn at(node: Node<'_>, message: impl Into<String>) -> Self {
        let span = node.child(Kind::Name).unwrap_or(node).span();
        Self::new(message, span.map(|span| span.start))
    }
}

/// Whether every schema has a type of this name. Some tools print those along with the rest.
pub fn is_built_in_type(name: &str) -> bool {
    name != BUILT_IN.model.query && BUILT_IN.model.types.contains_key(name)
}

impl Schema {
    /// The SDL's tree.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The root type of `query`, `mutation` or `subscription`.
    pub fn root(&self, operation: &str) -> Option<&str> {
        match operation {
            "query" => Some(&self.model.query),
            "mutation" => self.model.mutation.as_deref(),
            _ => self.subscription.as_deref(),
        }
    }

    /// A type, its own or built in.
    pub fn named(&self, name: &str) -> Option<&Type> {
        let built_in = || (BUILT_IN.model.types.get(name)).filter(|_| is_built_in_type(name));
        self.model.types.get(name).or_else(built_in)
    }

    /// A directive, its own or built in.
    pub fn directive(&self, name: &str) -> Option<&Directive> {
        let own = self.directives.iter().find(|it| it.name == name);
        own.or_else(|| Directive::built_in(name))
    }

    /// A field that may be selected from `parent`, which may be a meta-field.
    pub fn field(&self, parent: &str, name: &str) -> Option<&Field> {
        if name == "__typename" || name.starts_with("__") && self.model.query == parent {
            return BUILT_IN.model.field(&BUILT_IN.model.query, name);
        }
        let fields = self.named(parent)?.fields();
        fields.iter().find(|field| field.name == name)
    }

    pub fn is_composite(&self, name: &str) -> bool {
        self.named(name).is_some_and(Type::is_composite)
    }

    pub fn is_object(&self, name: &str) -> bool {
        matches!(self.named(name), Some(Type::Object { .. }))
    }

    /// `IsSubType()`: whether `ty` is `other`, implements it, or is a member of it.
    pub fn is_within(&self, ty: &str, other: &str) -> bool {
        ty == other
            || match (self.named(ty), self.named(other)) {
                (_, Some(Type::Union { members })) => members.iter().any(|it| it == ty),
                (Some(ty), Some(Type::Interface { .. })) => {
                    ty.interfaces().iter().any(|it| it == other)
                }
                _ => false,
            }
    }

    /// Whether some object type is within both types.
    pub fn share_an_object(&self, first: &str, second: &str) -> bool {
        match self.possible_types.get(first) {
            Some(objects) => objects.iter().any(|object| self.is_within(object, second)),
            None => self.is_object(first) && self.is_within(first, second),
        }
    }

    /// The object types within an interface or a union.
    pub fn objects_within(&self, name: &str) -> impl Iterator<Item = &str> {
        self.possible_types
            .get(name)
            .into_iter()
            .flatten()
            .map(String::as_str)
    }

    /// A schema need not have a built-in scalar that it does not use.
    pub fn may_lack(&self, name: &str) -> bool {
        self.unused_scalars.contains(&name)
    }

    /// The definition and the extensions of one of its own types, in source order.
    pub fn parts(&self, name: &str) -> impl Iterator<Item = Node<'_>> + Clone {
        let indexes = self.parts.get(name).into_iter().flatten();
        indexes.map(|&index| self.tree.node(index))
    }

    /// What a type's parts hold of one kind, in source order.
    pub fn members(&self, name: &str, kind: Kind) -> impl Iterator<Item = Node<'_>> + Clone {
        self.parts(name).flat_map(move |it| it.children_of(kind))
    }

    /// Its own types, in the order of their first parts.
    pub fn types(&self) -> impl Iterator<Item = (&str, &Type)> {
        self.tree.root().children().filter_map(|part| {
            let (name, ty) = self.model.types.get_key_value(part.name()?)?;
            (self.parts[name][0] == part.index()).then_some((name.as_str(), ty))
        })
    }
}

/// A field of a type of introspection.
pub(crate) fn introspection_field(parent: &str, name: &str) -> Option<&'static Field> {
    BUILT_IN.model.field(parent, name)
}

impl Directive {
    /// One of those that the spec defines.
    pub fn built_in(name: &str) -> Option<&'static Self> {
        BUILT_IN.directives.iter().find(|it| it.name == name)
    }
}
