//! What was passed over, so that no result is taken for one about it.

use std::fmt;
use std::sync::Arc;

use super::Place;

/// Why something was passed over. It displays as a heading for all that share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Reason {
    #[strum(to_string = "could not be read")]
    Unreadable,
    #[strum(to_string = "could not be made whole")]
    NotWhole,
    #[strum(to_string = "entries and log lines with no document")]
    NoDocument,
    #[strum(to_string = "documents that no operation uses")]
    Unused,
    #[strum(to_string = "JSON of no known shape")]
    UnknownJson,
    #[strum(to_string = "source files with no GraphQL template")]
    NoTemplate,
    #[strum(to_string = "files of other kinds")]
    OtherKind,
    #[strum(to_string = "ignored, hidden or excluded files and folders")]
    Ignored,
}

impl Reason {
    /// Whether GraphQL may have been missed, so that the user should see each place.
    pub fn needs_a_look(self) -> bool {
        self <= Self::NotWhole
    }
}

/// A file, a folder or a part of a file that gave no document.
#[derive(Clone, Debug)]
pub struct Skip {
    pub path: Arc<str>,
    /// `None` for all of the file or folder.
    pub line: Option<usize>,
    pub reason: Reason,
    /// The rest of a sentence that starts with the place.
    pub detail: String,
    /// The fragments that a template would define, were it whole.
    pub(super) fragments: Vec<String>,
}

impl Skip {
    pub(super) fn whole(path: Arc<str>, reason: Reason, detail: impl Into<String>) -> Self {
        Self {
            path,
            line: None,
            reason,
            detail: detail.into(),
            fragments: Vec::new(),
        }
    }

    pub(super) fn at(place: &Place, reason: Reason, detail: impl Into<String>) -> Self {
        Self {
            line: Some(place.line),
            ..Self::whole(place.path.clone(), reason, detail)
        }
    }

    pub(super) fn unreadable(path: Arc<str>, error: impl fmt::Display) -> Self {
        Self::whole(path, Reason::Unreadable, format!("cannot be read: {error}"))
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*self.path, self.line) {
            ("-", None) => write!(f, "standard input {}", self.detail),
            (path, None) => write!(f, "{path} {}", self.detail),
            (path, Some(line)) => write!(f, "{path}:{line} {}", self.detail),
        }
    }
}

impl std::error::Error for Skip {}
