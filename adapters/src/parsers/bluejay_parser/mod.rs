//! The `bluejay-parser` crate. Most of its accessors are the traits of `bluejay-core`.

mod executable;
mod type_system;
mod usage;
mod values;

use bluejay_parser::ast::Parse;
use bluejay_parser::ast::definition::DefinitionDocument;
use bluejay_parser::ast::executable::ExecutableDocument;
use bluejay_parser::{Error, HasSpan};
use gqlconform_subject::{
    BorrowsInput, Candidate, Document, Goal, Kind, Loss, Place, Rejection, SPLIT_GOALS, Subject,
    Target, ToTree, TreeBuilder,
};

pub(crate) use usage::USAGE;
use values::Reader;

struct Parser;

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(Candidate::new(Parser).with_tree().with_borrows_input())
}

fn place(node: &impl HasSpan) -> Place {
    Place::span(node.span().byte_range())
}

/// An error's span is private. The crate gives it as a line and a column.
fn rejection(input: &str, errors: Vec<Error>) -> Rejection {
    let converted = Error::into_graphql_errors(input, errors.into_iter().take(1));
    let Some(first) = converted.first() else {
        return Rejection::new("an empty list of errors");
    };
    let rejection = Rejection::new(&first.message);
    match first.locations.first() {
        Some(location) => rejection.at(Place::line(location.line, location.col)),
        None => rejection,
    }
}

type Ast<'a> = Document<ExecutableDocument<'a>, DefinitionDocument<'a>>;

fn read<'a>(reader: &mut Reader<'a>, ast: &Ast<'a>, tree: &mut TreeBuilder) {
    tree.node(Kind::Document, |tree| match ast {
        Document::Executable(document) => reader.executable_definitions(tree, document),
        Document::Schema(document) => reader.directive_definitions(tree, document),
    });
}

impl Target for Parser {
    type Ast<'a> = Ast<'a>;

    fn goals(&self) -> &[Goal] {
        SPLIT_GOALS
    }

    fn parse<'a>(&self, input: &'a str, goal: Goal) -> Result<Self::Ast<'a>, Rejection> {
        match goal {
            Goal::Schema => DefinitionDocument::parse(input)
                .result
                .map(Document::Schema),
            _ => ExecutableDocument::parse(input)
                .result
                .map(Document::Executable),
        }
        .map_err(|errors| rejection(input, errors))
    }
}

impl ToTree for Parser {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        read(&mut Reader::default(), ast, tree);
    }

    /// Operations and fragments lie in two lists. Schema and type definitions are private: they
    /// show only in a whole schema, once it has been checked.
    fn losses(&self) -> &[Loss] {
        &[Loss::ExecutableDefinitionOrder, Loss::TypeDefinitions]
    }
}

impl BorrowsInput for Parser {
    fn borrowed_names<'a>(&self, ast: &Self::Ast<'a>) -> Vec<&'a str> {
        let mut reader = Reader::keeping_names();
        read(&mut reader, ast, &mut TreeBuilder::default());
        reader.into_names()
    }
}
