//! Generators, mutations and gates for testing GraphQL parsers.

mod cases;
pub mod generators;
mod judge;
pub mod mutations;
mod options;
pub mod seeds;
mod subject;
mod target;

pub use cases::{GeneratedCase, gen_case};
pub use generators::*;
/// The reference parser and the canonical tree.
pub use gqlconform_reference as reference;
pub use gqlconform_reference::{Edition, Goal, Kind, Loss, Place, Rule, Tree, TreeBuilder};
pub use judge::{Class, FindingKind, Gate, Gates};
pub use mutations::*;
pub use options::{Feature, Options};
/// The version of `rand` that the generators take.
pub use rand;
pub use seeds::*;
pub use subject::{
    BorrowedName, Candidate, Capabilities, Death, Manner, Observation, Panic, Reference, Stage,
    Status, Subject, catch_panic,
};
pub use target::{BorrowsInput, Lossless, Print, Rejection, SecondEntry, Target, ToTree};
