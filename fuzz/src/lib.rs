//! The properties of the fuzz targets. Nothing here needs libFuzzer, so `cargo test` replays them.

pub mod grammar;
mod harness;
mod known;
mod macros;
#[cfg(feature = "parsers")]
pub mod parsers;
pub mod reference;
mod session;
mod stack;

pub use graphql_fuzz::libfuzzer;
pub use harness::{Finding, Harness, MOST_DEPTH, Tally};
pub use known::KnownIssues;
pub use session::{OnFinding, Session};

use graphql_fuzz::Gates;

/// The costly gates take turns. The input decides whose it is, so that a saved input fails again.
fn gates_for(input: &[u8], gates: Gates) -> Gates {
    gates.for_case(xxhash_rust::xxh3::xxh3_64(input))
}
