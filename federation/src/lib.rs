//! Whether a query plan is right. It does no I/O.
//!
//! A [`Supergraph`] is read back into its [`Subgraphs`], which are simulated over one set of
//! entities. A [`Plan`] is run on them, and must give the response that one server with all the
//! fields would. `docs/plan.md` has the method and the plan's format.

mod compose;
mod entities;
mod field_set;
mod generate;
mod judge;
mod plan;
mod projection;
mod reach;
mod read;
mod router;
mod rules;
mod services;
mod shrink;
mod subgraphs;
mod supergraph;
mod traits;

pub use compose::DEFINITIONS;
pub use entities::Variant;
pub use judge::{Effort, Flaw, Request, Unjudged, Wrong};
pub use plan::Plan;
pub use services::{Mistake, Services};
pub use subgraphs::Subgraphs;
pub use supergraph::Supergraph;
pub use traits::Trait;
