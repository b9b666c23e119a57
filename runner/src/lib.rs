//! The `gqlconform` command: schedule, isolate, judge, reduce, store and report.
//!
//! [`main`] and [`Parser`] are the interface. The other public modules serve this package's own
//! tests and tools.

mod available;
mod campaign;
mod case;
mod commands;
mod documents;
mod export;
mod external;
mod file_hash;
mod inspect;
mod isolation;
mod jobs;
mod known;
mod pool;
mod report;
#[doc(hidden)]
pub mod results;
#[doc(hidden)]
pub mod serve;
mod stored;
mod suggest;
#[doc(hidden)]
pub mod suites;
mod terminal;
mod versions;
mod worker;

pub use available::Parser;
pub use commands::main;
#[doc(hidden)]
pub use results::badge;

/// The former name of [`Parser`].
#[deprecated = "it is now called `Parser`"]
pub type Entrant = Parser;
