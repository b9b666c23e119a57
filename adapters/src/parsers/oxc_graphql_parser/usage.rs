//! The snippets for a stand-alone test.

use oxc_graphql_parser::Error;
use oxc_graphql_parser::ast::{Ast, Document};

use crate::usage::{PlaceUnit, Usage, entry_point};

const SOURCE: &str = include_str!("usage.rs");

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::StartAndEnd,
    error_place_unit: PlaceUnit::StartAndEnd,
    // A dump shows each string as written too, under another label.
    string_in_dump: |value| format!("value: {value:?}"),
    entry_points: &[entry_point! {
        goal: Document,
        parse: parse,
        dump: self::dump,
        places: self::places,
        error_place: self::error_place,
    }],
};

/// The result outlives this expression, and so must its arena.
fn parse(input: &str) -> Result<Ast<'_, Document<'_>>, Error> {
    let arena: &oxc_graphql_parser::Allocator = Box::leak(Box::default());
    let ast = oxc_graphql_parser::Parser::new(arena, input).parse();
    let first_error = ast.errors().next().cloned();
    first_error.map_or(Ok(ast), Err)
}

fn error_place(error: &Error) -> Option<(usize, usize)> {
    Some((error.index(), error.index() + error.data().len()))
}

fn places(document: &Ast<'_, Document<'_>>) -> Vec<(usize, usize)> {
    format!("{:?}", document.document())
        .split("Span { start: ")
        .filter_map(|rest| rest.split_once(" }")?.0.split_once(", end: "))
        .filter_map(|(start, end)| start.parse().ok().zip(end.parse().ok()))
        .collect::<Vec<(usize, usize)>>()
}

fn dump(document: &Ast<'_, Document<'_>>) -> String {
    format!("{:?}", document.document())
}
