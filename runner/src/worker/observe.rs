//! What one input shows of a parser, with nothing reduced.

use graphql_fuzz::{Death, FindingKind, Goal, Status};
use serde::{Deserialize, Serialize};

use super::confirm::on_this_input_alone;
use super::{Task, WorkerState};

#[derive(Clone, Serialize, Deserialize)]
pub struct Observe {
    pub parser: String,
    pub input: String,
    pub goal: Goal,
}

/// At one entry point.
#[derive(Serialize, Deserialize)]
pub struct Observed {
    pub status: Status,
    pub kinds: Vec<FindingKind>,
    pub death: Option<Death>,
}

impl Task for Observe {
    type Output = Vec<Observed>;

    fn run(self, worker: &WorkerState) -> Vec<Observed> {
        let parser = worker.parser(&self.parser);
        let judge = worker.judge_of(parser);
        let judge = judge.with_gates(on_this_input_alone(judge.gates));
        (parser.goals_for(self.goal).iter())
            .filter_map(|&goal| judge.examine(&parser.subject, &self.input, goal))
            .map(|judgement| Observed {
                status: judgement.seen.status(),
                kinds: (judgement.divergences.iter())
                    .map(|divergence| divergence.fault.kind())
                    .collect(),
                death: judgement.seen.death,
            })
            .collect()
    }
}
