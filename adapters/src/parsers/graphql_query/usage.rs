//! The snippets for a stand-alone test.

use graphql_query::ast::Document;
use graphql_query::error::Error;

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
        dump: self::dump,
        places: derived::places,
        error_place: self::error_place,
        print: self::print,
    }],
};

/// The result outlives this expression, and so must its arena.
fn parse(input: &str) -> Result<&'static Document<'static>, Error> {
    use graphql_query::ast::{ASTContext, Document, ParseNode};
    let arena: &ASTContext = Box::leak(Box::default());
    Document::parse(arena, input)
}

/// The document itself shows the length of its source too.
fn dump(document: &&Document<'_>) -> String {
    format!("{:?}", document.definitions)
}

fn error_place(error: &Error) -> Option<(usize, usize)> {
    error.location().as_ref().map(|it| (it.line, it.column + 1))
}

fn print(document: &&Document<'_>) -> String {
    use graphql_query::ast::PrintNode;
    document.print()
}
