//! Removing whole subtrees, level by level from the top, so that large inputs shrink fast.

use std::ops::Range;

use gqlconform_reference::{Count, Kind, Node, Tree};

use super::{Edit, Shrinker, outline};

/// Deeper than this, a fault is about depth, which triage handles by itself.
const MOST_LEVELS: usize = 48;

impl Shrinker<'_> {
    pub(super) fn reduce_by_tree(&mut self) {
        for level in 0..MOST_LEVELS {
            // Each level parses the draft twice.
            self.budget = self.budget.saturating_sub(2 * self.draft.text.len());
            let removals = match self.tree() {
                Some(tree) => self.simplify_level(&tree, level),
                None => guessed_items(&self.draft.text, level),
            };
            let Some(removals) = removals.filter(|_| self.budget > 0) else {
                return;
            };
            self.try_edits(
                removals
                    .into_iter()
                    .map(|range| Edit::tokens(range, ""))
                    .collect(),
            );
        }
    }

    /// Replaces a level's nodes by the simplest that fit, and gives those of their children that
    /// the grammar may do without. `None` below the last level.
    fn simplify_level(&mut self, tree: &Tree, level: usize) -> Option<Vec<Range<usize>>> {
        let replace = |node: Node<'_>| Some(Edit::tokens(node.span()?, simplest(node.kind())?));
        self.try_edits(
            nodes_at(tree, level)?
                .into_iter()
                .filter(|node| !is_as_simple_as_it_gets(*node))
                .filter_map(replace)
                .collect(),
        );
        let reparsed = self.tree()?;
        Some(
            nodes_at(&reparsed, level)?
                .into_iter()
                .flat_map(removable_children)
                .collect(),
        )
    }
}

fn nodes_at(tree: &Tree, level: usize) -> Option<Vec<Node<'_>>> {
    let mut nodes = vec![tree.root()];
    for _ in 0..level {
        nodes = nodes.into_iter().flat_map(Node::children).collect();
    }
    (!nodes.is_empty()).then_some(nodes)
}

fn removable_children(node: Node<'_>) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for (_, children) in node
        .slots()
        .into_iter()
        .filter(|(slot, _)| slot.count != Count::One)
    {
        // From the end of the sibling before, so that a `|` or `&` goes with its item.
        let mut previous_end = None;
        for span in children.into_iter().filter_map(Node::span) {
            ranges.push(previous_end.unwrap_or(span.start)..span.end);
            previous_end = Some(span.end);
        }
    }
    ranges
}

fn guessed_items(text: &str, depth: usize) -> Option<Vec<Range<usize>>> {
    let groups: Vec<_> = outline::groups(text)
        .into_iter()
        .filter(|group| group.depth == depth)
        .collect();
    (!groups.is_empty()).then(|| groups.iter().flat_map(|group| group.items(text)).collect())
}

fn is_as_simple_as_it_gets(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::IntValue | Kind::NamedType => true,
        Kind::Field => node.children().count() == 1,
        _ => false,
    }
}

/// The smallest text that can stand where a node of this kind stands.
fn simplest(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        _ if kind.is_value() => "1",
        _ if kind.is_type() => "T",
        Kind::Field | Kind::FragmentSpread | Kind::InlineFragment => "a",
        Kind::SelectionSet => "{a}",
        Kind::SchemaExtension => "extend schema@d",
        Kind::ObjectTypeExtension => "extend type T@d",
        Kind::InterfaceTypeExtension => "extend interface T@d",
        Kind::UnionTypeExtension => "extend union T@d",
        Kind::EnumTypeExtension => "extend enum T@d",
        Kind::InputObjectTypeExtension => "extend input T@d",
        _ => return None,
    })
}
