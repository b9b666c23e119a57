//! Generators, mutations and gates for testing GraphQL parsers. It depends on none of them.
//!
//! Implement [`Target`], and a [`Suite`] holds your parser to the specification:
//!
//! ```
//! use graphql_fuzz::{Candidate, Goal, Rejection, Suite, Target};
//! # mod my_parser {
//! #     use graphql_fuzz::{Edition, Goal, reference};
//! #     pub type Document = graphql_fuzz::Tree;
//! #     pub fn parse(input: &str) -> Result<Document, reference::Violation> {
//! #         reference::parse(input, Goal::Executable, Edition::default())
//! #     }
//! # }
//!
//! struct MyParser;
//!
//! impl Target for MyParser {
//!     type Ast<'a> = my_parser::Document;
//!
//!     fn parse(&self, input: &str, _: Goal) -> Result<my_parser::Document, Rejection> {
//!         my_parser::parse(input).map_err(Rejection::new)
//!     }
//! }
//!
//! Suite::new(Candidate::new(MyParser)).with_cases(200).run().unwrap();
//! ```
//!
//! | To | Use |
//! |---|---|
//! | unlock more gates | [`ToTree`], [`Print`], [`Lossless`], [`BorrowsInput`] and [`SecondEntry`], through [`Candidate`] |
//! | check one input | [`gates`], or a [`Judge`] |
//! | make inputs | [`generators`], [`federation`], [`schema_aware`], [`systematic`], [`gen_case`], [`Feedback`] and [`seeds`], under [`Options`] |
//! | break inputs | [`mutations`] |
//! | reduce an input | [`shrink()`], or [`Judge::triage`] |
//! | know the right answer | [`mod@reference`] |
//! | test a JSON reader, or vary a request's variables | [`json`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `proptest` | `strategies`, which shrink by structure |
//! | `arbitrary` | `ArbitraryOperation`, `ArbitrarySchema`, and `Arbitrary` for [`GeneratedCase`] |
//! | `libfuzzer` | `libfuzzer`: a custom mutator, a cross-over and a dictionary |

mod cases;
pub mod federation;
mod feedback;
pub mod gates;
pub mod generators;
mod integration;
mod isolation;
pub mod json;
mod judge;
pub mod mutations;
mod options;
pub mod schema_aware;
pub mod seeds;
mod shrink;
#[cfg(feature = "sources")]
#[doc(hidden)]
pub mod sources;
mod subject;
mod suite;
pub mod systematic;
mod target;
mod triage;
mod type_kind;

pub use cases::{GeneratedCase, gen_case};
pub use federation::*;
pub use feedback::Feedback;
pub use gates::GateFailure;
pub use generators::*;
/// The reference parser and the canonical tree.
pub use gqlconform_reference as reference;
pub use gqlconform_reference::{Edition, Goal, Kind, Loss, Place, Rule, Tree, TreeBuilder};
#[cfg(any(feature = "arbitrary", feature = "libfuzzer", feature = "proptest"))]
pub use integration::*;
#[doc(hidden)]
pub use isolation::FlatObservation;
pub use judge::{
    Change, Class, Divergence, Expectation, Fault, FindingKind, Gate, Gates, Growth, Inconsistency,
    Judge, Judgement, Meters, Misplacement, PrintFlaw, Resource, Sample, Symptom, goal_of,
    goals_for, thread_cpu_time,
};
pub use mutations::*;
pub use options::{Feature, Options};
/// The version of `rand` that the generators take.
pub use rand;
pub use schema_aware::*;
pub use seeds::*;
pub use shrink::{outline::bracket_depth, shrink};
pub use subject::{
    BorrowedName, Candidate, Capabilities, Death, Manner, Observation, Panic, Reference, Stage,
    Status, Subject, catch_panic,
};
pub use suite::{Report, SEED_VARIABLE, Suite, SuiteFailure};
pub use target::{BorrowsInput, Lossless, Print, Rejection, SecondEntry, Target, ToTree};
pub use triage::{Buckets, Cause, Construct, recipe, visible};
