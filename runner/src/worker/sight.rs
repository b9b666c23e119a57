//! What one input shows of a parser, with nothing reduced.

use graphql_fuzz::{Death, FindingKind, Goal, Status};
use serde::{Deserialize, Serialize};

use super::confirm::on_this_input_alone;
use super::{Court, Task};

#[derive(Clone, Serialize, Deserialize)]
pub struct Sight {
    pub parser: String,
    pub input: String,
    pub goal: Goal,
}

/// At one entry point.
#[derive(Serialize, Deserialize)]
pub struct Sighting {
    pub status: Status,
    pub kinds: Vec<FindingKind>,
    pub death: Option<Death>,
}

impl Task for Sight {
    type Output = Vec<Sighting>;

    fn run(self, court: &Court) -> Vec<Sighting> {
        let parser = court.parser(&self.parser);
        let judge = court.judge_of(parser);
        let judge = judge.with_gates(on_this_input_alone(judge.gates));
        (parser.goals_for(self.goal).iter())
            .filter_map(|&goal| judge.examine(&parser.subject, &self.input, goal))
            .map(|judgement| Sighting {
                status: judgement.seen.status(),
                kinds: (judgement.divergences.iter())
                    .map(|divergence| divergence.fault.kind())
                    .collect(),
                death: judgement.seen.death,
            })
            .collect()
    }
}
