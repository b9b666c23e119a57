//! From a case that shows a divergence to its cause.

use gqlconform_adapters::PLANNER;
use graphql_fuzz::triage::finding_id;
use graphql_fuzz::{Class, FindingKind, Gate, Status};
use xxhash_rust::xxh3::xxh3_64;

use super::explore::symptom_of;
use super::job::{Job, NOT_IN_THE_PINNED_RELEASE, Outcome};
use super::{growth, robustness};
use crate::campaign::{Confirmation, Diagnosis, Examination, REPLAY, Try, Wanted};
use crate::jobs::locked;
use crate::results::crate_of;
use crate::results::finding::{FindingId, SpecRule};
use crate::suites::{Answer, Case, Cause, Divergence, Stage, SuiteName, Unconfirmed};

/// Each step that keeps a hang costs a wait, so its reduction ends after this many.
const STEPS_FOR_A_HANG: usize = 12;
/// A panic or a crash may depend on a hash map's order. It counts as steady only in this many
/// processes in a row.
const STEADY_STARTS: usize = 10;

/// A divergence, and its cause as the unreduced case shows it.
type Fault = (Divergence, Diagnosis);

fn is_a_hang(kind: FindingKind) -> bool {
    matches!(kind, FindingKind::Timeout | FindingKind::OutOfMemory)
}

