//! One job's running engines, and what each makes of a case.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gqlconform_adapters::Adapter;
use gqlconform_adapters::engine::Engine;
use gqlconform_process::Stop;
use graphql_fuzz::{Edition, FindingKind, Gate, Goal, Judge, Status, goals_for};

use super::reduce::pruned;
use super::{Engines, Program, growth, robustness};
use crate::results::crate_of;
use crate::suites::{Answer, Case, Divergence, Excluded, Expectation, Stage, SuiteName};

/// An engine that has hung once gets this long from then on, or it would use up the run.
const SHORT_WAIT: Duration = Duration::from_millis(500);
/// How often a case is asked again in search of a second answer.
const TRIES_FOR_A_SECOND_ANSWER: usize = 32;

/// Ends the symptom of a fault that the pinned planner lacks on the same case. That planner has
/// many faults, and one of them could otherwise pass for the new one of a user's checkout.
pub const NOT_IN_THE_PINNED_RELEASE: &str = " unlike the pinned release";

const REFUSES_THE_SCHEMA: &str = "it refuses the schema";

/// What a job keeps from one task to the next.
pub struct Running {
    engines: Vec<Box<dyn Engine>>,
    /// For each engine, the last schema of a divergence, and whether its parser misreads that.
    schemas: Vec<Option<(String, bool)>>,
}

impl Running {
    pub fn start(programs: &[Program]) -> Self {
        Self {
            engines: programs.iter().map(|it| (it.start)()).collect(),
            schemas: vec![None; programs.len()],
        }
    }
}

pub struct Job<'j> {
    pub all: &'j Engines,
    pub stop: &'j Stop,
    running: &'j mut Running,
    /// In place of the usual wait, for the next answer.
    wait: Option<Duration>,
}

