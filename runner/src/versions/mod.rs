//! Other versions of the built-in parsers: naming one, building its driver, and listing releases.

mod cargo;
mod choice;
pub mod kit;
mod releases;
mod scaffold;
pub mod search;
mod workshop;

pub use cargo::BuildFailure;
pub use choice::{Choice, Origin};
pub use releases::Release;
pub use workshop::{Build, Effort, Workshop};
