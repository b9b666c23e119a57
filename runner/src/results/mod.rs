//! The results folder.

pub mod finding;
pub mod format;
