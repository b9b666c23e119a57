//! The snippets of both crates, which must spell out the path to the parser.

/// Takes the expressions that parse `input` for each goal.
macro_rules! usage {
    (|$input:ident| $parse_query:expr, $parse_schema:expr) => {{
        use $crate::usage::{PlaceUnit, Usage, debug_quoted, entry_point};
        Usage {
            features: &[],
            place_unit: PlaceUnit::LineAndColumn,
            string_in_dump: debug_quoted,
            entry_points: &[
                usage!(@entry $input, Executable, $parse_query),
                usage!(@entry $input, Schema, $parse_schema),
            ],
        }
    }};
    (@entry $input:ident, $goal:ident, $parse:expr) => {
        entry_point! {
            |$input, document, error|
            goal: $goal,
            parse: $parse,
            dump: format!("{document:?}"),
            places: format!("{document:?}")
                .split("Pos(")
                .filter_map(|rest| rest.split_once(')')?.0.split_once(':'))
                .filter_map(|(line, column)| line.parse().ok().zip(column.parse().ok()))
                .collect::<Vec<(usize, usize)>>(),
            error_place: error.to_string()
                .split_once("Parse error at ")
                .and_then(|(_, rest)| rest.lines().next()?.split_once(':'))
                .and_then(|(line, column)| line.parse::<usize>().ok().zip(column.parse::<usize>().ok())),
            print: document.to_string(),
        }
    };
}

pub(in crate::parsers) use usage;
