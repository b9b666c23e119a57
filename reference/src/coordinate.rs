//! Schema coordinates: <https://spec.graphql.org/September2025/#sec-Schema-Coordinates>

use crate::{LexemeKind, scan};

/// Each production of SchemaCoordinate, with `a` for a Name.
const SHAPES: [&str; 5] = ["a", "a.a", "a.a(a:)", "@a", "@a(a:)"];

/// Why text is no schema coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoordinateProblem {
    /// It would be one without its white space, commas or comments. The grammar is a lexical one.
    IgnoredToken,
    /// It is only the start of one.
    Incomplete,
    /// More follows a whole one.
    Trailing,
    Malformed,
}

/// Whether `text` is a SchemaCoordinate, and nothing else.
///
/// ```
/// use gqlconform_reference::{CoordinateProblem, check_coordinate};
///
/// assert_eq!(check_coordinate("Query.user(id:)"), Ok(()));
/// assert_eq!(check_coordinate("Query. user"), Err(CoordinateProblem::IgnoredToken));
/// assert_eq!(check_coordinate("@a(b"), Err(CoordinateProblem::Incomplete));
/// assert_eq!(check_coordinate("A.b.c"), Err(CoordinateProblem::Trailing));
/// assert_eq!(check_coordinate("1.a"), Err(CoordinateProblem::Malformed));
/// ```
pub fn check_coordinate(text: &str) -> Result<(), CoordinateProblem> {
    let (mut shape, mut has_ignored) = (String::new(), false);
    for lexeme in scan(text.as_bytes()) {
        match lexeme.kind {
            LexemeKind::Name => shape.push('a'),
            kind if kind.is_ignored() => has_ignored = true,
            _ => shape.push_str(&String::from_utf8_lossy(&text.as_bytes()[lexeme.range])),
        }
    }
    Err(match SHAPES.contains(&shape.as_str()) {
        true if !has_ignored => return Ok(()),
        true => CoordinateProblem::IgnoredToken,
        _ if SHAPES.iter().any(|it| it.starts_with(&shape)) => CoordinateProblem::Incomplete,
        _ if SHAPES.iter().any(|it| shape.starts_with(it)) => CoordinateProblem::Trailing,
        _ => CoordinateProblem::Malformed,
    })
}
