//! A parser as the gates see it: one object-safe call that gives plain data.

use gqlconform_reference::{Edition, Goal, Place, Tree, TreeBuilder, parse, print};
#[doc(inline)]
pub use gqlconform_subject::{
    BorrowedName, Candidate, Capabilities, Death, Manner, Observation, Panic, Stage, Status,
    Subject, catch_panic,
};

use crate::{Print, Rejection, Target, ToTree};

/// The reference parser, in one edition: the target that every gate must pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reference(pub Edition);

impl Reference {
    /// The reference with its tree and its printer switched on.
    pub fn candidate(self) -> Candidate<Self> {
        Candidate::new(self).with_tree().with_print()
    }
}

impl Target for Reference {
    type Ast<'a> = Tree;

    fn goals(&self) -> &[Goal] {
        Goal::ALL
    }

    fn parse(&self, input: &str, goal: Goal) -> Result<Tree, Rejection> {
        parse(input, goal, self.0).map_err(|violation| {
            Rejection::new(violation).at(Place::span(violation.offset..violation.offset))
        })
    }
}

impl ToTree for Reference {
    fn build_tree(&self, ast: &Tree, tree: &mut TreeBuilder) {
        tree.copy(ast.root());
    }
}

impl Print for Reference {
    fn print(&self, ast: &Tree) -> String {
        print(ast)
    }
}
