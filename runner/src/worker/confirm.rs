//! The last look at a finding: does it happen again, and what do the witnesses and others say?

use std::collections::BTreeMap;

use gqlconform_adapters::witness::{Comparison, compare};
use graphql_fuzz::{
    Capabilities, Cause, Fault, FindingKind, Gate, Gates, Goal, Reference, Status, Subject,
};
use serde::{Deserialize, Serialize};

use super::limits::meters;
use super::state::LoadedParser;
use super::{Task, WorkerState};
use crate::campaign::{Confirmation, Diagnosis, REPLAY};
use crate::report::{Scene, test_of};
use crate::results::REFERENCE;
use crate::results::finding::{FindingId, Verdict};

#[derive(Clone, Serialize, Deserialize)]
pub struct Confirm {
    pub parser: String,
    pub id: FindingId,
    pub input: String,
    pub goal: Goal,
    pub kind: FindingKind,
    /// Picks the fault, where the input shows several of that kind.
    pub seen: String,
}

impl Task for Confirm {
    /// `None` if it does not happen again.
    type Output = Option<Confirmation>;

    fn run(self, worker: &WorkerState) -> Option<Confirmation> {
        let parser = worker.parser(&self.parser);
        let fault = self.replay(worker, parser)?;
        let diff = fault.diff(&parser.subject, &self.input, self.goal);
        let scene = Scene {
            parser: &parser.entry,
            subject: &parser.subject,
            input: &self.input,
            goal: self.goal,
        };
        let mut confirmation = Confirmation {
            diff,
            test: test_of(&scene, &fault),
            ..Confirmation::default()
        };
        let texts = match &fault {
            Fault::AcceptsInvalid(_) | Fault::RejectsValid(_) | Fault::WrongTree(_) => {
                vec![&self.input]
            }
            Fault::BadPrint { printed, .. } => vec![&self.input, printed],
            _ => {
                confirmation.confirmed_by.push(REPLAY.into());
                return Some(confirmation);
            }
        };
        for witness in worker.witnesses() {
            let name = &witness.entry.name;
            let testimony = texts.iter().filter_map(|text| {
                let seen = witness
                    .subject
                    .observe(text, self.goal, Capabilities::TREE, &|_| {});
                seen.death
                    .is_none()
                    .then(|| compare(name, text, self.goal, worker.edition, &seen))
            });
            let testimony: Vec<_> = testimony.collect();
            confirmation.is_disputed |= testimony
                .iter()
                .any(|said| matches!(said, Comparison::Unlisted(_)));
            let agrees = testimony.len() == texts.len()
                && testimony.iter().all(|said| *said == Comparison::Same);
            if agrees && *name != self.parser {
                confirmation.confirmed_by.push(name.clone());
            }
        }
        Some(confirmation)
    }
}

impl Confirm {
    fn replay(&self, worker: &WorkerState, parser: &LoadedParser) -> Option<Fault> {
        if self.kind == FindingKind::Superlinear {
            let causes =
                worker
                    .judge_of(parser)
                    .replay_budget(&parser.subject, &self.input, meters());
            let is_wanted = |cause: &Cause| Diagnosis::of(cause.clone(), parser).id == self.id;
            return causes.into_iter().find(is_wanted).map(|cause| cause.fault);
        }
        let tries = if self.kind == FindingKind::Nondeterministic {
            32
        } else {
            1
        };
        // The form that stands for a cause may be of another gate than the one that found it.
        let judge = worker.judge_of(parser);
        let reading = [Gate::Verdict, Gate::Tree].into_iter();
        let is_on = |gate: &Gate| judge.gates.has(*gate);
        let judge = judge.with_gates(
            Gate::ALL
                .iter()
                .copied()
                .filter(is_on)
                .chain(reading)
                .collect(),
        );
        (0..tries).find_map(|_| {
            let mut alike = judge
                .examine(&parser.subject, &self.input, self.goal)?
                .divergences;
            alike.retain(|divergence| {
                divergence.fault.kind() == self.kind && divergence.derived_input.is_none()
            });
            let best = alike
                .iter()
                .position(|divergence| divergence.fault.seen() == self.seen)
                .unwrap_or(0);
            Some(alike.into_iter().nth(best)?.fault)
        })
    }
}

/// Each parser's answer to one input, and the reference's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Verdicts {
    pub parsers: Vec<String>,
    pub input: String,
    pub goal: Goal,
}

impl Task for Verdicts {
    type Output = BTreeMap<String, Verdict>;

    fn run(self, worker: &WorkerState) -> Self::Output {
        let of_reference = Reference(worker.edition).candidate().observe(
            &self.input,
            self.goal,
            Capabilities::NONE,
            &|_| {},
        );
        let reference = Verdict {
            status: of_reference.status(),
            message: of_reference.message(),
            divergences: Vec::new(),
        };
        let verdicts = self
            .parsers
            .iter()
            .map(|name| (name.clone(), self.verdict_of(worker, worker.parser(name))));
        verdicts
            .chain([(REFERENCE.to_owned(), reference)])
            .collect()
    }
}

impl Verdicts {
    fn verdict_of(&self, worker: &WorkerState, parser: &LoadedParser) -> Verdict {
        let judge = worker.judge_of(parser);
        let judge = judge.with_gates(on_this_input_alone(judge.gates));
        let judgements = parser
            .goals_for(self.goal)
            .iter()
            .filter_map(|&goal| judge.examine(&parser.subject, &self.input, goal));
        match judgements.max_by_key(|judgement| {
            (
                judgement.divergences.len(),
                judgement.seen.status() == Status::Accepted,
            )
        }) {
            Some(judgement) => {
                let mut divergences: Vec<_> = judgement
                    .divergences
                    .iter()
                    .map(|divergence| divergence.fault.kind())
                    .collect();
                divergences.dedup();
                let message = judgement
                    .seen
                    .message()
                    .map(|message| message.chars().take(400).collect());
                Verdict {
                    status: judgement.seen.status(),
                    message,
                    divergences,
                }
            }
            None => Verdict {
                status: Status::Skipped,
                message: None,
                divergences: Vec::new(),
            },
        }
    }
}

/// Leaves out the gates that judge inputs which they derive.
pub fn on_this_input_alone(gates: Gates) -> Gates {
    gates.without(Gate::IgnoredTokens).without(Gate::Sequences)
}
