//! The parsers that are built in, with one module for each.
//!
//! A module is also compiled alone, against another version of its crate. So it may use that
//! crate, `gqlconform_subject` and `crate::usage`, and nothing else of ours.
//!
//! A mapping says what the parser's public tree says, right or wrong. It recurses only inside
//! `TreeBuilder::node`, which grows the stack.
#![expect(
    clippy::duplicate_mod,
    reason = "`graphql_parser_family` and `add_to` are compiled once for each crate that they serve"
)]

mod apollo_parser;
mod async_graphql_parser;
mod bluejay_parser;
mod cynic_parser;
mod graphql_parser;
mod graphql_query;
mod graphql_tools;
mod juniper;
mod libgraphql_parser;
#[cfg(feature = "_lint-engines")]
#[allow(dead_code, reason = "only its own driver uses it")]
mod oxc_graphql_parser;

use crate::registry::{Adapter, UnlinkedAdapter, adapter};

/// Every built-in parser, in the order that reports list them.
#[rustfmt::skip]
pub const ADAPTERS: &[Adapter] = &[
    adapter!("graphql-parser", graphql_parser, "https://github.com/graphql-rust/graphql-parser"),
    adapter!("apollo-parser", apollo_parser, "https://github.com/apollographql/apollo-rs"),
    adapter!("async-graphql-parser", async_graphql_parser, "https://github.com/async-graphql/async-graphql"),
    adapter!("cynic-parser", cynic_parser, "https://codeberg.org/obmarg/cynic"),
    adapter!("graphql-tools", graphql_tools, "https://github.com/graphql-hive/router"),
    adapter!("juniper", juniper, "https://github.com/graphql-rust/juniper"),
    adapter!("bluejay-parser", bluejay_parser, "https://github.com/Shopify/bluejay"),
    adapter!("graphql-query", graphql_query, "https://github.com/StellateHQ/graphql-query"),
    adapter!("libgraphql-parser", libgraphql_parser, "https://github.com/jeffmo/libgraphql"),
];

/// The parsers that need a newer Rust than this crate does.
pub const UNLINKED: &[UnlinkedAdapter] = &[UnlinkedAdapter {
    name: "oxc-graphql-parser",
    version: env!("LOCKED_VERSION_oxc-graphql-parser"),
    repository: "https://github.com/oxc-project/oxc-graphql-parser",
}];
