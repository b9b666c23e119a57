//! The results folder.

pub mod badge;
mod counting;
pub mod files;
pub mod finding;
pub mod format;
mod indexes;
mod recovery;
mod retention;
mod store;
pub mod thinning;

pub use store::{Run, Store, StoredFinding};

/// The name of our own reference, wherever a subject's name is taken.
pub const REFERENCE: &str = "reference";

/// `apollo-parser` of `apollo-parser@0.7.0`. Ids and known issues go by this, whatever the version.
pub fn crate_of(name: &str) -> &str {
    name.split_once('@').map_or(name, |(name, _)| name)
}
