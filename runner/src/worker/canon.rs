//! One parser's outcome in the canonical form.

use graphql_fuzz::{Capabilities, Goal, Rejection, Status, Subject};
use serde::{Deserialize, Serialize};

use super::{Task, WorkerState};

#[derive(Clone, Serialize, Deserialize)]
pub struct Canon {
    pub parser: String,
    pub input: String,
    pub goal: Goal,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    /// As JSON text, since a tree may nest deeper than a JSON reader will go.
    Tree(String),
    Error(Status, Rejection),
}

impl Task for Canon {
    type Output = Outcome;

    fn run(self, worker: &WorkerState) -> Outcome {
        let parser = worker.parser(&self.parser);
        let observations = parser.goals_for(self.goal).iter().map(|&goal| {
            parser
                .subject
                .observe(&self.input, goal, Capabilities::TREE, &|_| {})
        });
        let Some(seen) = observations.min_by_key(|seen| seen.status()) else {
            return Outcome::Error(
                Status::Skipped,
                Rejection::new(format!(
                    "it has no entry point for the goal `{}`",
                    self.goal
                )),
            );
        };
        match (seen.status(), &seen.tree, &seen.verdict) {
            (Status::Accepted, Some(tree), _) => Outcome::Tree(tree.to_json_pretty()),
            (Status::Accepted, None, _) => Outcome::Error(
                Status::Skipped,
                Rejection::new("it accepts the input, but offers no tree"),
            ),
            (Status::Rejected, _, Some(Err(rejection))) => {
                Outcome::Error(Status::Rejected, rejection.clone())
            }
            (status, ..) => {
                Outcome::Error(status, Rejection::new(seen.message().unwrap_or_default()))
            }
        }
    }
}
