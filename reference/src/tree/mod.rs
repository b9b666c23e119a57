//! The canonical tree.
//!
//! Nodes lie in one vector, in source order, each followed by its descendants. So comparing,
//! cloning and dropping are plain loops, safe at any depth, and a tree costs two allocations.

mod builder;
mod compare;
mod json;
mod json_schema;
mod kind;
mod loss;
mod shape;

use std::fmt;
use std::ops::Range;

pub use builder::{Placed, TreeBuilder};
pub use compare::Difference;
pub use json::MalformedTree;
pub use json_schema::json_schema;
pub use kind::Kind;
pub use loss::Loss;
pub use shape::{Count, Slot};

/// A document in canonical form. Equality ignores places, and how a number is spelled.
#[derive(Clone)]
pub struct Tree {
    entries: Vec<Entry>,
    text: String,
}

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    /// How many entries this node and its descendants take.
    size: u32,
    text_start: u32,
    text_end: u32,
    place: Option<Place>,
}

/// Where a parser says that a node or an error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Place {
    /// Byte offsets. A single offset is an empty span.
    Span { start: u32, end: u32 },
    /// Both from 1. Parsers count columns in different units, so only the line is judged.
    Line { line: u32, column: u32 },
}

impl Place {
    pub fn span(bytes: Range<usize>) -> Self {
        Self::Span {
            start: saturate(bytes.start),
            end: saturate(bytes.end),
        }
    }

    pub fn line(line: usize, column: usize) -> Self {
        Self::Line {
            line: saturate(line),
            column: saturate(column),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Span { start, end } => write!(f, "bytes {start}..{end}"),
            Self::Line { line, column } => write!(f, "line {line}, column {column}"),
        }
    }
}

fn saturate(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

impl Tree {
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// The node with this [`Node::index`].
    pub(crate) fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    /// Every node, parents first, in source order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        self.root().descendants()
    }

    /// The most selection sets, lists, objects and list types that lie within each other.
    pub fn depth(&self) -> usize {
        let mut open_ends = Vec::new();
        let mut deepest = 0;
        for node in self.nodes().filter(|node| node.is_nesting()) {
            while open_ends.pop_if(|end| *end <= node.index).is_some() {}
            open_ends.push(node.end());
            deepest = deepest.max(open_ends.len());
        }
        deepest
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}

/// A node of a [`Tree`].
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    index: usize,
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index]
    }

    fn end(self) -> usize {
        self.index + self.entry().size as usize
    }

    /// This node's position in [`Tree::nodes`].
    pub fn index(self) -> usize {
        self.index
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// A leaf's text; empty for other nodes.
    pub fn text(self) -> &'t str {
        &self.tree.text[self.entry().text_start as usize..self.entry().text_end as usize]
    }

    pub fn place(self) -> Option<Place> {
        self.entry().place
    }

    /// The node's bytes in the source. The reference gives them for every node but the
    /// [`Kind::Operation`] of a shorthand query.
    pub fn span(self) -> Option<Range<usize>> {
        match self.place()? {
            Place::Span { start, end } => Some(start as usize..end as usize),
            Place::Line { .. } => None,
        }
    }

    pub fn children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        let within = move |index: usize| (index < self.end()).then_some(Node { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.end()))
    }

    /// This node, then all that it holds.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Node<'t>> + ExactSizeIterator {
        (self.index..self.end()).map(move |index| Node { index, ..self })
    }

    /// The nodes that hold this one, from the root down.
    pub fn ancestors(self) -> Vec<Node<'t>> {
        self.tree
            .nodes()
            .take(self.index)
            .filter(|earlier| earlier.end() > self.index)
            .collect()
    }

    pub fn children_of(self, kind: Kind) -> impl Iterator<Item = Node<'t>> + Clone {
        self.children().filter(move |child| child.kind() == kind)
    }

    pub fn child(self, kind: Kind) -> Option<Node<'t>> {
        self.children_of(kind).next()
    }

    pub fn name(self) -> Option<&'t str> {
        self.child(Kind::Name).map(Node::text)
    }

    /// Its name, or that of the variable that it defines. Empty if it has neither.
    pub fn name_or_empty(self) -> &'t str {
        match self.kind() {
            Kind::VariableDefinition => self.child(Kind::Variable).and_then(Node::name),
            _ => self.name(),
        }
        .unwrap_or_default()
    }

    /// A field's alias, or else its name.
    pub fn response_name(self) -> &'t str {
        self.child(Kind::Alias)
            .map_or(self.name_or_empty(), Node::text)
    }

    /// The name of the type that a fragment is on.
    pub fn type_condition(self) -> Option<&'t str> {
        self.child(Kind::NamedType)?.name()
    }

    /// `query`, `mutation` or `subscription`, for an operation or the definition of a root type.
    pub fn operation(self) -> &'t str {
        self.child(Kind::Operation).map_or("", Node::text)
    }

    /// The value of an argument or an object field, or the default value of a definition.
    pub fn value(self) -> Option<Node<'t>> {
        let mut values = self.children().filter(|it| it.kind().is_value());
        // The first one in a variable's definition is the variable.
        values.nth(usize::from(self.kind() == Kind::VariableDefinition))
    }

    /// Whether this node adds a level to [`Tree::depth`].
    pub fn is_nesting(self) -> bool {
        matches!(
            self.kind(),
            Kind::SelectionSet | Kind::ListValue | Kind::ObjectValue | Kind::ListType
        )
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({:?})", self.kind(), self.text())
    }
}
