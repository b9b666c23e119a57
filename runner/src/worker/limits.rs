//! The deep-nesting and budget gates, and measuring how deep and how large a parser can go.

use std::cell::Cell;

use graphql_fuzz::{Capabilities, Construct, Gate, Gates, Goal, Judge, Meters, Status, Subject};
use serde::{Deserialize, Serialize};

use super::court::Parser;
use super::diagnosis::Diagnosis;
use super::{Court, Task};
use crate::isolation::allocated_bytes;
use crate::results::format::{DepthLimit, NumberLimit, Role};

/// A frame of only 21 bytes a level overflows 2 MiB by the last of these.
const DEPTHS: [usize; 6] = [1, 32, 256, 2_048, 16_384, 100_000];

#[derive(Clone, Serialize, Deserialize)]
pub struct ProbeDepth {
    pub parser: String,
    /// Its place in [`Construct::ALL`].
    pub construct: usize,
}

impl Task for ProbeDepth {
    /// `None` if no entry point of the parser takes the construct.
    type Output = Option<(DepthLimit, Vec<Diagnosis>)>;

    fn run(self, court: &Court) -> Self::Output {
        let (parser, construct) = (court.parser(&self.parser), Construct::ALL[self.construct]);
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
        let limit = DepthLimit {
            construct: construct.name().into(),
            deepest: deepest as u64,
            beyond: failing.map(|_| last_failure.get()),
        };
        if parser.entrant.role == Role::Witness {
            return Some((limit, Vec::new()));
        }

        // The tree or the printer may fail before the limit; and past a limit that is checked
        // too late, the stack may overflow all the same.
        let judge = court.judge();
        let judge = judge.with_gates(
            [Gate::Verdict, Gate::Tree, Gate::Print]
                .into_iter()
                .filter(|&gate| judge.gates.has(gate))
                .collect(),
        );
        let mut depths = [&DEPTHS[1..], &[deepest as usize, deepest as usize + 1]].concat();
        depths.sort_unstable();
        let (mut symptoms, mut diagnoses) = (Vec::new(), Vec::new());
        for (input, goal) in depths.into_iter().filter_map(nested) {
            // Indentation grows with the square of the depth, which is no fault of a printer.
            let judge = if input.len() > 20_000 {
                judge.with_gates(judge.gates.without(Gate::Print))
            } else {
                judge
            };
            for divergence in judge
                .examine(&parser.subject, &input, goal)
                .into_iter()
                .flat_map(|judgement| judgement.divergences)
            {
                if !symptoms.contains(&divergence.fault.symptom()) {
                    symptoms.push(divergence.fault.symptom());
                    diagnoses.extend(
                        judge
                            .triage(&parser.subject, &input, goal, &divergence)
                            .map(|cause| Diagnosis::of(cause, parser)),
                    );
                }
            }
        }
        Some((limit, diagnoses))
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
    Meters::default().with_allocated(Some(&allocated_bytes))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ProbeBudget {
    pub parser: String,
}

impl Task for ProbeBudget {
    type Output = Vec<Diagnosis>;
    const MAY_BE_CUT_SHORT: bool = true;

    fn run(self, court: &Court) -> Vec<Diagnosis> {
        let parser = court.parser(&self.parser);
        let causes = court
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

    fn run(self, court: &Court) -> Vec<NumberLimit> {
        let parser = court.parser(&self.parser);
        let judge = Judge::new(court.edition).with_gates(Gates::from_iter([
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

fn misreading(judge: &Judge<'_>, parser: &Parser, literal: &str) -> Option<String> {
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
