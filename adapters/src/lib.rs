//! GraphQL parsers behind the interface that gqlconform judges.

pub mod driver;
pub mod engine;
pub mod json;
mod parsers;
#[cfg(feature = "planner")]
mod planner;
mod registry;
pub mod sources;
pub mod usage;
pub mod witness;

#[cfg(feature = "planner")]
pub use registry::PLANNER;
pub use registry::{ADAPTERS, Adapter};
pub use usage::Usage;
