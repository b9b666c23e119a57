//! The `apollo-parser` crate. It always gives a tree, and has accepted if it reports no error.

mod nodes;
mod usage;

use apollo_parser::cst::CstNode;
use apollo_parser::{SyntaxKind, SyntaxTree};
use gqlconform_subject::{
    Candidate, Goal, Lossless, Place, PlacedText, Recovers, Rejection, Subject, Target, ToTree,
    TreeBuilder,
};

use nodes::AddTo;

pub(crate) use usage::USAGE;

struct Parser;

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(
        Candidate::new(Parser)
            .with_tree()
            .with_lossless()
            .with_recovery(),
    )
}

impl Target for Parser {
    type Ast<'a> = SyntaxTree;

    fn goals(&self) -> &[Goal] {
        &[Goal::Document]
    }

    fn parse(&self, input: &str, _: Goal) -> Result<SyntaxTree, Rejection> {
        let ast = apollo_parser::Parser::new(input).parse();
        let Some(error) = ast.errors().next() else {
            return Ok(ast);
        };
        let bytes = error.index()..error.index() + error.data().len();
        Err(Rejection::new(error.message()).at(Place::span(bytes)))
    }
}

impl ToTree for Parser {
    fn build_tree(&self, ast: &SyntaxTree, tree: &mut TreeBuilder) {
        ast.document().add_to(tree);
    }
}

impl Lossless for Parser {
    fn source_text(&self, ast: &SyntaxTree) -> String {
        ast.document().source_string()
    }
}

impl Recovers for Parser {
    fn recovered_names(&self, input: &str, _: Goal) -> Vec<PlacedText> {
        let document = apollo_parser::Parser::new(input).parse().document();
        (document.syntax().descendants_with_tokens())
            .filter_map(|element| element.into_token())
            .filter(|token| token.kind() == SyntaxKind::IDENT)
            .map(|name| {
                (
                    Place::span(name.text_range().into()),
                    name.text().to_owned(),
                )
            })
            .collect()
    }
}
