//! The coordinates gate.

use gqlconform_reference::{CoordinateProblem, check_coordinate};

use super::{Fault, FindingKind, Trial};

/// What a parser gets wrong about a schema coordinate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoordinateFlaw {
    /// It accepts text that has this problem.
    Accepted(CoordinateProblem),
    /// It rejects a valid one, in these words.
    Rejected(String),
    /// It reads a valid one as this other one.
    Misread(String),
}

impl CoordinateFlaw {
    pub(crate) fn kind(&self) -> FindingKind {
        match self {
            Self::Accepted(_) => FindingKind::AcceptsInvalid,
            Self::Rejected(_) => FindingKind::RejectsValid,
            Self::Misread(_) => FindingKind::WrongTree,
        }
    }

    /// Its part of a key, which must never change, and its title.
    pub(crate) fn key_and_title(&self) -> (&'static str, &'static str) {
        use CoordinateProblem::{IgnoredToken, Incomplete, Trailing};
        match self {
            Self::Accepted(IgnoredToken) => (
                "coordinate ignored",
                "Accepts a schema coordinate with white space, a comma or a comment",
            ),
            Self::Accepted(Incomplete) => (
                "coordinate incomplete",
                "Accepts a schema coordinate that is cut short",
            ),
            Self::Accepted(Trailing) => (
                "coordinate trailing",
                "Accepts more text after a schema coordinate",
            ),
            Self::Accepted(_) => (
                "coordinate malformed",
                "Accepts a malformed schema coordinate",
            ),
            Self::Rejected(_) => ("coordinate", "Rejects a valid schema coordinate"),
            Self::Misread(_) => ("coordinate", "Reads a schema coordinate as another"),
        }
    }
}

impl Trial<'_> {
    pub(super) fn coordinate(&self) -> Option<Fault> {
        let input = self.expected.input;
        let flaw = match (self.seen.coordinate.as_ref()?, check_coordinate(input)) {
            (Ok(_), Err(problem)) => CoordinateFlaw::Accepted(problem),
            (Ok(read), Ok(())) if read != input => CoordinateFlaw::Misread(read.clone()),
            (Err(rejection), Ok(())) => CoordinateFlaw::Rejected(rejection.message.clone()),
            _ => return None,
        };
        Some(Fault::BadCoordinate(flaw))
    }
}
