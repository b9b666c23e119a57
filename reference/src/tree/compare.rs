//! When two trees mean the same, and where they first differ.

use std::borrow::Cow;

use super::{Kind, Node, Tree};

impl<'t> Node<'t> {
    /// A leaf's text, with one spelling for each number.
    pub fn canonical_text(self) -> Cow<'t, str> {
        match (self.kind(), self.text()) {
            (Kind::IntValue, "-0") => "0".into(),
            // Adding zero turns -0.0, which equals 0.0, into it.
            (Kind::FloatValue, text) => text
                .parse()
                .map_or(text.into(), |value: f64| float_text(value + 0.0).into()),
            (Kind::NullValue, _) => "null".into(),
            (Kind::Repeatable, _) => "repeatable".into(),
            (_, text) => text.into(),
        }
    }

    fn has_same_label(self, other: Node<'_>) -> bool {
        self.kind() == other.kind()
            && (self.text() == other.text() || self.canonical_text() == other.canonical_text())
    }
}

/// The shortest FloatValue whose nearest double is `value`.
fn float_text(value: f64) -> String {
    match value {
        f64::INFINITY => "1e999".into(),
        f64::NEG_INFINITY => "-1e999".into(),
        _ => format!("{value:?}"),
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.descendants().zip(other.descendants());
        pairs.all(|(ours, theirs)| {
            ours.entry().size == theirs.entry().size && ours.has_same_label(theirs)
        })
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.root() == other.root()
    }
}

impl Eq for Tree {}

/// The first place, in source order, at which two trees differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Difference<'t> {
    /// The node of the expected tree whose children differ.
    pub parent: Node<'t>,
    /// Absent where the actual tree has a node too many.
    pub expected: Option<Node<'t>>,
    /// Absent where the actual tree lacks a node.
    pub actual: Option<Node<'t>>,
}

impl Tree {
    /// Where `actual` first differs from this tree.
    pub fn difference<'t>(&'t self, actual: &'t Tree) -> Option<Difference<'t>> {
        // Up to the first difference, both trees have the same node at each index.
        let mut open: Vec<(Node<'t>, Node<'t>)> = Vec::new();
        for index in 0.. {
            while open
                .pop_if(|(ours, theirs)| ours.end() <= index && theirs.end() <= index)
                .is_some()
            {}
            let (ours, theirs) = match open.last() {
                Some(&parents) => parents,
                None if index == 0 => (self.root(), actual.root()),
                None => break,
            };
            let child =
                |parent: Node<'t>| (index < parent.end()).then_some(Node { index, ..parent });
            match (child(ours), child(theirs)) {
                (Some(expected), Some(actual)) if expected.has_same_label(actual) => {
                    open.push((expected, actual))
                }
                (expected, actual) => {
                    return Some(Difference::aligned(ours, theirs, expected, actual));
                }
            }
        }
        None
    }
}

impl<'t> Difference<'t> {
    /// Tells a missing or a surplus child from a changed one, by counting the children.
    fn aligned(
        ours: Node<'t>,
        theirs: Node<'t>,
        expected: Option<Node<'t>>,
        actual: Option<Node<'t>>,
    ) -> Self {
        let same_kind = expected.map(Node::kind) == actual.map(Node::kind);
        let both_values = expected
            .zip(actual)
            .is_some_and(|(a, b)| a.kind().is_value() && b.kind().is_value());
        match ours.children().count().cmp(&theirs.children().count()) {
            _ if same_kind || both_values => Self {
                parent: ours,
                expected,
                actual,
            },
            std::cmp::Ordering::Greater if expected.is_some() => Self {
                parent: ours,
                expected,
                actual: None,
            },
            std::cmp::Ordering::Less if actual.is_some() => Self {
                parent: ours,
                expected: None,
                actual,
            },
            _ => Self {
                parent: ours,
                expected,
                actual,
            },
        }
    }
}
