//! The `gqlconform` command: schedule, isolate, judge, reduce, store and report.
//!
//! [`main`] and [`Entrant`] are the interface. The other public modules serve this package's own
//! tests and tools.

#[doc(hidden)]
pub mod badge;
mod campaign;
mod commands;
mod documents;
mod export;
mod guest;
mod inspect;
mod isolation;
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
pub use roster::Entrant;
