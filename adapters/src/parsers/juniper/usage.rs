//! The snippets for a stand-alone test.

use juniper::{DefaultScalarValue, Definition, ParseError, Spanning};

use crate::usage::{PlaceUnit, Usage, derived, entry_point};

const SOURCE: &str = include_str!("usage.rs");

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::LineAndColumn,
    error_place_unit: PlaceUnit::LineAndColumn,
    string_in_dump: derived::string_in_dump,
    entry_points: &[entry_point! {
        goal: Executable,
        parse: parse,
        dump: derived::dump,
        places: self::places,
        error_place: self::error_place,
    }],
};

type Document<'a> = Vec<Definition<'a, DefaultScalarValue>>;

fn parse(input: &str) -> Result<Document<'_>, Spanning<ParseError>> {
    use juniper::{DefaultScalarValue, EmptyMutation, EmptySubscription, SchemaType};
    #[derive(juniper::GraphQLObject)]
    struct NumbersOnly {
        int: i32,
        float: f64,
    }
    let schema: SchemaType<DefaultScalarValue> =
        SchemaType::new::<NumbersOnly, EmptyMutation, EmptySubscription>(&(), &(), &());
    juniper::parser::parse_document_source(input, &schema)
}

fn places(document: &Document<'_>) -> Vec<(usize, usize)> {
    format!("{document:?}")
        .split("start: SourcePosition { ")
        .filter_map(|rest| rest.split_once(" }")?.0.split_once(", line: "))
        .filter_map(|(_, rest)| rest.split_once(", col: "))
        .filter_map(|(line, column)| line.parse().ok().zip(column.parse().ok()))
        .map(|(line, column): (usize, usize)| (line + 1, column + 1))
        .collect::<Vec<_>>()
}

fn error_place(error: &Spanning<ParseError>) -> Option<(usize, usize)> {
    Some((error.span.start.line() + 1, error.span.start.column() + 1))
}
