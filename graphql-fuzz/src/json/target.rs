//! What a JSON reader implements to be tested: [`Target`], and one trait for each further thing
//! that it offers. [`Candidate`] switches those on.

use std::io::Read;

use super::{Step, Value};
use crate::Rejection;

/// A JSON reader under test. It unlocks the verdict and depth gates.
pub trait Target {
    /// The reader's own value, which may borrow from the input.
    type Document<'a>;

    /// Reads one whole text. A reader of `&str` starts with `str::from_utf8(input)?`.
    fn parse<'a>(&self, input: &'a [u8]) -> Result<Self::Document<'a>, Rejection>;
}

/// Unlocks the structure, number, string and boolean gates.
pub trait ToValue: Target {
    /// Takes each part from the reader's own accessors. It may recurse: it is never given more
    /// than about [`Value::MOST_DEPTH`] levels.
    fn to_value(&self, document: &Self::Document<'_>) -> Value;
}

/// Unlocks the round-trip gate.
pub trait Print: Target {
    /// The document as JSON text.
    fn print(&self, document: &Self::Document<'_>) -> Result<Vec<u8>, Rejection>;
}

/// Unlocks the streaming gate, for one text that arrives in pieces.
pub trait Stream: Target {
    /// Reads to the end, and must agree with [`Target::parse`].
    fn parse_stream<'a>(&self, stream: &'a mut dyn Read) -> Result<Self::Document<'a>, Rejection>;
}

/// Unlocks the streaming gate, for several texts on lines of their own.
pub trait StreamMany: Target {
    /// Reads to the end. A last text that is cut off is an error.
    fn parse_many<'a>(
        &self,
        stream: &'a mut dyn Read,
    ) -> Result<Vec<Self::Document<'a>>, Rejection>;
}

/// Unlocks the sequences gate.
///
/// Libraries differ on the empty path, on a step of the wrong kind, and on `set` where the path
/// leads nowhere. There any answer holds, if a refusal leaves the document as it was.
pub trait Edit: ToValue {
    /// The value at `path`, if there is one.
    fn get(&self, document: &Self::Document<'_>, path: &[Step]) -> Option<Value>;

    /// Replaces the value at `path`, or adds a member to an object. False if it refuses.
    fn set<'a>(
        &self,
        document: &mut Self::Document<'a>,
        path: &[Step],
        value: Self::Document<'a>,
    ) -> bool;

    /// Removes a member, or an element, whose followers move up. False if it refuses.
    fn delete(&self, document: &mut Self::Document<'_>, path: &[Step]) -> bool;
}

type Doc<'a, T> = <T as Target>::Document<'a>;
type Takes<T, Output> = for<'a> fn(&T, &Doc<'a, T>) -> Output;
type ParseStream<T> = for<'a> fn(&T, &'a mut dyn Read) -> Result<Doc<'a, T>, Rejection>;
type ParseMany<T> = for<'a> fn(&T, &'a mut dyn Read) -> Result<Vec<Doc<'a, T>>, Rejection>;

pub(super) struct Editor<T: Target> {
    pub get: for<'a> fn(&T, &Doc<'a, T>, &[Step]) -> Option<Value>,
    pub set: for<'a> fn(&T, &mut Doc<'a, T>, &[Step], Doc<'a, T>) -> bool,
    pub delete: for<'a> fn(&T, &mut Doc<'a, T>, &[Step]) -> bool,
}

/// A [`Target`] with the parts that are switched on for it. Each `with_` method compiles only if
/// the target has that trait.
#[must_use]
pub struct Candidate<T: Target> {
    pub(super) target: T,
    pub(super) to_value: Option<Takes<T, Value>>,
    pub(super) print: Option<Takes<T, Result<Vec<u8>, Rejection>>>,
    pub(super) parse_stream: Option<ParseStream<T>>,
    pub(super) parse_many: Option<ParseMany<T>>,
    pub(super) editor: Option<Editor<T>>,
}

impl<T: Target> Candidate<T> {
    /// A reader that offers only its verdict, until more is switched on.
    pub fn new(target: T) -> Self {
        Self {
            target,
            to_value: None,
            print: None,
            parse_stream: None,
            parse_many: None,
            editor: None,
        }
    }

    /// Switches [`ToValue`] on.
    pub fn with_value(mut self) -> Self
    where
        T: ToValue,
    {
        self.to_value = Some(|target, document| target.to_value(document));
        self
    }

    /// Switches [`Print`] on.
    pub fn with_print(mut self) -> Self
    where
        T: Print,
    {
        self.print = Some(|target, document| target.print(document));
        self
    }

    /// Switches [`Stream`] on.
    pub fn with_stream(mut self) -> Self
    where
        T: Stream,
    {
        self.parse_stream = Some(|target, stream| target.parse_stream(stream));
        self
    }

    /// Switches [`StreamMany`] on.
    pub fn with_stream_many(mut self) -> Self
    where
        T: StreamMany,
    {
        self.parse_many = Some(|target, stream| target.parse_many(stream));
        self
    }

    /// Switches on [`Candidate::with_value`] too.
    pub fn with_edit(mut self) -> Self
    where
        T: Edit,
    {
        self.editor = Some(Editor {
            get: |target, document, path| target.get(document, path),
            set: |target, document, path, value| target.set(document, path, value),
            delete: |target, document, path| target.delete(document, path),
        });
        self.with_value()
    }
}
