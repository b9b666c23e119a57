//! The `graphql-parser` crate.

#[path = "graphql_parser_family/mod.rs"]
mod family;

use graphql_fuzz::Loss;
use graphql_parser as parser;

pub(crate) use family::subject;

/// An object is a `BTreeMap`, and a schema has one field for each root operation type.
const LOSSES: &[Loss] = &[
    Loss::ObjectFieldOrder,
    Loss::RepeatedObjectFields,
    Loss::RootOperationOrder,
];
