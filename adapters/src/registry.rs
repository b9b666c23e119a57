//! The parsers that are built in.

use graphql_fuzz::Subject;

use crate::{Usage, parsers};

/// A parser crate, and how to put it under test.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Adapter {
    /// The crate's name.
    pub name: &'static str,
    /// The version that this build holds.
    pub version: &'static str,
    pub repository: &'static str,
    pub subject: fn() -> Box<dyn Subject>,
    pub usage: Usage,
    /// The name of its module in this crate.
    pub(crate) module: &'static str,
}

macro_rules! adapter {
    ($name:literal, $module:ident, $repository:literal) => {
        Adapter {
            name: $name,
            version: env!(concat!("LOCKED_VERSION_", $name)),
            repository: $repository,
            subject: parsers::$module::subject,
            usage: parsers::$module::USAGE,
            module: stringify!($module),
        }
    };
}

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
];

/// The query planner that the `federation_valid` gate runs. It is no parser, so its verdicts are
/// not compared with the reference's.
#[cfg(feature = "planner")]
pub const PLANNER: Adapter = Adapter {
    name: "hive-router-query-planner",
    version: env!("LOCKED_VERSION_hive-router-query-planner"),
    repository: "https://github.com/graphql-hive/router",
    subject: crate::planner::subject,
    usage: crate::planner::USAGE,
    module: "planner",
};
