//! An observation as one process sends it to another. Both are built from this file, so nothing here
//! is a stored format.

use gqlconform_reference::{Kind, Place, Tree, TreeBuilder};
use serde::{Deserialize, Serialize};

use crate::{BorrowedName, Death, Observation, PlacedText, Rejection};

/// An [`Observation`] on its way to another process.
#[derive(Serialize, Deserialize)]
pub struct FlatObservation {
    verdict: Option<Result<(), Rejection>>,
    tree: Option<Vec<FlatNode>>,
    printed: Option<String>,
    source_text: Option<String>,
    borrowed_names: Option<Vec<(Option<usize>, usize)>>,
    second_entry: Option<Result<Vec<FlatNode>, Rejection>>,
    printed_values: Option<Vec<PlacedText>>,
    recovered_names: Option<Vec<PlacedText>>,
    coordinate: Option<Result<String, Rejection>>,
    death: Option<Death>,
}

/// A node with its number of children, which follow it. The canonical JSON has no places.
#[derive(Serialize, Deserialize)]
struct FlatNode(Kind, String, Option<Place>, usize);

impl From<Observation> for FlatObservation {
    fn from(seen: Observation) -> Self {
        Self {
            verdict: seen.verdict,
            tree: seen.tree.map(flatten),
            printed: seen.printed,
            source_text: seen.source_text,
            borrowed_names: seen.borrowed_names.map(|names| {
                names
                    .iter()
                    .map(|name| (name.offset, name.length))
                    .collect()
            }),
            second_entry: seen.second_entry.map(|answer| answer.map(flatten)),
            printed_values: seen.printed_values,
            recovered_names: seen.recovered_names,
            coordinate: seen.coordinate,
            death: seen.death,
        }
    }
}

impl From<FlatObservation> for Observation {
    fn from(flat: FlatObservation) -> Self {
        let name = |(offset, length)| BorrowedName { offset, length };
        Self {
            verdict: flat.verdict,
            tree: flat.tree.map(rebuild),
            printed: flat.printed,
            source_text: flat.source_text,
            borrowed_names: flat
                .borrowed_names
                .map(|names| names.into_iter().map(name).collect()),
            second_entry: flat.second_entry.map(|answer| answer.map(rebuild)),
            printed_values: flat.printed_values,
            recovered_names: flat.recovered_names,
            coordinate: flat.coordinate,
            death: flat.death,
        }
    }
}

fn flatten(tree: Tree) -> Vec<FlatNode> {
    tree.nodes()
        .map(|node| {
            FlatNode(
                node.kind(),
                node.text().into(),
                node.place(),
                node.children().count(),
            )
        })
        .collect()
}

fn rebuild(nodes: Vec<FlatNode>) -> Tree {
    let mut tree = TreeBuilder::default();
    add_next(&mut tree, &mut nodes.into_iter());
    tree.finish()
}

fn add_next(tree: &mut TreeBuilder, nodes: &mut std::vec::IntoIter<FlatNode>) {
    let Some(FlatNode(kind, text, place, children)) = nodes.next() else {
        return;
    };
    let added = match children {
        0 => tree.leaf(kind, &text),
        _ => tree.node(kind, |tree| {
            (0..children).for_each(|_| add_next(tree, nodes))
        }),
    };
    if let Some(place) = place {
        added.at(place);
    }
}
