//! The snippets for a stand-alone test.

use crate::usage::{PlaceUnit, Usage, debug_quoted, entry_point};

macro_rules! parsing {
    ($goal:ident, |$input:ident| $parse:expr) => {
        entry_point! {
            |$input, document, error|
            goal: $goal,
            parse: $parse,
            dump: format!("{document:?}"),
            // Line 0 stands for a selection set that is not there.
            places: format!("{document:?}")
                .split("Pos(")
                .filter_map(|rest| rest.split_once(')')?.0.split_once(':'))
                .filter_map(|(line, column)| line.parse().ok().zip(column.parse().ok()))
                .filter(|&(line, _)| line > 0)
                .collect::<Vec<(usize, usize)>>(),
            error_place: error.positions().next().map(|pos| (pos.line, pos.column)),
        }
    };
}

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::LineAndColumn,
    string_in_dump: debug_quoted,
    entry_points: &[
        parsing!(Executable, |input| async_graphql_parser::parse_query(input)),
        parsing!(Schema, |input| async_graphql_parser::parse_schema(input)),
    ],
};
