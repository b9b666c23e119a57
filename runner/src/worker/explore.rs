//! The hot loop: judge a batch of cases, and sort their divergences into buckets.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use graphql_fuzz::{
    Buckets, Divergence, Expectation, FindingKind, Goal, Judge, Status, gen_federation_case,
};
use serde::{Deserialize, Serialize};

use super::state::LoadedParser;
use super::{Task, WorkerState};
use crate::campaign::{Answers, Diagnosis, Explored, Numbered, Sample};
use crate::case::Case;
use crate::results::format::Role;

/// A planner gets a federation schema of its own on one case in this many.
const PLANNER_TURN: u64 = 32;

#[derive(Clone, Serialize, Deserialize)]
pub struct Explore {
    pub seed: u64,
    pub cases: Vec<Numbered>,
    /// Each parser's name, and the one case in how many that it is shown.
    pub parsers: Vec<(String, u64)>,
}

/// A hash of what the parsers did with a case. `None` if one of them hung or took its process down,
/// which is too dear to ask for again.
pub type Outcome = Option<u64>;

struct Judged<'c> {
    parser: &'c LoadedParser,
    judge: Judge<'c>,
    turn: u64,
    answers: Answers,
}

impl Task for Explore {
    /// With an outcome for each case that was judged.
    type Output = (Explored, Vec<Outcome>);
    const CAN_END_EARLY: bool = true;

    fn run(self, worker: &WorkerState) -> Self::Output {
        let one = |(name, turn): &(String, u64)| Judged {
            parser: worker.parser(name),
            judge: worker.judge_of(worker.parser(name)),
            turn: *turn,
            answers: Answers::default(),
        };
        let (mut planners, mut judged): (Vec<_>, Vec<_>) = self
            .parsers
            .iter()
            .map(one)
            .partition(|one| one.parser.entry.role == Role::Planner);
        let (mut explored, mut outcomes) = (Explored::default(), Vec::new());
        for (position, &(index, ref case)) in (0..).zip(&self.cases) {
            worker.guard.activity.enter_case(position);
            if worker.guard.stop.is_due() {
                break;
            }
            outcomes.push(judge_case(index, case, &mut judged, &mut explored));
            for planner in planners
                .iter_mut()
                .filter(|_| index.is_multiple_of(PLANNER_TURN))
            {
                let schema = gen_federation_case(self.seed, index);
                if let Some(expected) = planner.judge.expect(&schema, Goal::Schema) {
                    planner.judge_answer(index, &expected, &mut DefaultHasher::new());
                }
            }
        }
        worker.guard.activity.leave_cases();
        let answers = |one: Judged<'_>| (one.parser.entry.name.clone(), one.answers);
        explored.subjects = judged.into_iter().chain(planners).map(answers).collect();
        (explored, outcomes)
    }
}

fn judge_case(
    index: u64,
    case: &Case,
    judged: &mut [Judged<'_>],
    explored: &mut Explored,
) -> Outcome {
    // One for each goal, made when a parser first needs it.
    let mut expectations = [None, None, None];
    let (mut outcome, mut is_dear) = (DefaultHasher::new(), false);
    for one in judged {
        let parser = one.parser;
        let is_too_deep = || parser.entry.role == Role::Witness && case.is_deep();
        if !index.is_multiple_of(one.turn) || is_too_deep() {
            continue;
        }
        for &goal in parser.goals_for(case.goal) {
            let expectation = expectations[goal as usize]
                .get_or_insert_with(|| one.judge.expect(&case.input, goal));
            let Some(expected) = expectation else {
                continue;
            };
            // That it was a parser's turn is no news.
            let hash = if one.turn == 1 {
                &mut outcome
            } else {
                &mut DefaultHasher::new()
            };
            is_dear |= matches!(
                one.judge_answer(index, expected, hash)?,
                Status::Crashed | Status::TimedOut | Status::OutOfMemory
            );
        }
    }
    for expected in expectations.iter().flatten().flatten() {
        explored.coverage.record(&expected.reference);
        let violation = expected.reference.as_ref().err();
        (expected.goal, violation.map(|it| (it.rule, it.problem))).hash(&mut outcome);
    }
    explored.cases += 1;
    explored.excluded += u64::from(expectations.iter().any(|it| matches!(it, Some(None))));
    (!is_dear).then(|| outcome.finish())
}

impl Judged<'_> {
    /// Gives the main bucket's key.
    fn record(&mut self, index: u64, expected: &Expectation<'_>, divergence: &Divergence) -> u64 {
        let input = (divergence.derived_input.as_deref()).unwrap_or(expected.input);
        let (fault, buckets) = (&divergence.fault, Buckets::of(&divergence.fault, input));
        let sample = Sample {
            rank: buckets.oddness.into(),
            bytes: input.len(),
            case: Arc::new(Case::new(expected.input.to_owned(), expected.goal)),
            kind: fault.kind(),
            symptom: fault.symptom().to_bits(),
            index,
            need: None,
        };
        self.answers.count(buckets.main, &sample);
        for key in buckets.by_quirk {
            self.answers.keep(key, 1, &sample);
        }
        buckets.main
    }

    /// `None` if the stop came during a call, and then the case is not counted.
    fn judge_answer(
        &mut self,
        index: u64,
        expected: &Expectation<'_>,
        outcome: &mut impl Hasher,
    ) -> Option<Status> {
        let judge = self.judge.with_gates(self.judge.gates.for_case(index));
        let judgement = judge.judge(&self.parser.subject, expected);
        if self.parser.subject.guard.has_given_up() {
            return None;
        }
        let status = judgement.seen.status();
        *self.answers.statuses.entry(status).or_default() += 1;
        status.hash(outcome);
        for divergence in &judgement.divergences {
            if self.parser.answers_for(divergence, expected.input) {
                let bucket = self.record(index, expected, divergence);
                // Neither belongs to this input: one is chance, and the other another input's.
                if divergence.fault.kind() != FindingKind::Nondeterministic
                    && divergence.derived_input.is_none()
                {
                    bucket.hash(outcome);
                }
            }
        }
        Some(status)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReduceSample {
    pub parser: String,
    pub sample: Sample,
}

impl Task for ReduceSample {
    /// `None` if the divergence does not happen again.
    type Output = Option<Diagnosis>;
    const MAY_BE_CUT_SHORT: bool = true;

    fn run(self, worker: &WorkerState) -> Option<Diagnosis> {
        let Sample {
            case,
            index,
            symptom,
            kind,
            ..
        } = self.sample;
        let Case { input, goal, .. } = Arc::unwrap_or_clone(case);
        let parser = worker.parser(&self.parser);
        let judge = worker.judge_of(parser);
        let judge = judge.with_gates(judge.gates.for_case(index));
        let tries = if kind == FindingKind::Nondeterministic {
            8
        } else {
            1
        };
        let divergence = (0..tries).find_map(|_| {
            let divergences = judge.examine(&parser.subject, &input, goal)?.divergences;
            divergences
                .into_iter()
                .find(|divergence| divergence.fault.symptom().to_bits() == symptom)
        })?;
        Some(Diagnosis::of(
            judge.triage(&parser.subject, &input, goal, &divergence)?,
            parser,
        ))
    }
}
