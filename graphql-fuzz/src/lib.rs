//! Generators, mutations and gates for testing GraphQL parsers.

mod cases;
pub mod federation;
pub mod generators;
mod judge;
pub mod mutations;
mod options;
pub mod schema_aware;
pub mod seeds;
mod shrink;
mod subject;
mod target;
mod triage;

pub use cases::{GeneratedCase, gen_case};
pub use federation::*;
pub use generators::*;
/// The reference parser and the canonical tree.
pub use gqlconform_reference as reference;
pub use gqlconform_reference::{Edition, Goal, Kind, Loss, Place, Rule, Tree, TreeBuilder};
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
pub use target::{BorrowsInput, Lossless, Print, Rejection, SecondEntry, Target, ToTree};
pub use triage::{Buckets, Cause, Construct, recipe, visible};
