//! GraphQL parsers behind the interface that gqlconform judges.

pub mod driver;
mod parsers;
mod planner;
mod registry;
pub mod usage;
pub mod witness;

pub use registry::{ADAPTERS, Adapter, PLANNER};
pub use usage::Usage;
