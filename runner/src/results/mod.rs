//! The results folder.

pub mod finding;
pub mod format;
mod indexes;
mod store;

pub use store::{Run, Store, StoredFinding};
