//! The `oxc-graphql-parser` crate. It always gives a tree, and has accepted if it reports no error.

#[macro_use]
#[path = "../add_to.rs"]
mod add_to;
mod nodes;

use gqlconform_subject::{
    BorrowsInput, Candidate, Capabilities, Goal, Loss, Observation, Place, PlacedText, Recovers,
    Rejection, Stage, Subject, Target, ToTree, TreeBuilder,
};
use oxc_graphql_parser::Allocator;
use oxc_graphql_parser::ast::{Ast, Document};

use add_to::AddTo;

/// The tree borrows an arena and the input under one lifetime, which lasts for one call.
struct Parser<'c> {
    arena: &'c Allocator,
    input: &'c str,
}

struct InFreshArena;

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(InFreshArena)
}

impl Subject for InFreshArena {
    fn goals(&self) -> &[Goal] {
        &[Goal::Document]
    }

    fn offers(&self) -> Capabilities {
        let mut offers = Capabilities::TREE;
        (offers.borrows_input, offers.recovers) = (true, true);
        offers
    }

    fn losses(&self) -> &[Loss] {
        &[]
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let arena = &Allocator::default();
        let candidate = Candidate::new(Parser { arena, input })
            .with_tree()
            .with_borrows_input()
            .with_recovery();
        candidate.observe(input, goal, wanted, enter)
    }
}

impl<'c> Target for Parser<'c> {
    /// The tree, and the same input under the lifetime that [`BorrowsInput`] asks for.
    type Ast<'a> = (Ast<'c, Document<'c>>, &'a str);

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
        let ast = oxc_graphql_parser::Parser::new(self.arena, self.input).parse();
        let Some(error) = ast.errors().next() else {
            return Ok((ast, input));
        };
        let bytes = error.index()..error.index() + error.data().len();
        Err(Rejection::new(error.message()).at(Place::span(bytes)))
    }
}

impl ToTree for Parser<'_> {
    fn build_tree(&self, (ast, _): &Self::Ast<'_>, tree: &mut TreeBuilder) {
        ast.document().add_to(tree, &mut None);
    }
}

impl BorrowsInput for Parser<'_> {
    /// Each name is found in the input by its address. One that lies elsewhere becomes a constant,
    /// which lies elsewhere too.
    fn borrowed_names<'a>(&self, (ast, input): &Self::Ast<'a>) -> Vec<&'a str> {
        let in_input = |name: &str| {
            let start = name.as_ptr().addr().checked_sub(input.as_ptr().addr())?;
            input.get(start..start + name.len())
        };
        let mut names = Some(Vec::new());
        ast.document()
            .add_to(&mut TreeBuilder::default(), &mut names);
        let names = names.into_iter().flatten();
        names.map(|name| in_input(name).unwrap_or("?")).collect()
    }
}

impl Recovers for Parser<'_> {
    fn recovered_names(&self, input: &str, _: Goal) -> Vec<PlacedText> {
        let ast = oxc_graphql_parser::Parser::new(self.arena, self.input).parse();
        Self::names_added_by(input, |tree| ast.document().add_to(tree, &mut None))
    }
}
