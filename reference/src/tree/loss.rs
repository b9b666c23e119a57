//! What some parsers' trees cannot hold, and the projection that takes it out of a comparison.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Kind, Node, Tree, TreeBuilder};

/// Something that a parser's tree has no room for. A wrong value is never a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Loss {
    /// The order of an object's fields.
    ObjectFieldOrder,
    /// Of object fields with one name, only the last value is kept, in the place of the first.
    RepeatedObjectFields,
    /// The order of a document's operations and fragments.
    ExecutableDefinitionOrder,
    /// The order of a schema's root operation types.
    RootOperationOrder,
    /// Schema and type definitions, and their extensions. Directive definitions are kept.
    TypeDefinitions,
    /// Whether a variable's default value is `null`, or it has none.
    NullDefault,
    /// Whether a number in the default value of a `Float` variable was written as an integer.
    /// Input coercion makes a float of it either way.
    IntInFloatDefault,
    /// Every `child` of a `parent`.
    Omitted { parent: Kind, child: Kind },
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ObjectFieldOrder => f.write_str("the order of an object's fields"),
            Self::RepeatedObjectFields => {
                f.write_str("all but the last of an object's fields with one name")
            }
            Self::ExecutableDefinitionOrder => f.write_str("the order of operations and fragments"),
            Self::RootOperationOrder => f.write_str("the order of root operation types"),
            Self::TypeDefinitions => f.write_str("schema and type definitions"),
            Self::NullDefault => f.write_str("a variable's default value, where it is null"),
            Self::IntInFloatDefault => {
                f.write_str("whether a Float variable's default value was written as an integer")
            }
            Self::Omitted { parent, child } => write!(f, "{} on {}", child.noun(), parent.noun()),
        }
    }
}

impl Tree {
    /// This tree without what `losses` name. Project both sides before comparing them.
    pub fn project(&self, losses: &[Loss]) -> Tree {
        let mut projected = TreeBuilder::for_input(&self.text);
        project(self.root(), losses, &mut projected);
        projected.finish()
    }
}

fn project(node: Node<'_>, losses: &[Loss], out: &mut TreeBuilder) {
    if node.kind().is_leaf() {
        return out.copy(node);
    }
    let placed = out.node(node.kind(), |out| {
        if !is_touched(node.kind(), losses) {
            return node
                .children()
                .for_each(|child| project(child, losses, out));
        }
        let mut children: Vec<_> = node.children().collect();
        for loss in losses.iter().filter(|loss| loss.touches(node.kind())) {
            loss.apply(&mut children);
        }
        let coerces = losses.contains(&Loss::IntInFloatDefault) && is_float_variable(node);
        for child in children {
            if coerces {
                coerce_to_float(child, losses, out);
            } else {
                project(child, losses, out);
            }
        }
    });
    if let Some(place) = node.place() {
        placed.at(place);
    }
}

fn is_float_variable(node: Node<'_>) -> bool {
    let is_float = |it: Node<'_>| it.kind() == Kind::NamedType && it.name() == Some("Float");
    node.kind() == Kind::VariableDefinition && node.descendants().any(is_float)
}

fn coerce_to_float(node: Node<'_>, losses: &[Loss], out: &mut TreeBuilder) {
    let placed = match (node.kind(), node.text().parse::<i32>()) {
        (Kind::IntValue, Ok(integer)) => out.float(integer.into()),
        (Kind::ListValue, _) => out.node(Kind::ListValue, |out| {
            node.children()
                .for_each(|item| coerce_to_float(item, losses, out));
        }),
        _ => return project(node, losses, out),
    };
    if let Some(place) = node.place() {
        placed.at(place);
    }
}

fn is_touched(kind: Kind, losses: &[Loss]) -> bool {
    losses.iter().any(|loss| loss.touches(kind))
}

impl Loss {
    fn touches(self, kind: Kind) -> bool {
        match self {
            Self::ObjectFieldOrder | Self::RepeatedObjectFields => kind == Kind::ObjectValue,
            Self::ExecutableDefinitionOrder | Self::TypeDefinitions => kind == Kind::Document,
            Self::NullDefault | Self::IntInFloatDefault => kind == Kind::VariableDefinition,
            Self::RootOperationOrder => {
                matches!(kind, Kind::SchemaDefinition | Kind::SchemaExtension)
            }
            Self::Omitted { parent, .. } => kind == parent && !kind.is_leaf(),
        }
    }

    fn apply(self, children: &mut Vec<Node<'_>>) {
        match self {
            Self::ObjectFieldOrder => children.sort_by_key(|field| field.name()),
            Self::RepeatedObjectFields => {
                let mut last: HashMap<_, _> = children
                    .iter()
                    .map(|field| (field.name(), *field))
                    .collect();
                *children = children
                    .iter()
                    .filter_map(|field| last.remove(&field.name()))
                    .collect();
            }
            Self::ExecutableDefinitionOrder => children.sort_by_key(|definition| {
                definition
                    .kind()
                    .is_executable_definition()
                    .then(|| (definition.kind(), definition.name()))
            }),
            Self::RootOperationOrder => {
                children.sort_by_key(|child| child.child(Kind::Operation).map(Node::text))
            }
            Self::TypeDefinitions => children.retain(|definition| {
                let kind = definition.kind();
                kind.is_executable_definition() || kind == Kind::DirectiveDefinition
            }),
            Self::NullDefault => children.retain(|child| child.kind() != Kind::NullValue),
            // This one changes values, and leaves the list of children as it is.
            Self::IntInFloatDefault => {}
            Self::Omitted { child, .. } => children.retain(|node| node.kind() != child),
        }
    }
}
