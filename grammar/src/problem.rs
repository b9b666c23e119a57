//! Errors and warnings.

use std::fmt;
use std::sync::Arc;

/// An error or a warning about a grammar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    /// From 1. `None` if the file as a whole is meant.
    pub line: Option<u32>,
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Problem {}

pub(crate) type Result<T> = std::result::Result<T, Problem>;

/// A line of a grammar file.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub file: Arc<str>,
    pub line: u32,
}

impl Place {
    pub fn on_line(&self, line: u32) -> Self {
        Self {
            file: Arc::clone(&self.file),
            line,
        }
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem {
            file: self.file.to_string(),
            line: Some(self.line),
            cause: cause.into(),
        }
    }
}
