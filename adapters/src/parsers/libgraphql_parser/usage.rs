//! The snippets for a stand-alone test.
#![expect(clippy::result_large_err, reason = "the error is the crate's own")]

use libgraphql_parser::GraphQLParseError;

use super::Ast;
use crate::usage::{PlaceUnit, Usage, entry_point};

const SOURCE: &str = include_str!("usage.rs");

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::StartAndEnd,
    error_place_unit: PlaceUnit::StartAndEnd,
    // A dump shows each string as written too, under another label.
    string_in_dump: |value| format!("value: {value:?}"),
    entry_points: &[
        entry_point! {
            goal: Executable,
            parse: parse_executable,
            dump: self::dump,
            places: self::places,
            error_place: self::error_place,
            source_text: self::source_text,
        },
        entry_point! {
            goal: Schema,
            parse: parse_schema,
            dump: self::dump,
            places: self::places,
            error_place: self::error_place,
            source_text: self::source_text,
        },
        entry_point! {
            goal: Document,
            parse: parse,
            dump: self::dump,
            places: self::places,
            error_place: self::error_place,
            source_text: self::source_text,
        },
    ],
};

fn parse_executable(input: &str) -> Result<Ast<'_>, GraphQLParseError> {
    let parsed = libgraphql_parser::parse_executable(input);
    let first_error = parsed.errors().first().cloned();
    first_error.map_or(Ok(parsed), Err)
}

fn parse_schema(input: &str) -> Result<Ast<'_>, GraphQLParseError> {
    let parsed = libgraphql_parser::parse_schema(input);
    let first_error = parsed.errors().first().cloned();
    first_error.map_or(Ok(parsed), Err)
}

fn parse(input: &str) -> Result<Ast<'_>, GraphQLParseError> {
    let parsed = libgraphql_parser::parse(input);
    let first_error = parsed.errors().first().cloned();
    first_error.map_or(Ok(parsed), Err)
}

fn error_place(error: &GraphQLParseError) -> Option<(usize, usize)> {
    let span = error.source_span();
    Some((
        span.start_inclusive.byte_offset(),
        span.end_exclusive.byte_offset(),
    ))
}

fn places(document: &Ast<'_>) -> Vec<(usize, usize)> {
    format!("{:?}", document.ast())
        .split("ByteSpan { start: ")
        .filter_map(|rest| rest.split_once(" }")?.0.split_once(", end: "))
        .filter_map(|(start, end)| start.parse().ok().zip(end.parse().ok()))
        .collect::<Vec<(usize, usize)>>()
}

fn dump(document: &Ast<'_>) -> String {
    format!("{:?}", document.ast())
}

fn source_text(document: &Ast<'_>) -> String {
    libgraphql_parser::ast::AstNode::to_source(document.ast(), document.source_map().source())
}
