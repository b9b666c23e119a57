//! Giving a fault the id and the title that [`trial`](crate::suites::engines::trial) finds for it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::job::{Job, Outcome};
use crate::campaign::Diagnosis;
use crate::jobs::locked;
use crate::results::finding::{FindingId, Form, Setting};
use crate::suites::engines::trial::{Failure, Trials, Trigger};
use crate::suites::{Answer, Case, Expectation};

/// What one engine made of the suite's catalogue. A run asks it once, on its first fault.
pub struct Tried {
    trials: Trials,
    /// For each case that failed, its group, and the key that it would have alone.
    failed: HashMap<&'static Case, (usize, String)>,
    /// For each group, once it has been reduced.
    diagnoses: Vec<Mutex<Option<Diagnosis>>>,
}

/// A wrong answer that trial can name, with the key that it would have alone.
fn failure(expectation: &dyn Expectation, answer: &Answer) -> Option<(Failure, String)> {
    let divergence = answer.is_a_verdict().then(|| expectation.judge(answer))??;
    let cause = expectation.cause(answer, &divergence);
    let failure = Failure {
        symptom: expectation.symptom(answer)?,
        trigger: expectation.trigger()?,
        kind: divergence.kind,
        class: cause.class,
    };
    Some((failure, cause.key))
}

impl Job<'_> {
    /// `None` if the stop comes first.
    fn tried(&mut self, engine: usize) -> Option<Arc<Tried>> {
        let all = self.all;
        let mut tried = locked(&all.tried[engine]);
        if tried.is_none() {
            let cases: Vec<_> = all.suite.catalogue().iter().collect();
            let (mut passed, mut failures, mut keys) = (Vec::new(), Vec::new(), HashMap::new());
            for (at, answer) in self.ask_all(engine, &cases).iter().enumerate() {
                let expected = self.expect_given(cases[at], None).ok()?;
                match self.judge(engine, &expected, answer) {
                    Outcome::Right => passed.extend(expected.expectation.trigger()),
                    Outcome::Wrong(_) => {
                        if let Some((failure, key)) = failure(&*expected.expectation, answer) {
                            failures.push((at, failure));
                            keys.insert(at, key);
                        }
                    }
                    Outcome::Excused(_) | Outcome::Unasked => {}
                }
            }
            let trials = Trials::new(passed, failures);
            let mut failed = HashMap::new();
            for (number, group) in trials.groups.iter().enumerate() {
                failed.extend(
                    group
                        .cases
                        .iter()
                        .map(|at| (cases[*at], (number, keys[at].clone()))),
                );
            }
            let diagnoses = trials.groups.iter().map(|_| Mutex::default()).collect();
            *tried = (!self.stop.is_due()).then(|| {
                Arc::new(Tried {
                    trials,
                    failed,
                    diagnoses,
                })
            });
        }
        tried.clone()
    }

    /// How the engine fails on a case, if that is a fault to name by trial.
    fn failure(&mut self, engine: usize, case: &Case) -> Option<(Failure, String)> {
        let expectation = self.all.suite.expectation(case, None).ok()?;
        failure(&*expectation, &self.ask(engine, case))
    }

    /// The id and the title of the fault that a case shows, if that has this trigger.
    fn name(
        &mut self,
        engine: usize,
        case: &Case,
        tried: &Tried,
        trigger: Trigger,
    ) -> Option<(FindingId, String)> {
        let (expectation, answer) = (
            self.all.suite.expectation(case, None).ok()?,
            self.ask(engine, case),
        );
        let divergence = expectation.judge(&answer)?;
        let needs = tried.trials.needs(trigger, expectation.trigger()?);
        let (key, title) =
            expectation.name(&answer, &expectation.cause(&answer, &divergence), &needs);
        Some((self.id_of(engine, divergence.kind, &key), title))
    }

    /// The cause of a case of the catalogue, which then needs no reducing.
    pub(super) fn cause_in_catalogue(&mut self, engine: usize, case: &Case) -> Option<Diagnosis> {
        self.all.suite.catalogue().contains(case).then_some(())?;
        let tried = self.tried(engine)?;
        self.cause_of_group(engine, &tried, tried.failed.get(case)?.0)
    }

    /// The cause of a minimal case. `None` if its diagnosis stands as it is.
    pub(super) fn cause_by_trial(
        &mut self,
        engine: usize,
        minimal: &Diagnosis,
    ) -> Option<Diagnosis> {
        let case = minimal.case.clone().into();
        let (failure, key) = self.failure(engine, &case)?;
        let tried = self.tried(engine)?;
        // A reduction may have found a plainer case of a group than the catalogue has.
        let group = tried.trials.group_of(&failure).or_else(|| {
            let groups = tried.trials.groups.iter().enumerate();
            let mut alike = groups
                .filter(|(_, it)| it.failure.kind == failure.kind)
                .map(|(number, _)| number);
            alike.find(|&number| {
                let reduced = self.cause_of_group(engine, &tried, number);
                let reduced = reduced.and_then(|it| self.failure(engine, &it.case.into()));
                reduced.is_some_and(|it| it.0.explains(&failure))
            })
        });
        let Some(group) = group else {
            let (id, title) = self.name(engine, &case, &tried, failure.trigger)?;
            return Some(Diagnosis {
                id,
                title,
                ..minimal.clone()
            });
        };
        let mut cause = self.cause_of_group(engine, &tried, group)?;
        if !tried.failed.values().any(|it| it.0 == group && it.1 == key) {
            Form::merge(&mut cause.forms, vec![self.form_of(minimal.clone())]);
        }
        Some(cause)
    }

    /// Its plainest case reduced, with a form for each other way in which it shows.
    fn cause_of_group(&mut self, engine: usize, tried: &Tried, number: usize) -> Option<Diagnosis> {
        let mut known = locked(&tried.diagnoses[number]);
        if known.is_none() {
            let (group, mut keys) = (&tried.trials.groups[number], HashSet::new());
            let mut cases = (group
                .cases
                .iter()
                .map(|&at| &self.all.suite.catalogue()[at]))
            .filter(|case| keys.insert(&tried.failed[case].1))
            .collect::<Vec<_>>()
            .into_iter();
            // A reduction could slip to another of the engine's faults.
            let stays = |job: &mut Self, case: &Case| {
                let failure = job.failure(engine, case);
                failure.is_some_and(|it| tried.trials.group_of(&it.0).is_none_or(|it| it == number))
            };
            let (plainest, trigger) = (cases.next()?, group.failure.trigger);
            let mut cause = self.reduced_while(engine, plainest, stays)?;
            for case in cases {
                let form = self
                    .reduced_while(engine, case, stays)
                    .filter(|it| it.id != cause.id);
                Form::merge(
                    &mut cause.forms,
                    Vec::from_iter(form.map(|it| self.form_of(it))),
                );
            }
            // The id is the catalogue's alone, so that a better reducer does not change it.
            cause.id = self.name(engine, plainest, tried, trigger)?.0;
            cause.title = self
                .name(engine, &cause.case.clone().into(), tried, trigger)?
                .1;
            *known = (!self.stop.is_due()).then_some(cause);
        }
        known.clone()
    }

    fn form_of(&self, diagnosis: Diagnosis) -> Form {
        Form {
            id: diagnosis.id,
            title: diagnosis.title,
            setting: Setting::of(self.all.suite.name(), &diagnosis.case),
            input: diagnosis.case.input,
        }
    }
}
