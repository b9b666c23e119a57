//! The GraphQL specification, transcribed: a parser, the canonical tree that other parsers are
//! compared in, a [`schema`], [`validation`], and [`execution`] on the [`wiring`]. It does no I/O.
//!
//! ```
//! use gqlconform_reference::{Edition, Goal, Rule, parse, print};
//!
//! let tree = parse("{a(x:1)}", Goal::Executable, Edition::September2025).unwrap();
//! assert_eq!(print(&tree), "query {\n  a(x: 1)\n}\n");
//!
//! let violation = parse("{a()}", Goal::Executable, Edition::September2025).unwrap_err();
//! assert_eq!((violation.rule, violation.offset), (Rule::Arguments, 3));
//! ```

mod coordinate;
mod edition;
pub mod execution;
mod lexer;
mod lines;
mod parser;
mod printer;
mod rule;
mod scan;
pub mod schema;
mod stack;
mod tree;
pub mod validation;
mod violation;
pub mod wiring;

pub use coordinate::{CoordinateProblem, check_coordinate};
pub use edition::{Edition, Goal, Syntax};
pub use lines::Lines;
pub use parser::{DIRECTIVE_LOCATIONS, DRAFT_DIRECTIVE_LOCATIONS, parse, parse_bytes};
pub use printer::{print, print_node, quote};
pub use rule::Rule;
pub use scan::{Lexeme, LexemeKind, scan};
pub use stack::with_room;
pub use tree::{
    Count, Difference, Kind, Loss, MalformedTree, Node, Place, Placed, Slot, Tree, TreeBuilder,
    json_schema,
};
pub use violation::{Problem, Violation};

/// This crate's manifest and `src`, from which gqlconform builds drivers where it has no checkout.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: (&str, include_dir::Dir<'_>) = (
    include_str!("../Cargo.toml"),
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
);
