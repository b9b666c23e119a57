//! The `graphql-parser` crate.

#[path = "graphql_parser_family/mod.rs"]
mod family;

use gqlconform_subject::Loss;
use graphql_parser as parser;

use crate::usage::Usage;
use family::usage::usage;

pub(crate) use family::subject;

/// An object is a `BTreeMap`, and a schema has one field for each root operation type.
const LOSSES: &[Loss] = &[
    Loss::ObjectFieldOrder,
    Loss::RepeatedObjectFields,
    Loss::RootOperationOrder,
];

pub(crate) const USAGE: Usage = usage!();

const SOURCE: &str = include_str!("graphql_parser.rs");

fn parse_query(
    input: &str,
) -> Result<parser::query::Document<'_, &str>, parser::query::ParseError> {
    graphql_parser::parse_query::<&str>(input)
}

fn parse_schema(
    input: &str,
) -> Result<parser::schema::Document<'_, &str>, parser::schema::ParseError> {
    graphql_parser::parse_schema::<&str>(input)
}
