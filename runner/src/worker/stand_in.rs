//! A parser as the judge, at goals for which it has no entry point of its own.

use graphql_fuzz::reference::{Syntax, parse};
use graphql_fuzz::{Capabilities, Goal, Loss, Observation, Stage, Subject, goal_of};

use crate::isolation::Guarded;

pub struct StandIn(pub Guarded);

impl StandIn {
    /// The entry point whose right answer to `input` is the right answer at `goal` too.
    fn entry_point(&self, input: &str, goal: Goal) -> Option<Goal> {
        if self.0.goals().contains(&goal) {
            return Some(goal);
        }
        let other = match goal {
            Goal::Document => goal_of(input),
            _ => Goal::Document,
        };
        let problem_at = |goal| {
            parse(input, goal, Syntax::ANY_EDITION)
                .err()
                .map(|violation| violation.offset)
        };
        (self.0.goals().contains(&other) && problem_at(other) == problem_at(goal)).then_some(other)
    }
}

impl Subject for StandIn {
    fn goals(&self) -> &[Goal] {
        Goal::ALL
    }

    fn offers(&self) -> Capabilities {
        self.0.offers()
    }

    fn losses(&self) -> &[Loss] {
        self.0.losses()
    }

    /// Gives no answer, which excludes the case, where no entry point will do.
    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        self.entry_point(input, goal)
            .map(|goal| self.0.observe(input, goal, wanted, enter))
            .unwrap_or_default()
    }
}
