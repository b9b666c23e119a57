//! The snippets for a stand-alone test.

use async_graphql_parser::Error;
use async_graphql_parser::types::{ExecutableDocument, ServiceDocument};

use crate::usage::{PlaceUnit, Usage, derived, entry_point};

const SOURCE: &str = include_str!("usage.rs");

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::LineAndColumn,
    error_place_unit: PlaceUnit::LineAndColumn,
    string_in_dump: derived::string_in_dump,
    entry_points: &[
        entry_point! {
            goal: Executable,
            parse: parse_query,
            dump: derived::dump,
            places: derived::places,
            error_place: self::error_place,
        },
        entry_point! {
            goal: Schema,
            parse: parse_schema,
            dump: derived::dump,
            places: derived::places,
            error_place: self::error_place,
        },
    ],
};

fn parse_query(input: &str) -> Result<ExecutableDocument, Error> {
    async_graphql_parser::parse_query(input)
}

fn parse_schema(input: &str) -> Result<ServiceDocument, Error> {
    async_graphql_parser::parse_schema(input)
}

fn error_place(error: &Error) -> Option<(usize, usize)> {
    error.positions().next().map(|pos| (pos.line, pos.column))
}
