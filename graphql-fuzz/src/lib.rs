//! Generators, mutations and gates for testing GraphQL parsers.

pub mod generators;
pub mod mutations;
pub mod seeds;
mod subject;
mod target;

/// The reference parser and the canonical tree.
pub use gqlconform_reference as reference;
pub use gqlconform_reference::{Edition, Goal, Kind, Loss, Place, Rule, Tree, TreeBuilder};
/// The version of `rand` that the generators take.
pub use rand;
pub use subject::{
    BorrowedName, Candidate, Capabilities, Death, Manner, Observation, Panic, Reference, Stage,
    Status, Subject, catch_panic,
};
pub use target::{BorrowsInput, Lossless, Print, Rejection, SecondEntry, Target, ToTree};
