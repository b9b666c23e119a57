//! Generators, mutations and gates for JSON, in which a request's variables arrive. The judge is
//! RFC 8259.
//!
//! ```
//! use graphql_fuzz::Rejection;
//! use graphql_fuzz::json::{Candidate, Gate, GateOutcome, Suite, Target};
//!
//! struct Reader;
//!
//! impl Target for Reader {
//!     type Document<'a> = serde_json::Value;
//!
//!     fn parse(&self, input: &[u8]) -> Result<serde_json::Value, Rejection> {
//!         Ok(serde_json::from_slice(input)?)
//!     }
//! }
//!
//! let report = Suite::new(Candidate::new(Reader)).with_cases(200).run().unwrap();
//! assert!(matches!(report.gates[&Gate::Verdict], GateOutcome::Passed { .. }));
//! assert!(matches!(report.gates[&Gate::Number], GateOutcome::Skipped(_)));
//! ```
//!
//! | To | Use |
//! |---|---|
//! | unlock more gates | [`ToValue`], [`Print`], [`Stream`], [`StreamMany`] and [`Edit`], through [`Candidate`] |
//! | make inputs | [`gen_json`], [`gen_awkward_value`], [`seeds()`], [`gen_path`] and [`awkward_paths`] |
//! | break inputs | [`apply_mutation`], [`mutate_variables`], or one [`Mutation`] |
//! | know the right answer | [`validate`] and [`Value::parse`] |

mod generators;
mod judge;
mod mutations;
mod number;
mod paths;
mod quirks;
mod reference;
mod seeds;
mod suite;
mod target;
mod tokens;
mod value;

pub use generators::*;
pub use judge::Gate;
pub use mutations::*;
pub use number::Number;
pub use paths::{Action, PathEdit, Step, awkward_paths, gen_path};
pub use reference::{Problem, Violation, validate};
pub use seeds::{INVALID_SEEDS, VALID_SEEDS, seeds};
pub use suite::{Cause, GateOutcome, Report, Suite, SuiteFailure};
pub use target::{Candidate, Edit, Print, Stream, StreamMany, Target, ToValue};
pub use value::Value;
