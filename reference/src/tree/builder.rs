//! Building a canonical tree from any parser's own.

use super::{Entry, Kind, Node, Place, Tree, saturate};
use crate::with_room;

/// Collects nodes, parents first, with children in the order of [`Kind::slots`].
///
/// ```
/// use gqlconform_reference::{Edition, Goal, Kind, TreeBuilder, parse};
///
/// let mut tree = TreeBuilder::default();
/// tree.node(Kind::Document, |tree| {
///     tree.node(Kind::ScalarTypeDefinition, |tree| {
///         tree.leaf(Kind::Name, "Date");
///     });
/// });
/// assert_eq!(tree.finish(), parse("scalar Date", Goal::Schema, Edition::default()).unwrap());
/// ```
#[derive(Default)]
pub struct TreeBuilder {
    entries: Vec<Entry>,
    text: String,
    has_discarded: bool,
}

/// The node just added, which can be given its place.
pub struct Placed<'b>(&'b mut Entry);

impl Placed<'_> {
    /// Records where the parser says that the node is, for the offsets gate.
    pub fn at(self, place: Place) {
        self.0.place = Some(place);
    }
}

/// The size of an entry that was opened and then not needed.
const DISCARDED: u32 = 0;

impl TreeBuilder {
    /// A builder with room for the tree of a typical input of this size.
    pub fn for_input(input: &str) -> Self {
        let bytes = input.len().min(1 << 16);
        Self {
            entries: Vec::with_capacity(bytes / 3 + 8),
            text: String::with_capacity(bytes),
            has_discarded: false,
        }
    }

    /// Adds a node. `children` may recurse to any depth: the stack grows as it needs.
    pub fn node(&mut self, kind: Kind, children: impl FnOnce(&mut Self)) -> Placed<'_> {
        let index = self.open();
        with_room(|| children(self));
        self.close(index, kind)
    }

    /// Adds a node that holds text, such as a name, a number or a decoded string.
    pub fn leaf(&mut self, kind: Kind, text: &str) -> Placed<'_> {
        let text_start = saturate(self.text.len());
        self.text.push_str(text);
        let text_end = saturate(self.text.len());
        let index = self.entries.len();
        self.entries.push(Entry {
            kind,
            size: 1,
            text_start,
            text_end,
            place: None,
        });
        Placed(&mut self.entries[index])
    }

    /// Adds a node whose only child is a name: a `NamedType` or a `Variable`.
    pub fn named(&mut self, kind: Kind, name: &str) -> Placed<'_> {
        let index = self.open();
        self.leaf(Kind::Name, name);
        self.close(index, kind)
    }

    pub fn int(&mut self, value: impl Into<i128>) -> Placed<'_> {
        self.leaf(Kind::IntValue, &value.into().to_string())
    }

    /// Adds a float that the parser holds as a double. An infinite one keeps the text `inf`, by
    /// which the number oracle tells it from a literal that is kept as written.
    pub fn float(&mut self, value: f64) -> Placed<'_> {
        self.leaf(Kind::FloatValue, &format!("{value:?}"))
    }

    pub fn boolean(&mut self, value: bool) -> Placed<'_> {
        self.leaf(Kind::BooleanValue, if value { "true" } else { "false" })
    }

    pub fn null(&mut self) -> Placed<'_> {
        self.leaf(Kind::NullValue, "null")
    }

    /// Adds a copy of a node of another tree, with all that it holds.
    pub fn copy(&mut self, node: Node<'_>) {
        for descendant in node.descendants() {
            let Placed(entry) = self.leaf(descendant.kind(), descendant.text());
            entry.size = descendant.entry().size;
            entry.place = descendant.place();
        }
    }

    /// The tree of the first node added, or an empty document if there is none.
    pub fn finish(mut self) -> Tree {
        if self.entries.is_empty() {
            self.node(Kind::Document, |_| {});
        }
        if self.has_discarded {
            self.remove_discarded();
        }
        Tree {
            entries: self.entries,
            text: self.text,
        }
    }

    pub(crate) fn open(&mut self) -> usize {
        self.entries.push(Entry {
            kind: Kind::Document,
            size: 1,
            text_start: 0,
            text_end: 0,
            place: None,
        });
        self.entries.len() - 1
    }

    pub(crate) fn close(&mut self, index: usize, kind: Kind) -> Placed<'_> {
        let size = saturate(self.entries.len() - index);
        let entry = &mut self.entries[index];
        entry.kind = kind;
        entry.size = size;
        Placed(entry)
    }

    /// Drops an opened node and keeps its children.
    pub(crate) fn discard(&mut self, index: usize) {
        // Shifting a long tail at every level of `[[[…]]]` would take quadratic time.
        if self.entries.len() - index < 16 {
            self.entries.remove(index);
        } else {
            self.entries[index].size = DISCARDED;
            self.has_discarded = true;
        }
    }

    pub(crate) fn change_last_leaf_to(&mut self, kind: Kind) {
        if let Some(entry) = self.entries.last_mut() {
            entry.kind = kind;
        }
    }

    fn remove_discarded(&mut self) {
        let mut kept_before = vec![0; self.entries.len() + 1];
        for (index, entry) in self.entries.iter().enumerate() {
            kept_before[index + 1] = kept_before[index] + u32::from(entry.size != DISCARDED);
        }
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.size = kept_before[index + entry.size as usize] - kept_before[index];
        }
        self.entries.retain(|entry| entry.size != DISCARDED);
    }
}