/// A case that is not excluded.
pub struct Expected<'c> {
    pub case: &'c Case,
    /// The answer of the engine that stands in for the reference.
    pub reference: Option<Answer>,
    pub expectation: Box<dyn Expectation + 'c>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Right,
    /// The answer is neither right nor wrong in this suite, for this reason.
    Excused(&'static str),
    /// The answer is wrong, but this is a matter for an earlier suite.
    Earlier(FindingKind, &'static str),
    /// The driver failed, so nothing is known.
    Unasked,
    Wrong(Divergence),
}

impl Outcome {
    pub fn kinds(&self) -> Vec<FindingKind> {
        match self {
            Self::Wrong(divergence) => vec![divergence.kind],
            _ => Vec::new(),
        }
    }
}

impl<'j> Job<'j> {
    pub fn new(all: &'j Engines, running: &'j mut Running, stop: &'j Stop) -> Self {
        (running.engines.iter_mut()).for_each(|engine| engine.set_stop(stop.clone()));
        Self {
            all,
            stop,
            running,
            wait: None,
        }
    }

    pub fn ask(&mut self, engine: usize, case: &Case) -> Answer {
        let answer = self.ask_all(engine, &[case]).pop();
        answer.unwrap_or_else(|| Answer::bare(Status::Skipped, "it was stopped"))
    }

    /// An answer to each case, or to the first ones if the stop comes.
    pub fn ask_all(&mut self, engine: usize, cases: &[&Case]) -> Vec<Answer> {
        let (has_hung, first_wait) = (&self.all.has_hung[engine], self.all.selection.first_wait);
        let mut answers = Vec::new();
        while answers.len() < cases.len() && !self.stop.is_due() {
            let wait = self.wait.take().unwrap_or(match has_hung.load(Relaxed) {
                true => first_wait.min(SHORT_WAIT),
                false => first_wait,
            });
            // A large schema takes time to build.
            let wait = wait.mul_f64(1.0 + cases[answers.len()].size() as f64 / 1e6);
            let (suite, rest) = (self.all.suite.name(), &cases[answers.len()..]);
            let (timeout, asked) = (
                self.all.selection.timeout,
                &mut *self.running.engines[engine],
            );
            if let Some(answer) = growth::foretell(asked, suite, rest[0], timeout) {
                answers.push(answer);
                continue;
            }
            let ordinary = rest[1..].iter().take_while(|it| !growth::multiplies(it));
            let rest = &rest[..1 + ordinary.count()];
            answers.extend(self.running.engines[engine].ask_many_in(suite, rest, wait, &|| false));
            let runs_away =
                |it: &Answer| matches!(it.status, Status::TimedOut | Status::OutOfMemory);
            has_hung.fetch_or(answers.last().is_some_and(runs_away), Relaxed);
        }
        answers
    }

    /// Gives an engine a new process.
    pub fn restart(&mut self, engine: usize) {
        self.running.engines[engine] = (self.all.programs[engine].start)();
        self.running.engines[engine].set_stop(self.stop.clone());
    }

    /// The answer of a new process, which gets the whole of `wait` even if the engine has hung.
    pub fn ask_alone(&mut self, engine: usize, case: &Case, wait: Duration) -> Answer {
        self.restart(engine);
        self.wait = Some(wait);
        self.ask(engine, case)
    }

    /// What is right for a case.
    pub fn expect<'c>(&mut self, case: &'c Case) -> Result<Expected<'c>, Excluded> {
        let reference = self.all.reference.map(|at| self.ask(at, case));
        self.expect_given(case, reference)
    }

    pub fn expect_given<'c>(
        &self,
        case: &'c Case,
        reference: Option<Answer>,
    ) -> Result<Expected<'c>, Excluded> {
        if let Some(failure) = reference.as_ref().filter(|it| !it.is_a_verdict()) {
            let name = self
                .all
                .participants
                .reference
                .as_deref()
                .unwrap_or_default();
            let why = format!("{name}: {}", failure.message);
            if failure.status == Status::Skipped && !self.stop.is_due() {
                self.all.participants.note_harness_fault(why.clone());
            }
            return Err(Excluded(format!("the reference gave no answer ({why})")));
        }
        Ok(Expected {
            expectation: self.all.suite.expectation(case, reference.as_ref())?,
            case,
            reference,
        })
    }

    pub fn judge(&mut self, engine: usize, expected: &Expected<'_>, answer: &Answer) -> Outcome {
        let is_of_schemas = self.all.suite.name() == SuiteName::Schema;
        let refused_by_its_parser = match is_of_schemas {
            true => "its parser refuses the schema",
            false => "its parser refuses the operation",
        };
        let divergence = match answer.status {
            Status::Skipped => return Outcome::Unasked,
            _ if answer.is_inexpressible() => {
                return Outcome::Excused("its API cannot express the case");
            }
            _ if answer.is_rejected_at(Stage::Schema)
                && self.all.programs[engine].checks_schemas
                && !is_of_schemas =>
            {
                return Outcome::Excused(REFUSES_THE_SCHEMA);
            }
            _ if answer.is_a_verdict() && expected.expectation.excuses(answer) => {
                let refusal = |why| match expected.expectation.is_valid() {
                    true => Outcome::Earlier(FindingKind::RejectsValid, why),
                    false => Outcome::Excused(why),
                };
                return match answer.stage {
                    Some(Stage::Schema) => Outcome::Excused(REFUSES_THE_SCHEMA),
                    Some(Stage::Parse) => refusal(refused_by_its_parser),
                    Some(Stage::Validate) => refusal("its validator refuses the operation"),
                    _ => Outcome::Excused("the spec allows its answer, and others too"),
                };
            }
            Status::Accepted | Status::Rejected => match expected.expectation.passes_over(answer) {
                Some(why) => return Outcome::Excused(why),
                None => expected.expectation.judge(answer),
            },
            _ => robustness::death(answer, &expected.expectation.topic()),
        };
        let Some(divergence) = divergence else {
            return Outcome::Right;
        };
        let gate = match divergence.kind {
            FindingKind::AcceptsInvalid | FindingKind::RejectsValid => Some(Gate::Verdict),
            FindingKind::WrongResponse => Some(Gate::Tree),
            _ => None,
        };
        if gate.is_some_and(|gate| !self.all.selection.gates.has(gate)) {
            Outcome::Excused("the gate that it fails is off")
        } else if answer.stage == Some(Stage::Parse) {
            let why = match answer.is_a_verdict() {
                true => refused_by_its_parser,
                false => "its parser dies",
            };
            Outcome::Earlier(divergence.kind, why)
        } else if self.may_be_its_parsers(engine, expected.case, &divergence) {
            Outcome::Earlier(divergence.kind, "its parser misreads the case")
        } else if divergence.kind == FindingKind::Panic
            && self.all.known_sites.contains(&divergence.symptom)
            && expected.expectation.has_a_contrived_schema()
        {
            Outcome::Earlier(
                divergence.kind,
                "it panics where a known issue of the parse suite does",
            )
        } else if answer.is_a_verdict() && self.is_right_in_the_pinned_release(engine, expected) {
            let symptom = divergence.symptom + NOT_IN_THE_PINNED_RELEASE;
            Outcome::Wrong(Divergence {
                symptom,
                ..divergence
            })
        } else {
            Outcome::Wrong(divergence)
        }
    }

    fn is_right_in_the_pinned_release(&mut self, engine: usize, expected: &Expected<'_>) -> bool {
        let is_another_version = |it: &usize| {
            *it != engine
                && crate_of(&self.all.programs[engine].info.name)
                    == self.all.programs[*it].info.name
        };
        self.all
            .pinned
            .filter(is_another_version)
            .is_some_and(|pinned| {
                let answer = self.ask(pinned, expected.case);
                self.judge(pinned, expected, &answer) == Outcome::Right
            })
    }

    /// An answer to the case that differs from `first`, if one comes soon.
    pub fn other_answer(&mut self, engine: usize, case: &Case, first: &Answer) -> Option<Answer> {
        let suite = self.all.suite;
        (0..TRIES_FOR_A_SECOND_ANSWER)
            .map(|_| self.ask(engine, case))
            .take_while(Answer::is_a_verdict)
            .find(|second| !suite.are_alike(first, second))
    }

    /// What every other engine makes of a case.
    pub fn ask_the_others(&mut self, engine: usize, case: &Case) -> Vec<(usize, Answer, Outcome)> {
        let Ok(expected) = self.expect(case) else {
            return Vec::new();
        };
        let others = (0..self.all.programs.len()).filter(|&other| other != engine);
        let ask = |other| {
            let answer = self.ask(other, case);
            let outcome = self.judge(other, &expected, &answer);
            (other, answer, outcome)
        };
        others.map(ask).collect()
    }

    /// Whether a divergence may come from a fault of the engine's parser.
    fn may_be_its_parsers(&mut self, engine: usize, case: &Case, divergence: &Divergence) -> bool {
        let program = &self.all.programs[engine];
        let Some(parser) = program.parser else {
            return false;
        };
        let last = &mut self.running.schemas[engine];
        last.take_if(|(schema, _)| *schema != case.schema);
        let of_schema = || {
            (
                case.schema.clone(),
                program.info.api.is_none() && misreads(parser, &case.schema, Goal::Schema),
            )
        };
        let misreads_schema = last.get_or_insert_with(of_schema).1;
        if case.operation.is_empty() {
            return misreads_schema;
        }
        if misreads(parser, &case.operation, Goal::Executable) {
            return true;
        }
        // In a real schema, what it misreads is mostly far from what the operation touches.
        let shows_without = |job: &mut Self| {
            let mut slim = pruned(case).filter(|it| !misreads(parser, &it.schema, Goal::Schema));
            slim.any(|slim| job.breaches_if_shown(engine, &slim, divergence).is_some())
        };
        misreads_schema && !shows_without(self)
    }
}

fn misreads(parser: &Adapter, text: &str, goal: Goal) -> bool {
    let (subject, gates) = ((parser.subject)(), [Gate::Verdict, Gate::Tree]);
    let judge = Judge::new(Edition::default()).with_gates(gates.into_iter().collect());
    // A parser with one entry point for everything may take a definition of either kind.
    (goals_for(subject.goals(), goal).iter())
        .filter_map(|&goal| judge.examine(subject.as_ref(), text, goal))
        .any(|judgement| !judgement.divergences.is_empty())
}
