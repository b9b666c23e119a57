//! The `gqlconform` command: schedule, isolate, judge, reduce, store and report.
//!
//! [`main`] and [`Entrant`] are the interface. The other public modules serve this package's own
//! tests and tools.

mod campaign;
mod case;
mod commands;
mod documents;
mod export;
mod guest;
mod inspect;
mod isolation;
mod jobs;
mod known;
mod pool;
mod report;
#[doc(hidden)]
pub mod results;
mod roster;
#[doc(hidden)]
pub mod serve;
mod stored;
mod suggest;
#[doc(hidden)]
pub mod suites;
mod terminal;
mod versions;
mod worker;

pub use commands::main;
#[doc(hidden)]
pub use results::badge;
pub use roster::Entrant;
