//! The `graphql-tools` crate, whose `parser` module is a fork of `graphql-parser`.

#[path = "graphql_parser_family/mod.rs"]
mod family;

use gqlconform_subject::{Kind, Loss};
use graphql_tools::parser;

use crate::usage::Usage;
use family::usage::usage;

pub(crate) use family::subject;

/// A schema has one field for each root operation type. A variable's description is parsed, but
/// has no field.
const LOSSES: &[Loss] = &[
    Loss::RootOperationOrder,
    Loss::Omitted {
        parent: Kind::VariableDefinition,
        child: Kind::Description,
    },
];

pub(crate) const USAGE: Usage = usage!();

const SOURCE: &str = include_str!("graphql_tools.rs");

fn parse_query(
    input: &str,
) -> Result<parser::query::Document<'_, &str>, parser::query::ParseError> {
    graphql_tools::parser::parse_query::<&str>(input)
}

fn parse_schema(
    input: &str,
) -> Result<parser::schema::Document<'_, &str>, parser::schema::ParseError> {
    graphql_tools::parser::parse_schema::<&str>(input)
}
