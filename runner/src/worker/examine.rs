//! Judging given inputs: corpus cases, reproducers and users' files.

use graphql_fuzz::{Gate, Goal, Status, Subject};
use serde::{Deserialize, Serialize};

use super::confirm::on_this_input_alone;
use super::limits::meters;
use super::{Task, WorkerState};
use crate::campaign::{Diagnosis, Examination};
use crate::case::Case;
use crate::external::Program;
use crate::results::format::{ImplInfo, Role};

/// One input, for one parser.
#[derive(Clone, Serialize, Deserialize)]
pub struct Examine {
    pub parser: String,
    pub input: String,
    pub goal: Goal,
    pub depth: Depth,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Depth {
    /// The faults that the input shows as it is.
    Surface,
    /// Those, and the ones that they hide.
    EveryFault,
    /// How the cost grows with the repeats in it, for the input of a `superlinear` finding.
    Growth,
}

impl Examine {
    pub fn of(parser: &str, case: &Case, depth: Depth) -> Self {
        Self {
            parser: parser.to_owned(),
            input: case.input.clone(),
            goal: case.goal,
            depth,
        }
    }
}

impl Task for Examine {
    type Output = Examination;
    const MAY_BE_CUT_SHORT: bool = true;

    fn run(self, worker: &WorkerState) -> Examination {
        let parser = worker.parser(&self.parser);
        // A file, a reproducer or a corpus case answers for what is in it, not for what a gate
        // could make of it.
        let judge = worker.judge_of(parser);
        let judge = judge.with_gates(on_this_input_alone(judge.gates));
        let mut result = Examination::UNASKED;
        for &goal in parser.goals_for(self.goal) {
            let Some(expected) = judge.expect(&self.input, goal) else {
                result.is_excluded = true;
                continue;
            };
            let mut judgement = judge.judge(&parser.subject, &expected);
            judgement
                .divergences
                .retain(|divergence| parser.answers_for(divergence, &self.input));
            // With two entry points, the one that fails, or else accepts, says more.
            let says_more = result.diagnoses.is_empty()
                && (!judgement.divergences.is_empty() || result.status != Status::Accepted);
            if says_more {
                (result.status, result.message) =
                    (judgement.seen.status(), judgement.seen.message());
                result.is_valid =
                    Some(expected.is_valid()).filter(|_| result.status != Status::Skipped);
            }
            (result.kinds).extend(judgement.divergences.iter().map(|it| it.fault.kind()));
            let causes = match self.depth {
                Depth::Growth => judge.replay_budget(&parser.subject, &self.input, meters()),
                Depth::EveryFault => judge.survey(&parser.subject, &self.input, goal, &judgement),
                Depth::Surface => judgement
                    .divergences
                    .iter()
                    .filter_map(|found| judge.triage(&parser.subject, &self.input, goal, found))
                    .collect(),
            };
            result
                .diagnoses
                .extend(causes.into_iter().map(|cause| Diagnosis::of(cause, parser)));
        }
        result
    }
}

/// Many small examinations in one exchange.
#[derive(Clone, Serialize, Deserialize)]
pub struct ExamineAll(pub Vec<Examine>);

impl Task for ExamineAll {
    type Output = Vec<Examination>;

    fn run(self, worker: &WorkerState) -> Vec<Examination> {
        self.0
            .into_iter()
            .map(|examine| examine.run(worker))
            .collect()
    }
}

/// What a parser says of itself.
#[derive(Clone, Serialize, Deserialize)]
pub struct Describe {
    pub parser: String,
}

impl Task for Describe {
    type Output = ImplInfo;

    fn run(self, worker: &WorkerState) -> ImplInfo {
        let parser = worker.parser(&self.parser);
        let role = parser.entry.role;
        let applies = |gate: &Gate| match gate {
            Gate::NoPanic => true,
            Gate::FederationValid => role == Role::Planner,

            _ => {
                worker.judge_of(parser).gates.has(*gate)
                    && gate.is_unlocked_by(parser.subject.offers())
            }
        };
        ImplInfo {
            version: parser.entry.version.clone(),
            role,
            repository: parser.entry.repository.clone(),
            goals: parser.subject.goals().to_vec(),
            gates: Gate::ALL.iter().copied().filter(applies).collect(),
            losses: parser
                .subject
                .losses()
                .iter()
                .map(ToString::to_string)
                .collect(),
            has_manifest: (parser.entry.external())
                .is_some_and(|external| matches!(external.program, Program::Manifest(..))),
        }
    }
}
