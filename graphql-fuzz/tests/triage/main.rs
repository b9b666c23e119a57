//! From an input on which a faulty parser fails to the cause's minimal input, title and class.

mod causes;
mod duplicates;
mod files;
mod planted;

use graphql_fuzz::reference::{Syntax, parse};
use graphql_fuzz::{Candidate, Cause, Edition, Goal, Judge, Rejection, Target, Tree, goal_of};

/// The reference, but for the inputs on which the function overrules it.
struct Overruled(fn(&str, Option<&Tree>) -> Option<bool>);

impl Target for Overruled {
    type Ast<'a> = ();

    fn goals(&self) -> &[Goal] {
        &[Goal::Executable, Goal::Schema]
    }

    fn parse(&self, input: &str, goal: Goal) -> Result<(), Rejection> {
        let tree = parse(input, goal, Syntax::from(Edition::default())).ok();
        match self.0(input, tree.as_ref()).unwrap_or(tree.is_some()) {
            true => Ok(()),
            // One message for every fault, so that only the input can tell them apart.
            false => Err(Rejection::new("syntax error")),
        }
    }
}

fn causes(parser: Overruled, input: &str) -> Vec<Cause> {
    let (subject, judge, goal) = (
        Candidate::new(parser),
        Judge::new(Edition::default()),
        goal_of(input),
    );
    let gates = [graphql_fuzz::Gate::Verdict].into_iter().collect();
    let judge = judge.with_gates(gates);
    judge.survey(
        &subject,
        input,
        goal,
        &judge.examine(&subject, input, goal).unwrap(),
    )
}

fn cause(parser: fn(&str, Option<&Tree>) -> Option<bool>, input: &str) -> Cause {
    let mut causes = causes(Overruled(parser), input);
    assert_eq!(causes.len(), 1, "{input}: {causes:#?}");
    causes.remove(0)
}

fn rejects_if(condition: bool) -> Option<bool> {
    condition.then_some(false)
}
