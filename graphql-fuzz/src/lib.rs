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
//! | describe your parser, and unlock more gates | [`target`] and [`subject`] |
//! | test it in one call | [`suite`] |
//! | check one input | [`gates`] or [`judge`] |
//! | make inputs | [`generators`], [`federation`], [`schema_aware`], [`systematic`], [`cases`] and [`seeds`], under [`options`] |
//! | break inputs | [`mutations`] |
//! | reduce an input, and name its cause | [`mod@shrink`] and [`triage`] |
//! | know the right answer | [`mod@reference`] |
//! | test a JSON reader, or vary a request's variables | [`json`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `proptest` | `strategies`, which shrink by structure |
//! | `arbitrary` | `ArbitraryOperation`, `ArbitrarySchema`, and `Arbitrary` for [`GeneratedCase`] |
//! | `libfuzzer` | `libfuzzer`: a custom mutator, a cross-over and a dictionary |

#![warn(missing_docs)]

pub mod cases;
pub mod federation;
mod feedback;
pub mod gates;
pub mod generators;
mod integration;
mod isolation;
pub mod json;
pub mod judge;
pub mod mutations;
pub mod options;
pub mod schema_aware;
pub mod seeds;
pub mod shrink;
pub mod subject;
pub mod suite;
pub mod systematic;
pub mod target;
pub mod triage;
mod type_kind;

/// The reference parser and the canonical tree.
pub use gqlconform_reference as reference;
pub use gqlconform_reference::{Edition, Goal};
#[doc(hidden)]
pub use gqlconform_subject::FlatObservation;
#[cfg(any(feature = "arbitrary", feature = "libfuzzer", feature = "proptest"))]
pub use integration::*;
/// The version of `rand` that the generators take.
pub use rand;
pub use subject::Candidate;
pub use suite::Suite;
pub use target::{Rejection, Target};

// Short paths to items that the modules document. cargo-semver-checks passes over what is hidden,
// so `make test-semver` sets the flag that shows them.
#[cfg_attr(not(semver_checks), doc(hidden))]
pub use self::{
    cases::{Feedback, GeneratedCase, gen_case},
    federation::*,
    gates::GateFailure,
    generators::*,
    judge::{
        Change, Class, CoordinateFlaw, Divergence, Expectation, Fault, FindingKind, Gate, Gates,
        Growth, Inconsistency, Judge, Judgement, Meters, Misplacement, PrintFlaw, Resource, Sample,
        Severity, Symptom, goal_of, goals_for, thread_cpu_time,
    },
    mutations::*,
    options::{Feature, Options},
    reference::{Kind, Loss, Place, Rule, Tree, TreeBuilder},
    schema_aware::*,
    seeds::*,
    shrink::{bracket_depth, shrink},
    subject::{
        BorrowedName, Capabilities, Death, Manner, Observation, Panic, Reference, Stage, Status,
        Subject, catch_panic,
    },
    suite::{Report, SEED_VARIABLE, SuiteFailure},
    target::{
        BorrowsInput, Coordinates, Lossless, PlacedText, Print, PrintValues, Recovers, SecondEntry,
        ToTree,
    },
    triage::{Buckets, Cause, Construct, recipe, visible},
};
