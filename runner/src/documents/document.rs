//! A document, and the way back from its text to the user's files.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use graphql_fuzz::reference::{Lines, Node, Tree, Violation};

use super::text::{opening_of, tree_of};

/// A line of a user's file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// As the user gave it, or as it was found under a folder that they gave.
    pub path: Arc<str>,
    /// From 1.
    pub line: usize,
}

impl Place {
    pub(super) fn with_line(&self, line: usize) -> Self {
        Self {
            path: self.path.clone(),
            line,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path, self.line)
    }
}

/// Where one copy of a document lies.
#[derive(Clone, Debug, Hash)]
struct Origin {
    start: Place,
    /// From each of these offsets on, the text is from that place. A JSON string needs none.
    changes: Vec<(usize, Place)>,
}

impl Origin {
    fn place_at(&self, offset: usize) -> &Place {
        let passed = self.changes.partition_point(|(from, _)| *from <= offset);
        (self.changes[..passed].last()).map_or(&self.start, |(_, place)| place)
    }

    /// Offsets must come in order.
    fn mark(&mut self, offset: usize, place: Place) {
        if *self.changes.last().map_or(&self.start, |(_, last)| last) != place {
            self.changes.push((offset, place));
        }
    }
}

/// GraphQL text from a user's files.
#[derive(Clone, Debug, Hash)]
pub struct Document {
    pub text: String,
    /// A request's variables, as the JSON text that was sent.
    pub variables: Option<String>,
    pub operation_name: Option<String>,
    /// The schema that lies beside it, in a corpus that has several.
    pub schema: Option<Arc<str>>,
    /// Whether a server gets it as it is, with no fragments from elsewhere.
    pub(super) is_request: bool,
    /// The file's bytes, where they are not UTF-8 and `text` has U+FFFD in their place.
    raw: Option<Vec<u8>>,
    /// One for each copy. There is at least one.
    origins: Vec<Origin>,
}

impl Document {
    /// A whole file's text.
    pub fn of_text(name: impl Into<Arc<str>>, text: String) -> Self {
        let start = Place {
            path: name.into(),
            line: 1,
        };
        let lines = Lines::of(text.as_bytes());
        let mut document = Self::at(start.clone(), text);
        document.origins[0].changes = (2..)
            .map_while(|line| Some((lines.start_of(line)?, start.with_line(line))))
            .collect();
        document
    }

    pub(super) fn of_bytes(name: Arc<str>, bytes: Vec<u8>) -> Self {
        match String::from_utf8(bytes) {
            Ok(text) => Self::of_text(name, text),
            Err(error) => {
                let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
                Self {
                    raw: Some(error.into_bytes()),
                    ..Self::of_text(name, text)
                }
            }
        }
    }

    /// Text that lies on one line of its file.
    pub(super) fn at(start: Place, text: String) -> Self {
        Self {
            text,
            variables: None,
            operation_name: None,
            schema: None,
            is_request: false,
            raw: None,
            origins: vec![Origin {
                start,
                changes: Vec::new(),
            }],
        }
    }

    /// What the reference judges. Parsers take `&str`, and get `text`.
    pub fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// Whether it has an operation or a fragment, or is not valid and starts as one does.
    pub fn has_an_operation(&self) -> bool {
        let is_executable = |it: Node| it.kind().is_executable_definition();
        self.is_request
            || self.tree().map_or_else(
                |_| opening_of(&self.text).is_some(),
                |tree| tree.root().children().any(is_executable),
            )
    }

    pub(super) fn tree(&self) -> Result<Tree, Violation> {
        tree_of(&self.text)
    }

    /// Where its first copy starts.
    pub fn place(&self) -> &Place {
        &self.origins[0].start
    }

    /// Where its first copy has the byte at `offset`.
    pub fn place_at(&self, offset: usize) -> &Place {
        self.origins[0].place_at(offset)
    }

    /// Where each copy has the byte at `offset`.
    pub fn places_at(&self, offset: usize) -> impl ExactSizeIterator<Item = &Place> {
        (self.origins.iter()).map(move |origin| origin.place_at(offset))
    }

    /// How many times the files hold it.
    pub fn copies(&self) -> usize {
        self.origins.len()
    }

    pub(super) fn add_copies(&mut self, equal: Self) {
        self.origins.extend(equal.origins);
    }

    /// Each copy as a document of its own.
    pub fn each_copy(&self) -> impl Iterator<Item = Self> {
        self.origins.iter().map(|origin| Self {
            text: self.text.clone(),
            variables: self.variables.clone(),
            operation_name: self.operation_name.clone(),
            schema: self.schema.clone(),
            is_request: self.is_request,
            raw: self.raw.clone(),
            origins: vec![origin.clone()],
        })
    }

    /// Adds text that stands on `line` of the file in which the document starts.
    pub(super) fn push(&mut self, text: &str, line: usize) {
        let origin = &mut self.origins[0];
        origin.mark(self.text.len(), origin.start.with_line(line));
        self.text.push_str(text);
    }

    /// Adds a part of another document, on a new line.
    pub(super) fn append(&mut self, other: &Self, part: Range<usize>) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        let (base, source) = (self.text.len(), &other.origins[0]);
        let first = source.changes.partition_point(|(at, _)| *at <= part.start);
        let inside = source.changes[first..].iter();
        let origin = &mut self.origins[0];
        origin.mark(base, source.place_at(part.start).clone());
        for (at, place) in inside.take_while(|(at, _)| *at < part.end) {
            origin.mark(base + at - part.start, place.clone());
        }
        self.text.push_str(&other.text[part]);
    }
}
