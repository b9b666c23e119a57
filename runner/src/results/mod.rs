//! The results folder.

mod counting;
pub mod finding;
pub mod format;
mod indexes;
mod store;

pub use store::{Run, Store, StoredFinding};
