//! One module for each parser crate.
//!
//! A mapping says what the parser's public tree says, right or wrong. It recurses only inside
//! `TreeBuilder::node`, which grows the stack.
#![expect(
    clippy::duplicate_mod,
    reason = "`graphql_parser_family` is compiled once for each of its two crates"
)]

pub(crate) mod apollo_parser;
pub(crate) mod async_graphql_parser;
pub(crate) mod bluejay_parser;
pub(crate) mod cynic_parser;
pub(crate) mod graphql_parser;
pub(crate) mod graphql_query;
pub(crate) mod graphql_tools;
pub(crate) mod juniper;

use graphql_fuzz::Goal;

/// The goals of a parser with one entry point for queries and one for SDL.
const SPLIT_GOALS: &[Goal] = &[Goal::Executable, Goal::Schema];

/// The tree of a parser with [`SPLIT_GOALS`].
enum Document<E, S> {
    Executable(E),
    Schema(S),
}
