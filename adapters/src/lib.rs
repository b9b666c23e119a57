//! GraphQL parsers behind the interface that gqlconform judges.

mod parsers;
mod registry;

pub use registry::{ADAPTERS, Adapter};
