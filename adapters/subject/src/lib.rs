//! What a GraphQL parser or engine implements to be judged by gqlconform.
//!
//! The built-in adapters are written against this crate, and `graphql_fuzz` re-exports its traits.
//! So a parser that has a [`Target`] for its own tests becomes a driver with one call to [`serve`]:
//!
//! ```no_run
//! # use gqlconform_subject::{Goal, Rejection, Target};
//! # struct MyParser;
//! # impl Target for MyParser {
//! #     type Ast<'a> = ();
//! #     fn parse(&self, _: &str, _: Goal) -> Result<(), Rejection> { Ok(()) }
//! # }
//! fn main() -> std::process::ExitCode {
//!     gqlconform_subject::serve("my-parser", "2.1.0", MyParser)
//! }
//! ```

#![warn(missing_docs)]

mod candidate;
mod driver;
#[doc(hidden)]
pub mod engine;
mod flat;
mod observation;
mod panics;
mod stdio;
#[cfg(all(unix, feature = "supervised"))]
#[doc(hidden)]
pub mod supervised;
mod target;
mod verdicts_alone;

pub use candidate::Candidate;
pub use driver::serve;
#[doc(hidden)]
pub use flat::FlatObservation;
pub use gqlconform_reference::{self as reference, Goal, Kind, Loss, Place, Tree, TreeBuilder};
pub use observation::{
    BorrowedName, Capabilities, Death, Manner, Observation, Stage, Status, Subject,
};
pub use panics::{Panic, catch_panic};
pub use target::{
    BorrowsInput, Coordinates, Document, Lossless, PlacedText, Print, PrintValues, Recovers,
    Rejection, SPLIT_GOALS, SecondEntry, Target, ToTree,
};
#[doc(hidden)]
pub use verdicts_alone::verdicts_alone;

/// The stack that a subject runs on, as in a Tokio worker.
pub const STACK_BYTES: usize = 2 << 20;

/// This crate's manifest and `src`, from which gqlconform builds drivers where it has no checkout.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: (&str, include_dir::Dir<'_>) = (
    include_str!("../Cargo.toml"),
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
);
