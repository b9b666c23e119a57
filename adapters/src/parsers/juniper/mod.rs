//! The `juniper` crate, which reads only executable documents.

mod reader;
mod usage;

use std::sync::LazyLock;

use gqlconform_subject::{
    BorrowsInput, Candidate, Goal, Loss, Place, Rejection, Subject, Target, ToTree, TreeBuilder,
};
use juniper::parser::parse_document_source;
use juniper::{
    DefaultScalarValue, Definition, EmptyMutation, EmptySubscription, GraphQLObject, SchemaType,
    Span,
};

use reader::Reader;
pub(crate) use usage::USAGE;

struct Parser;

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(Candidate::new(Parser).with_tree().with_borrows_input())
}

/// Literals are decoded by the schema's scalars, so there must be a schema with `Int` and `Float`.
/// All else that the parser learns from this one is in every schema.
#[derive(GraphQLObject)]
struct NumbersOnly {
    int: i32,
    float: f64,
}

static SCHEMA: LazyLock<SchemaType<DefaultScalarValue>> = LazyLock::new(|| {
    SchemaType::new::<NumbersOnly, EmptyMutation, EmptySubscription>(&(), &(), &())
});

/// Lines and columns count from 0, and the index counts characters, not bytes.
fn place(span: Span) -> Place {
    Place::line(span.start.line() + 1, span.start.column() + 1)
}

impl Target for Parser {
    type Ast<'a> = Vec<Definition<'a, DefaultScalarValue>>;

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
        parse_document_source(input, &SCHEMA)
            .map_err(|error| Rejection::new(&error.item).at(place(error.span)))
    }
}

impl ToTree for Parser {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        Reader::default().document(tree, ast);
    }

    fn losses(&self) -> &[Loss] {
        &[Loss::IntInFloatDefault]
    }
}

impl BorrowsInput for Parser {
    fn borrowed_names<'a>(&self, ast: &Self::Ast<'a>) -> Vec<&'a str> {
        Reader::borrowed_names(ast)
    }
}
