//! The results folder.

mod counting;
pub mod finding;
pub mod format;
mod indexes;
mod recovery;
mod retention;
mod store;
pub mod thinning;

pub use store::{Run, Store, StoredFinding};
