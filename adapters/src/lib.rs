//! GraphQL parsers and engines behind the interface that gqlconform judges.

#[doc(hidden)]
pub mod bare;
pub mod driver;
pub mod engine;
#[cfg(feature = "_lint-engines")]
#[path = "../engines/mod.rs"]
mod engines;
pub mod json;
mod parsers;
#[cfg(feature = "planner")]
mod planner;
mod registry;
mod released;
pub mod sources;
#[doc(hidden)]
pub mod suite;
pub mod usage;
pub mod witness;

pub use parsers::{ADAPTERS, UNLINKED};
#[cfg(feature = "planner")]
pub use registry::PLANNER;
pub use registry::{
    Adapter, ENGINES, EngineAdapter, PLANNERS, ROUTER, ROUTER_OF_THE_PLANNER, UnlinkedAdapter,
};
pub use usage::Usage;
