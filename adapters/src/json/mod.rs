//! The JSON readers that are built in, as targets of [`graphql_fuzz::json`].

mod async_graphql_value;
mod serde_json;

use graphql_fuzz::json::Suite;

/// A crate's way of reading JSON, and how to put it under test.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct JsonReader {
    /// The crate's name.
    pub name: &'static str,
    /// The version that this build holds.
    pub version: &'static str,
    /// The function that reads.
    pub entry: &'static str,
    /// With every part that the crate offers switched on.
    pub suite: fn() -> Suite,
}

pub const JSON_READERS: &[JsonReader] = &[
    JsonReader {
        name: "serde_json",
        version: env!("LOCKED_VERSION_serde_json"),
        entry: "Value::deserialize",
        suite: serde_json::suite,
    },
    JsonReader {
        name: "async-graphql-value",
        version: env!("LOCKED_VERSION_async-graphql-value"),
        entry: "ConstValue::deserialize",
        suite: async_graphql_value::deserialize_suite,
    },
    JsonReader {
        name: "async-graphql-value",
        version: env!("LOCKED_VERSION_async-graphql-value"),
        entry: "ConstValue::from_json",
        suite: async_graphql_value::from_json_suite,
    },
];
