//! The reader of `.g4` files: from bytes to rules as they are written.

mod elements;
mod files;
mod literals;
mod rules;
mod scanner;

use regex_syntax::hir::ClassUnicode;

pub use files::{Find, Source, gather};

use crate::characters::Span;
use crate::problem::{Place, Problem};

pub const DEFAULT_MODE: &str = "DEFAULT_MODE";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Combined,
    Lexer,
    Parser,
}

/// One file, or one with all that it refers to.
pub struct File {
    pub kind: FileKind,
    pub header: Place,
    pub vocabulary: Option<(String, Place)>,
    pub imports: Vec<(String, Place)>,
    /// The names in `tokens { }`.
    pub tokens: Vec<String>,
    pub channels: Vec<String>,
    pub ignores_case: bool,
    pub rules: Vec<Rule>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Parser,
    Lexer,
    Fragment,
}

pub struct Rule {
    pub name: String,
    pub kind: RuleKind,
    pub place: Place,
    pub mode: String,
    pub ignores_case: Option<bool>,
    pub alternatives: Vec<Alternative>,
}

pub struct Alternative {
    pub line: u32,
    pub elements: Vec<Element>,
    pub commands: Vec<Command>,
}

pub struct Element {
    pub line: u32,
    pub form: Form,
}

pub enum Form {
    /// A rule, a token or `EOF`.
    Name(String),
    /// Code points, which may be surrogates.
    Literal(Vec<u32>),
    /// `[a-z\p{L}]` or `'a'..'z'`.
    Set(Vec<Span>, ClassUnicode),
    /// What is none of these. The wildcard excludes nothing.
    Not(Vec<Element>),
    Group(Vec<Alternative>),
    Repeat(Box<Element>, Repetition),
}

#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    pub is_optional: bool,
    pub is_loop: bool,
    pub is_lazy: bool,
}

pub enum Command {
    Skip,
    More,
    PopMode,
    Type(String),
    Channel(String),
    Mode(String),
    PushMode(String),
}

pub fn is_token_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
