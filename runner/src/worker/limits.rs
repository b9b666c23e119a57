//! The deep-nesting and budget gates, and measuring how deep and how large a parser can go.

use std::cell::Cell;

use graphql_fuzz::{
    Capabilities, Construct, Fault, Gate, Gates, Goal, Judge, Meters, Status, Subject,
};
use serde::{Deserialize, Serialize};

use super::state::LoadedParser;
use super::{Task, WorkerState};
use crate::campaign::Diagnosis;
use crate::isolation::{parsers_allocated_bytes, parsers_cpu_time};
use crate::results::format::{DepthLimit, NumberLimit};

const DEPTHS: [usize; 6] = [1, 32, 256, 2_048, 16_384, Construct::DEEPEST];
/// Trees are compared and printed up to here. A printer with frames of 512 bytes overflows by then.
const DEEPEST_TREE_COMPARED: usize = 4_096;

#[derive(Clone, Serialize, Deserialize)]
pub struct ProbeDepth {
    pub parser: String,
    /// Its place in [`Construct::ALL`].
    pub construct: usize,
}

impl Task for ProbeDepth {
    /// `None` if no entry point of the parser takes the construct.
    type Output = Option<DepthLimit>;

    fn run(self, worker: &WorkerState) -> Self::Output {
        let (parser, construct) = (worker.parser(&self.parser), Construct::ALL[self.construct]);
        let nested = |depth| construct.nested(depth, parser.subject.goals());
        nested(1)?;
        let last_failure = Cell::new(Status::Skipped);
        let is_accepted_at = |depth: u128| {
            let seen = nested(depth as usize).map(|(input, goal)| {
                parser
                    .subject
                    .observe(&input, goal, Capabilities::NONE, &|_| {})
            });
            let status = seen.map_or(Status::Skipped, |seen| seen.status());
            if status != Status::Accepted {
                last_failure.set(status);
            }
            status == Status::Accepted
        };
        let steps = DEPTHS.map(|depth| depth as u128);
        let (deepest, failing) = last_passing(0, &steps, is_accepted_at);
        Some(DepthLimit {
            construct: construct.name().into(),
            deepest: deepest as u64,
            beyond: failing.map(|_| last_failure.get()),
        })
    }
}

/// The tree or the printer may fail before the limit; and past a limit that is checked too late,
/// the stack may overflow all the same.
pub fn depths_to_judge(construct: usize, limit: &DepthLimit) -> Vec<usize> {
    let mut depths = DEPTHS[1..].to_vec();
    // So deep a print has megabytes of indentation, so one construct stands for selections and one for values.
    if matches!(
        Construct::ALL[construct],
        Construct::SelectionSets | Construct::Objects
    ) {
        depths.push(DEEPEST_TREE_COMPARED);
    }
    if limit.beyond.is_some() {
        depths.extend([limit.deepest as usize, limit.deepest as usize + 1]);
    }
    depths.sort_unstable();
    depths
}

/// One depth is a task of its own, so that a death repeats no other.
#[derive(Clone, Serialize, Deserialize)]
pub struct JudgeDepth {
    pub parser: String,
    pub construct: usize,
    pub depth: usize,
    /// Whether a clean error at this depth is already on record.
    pub is_past_limit: bool,
    /// The symptoms that lesser depths had.
    pub known: Vec<u64>,
}

impl Task for JudgeDepth {
    type Output = Vec<(u64, Diagnosis)>;

