//! The gates that compare one observation with the reference.

mod vocabulary;

pub use vocabulary::{Class, FindingKind, Gate, Gates};
