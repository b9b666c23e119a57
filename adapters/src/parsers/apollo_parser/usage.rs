//! The snippets for a stand-alone test.

use crate::usage::{PlaceUnit, Usage, debug_quoted, entry_point};

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::StartAndEnd,
    string_in_dump: debug_quoted,
    entry_points: &[entry_point! {
        |input, document, error|
        goal: Document,
        parse: {
            let tree = apollo_parser::Parser::new(input).parse();
            let first_error = tree.errors().next().cloned();
            first_error.map_or(Ok(tree), Err)
        },
        dump: {
            use apollo_parser::cst::{CstNode, Value};
            let values = document.document().syntax().descendants().filter_map(Value::cast);
            let decoded = values.filter_map(|value| match value {
                Value::StringValue(it) => Some(format!("{:?}", String::from(it))),
                Value::IntValue(it) => Some(format!("{:?}", i32::try_from(it))),
                Value::FloatValue(it) => Some(format!("{:?}", f64::try_from(it))),
                Value::BooleanValue(it) => Some(format!("{:?}", bool::try_from(it))),
                _ => None,
            });
            format!("{document:?}{}", decoded.collect::<Vec<_>>().join("\n"))
        },
        places: apollo_parser::cst::CstNode::syntax(&document.document())
            .descendants()
            .map(|node| node.text_range())
            .map(|range| (usize::from(range.start()), usize::from(range.end())))
            .collect::<Vec<_>>(),
        error_place: Some((error.index(), error.index() + error.data().len())),
        source_text: apollo_parser::cst::CstNode::source_string(&document.document()),
    }],
};
