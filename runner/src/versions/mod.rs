//! Building what is not linked in: another version of a parser, or an engine.
//!
//! Both are a [`Recipe`](gqlconform_adapters::sources::Recipe), which says what to compile around a
//! crate, and an [`Origin`], which says where that crate comes from. The [`Builder`] makes a driver
//! of the two, in the user's cache.

mod builder;
mod cargo;
mod choice;
mod engines;
mod releases;
pub mod search;
mod workspace;

pub use builder::{Build, Builder};
pub use cargo::BuildFailure;
pub use choice::{Choice, Origin, crate_in_checkout};
pub use engines::{build_engine, built_routers, engine_program, install_engine};
pub use releases::Release;
pub use workspace::Optimization;
