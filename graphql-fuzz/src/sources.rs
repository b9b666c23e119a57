//! The part of this crate that an adapter needs, as text. gqlconform builds a driver for another
//! version of a parser from it, which spares that build the generators and the gates.

use include_dir::{Dir, include_dir};

pub static SUBJECT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/subject");
pub const TARGET: &str = include_str!("target.rs");
pub const WIRE: &str = include_str!("isolation/wire.rs");

/// The `lib.rs` of a crate of those files alone.
pub const ROOT: &str = "
mod subject;
mod target;
mod wire;

pub use gqlconform_reference::{self as reference, Edition, Goal, Kind, Loss, Place, Rule, Tree, TreeBuilder};
pub use subject::*;
pub use target::*;
pub use wire::FlatObservation;
";