impl Job<'_> {
    /// Judges an answer to a case as it is. A second answer is looked for only if that is the
    /// `kind` of fault that is wanted.
    fn examine(
        &mut self,
        engine: usize,
        case: &Case,
        answer: &Answer,
        kind: Option<FindingKind>,
    ) -> (Examination, Option<Fault>) {
        let mut examination = Examination {
            status: answer.status,
            message: Some(answer.message.clone()).filter(|it| !it.is_empty()),
            response: answer.response.clone(),
            ..Examination::UNASKED
        };
        let expected = match self.expect(case) {
            Ok(expected) => expected,
            Err(why) => {
                (examination.is_excluded, examination.excuse) = (true, Some(why.to_string()));
                return (examination, None);
            }
        };
        let (suite, expectation) = (self.all.suite, &expected.expectation);
        examination.is_valid = (!expectation.is_open()).then(|| expectation.is_valid());
        let second = (kind == Some(FindingKind::Nondeterministic) && answer.is_a_verdict())
            .then(|| self.other_answer(engine, case, answer));
        let (divergence, cause) = match (second.flatten(), self.judge(engine, &expected, answer)) {
            (Some(second), _) => {
                let cause = robustness::cause_of_inconstancy(answer, &second, &expectation.topic());
                (robustness::inconstancy(), cause)
            }
            (None, Outcome::Wrong(divergence)) => {
                let cause = match answer.is_a_verdict() {
                    true => expectation.cause(answer, &divergence),
                    false => robustness::cause_of_death(
                        suite.name(),
                        answer,
                        divergence.kind,
                        &expectation.topic(),
                    ),
                };
                (divergence, cause)
            }
            (None, Outcome::Excused(why)) => {
                examination.excuse = Some(why.into());
                return (examination, None);
            }
            (None, Outcome::Earlier(kind, why)) => {
                (examination.excused_kind, examination.excuse) = (Some(kind), Some(why.into()));
                return (examination, None);
            }
            (None, Outcome::Right | Outcome::Unasked) => return (examination, None),
        };
        examination.kinds.push(divergence.kind);
        let mut diagnosis = self.diagnosis_of(engine, case, answer, &divergence, cause);
        diagnosis.distractions += expectation.breaches();
        (diagnosis.evidence, diagnosis.need) =
            (expectation.evidence(answer), expectation.needs(&divergence));
        (examination, Some((divergence, diagnosis)))
    }

    pub(super) fn id_of(&self, engine: usize, kind: FindingKind, key: &str) -> FindingId {
        // Whether time or memory runs out first depends on the machine.
        let kind = if is_a_hang(kind) {
            FindingKind::Timeout
        } else {
            kind
        };
        let key = format!("{} {kind} {key}", self.all.suite.name());
        let name = crate_of(&self.all.programs[engine].info.name);
        FindingId(finding_id(
            name,
            &format!("{:08x}", xxh3_64(key.as_bytes()) as u32),
        ))
    }

    fn diagnosis_of(
        &self,
        engine: usize,
        case: &Case,
        answer: &Answer,
        divergence: &Divergence,
        cause: Cause,
    ) -> Diagnosis {
        let (suite, kind) = (self.all.suite, divergence.kind);
        Diagnosis {
            id: self.id_of(engine, kind, &cause.key),
            expected: match suite.legend(case, &cause) {
                Some(legend) => format!("{} {legend}", cause.expected),
                None => cause.expected,
            },
            title: match divergence.symptom.ends_with(NOT_IN_THE_PINNED_RELEASE) {
                true => format!("{}, unlike {}", cause.title, PLANNER.version),
                false => cause.title,
            },
            kind,
            class: cause.class,
            rule: SpecRule::Section(cause.rule.into()),
            spec_url: cause.spec_url.map(str::to_owned),
            gate: cause.gate,
            case: case.clone().into(),
            is_valid: true,
            // A case in which it is a bug stands for a cause, however many rules that breaks.
            distractions: if cause.class == Class::Bug { 0 } else { 1000 },
            mark: None,
            origin: None,
            status: answer.status,
            message: Some(answer.message.clone()).filter(|it| !it.is_empty()),
            seen: cause.seen,
            diff: cause.diff,
            printed: None,
            evidence: Vec::new(),
            forms: Vec::new(),
            panic_site: robustness::panic_site(divergence).map(str::to_owned),
            need: None,
            explains: robustness::has_one_cause(divergence).then(|| symptom_of(divergence)),
        }
    }

    /// Examines a case, and if it shows a fault, reduces it and names the cause.
    pub fn diagnose(
        &mut self,
        engine: usize,
        case: &Case,
        kind: Option<FindingKind>,
    ) -> (Examination, Option<Diagnosis>) {
        let mut answer = self.ask(engine, case);
        // A death may need a process that has done nothing else, or one of several.
        for _ in 0..STEADY_STARTS {
            if answer.is_a_verdict()
                && matches!(kind, Some(FindingKind::Panic | FindingKind::Crash))
            {
                answer = self.ask_alone(engine, case, self.all.selection.first_wait);
            }
        }
        let (examination, fault) = self.examine(engine, case, &answer, kind);
        (examination, fault.map(|it| self.cause(engine, case, it)))
    }

    fn cause(&mut self, engine: usize, sample: &Case, fault: Fault) -> Diagnosis {
        if !matches!(fault.1.gate, Gate::Verdict | Gate::Tree | Gate::NoPanic) {
            return self.reduced(engine, sample, fault, |_, _| true);
        }
        self.cause_in_catalogue(engine, sample).unwrap_or_else(|| {
            let minimal = self.reduced(engine, sample, fault, |_, _| true);
            self.cause_by_trial(engine, &minimal).unwrap_or(minimal)
        })
    }

    /// The fault that a case shows as it is.
    pub(super) fn unreduced(&mut self, engine: usize, case: &Case) -> Option<Diagnosis> {
        let answer = self.ask(engine, case);
        Some(self.examine(engine, case, &answer, None).1?.1)
    }

    /// The fault that a case shows, reduced by steps that pass `holds`.
    pub(super) fn reduced_while(
        &mut self,
        engine: usize,
        case: &Case,
        holds: impl Fn(&mut Self, &Case) -> bool,
    ) -> Option<Diagnosis> {
        let answer = self.ask(engine, case);
        let fault = self.examine(engine, case, &answer, None).1?;
        Some(self.reduced(engine, case, fault, holds))
    }

    fn reduced(
        &mut self,
        engine: usize,
        sample: &Case,
        (divergence, unreduced): Fault,
        holds: impl Fn(&mut Self, &Case) -> bool,
    ) -> Diagnosis {
        let mut reduced = self.reduce(engine, sample, &divergence, holds);
        let is_steady = |job: &mut Self, case: &Case| {
            (0..STEADY_STARTS).all(|_| {
                job.restart(engine);
                job.breaches_if_shown(engine, case, &divergence).is_some()
            })
        };
        if matches!(divergence.kind, FindingKind::Panic | FindingKind::Crash)
            && !is_steady(self, &reduced)
            && is_steady(self, sample)
        {
            reduced = self.reduce(engine, sample, &divergence, is_steady);
        }
        // A hang that was reduced under the short wait may end within a longer one.
        let answer = match divergence.kind.is_denial_of_service() {
            true => self.ask_alone_and_remember(engine, &reduced),
            false => self.ask(engine, &reduced),
        };
        match self
            .examine(engine, &reduced, &answer, Some(divergence.kind))
            .1
        {
            Some((shown, diagnosis)) if robustness::keeps(self.all.suite, &divergence, &shown) => {
                diagnosis
            }
            _ => unreduced,
        }
    }

    /// Each step must keep the divergence, break no further rule, and pass `holds`.
    fn reduce(
        &mut self,
        engine: usize,
        sample: &Case,
        divergence: &Divergence,
        holds: impl Fn(&mut Self, &Case) -> bool,
    ) -> Case {
        // A milder form would have to be waited out.
        if is_a_hang(divergence.kind) && growth::multiplies(sample) {
            return sample.clone();
        }
        let (mut steps, mut fewest) = (0, usize::MAX);
        self.all.suite.reduce(sample, &mut |case| {
            if self.stop.is_due() || is_a_hang(divergence.kind) && steps == STEPS_FOR_A_HANG {
                return None;
            }
            let breaches = self.breaches_if_shown(engine, case, divergence);
            let breaches = breaches.filter(|&breaches| breaches <= fewest && holds(self, case));
            fewest = breaches.unwrap_or(fewest);
            steps += usize::from(breaches.is_some());
            Some(breaches.is_some())
        })
    }

    pub(super) fn breaches_if_shown(
        &mut self,
        engine: usize,
        case: &Case,
        divergence: &Divergence,
    ) -> Option<usize> {
        // The reference is the cheaper to ask, and excludes most smaller cases.
        let expected = self.expect(case).ok()?;
        let answer = self.ask(engine, case);
        let shows = match divergence.kind {
            FindingKind::Nondeterministic => {
                answer.is_a_verdict() && self.other_answer(engine, case, &answer).is_some()
            }
            _ => matches!(self.judge(engine, &expected, &answer),
                Outcome::Wrong(shown) if robustness::keeps(self.all.suite, divergence, &shown)),
        };
        shows.then(|| expected.expectation.breaches())
    }

    /// A hang that outlasts the whole `--timeout` here need not be waited out again to confirm it.
    fn ask_alone_and_remember(&mut self, engine: usize, case: &Case) -> Answer {
        let selection = &self.all.selection;
        let answer = self.ask_alone(engine, case, selection.first_wait);
        let is_whole_wait = selection.first_wait == selection.timeout;
        if answer.status == Status::OutOfMemory
            || answer.status == Status::TimedOut && is_whole_wait
        {
            locked(&self.all.waited_out).insert((engine, case.clone()));
        }
        answer
    }

    /// A reproducer is minimal, so it is reduced only if it shows another cause than the wanted one.
    pub fn replay(
        &mut self,
        engine: usize,
        wanted: &Wanted<'_>,
        case: &Case,
        how: Try,
    ) -> Examination {
        let answer = match how {
            Try::First if !wanted.kind.is_denial_of_service() => self.ask(engine, case),
            Try::First | Try::InANewProcess => self.ask_alone_and_remember(engine, case),
            Try::Again => self.ask(engine, case),
        };
        let (mut examination, fault) = self.examine(engine, case, &answer, Some(wanted.kind));
        examination
            .diagnoses
            .extend(fault.map(|(divergence, diagnosis)| {
                let named = self.cause_by_trial(engine, &diagnosis);
                let named = named.unwrap_or_else(|| diagnosis.clone());
                match wanted.ids.contains(&named.id) || is_a_hang(named.kind) {
                    true => named,
                    false => self.cause(engine, case, (divergence, diagnosis)),
                }
            }));
        examination
    }

    fn ask_the_confirmer(
        &mut self,
        engine: usize,
        case: &Case,
        kind: FindingKind,
    ) -> Option<Confirmation> {
        let (program, stop) = (&self.all.programs[engine], self.stop);
        let confirmer = self.all.confirmer.as_ref().filter(|_| !is_a_hang(kind))?;
        let (expected, answer) = (self.expect(case).ok()?, self.ask(engine, case));
        let Outcome::Wrong(divergence) = self.judge(engine, &expected, &answer) else {
            return None;
        };
        let fault = Unconfirmed {
            case,
            answer: &answer,
            router: program
                .router
                .as_deref()
                .map(|it| (&*program.info.name, it)),
        };
        let shows = &mut |case: &Case| self.breaches_if_shown(engine, case, &divergence).is_some();
        Some(confirmer.confirm(fault, shows, stop))
    }

    pub fn confirm(&mut self, engine: usize, diagnosis: &Diagnosis) -> Option<Confirmation> {
        let (all, case, kind) = (self.all, diagnosis.case.clone().into(), diagnosis.kind);
        let mut confirmation = self
            .ask_the_confirmer(engine, &case, kind)
            .unwrap_or_default();
        if kind.is_denial_of_service() || kind == FindingKind::Nondeterministic {
            let is_waited_out = locked(&all.waited_out).contains(&(engine, Case::clone(&case)));
            // Other deaths came again in a new process as they were reduced.
            if is_a_hang(kind) && !is_waited_out {
                let answer = self.ask_alone(engine, &case, all.selection.timeout);
                matches!(answer.status, Status::TimedOut | Status::OutOfMemory).then_some(())?;
            }
            confirmation.confirmed_by.push(REPLAY.into());
            return Some(confirmation);
        }
        if all.confirmer.is_some() {
            return Some(confirmation);
        }
        confirmation.is_disputed = all.witness == Some(engine);
        for (other, answer, outcome) in self.ask_the_others(engine, &case) {
            if outcome == Outcome::Right {
                (confirmation.confirmed_by).push(all.programs[other].info.name.clone());
            } else if all.witness == Some(other) && all.reference.is_none() {
                // Past validation the suite takes the operation to be valid, and the schema always.
                let refuses = match answer.stage.filter(|_| answer.status == Status::Rejected) {
                    Some(Stage::Schema) => all.suite.name() != SuiteName::Schema,
                    Some(Stage::Validate) => all.suite.name() != SuiteName::Validate,
                    _ => false,
                };
                confirmation.is_disputed |=
                    refuses || answer.is_a_verdict() && !outcome.kinds().is_empty();
            }
        }
        Some(confirmation)
    }
}
