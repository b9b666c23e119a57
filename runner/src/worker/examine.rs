//! Judging given inputs: corpus cases, reproducers and users' files.

use std::collections::HashSet;

use graphql_fuzz::{Gate, Goal, Status, Subject};
use serde::{Deserialize, Serialize};

use super::confirm::on_this_input_alone;
use super::diagnosis::Diagnosis;
use super::limits::meters;
use super::{Court, Task};
use crate::guest::Program;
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Examination {
    pub status: Status,
    pub message: Option<String>,
    /// The judge's verdict at the parser's own entry point. `None` if the parser was not asked.
    pub is_valid: Option<bool>,
    /// The judge itself could not take the input.
    pub is_excluded: bool,
    pub diagnoses: Vec<Diagnosis>,
}

impl Examination {
    /// The first diagnosis of each cause.
    pub fn distinct_diagnoses(&self) -> Vec<Diagnosis> {
        let mut seen = HashSet::new();
        let is_first = |diagnosis: &&Diagnosis| {
            seen.insert(
                diagnosis
                    .panic_site
                    .clone()
                    .unwrap_or_else(|| diagnosis.id.to_string()),
            )
        };
        self.diagnoses.iter().filter(is_first).cloned().collect()
    }
}

impl Task for Examine {
    type Output = Examination;
    const MAY_BE_CUT_SHORT: bool = true;

    fn run(self, court: &Court) -> Examination {
        let parser = court.parser(&self.parser);
        // A file, a reproducer or a corpus case answers for what is in it, not for what a gate
        // could make of it.
        let judge = court.judge_of(parser);
        let judge = judge.with_gates(on_this_input_alone(judge.gates));
        let mut result = Examination {
            status: Status::Skipped,
            message: None,
            is_valid: None,
            is_excluded: false,
            diagnoses: Vec::new(),
        };
        for &goal in parser.goals_for(self.goal) {
            let Some(expected) = judge.expect(&self.input, goal) else {
                result.is_excluded = true;
                continue;
            };
            let mut judgement = judge.judge(&parser.subject, &expected);
            judgement
                .divergences
                .retain(|divergence| parser.answers_for(divergence));
            // With two entry points, the one that fails, or else accepts, says more.
            let says_more = result.diagnoses.is_empty()
                && (!judgement.divergences.is_empty() || result.status != Status::Accepted);
            if says_more {
                (result.status, result.message) =
                    (judgement.seen.status(), judgement.seen.message());
                result.is_valid =
                    Some(expected.is_valid()).filter(|_| result.status != Status::Skipped);
            }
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

    fn run(self, court: &Court) -> Vec<Examination> {
        self.0
            .into_iter()
            .map(|examine| examine.run(court))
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

    fn run(self, court: &Court) -> ImplInfo {
        let parser = court.parser(&self.parser);
        let role = parser.entrant.role;
        let applies = |gate: &Gate| match gate {
            Gate::NoPanic => true,
            Gate::FederationValid => role == Role::Planner,

            _ => {
                court.judge_of(parser).gates.has(*gate)
                    && gate.is_unlocked_by(parser.subject.offers())
            }
        };
        ImplInfo {
            version: parser.entrant.version.clone(),
            role,
            repository: parser.entrant.repository.clone(),
            goals: parser.subject.goals().to_vec(),
            gates: Gate::ALL.iter().copied().filter(applies).collect(),
            losses: parser
                .subject
                .losses()
                .iter()
                .map(ToString::to_string)
                .collect(),
            has_manifest: (parser.entrant.guest())
                .is_some_and(|guest| matches!(guest.program, Program::Manifest(..))),
        }
    }
}
