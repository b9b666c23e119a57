//! Generators for Apollo Federation: 1.0, 2.0, 2.3, 2.5, and the cost directives of 2.9.
//!
//! Their syntax is always valid. **Malformed** output breaks the federation spec in the arguments
//! of one directive. Each `gen_` function makes both forms, and the method of that name on
//! [`FederationForm`] makes only one.
//!
//! ```
//! use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
//! use graphql_fuzz::{Edition, FederationForm, Goal, gen_federated_schema, reference};
//!
//! let mut rng = StdRng::seed_from_u64(1);
//! let subgraph = gen_federated_schema(&mut rng);
//! assert!(reference::parse(&subgraph, Goal::Schema, Edition::September2025).is_ok());
//!
//! let cost = FederationForm::WellFormed.cost_directive(&mut rng);
//! let weight = cost.trim_start_matches("@cost(weight: ").trim_end_matches(')');
//! assert!(weight.parse::<u32>().is_ok());
//! ```

mod arguments;
mod design;
mod directives;
mod field_set;
mod form;
mod model;
mod operation;
mod subgraph;
mod supergraph;
mod walk;

pub use form::*;
