//! Snippets for the parsers whose trees derive `Debug`, and show a position as `Pos(1:2)`.

use std::fmt::Debug;

pub(crate) const SOURCE: &str = include_str!("derived.rs");

pub(crate) fn dump(document: &impl Debug) -> String {
    format!("{document:?}")
}

pub(crate) fn places(document: &impl Debug) -> Vec<(usize, usize)> {
    format!("{document:?}")
        .split("Pos(")
        .filter_map(|rest| rest.split_once(')')?.0.split_once(':'))
        .filter_map(|(line, column)| line.parse().ok().zip(column.parse().ok()))
        .collect::<Vec<(usize, usize)>>()
}

/// A string as `Debug` shows it.
pub(crate) fn string_in_dump(value: &str) -> String {
    format!("{value:?}")
}
