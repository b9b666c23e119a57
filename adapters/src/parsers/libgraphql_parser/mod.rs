//! The `libgraphql-parser` crate. It always gives a tree, and has accepted if it reports no error.
//!
//! It has no printer: `to_source(None)` gives an empty string.

#[macro_use]
#[path = "../add_to.rs"]
mod add_to;
mod nodes;
mod usage;

use gqlconform_subject::{
    BorrowsInput, Candidate, Goal, Lossless, Place, PlacedText, Recovers, Rejection, SecondEntry,
    Subject, Target, ToTree, Tree, TreeBuilder,
};
use libgraphql_parser::ast::{AstNode, Document};
use libgraphql_parser::{GraphQLParser, GraphQLParserConfig, ParseResult};

use add_to::AddTo;

pub(crate) use usage::USAGE;

type Ast<'a> = ParseResult<'a, Document<'a>>;

struct Parser;

pub(crate) fn subject() -> Box<dyn Subject> {
    let candidate = Candidate::new(Parser)
        .with_tree()
        .with_lossless()
        .with_recovery();
    Box::new(candidate.with_borrows_input().with_second_entry())
}

fn parse(input: &str, goal: Goal) -> Ast<'_> {
    match goal {
        Goal::Executable => libgraphql_parser::parse_executable(input),
        Goal::Schema => libgraphql_parser::parse_schema(input),
        _ => libgraphql_parser::parse(input),
    }
}

fn verdict(ast: Ast<'_>) -> Result<Ast<'_>, Rejection> {
    let Some(error) = ast.errors().first() else {
        return Ok(ast);
    };
    let span = error.source_span();
    let bytes = span.start_inclusive.byte_offset()..span.end_exclusive.byte_offset();
    Err(Rejection::new(error.message()).at(Place::span(bytes)))
}

impl Target for Parser {
    type Ast<'a> = Ast<'a>;

    fn goals(&self) -> &[Goal] {
        &[Goal::Executable, Goal::Schema, Goal::Document]
    }

    fn parse<'a>(&self, input: &'a str, goal: Goal) -> Result<Self::Ast<'a>, Rejection> {
        verdict(parse(input, goal))
    }
}

impl ToTree for Parser {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        ast.ast().add_to(tree, &mut None);
    }
}

impl Lossless for Parser {
    /// The crate slices the input by the spans of the document and of what trails it.
    fn source_text(&self, ast: &Self::Ast<'_>) -> String {
        AstNode::to_source(ast.ast(), ast.source_map().source())
    }
}

impl BorrowsInput for Parser {
    fn borrowed_names<'a>(&self, ast: &Self::Ast<'a>) -> Vec<&'a str> {
        let mut names = Some(Vec::new());
        ast.ast().add_to(&mut TreeBuilder::default(), &mut names);
        // Its lexer has a token for each of these, and spells them with constants of its own.
        let is_a_slice = |name: &&str| !matches!(*name, "true" | "false" | "null");
        names.into_iter().flatten().filter(is_a_slice).collect()
    }
}

impl SecondEntry for Parser {
    /// The lean mode, which keeps no tokens, and has its own branch for each kind of node.
    fn parse_through_second_entry(&self, input: &str, goal: Goal) -> Result<Tree, Rejection> {
        let parser = GraphQLParser::with_config(input, GraphQLParserConfig::lean());
        let ast = verdict(match goal {
            Goal::Executable => parser.parse_executable_document(),
            Goal::Schema => parser.parse_schema_document(),
            _ => parser.parse_mixed_document(),
        })?;
        let mut tree = TreeBuilder::for_input(input);
        self.build_tree(&ast, &mut tree);
        Ok(tree.finish())
    }
}

impl Recovers for Parser {
    fn recovered_names(&self, input: &str, goal: Goal) -> Vec<PlacedText> {
        Self::names_added_by(input, |tree| self.build_tree(&parse(input, goal), tree))
    }
}