    fn run(self, worker: &WorkerState) -> Self::Output {
        let (parser, construct) = (worker.parser(&self.parser), Construct::ALL[self.construct]);
        let Some((input, goal)) = construct.nested(self.depth, parser.subject.goals()) else {
            return Vec::new();
        };
        // A deep parse is dear to the reference, which is asked only if there could be news.
        let seen = parser
            .subject
            .observe(&input, goal, Capabilities::NONE, &|_| {});
        let is_no_news = match (seen.status(), seen.death) {
            (_, Some(death)) => self.known.contains(&Fault::Died(death).symptom().to_bits()),
            (Status::Rejected, None) => self.is_past_limit,
            (_, None) => self.depth > DEEPEST_TREE_COMPARED,
        };
        if is_no_news {
            return Vec::new();
        }
        // Indentation grows with the square of the depth, which is no fault of a printer.
        let print = (input.len() <= 20_000).then_some(Gate::Print);
        let gates = [Gate::Verdict, Gate::Tree].into_iter().chain(print);
        let judge = worker
            .judge()
            .with_gates(gates.filter(|&gate| worker.gates.has(gate)).collect());
        let judgement = judge.examine(&parser.subject, &input, goal);
        let divergences = judgement
            .into_iter()
            .flat_map(|judgement| judgement.divergences);
        divergences
            .map(|divergence| (divergence.fault.symptom().to_bits(), divergence))
            .filter(|(symptom, _)| !self.known.contains(symptom))
            .filter_map(|(symptom, divergence)| {
                let cause = judge.triage(&parser.subject, &input, goal, &divergence)?;
                Some((symptom, Diagnosis::of(cause, parser)))
            })
            .collect()
    }
}

/// The greatest value that passes, and the one after it, unless every step passes.
fn last_passing(
    mut passing: u128,
    steps: &[u128],
    passes: impl Fn(u128) -> bool,
) -> (u128, Option<u128>) {
    for &step in steps {
        if passes(step) {
            passing = step;
            continue;
        }
        let mut failing = step;
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            if passes(middle) {
                passing = middle
            } else {
                failing = middle
            }
        }
        return (passing, Some(failing));
    }
    (passing, None)
}

pub(super) fn meters() -> Meters<'static> {
    Meters::default()
        .with_cpu_time(&parsers_cpu_time)
        .with_allocated(Some(&parsers_allocated_bytes))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ProbeBudget {
    pub parser: String,
}

impl Task for ProbeBudget {
    type Output = Vec<Diagnosis>;
    const MAY_BE_CUT_SHORT: bool = true;

    fn run(self, worker: &WorkerState) -> Vec<Diagnosis> {
        let parser = worker.parser(&self.parser);
        let causes = worker
            .judge_of(parser)
            .budget_with(&parser.subject, meters());
        causes
            .into_iter()
            .map(|cause| Diagnosis::of(cause, parser))
            .collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ProbeNumbers {
    pub parser: String,
}

impl Task for ProbeNumbers {
    type Output = Vec<NumberLimit>;

    fn run(self, worker: &WorkerState) -> Vec<NumberLimit> {
        let parser = worker.parser(&self.parser);
        let judge = Judge::new(worker.edition).with_gates(Gates::from_iter([
            Gate::Verdict,
            Gate::Tree,
            Gate::NumberOracle,
        ]));
        let limit = |name: &str, steps: &[u128], literal: fn(u128) -> String| {
            let (last, failing) = last_passing(1, steps, |number| {
                misreading(&judge, parser, &literal(number)).is_none()
            });
            let beyond = failing.and_then(|number| misreading(&judge, parser, &literal(number)));
            NumberLimit {
                name: name.into(),
                last_exact: failing.map(|_| literal(last)),
                beyond,
            }
        };
        let magnitudes = [1 << 32, 1 << 54, 1 << 65, u128::MAX];
        vec![
            limit("largest integer", &magnitudes, |number| number.to_string()),
            limit("smallest integer", &magnitudes, |number| {
                format!("-{number}")
            }),
            limit("largest power of ten as a float", &[400], |exponent| {
                format!("1e+{exponent}")
            }),
        ]
    }
}

fn misreading(judge: &Judge<'_>, parser: &LoadedParser, literal: &str) -> Option<String> {
    let (input, goal) = match parser.goals_for(Goal::Executable).first() {
        Some(&goal) => (format!("{{a(x:{literal})}}"), goal),
        None => (format!("scalar T@d(x:{literal})"), Goal::Schema),
    };
    let judgement = judge.examine(&parser.subject, &input, goal)?;
    match judgement.seen.status() {
        Status::Accepted => judgement
            .divergences
            .first()
            .map(|_| "changes the value".into()),
        status => Some(status.to_string()),
    }
}
