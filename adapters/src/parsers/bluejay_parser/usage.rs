//! The snippets for a stand-alone test. The crate's errors are not `Display`, so they become text.

use std::fmt::Debug;

use bluejay_parser::ast::definition::DefinitionDocument;
use bluejay_parser::ast::executable::ExecutableDocument;

use crate::usage::{PlaceUnit, Usage, derived, entry_point};

const SOURCE: &str = include_str!("usage.rs");

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::StartAndEnd,
    error_place_unit: PlaceUnit::LineAndColumn,
    string_in_dump: derived::string_in_dump,
    entry_points: &[
        entry_point! {
            goal: Executable,
            parse: parse_executable,
            dump: derived::dump,
            places: self::executable_places,
            error_place: self::error_place,
        },
        entry_point! {
            goal: Schema,
            parse: parse_schema,
            dump: self::dump_schema,
            places: self::schema_places,
            error_place: self::error_place,
        },
    ],
};

fn parse_executable(input: &str) -> Result<ExecutableDocument<'_>, String> {
    use bluejay_parser::Error;
    use bluejay_parser::ast::{Parse, executable::ExecutableDocument};
    let result = ExecutableDocument::parse(input).result;
    result.map_err(|errors| format!("{:?}", Error::into_graphql_errors(input, errors)))
}

fn parse_schema(input: &str) -> Result<DefinitionDocument<'_>, String> {
    use bluejay_parser::Error;
    use bluejay_parser::ast::{Parse, definition::DefinitionDocument};
    let result: Result<DefinitionDocument, _> = DefinitionDocument::parse(input).result;
    result.map_err(|errors| format!("{:?}", Error::into_graphql_errors(input, errors)))
}

/// The definitions that the parser adds come in no fixed order.
fn dump_schema(document: &DefinitionDocument<'_>) -> String {
    (document.directive_definitions().iter())
        .map(|it| format!("{it:?}"))
        .filter(|it| it.ends_with("is_builtin: false }"))
        .collect::<String>()
}

fn executable_places(document: &impl Debug) -> Vec<(usize, usize)> {
    format!("{document:?}")
        .split("Span { start: ")
        .filter_map(|rest| rest.split_once(" }")?.0.split_once(", len: "))
        .filter_map(|(start, length)| start.parse().ok().zip(length.parse().ok()))
        .map(|(start, length): (usize, usize)| (start, start + length))
        .collect::<Vec<_>>()
}

fn schema_places(document: &DefinitionDocument<'_>) -> Vec<(usize, usize)> {
    (document.directive_definitions().iter())
        .map(|it| format!("{it:?}"))
        .filter(|it| it.ends_with("is_builtin: false }"))
        .collect::<String>()
        .split("Span { start: ")
        .filter_map(|rest| rest.split_once(" }")?.0.split_once(", len: "))
        .filter_map(|(start, length)| start.parse().ok().zip(length.parse().ok()))
        .map(|(start, length): (usize, usize)| (start, start + length))
        .collect::<Vec<_>>()
}

fn error_place(error: &impl ToString) -> Option<(usize, usize)> {
    error
        .to_string()
        .split_once("Location { line: ")
        .and_then(|(_, rest)| rest.split_once(" }")?.0.split_once(", col: "))
        .and_then(|(line, column)| line.parse::<usize>().ok().zip(column.parse::<usize>().ok()))
}
