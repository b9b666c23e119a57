//! The `cynic-parser` crate.

mod executable;
mod type_system;
mod usage;
mod values;

use cynic_parser::{
    Error, ExecutableDocument, Span, TypeSystemDocument, parse_executable_document,
    parse_type_system_document,
};
use gqlconform_subject::{
    Candidate, Coordinates, Document, Goal, Kind, Place, Print, Rejection, SPLIT_GOALS, Subject,
    Target, ToTree, TreeBuilder,
};

pub(crate) use usage::USAGE;

struct Parser;

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(
        Candidate::new(Parser)
            .with_tree()
            .with_print()
            .with_coordinates(),
    )
}

fn place(span: Span) -> Place {
    Place::span(span.start..span.end)
}

fn rejection(error: Error) -> Rejection {
    match error.span() {
        Some(span) => Rejection::new(error).at(place(span)),
        None => Rejection::new(error),
    }
}

impl Target for Parser {
    type Ast<'a> = Document<ExecutableDocument, TypeSystemDocument>;

    fn goals(&self) -> &[Goal] {
        SPLIT_GOALS
    }

    fn parse<'a>(&self, input: &'a str, goal: Goal) -> Result<Self::Ast<'a>, Rejection> {
        match goal {
            Goal::Schema => parse_type_system_document(input).map(Document::Schema),
            _ => parse_executable_document(input).map(Document::Executable),
        }
        .map_err(rejection)
    }
}

impl ToTree for Parser {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        tree.node(Kind::Document, |tree| match ast {
            Document::Executable(document) => executable::definitions(tree, document),
            Document::Schema(document) => type_system::definitions(tree, document),
        });
    }
}

impl Print for Parser {
    fn print(&self, ast: &Self::Ast<'_>) -> String {
        match ast {
            Document::Executable(document) => document.to_string_pretty(),
            Document::Schema(document) => document.to_sdl_pretty(),
        }
    }
}

impl Coordinates for Parser {
    fn parse_coordinate(&self, input: &str) -> Result<String, Rejection> {
        let coordinate = cynic_parser::parse_schema_coordinate(input).map_err(rejection)?;
        Ok(coordinate.to_string())
    }
}
