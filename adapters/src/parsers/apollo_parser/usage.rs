//! The snippets for a stand-alone test.

use apollo_parser::{Error, SyntaxTree};

use crate::usage::{PlaceUnit, Usage, derived, entry_point};

const SOURCE: &str = include_str!("usage.rs");

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::StartAndEnd,
    error_place_unit: PlaceUnit::StartAndEnd,
    string_in_dump: derived::string_in_dump,
    entry_points: &[entry_point! {
        goal: Document,
        parse: parse,
        dump: self::dump,
        places: self::places,
        error_place: self::error_place,
        source_text: self::source_text,
    }],
};

fn parse(input: &str) -> Result<SyntaxTree, Error> {
    let tree = apollo_parser::Parser::new(input).parse();
    let first_error = tree.errors().next().cloned();
    first_error.map_or(Ok(tree), Err)
}

fn error_place(error: &Error) -> Option<(usize, usize)> {
    Some((error.index(), error.index() + error.data().len()))
}

fn dump(document: &SyntaxTree) -> String {
    use apollo_parser::cst::{CstNode, Value};
    let values = document
        .document()
        .syntax()
        .descendants()
        .filter_map(Value::cast);
    let decoded = values.filter_map(|value| match value {
        Value::StringValue(it) => Some(format!("{:?}", String::from(it))),
        Value::IntValue(it) => Some(format!("{:?}", i32::try_from(it))),
        Value::FloatValue(it) => Some(format!("{:?}", f64::try_from(it))),
        Value::BooleanValue(it) => Some(format!("{:?}", bool::try_from(it))),
        _ => None,
    });
    format!("{document:?}{}", decoded.collect::<Vec<_>>().join("\n"))
}

fn places(document: &SyntaxTree) -> Vec<(usize, usize)> {
    apollo_parser::cst::CstNode::syntax(&document.document())
        .descendants()
        .map(|node| node.text_range())
        .map(|range| (usize::from(range.start()), usize::from(range.end())))
        .collect::<Vec<_>>()
}

fn source_text(document: &SyntaxTree) -> String {
    apollo_parser::cst::CstNode::source_string(&document.document())
}
