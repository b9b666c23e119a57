//! From a case that shows a divergence to its cause.

use graphql_fuzz::FindingKind;
use xxhash_rust::xxh3::xxh3_64;

use super::panel::{Outcome, Panel};
use super::reduce::reduce;
use super::{Answer, Case, Cause, Divergence, mishaps};
use crate::results::finding::FindingId;

/// Each step that keeps a hang costs a wait, so its reduction ends after this many.
const STEPS_FOR_A_HANG: usize = 12;

/// A panic or a crash may depend on a hash map's order. It counts as steady, or as gone, only in
/// this many processes in a row.
pub const FRESH_STARTS: usize = 10;

/// One engine's fault on one case.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub id: FindingId,
    pub case: Case,
    pub answer: Answer,
    pub divergence: Divergence,
    pub cause: Cause,
    breaches: usize,
}

impl Diagnosis {
    /// The least of these stands for the finding.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            self.cause.class,
            self.breaches,
            self.case.size(),
            self.case.clone(),
        )
    }
}

/// What an engine does with a case as it is.
pub struct Examination {
    pub answer: Answer,
    pub outcome: Outcome,
    pub fault: Option<Diagnosis>,
}

impl Panel<'_> {
    /// Looks for a fault of that `kind`, or of any. `None` if the case is excluded.
    pub fn examine(
        &mut self,
        engine: usize,
        case: &Case,
        kind: Option<FindingKind>,
    ) -> Option<Examination> {
        let expected = self.expect(case)?;
        let answer = self.answer(engine, &expected);
        let (suite, topic) = (self.line_up.suite.name(), expected.expectation.topic());
        let outcome = self.judge(engine, &expected, &answer);
        let fault = match &outcome {
            _ if kind == Some(FindingKind::Nondeterministic) => {
                let second = (answer.is_a_verdict())
                    .then(|| self.other_answer(engine, case, &answer))
                    .flatten();
                second.map(|second| {
                    let cause = mishaps::cause_of_inconstancy(&answer, &second, &topic);
                    (mishaps::inconstancy(), cause)
                })
            }
            Outcome::Wrong(divergence) if answer.is_a_verdict() => {
                let cause = expected.expectation.cause(&answer, divergence);
                Some((divergence.clone(), cause))
            }
            Outcome::Wrong(divergence) => {
                let cause = mishaps::cause_of_death(suite, &answer, divergence.kind, &topic);
                Some((divergence.clone(), cause))
            }
            _ => None,
        };
        let fault = fault.map(|(divergence, mut cause)| {
            if let Some(legend) = self.line_up.suite.legend(case, &cause) {
                cause.expected = format!("{} {legend}", cause.expected);
            }
            // Whether time or memory runs out first depends on the machine.
            let kind = match divergence.kind {
                FindingKind::OutOfMemory => FindingKind::Timeout,
                kind => kind,
            };
            let key = format!("{suite} {kind} {}", cause.key);
            let name = &self.line_up.engines[engine].name;
            Diagnosis {
                id: FindingId(format!("{name}-{:08x}", xxh3_64(key.as_bytes()) as u32)),
                case: case.clone(),
                answer: answer.clone(),
                divergence,
                cause,
                breaches: expected.expectation.breaches(),
            }
        });
        Some(Examination {
            answer,
            outcome,
            fault,
        })
    }

    /// Reduces a sample and names its cause. `None` if it does not show the divergence again.
    pub fn diagnose(
        &mut self,
        engine: usize,
        sample: &Case,
        divergence: &Divergence,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Diagnosis> {
        let mut reduced = self.reduce(engine, sample, divergence, 0, must_stop);
        let may_be_by_chance = matches!(divergence.kind, FindingKind::Panic | FindingKind::Crash);
        if may_be_by_chance
            && !self.shows_steadily(engine, &reduced, divergence, FRESH_STARTS)
            && self.shows_steadily(engine, sample, divergence, FRESH_STARTS)
        {
            reduced = self.reduce(engine, sample, divergence, FRESH_STARTS, must_stop);
        }
        // A hang that was reduced under the short limit may end within the whole one.
        let cases = [Some(&reduced), Some(sample).filter(|_| reduced != *sample)];
        cases.into_iter().flatten().find_map(|case| {
            if divergence.kind.is_denial_of_service() {
                self.renew(engine);
            }
            let fault = self.examine(engine, case, Some(divergence.kind))?.fault?;
            mishaps::keeps(self.line_up.suite, divergence, &fault.divergence).then_some(fault)
        })
    }

    /// Each step must also hold in so many new processes.
    fn reduce(
        &mut self,
        engine: usize,
        sample: &Case,
        divergence: &Divergence,
        starts: usize,
        must_stop: &dyn Fn() -> bool,
    ) -> Case {
        let is_a_hang = matches!(
            divergence.kind,
            FindingKind::Timeout | FindingKind::OutOfMemory
        );
        if is_a_hang {
            self.expect_hangs(engine);
        }
        let (mut steps, mut fewest) = (0, usize::MAX);
        reduce(sample, &mut |case| {
            if must_stop() || is_a_hang && steps == STEPS_FOR_A_HANG {
                return None;
            }
            let breaches = self.breaches_if_shown(engine, case, divergence);
            let breaches = breaches.filter(|&breaches| {
                breaches <= fewest && self.shows_steadily(engine, case, divergence, starts)
            });
            fewest = breaches.unwrap_or(fewest);
            steps += usize::from(breaches.is_some());
            Some(breaches.is_some())
        })
    }

    fn shows_steadily(
        &mut self,
        engine: usize,
        case: &Case,
        divergence: &Divergence,
        starts: usize,
    ) -> bool {
        (0..starts).all(|_| {
            self.renew(engine);
            self.breaches_if_shown(engine, case, divergence).is_some()
        })
    }

    fn breaches_if_shown(
        &mut self,
        engine: usize,
        case: &Case,
        divergence: &Divergence,
    ) -> Option<usize> {
        let (suite, answer) = (self.line_up.suite, self.ask(engine, case));
        let is_inconstant = divergence.kind == FindingKind::Nondeterministic;
        let could_show = match answer.is_a_verdict() {
            true if is_inconstant => self.other_answer(engine, case, &answer).is_some(),
            true => {
                !divergence.kind.is_denial_of_service()
                    && suite.could_show(case, &answer, divergence)
            }
            false => divergence.kind.is_denial_of_service(),
        };
        let expected = could_show.then(|| self.expect(case)).flatten()?;
        let shows = is_inconstant
            || matches!(self.judge(engine, &expected, &answer),
                Outcome::Wrong(shown) if mishaps::keeps(suite, divergence, &shown));
        shows.then(|| expected.expectation.breaches())
    }
}
