//! One job's running engines, and what each makes of a case.

use std::collections::BTreeSet;
use std::time::Duration;

use gqlconform_adapters::ADAPTERS;
use gqlconform_adapters::engine::Engine;
use graphql_fuzz::{Edition, FindingKind, Gate, Goal, Judge, Status, Subject, goals_for};

use super::latest::Latest;
use super::{Answer, Case, Divergence, Expectation, LineUp, Stage, mishaps};

/// An engine that has hung once gets this long from then on, or it would use up the run.
const SHORT_LIMIT: Duration = Duration::from_millis(500);
/// How often a case is asked again in search of a second answer.
const TRIES_FOR_A_FLAKY_FAULT: usize = 32;

pub struct Panel<'p> {
    pub line_up: &'p LineUp,
    pub engines: Engines,
    parsers: Vec<Option<Parser>>,
    time_limit: Duration,
    /// Where the engines panic by the parse suite's known issues.
    known_sites: &'p BTreeSet<String>,
}

/// The processes, which can pass from one panel to the next.
pub struct Engines(Vec<Seat>);

struct Seat {
    engine: Box<dyn Engine>,
    has_hung: bool,
}

/// A case that is not excluded.
pub struct Expected<'c> {
    pub case: &'c Case,
    pub reference: Option<Answer>,
    pub expectation: Box<dyn Expectation + 'c>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Right,
    /// The fault is one for another suite to list, or the spec allows any answer.
    Excluded,
    /// The driver failed, so nothing is known.
    Unasked,
    Wrong(Divergence),
}

impl<'p> Panel<'p> {
    pub fn new(
        line_up: &'p LineUp,
        time_limit: Duration,
        known_sites: &'p BTreeSet<String>,
    ) -> Self {
        let seats = line_up.engines.iter().map(|contender| Seat {
            engine: (contender.start)(),
            has_hung: false,
        });
        let parsers = line_up.engines.iter().map(|contender| {
            let adapter = ADAPTERS.iter().find(|it| Some(it.name) == contender.parser);
            adapter.map(|adapter| Parser {
                subject: (adapter.subject)(),
                misreads_schema: Latest::new(),
            })
        });
        Self {
            line_up,
            engines: Engines(seats.collect()),
            parsers: parsers.collect(),
            time_limit,
            known_sites,
        }
    }

    pub fn ask(&mut self, engine: usize, case: &Case) -> Answer {
        self.ask_all(engine, &[case], &|| false).remove(0)
    }

    /// An answer to each case, unless it `must_stop`.
    pub fn ask_all(
        &mut self,
        engine: usize,
        cases: &[&Case],
        must_stop: &dyn Fn() -> bool,
    ) -> Vec<Answer> {
        let (seat, suite) = (&mut self.engines.0[engine], self.line_up.suite.name());
        let mut answers = Vec::new();
        while answers.len() < cases.len() && !must_stop() {
            let limit = if seat.has_hung {
                self.time_limit.min(SHORT_LIMIT)
            } else {
                self.time_limit
            };
            answers.extend(
                seat.engine
                    .ask_many(suite, &cases[answers.len()..], limit, must_stop),
            );
            seat.has_hung |= answers
                .last()
                .is_some_and(|it| it.status == Status::TimedOut);
        }
        answers
    }

    /// Gives an engine a new process, and the whole time limit again.
    pub fn renew(&mut self, engine: usize) {
        self.engines.0[engine].engine = (self.line_up.engines[engine].start)();
        self.engines.0[engine].has_hung = false;
    }

    /// Spares the wait for the whole limit, where the engine is known to hang.
    pub fn expect_hangs(&mut self, engine: usize) {
        self.engines.0[engine].has_hung = true;
    }

    /// Asks the reference. `None` if the case is excluded.
    pub fn expect<'c>(&mut self, case: &'c Case) -> Option<Expected<'c>> {
        let reference = self.line_up.reference.map(|at| self.ask(at, case));
        self.expect_given(case, reference)
    }

    pub fn expect_given<'c>(
        &self,
        case: &'c Case,
        reference: Option<Answer>,
    ) -> Option<Expected<'c>> {
        if reference.as_ref().is_some_and(|it| !it.is_a_verdict()) {
            return None;
        }
        let expectation = self.line_up.suite.expect(case, reference.as_ref())?;
        Some(Expected {
            case,
            reference,
            expectation,
        })
    }

    pub fn answer(&mut self, engine: usize, expected: &Expected<'_>) -> Answer {
        match &expected.reference {
            Some(answer) if self.line_up.reference == Some(engine) => answer.clone(),
            _ => self.ask(engine, expected.case),
        }
    }

    pub fn judge(&self, engine: usize, expected: &Expected<'_>, answer: &Answer) -> Outcome {
        let divergence = match answer.status {
            Status::Skipped => return Outcome::Unasked,
            _ if answer.is_a_verdict() && expected.expectation.excuses(answer) => {
                return Outcome::Excluded;
            }
            Status::Accepted | Status::Rejected => expected.expectation.judge(answer),
            _ => mishaps::death(answer, &expected.expectation.topic()),
        };
        let Some(divergence) = divergence else {
            return Outcome::Right;
        };
        let is_the_parsers = answer.stage == Some(Stage::Parse)
            || divergence.kind == FindingKind::Panic
                && self.known_sites.contains(&divergence.symptom)
            || self.has_a_parser_fault(engine, expected.case);
        if is_the_parsers {
            Outcome::Excluded
        } else {
            Outcome::Wrong(divergence)
        }
    }

    /// An answer to the case that differs from `first`, if one comes soon.
    pub fn other_answer(&mut self, engine: usize, case: &Case, first: &Answer) -> Option<Answer> {
        let suite = self.line_up.suite;
        (0..TRIES_FOR_A_FLAKY_FAULT)
            .map(|_| self.ask(engine, case))
            .take_while(Answer::is_a_verdict)
            .find(|second| !suite.are_alike(first, second))
    }

    fn has_a_parser_fault(&self, engine: usize, case: &Case) -> bool {
        let Some(parser) = &self.parsers[engine] else {
            return false;
        };
        let misreads_schema = || parser.misreads(&case.schema, Goal::Schema);
        *parser.misreads_schema.of(&case.schema, misreads_schema)
            || parser.misreads(&case.operation, Goal::Executable)
    }
}

/// The built-in adapter of an engine's parser.
struct Parser {
    subject: Box<dyn Subject>,
    misreads_schema: Latest<bool>,
}

impl Parser {
    fn misreads(&self, text: &str, goal: Goal) -> bool {
        let gates = [Gate::Verdict, Gate::Tree].into_iter().collect();
        let judge = Judge::new(Edition::default()).with_gates(gates);
        // A parser with one entry point for everything may take a definition of either kind.
        (goals_for(self.subject.goals(), goal).iter())
            .filter_map(|&goal| judge.examine(self.subject.as_ref(), text, goal))
            .any(|judgement| !judgement.divergences.is_empty())
    }
}
