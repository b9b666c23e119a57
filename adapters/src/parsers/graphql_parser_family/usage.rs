//! The snippets for a stand-alone test that are the same for both crates.

pub(crate) const SOURCE: &str = include_str!("usage.rs");

pub(crate) fn error_place(error: &impl ToString) -> Option<(usize, usize)> {
    error
        .to_string()
        .split_once("Parse error at ")
        .and_then(|(_, rest)| rest.lines().next()?.split_once(':'))
        .and_then(|(line, column)| line.parse::<usize>().ok().zip(column.parse::<usize>().ok()))
}

pub(crate) fn print(document: &impl ToString) -> String {
    document.to_string()
}

/// The crate's `Usage`, from the caller's functions `parse_query` and `parse_schema`.
macro_rules! usage {
    () => {{
        use family::usage as both;
        use $crate::usage::{PlaceUnit, Usage, derived, entry_point};
        Usage {
            features: &[],
            place_unit: PlaceUnit::LineAndColumn,
            error_place_unit: PlaceUnit::LineAndColumn,
            string_in_dump: derived::string_in_dump,
            entry_points: &[
                usage!(Executable, parse_query),
                usage!(Schema, parse_schema),
            ],
        }
    }};
    ($goal:ident, $parse:ident) => {
        entry_point! {
            goal: $goal,
            parse: $parse,
            dump: derived::dump,
            places: derived::places,
            error_place: both::error_place,
            print: both::print,
        }
    };
}

pub(crate) use usage;
