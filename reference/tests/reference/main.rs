//! Tables of inputs and exact results, worked out from the spec.

mod comparison;
mod depth;
mod json;
mod losses;
mod positions;
mod printing;
mod public_files;
mod schemas;
mod strings;
mod violations;

use gqlconform_reference::{Edition, Goal, Tree, parse};

/// The tree of a document in the draft edition, which has every kind of node.
#[track_caller]
fn tree(source: &str) -> Tree {
    parse(source, Goal::Document, Edition::Draft).unwrap()
}

/// The tree of a document whose last node is this value, or lies within it.
#[track_caller]
fn value(source: &str) -> Tree {
    tree(&format!("{{a(x:{source})}}"))
}
