//! The `graphql-query` crate.
//!
//! Its SDL reader is left out. That builds a checked schema from a part of the language, and the
//! crate says that it does not aim to support the schema language.

mod nodes;
mod usage;

use gqlconform_subject::{
    Candidate, Capabilities, Goal, Loss, Observation, Place, Print, Rejection, Stage, Subject,
    Target, ToTree, TreeBuilder,
};
use graphql_query::ast::{ASTContext, Document, ParseNode, PrintNode};
use graphql_query::error::Error;

pub(crate) use usage::USAGE;

/// The tree borrows an arena, which lasts for one call.
struct Parser<'c>(&'c ASTContext);

struct InFreshArena;

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(InFreshArena)
}

impl Subject for InFreshArena {
    fn goals(&self) -> &[Goal] {
        &[Goal::Executable]
    }

    fn offers(&self) -> Capabilities {
        Capabilities::TREE_AND_PRINT
    }

    /// A variable with no default value has the default `null`.
    fn losses(&self) -> &[Loss] {
        &[Loss::NullDefault]
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let arena = ASTContext::new();
        let candidate = Candidate::new(Parser(&arena)).with_tree().with_print();
        candidate.observe(input, goal, wanted, enter)
    }
}

/// Lines count from 1, and columns from 0.
fn rejection(error: Error) -> Rejection {
    let rejection = Rejection::new(error.message());
    match error.location() {
        Some(location) => rejection.at(Place::line(location.line, location.column + 1)),
        None => rejection,
    }
}

impl<'c> Target for Parser<'c> {
    type Ast<'a> = &'c Document<'c>;

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
        Document::parse(self.0, input).map_err(rejection)
    }
}

impl ToTree for Parser<'_> {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        nodes::document(tree, ast);
    }
}

impl Print for Parser<'_> {
    fn print(&self, ast: &Self::Ast<'_>) -> String {
        ast.print()
    }
}
