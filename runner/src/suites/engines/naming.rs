//! Giving a fault the id and the title that [`trial`](crate::suites::engines::trial) finds for it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use graphql_fuzz::{Class, Status};

use super::job::{Job, Outcome};
use super::reduce::reduce;
use super::robustness;
use crate::campaign::Diagnosis;
use crate::jobs::locked;
use crate::results::finding::{FindingId, Form};
use crate::suites::engines::trial::{Failure, Symptom, Tells, Trait, Traits, Trials, Trigger};
use crate::suites::{Answer, Case, Divergence, Expectation, Stage};
use crate::terminal::counted;

/// What one engine made of the suite's catalogue. A run asks it once, on its first fault.
pub struct Tried {
    trials: Trials,
    /// The group of each case that failed.
    failed: HashMap<&'static Case, usize>,
    /// For each group, once it has been reduced.
    diagnoses: Vec<Mutex<Option<Diagnosis>>>,
    /// The faults that the catalogue does not show, each under the id that it was given.
    others: Mutex<Vec<(FindingId, Failure)>>,
}

impl Tried {
    /// Whether one fault that the catalogue does not show is all there is to another.
    pub fn explains(&self, wide: &FindingId, narrow: &FindingId) -> bool {
        let others = locked(&self.others);
        let [wide, narrow] = [wide, narrow]
            .map(|id| Vec::from_iter(others.iter().filter(|it| it.0 == *id).map(|it| &it.1)));
        !narrow.is_empty()
            && narrow
                .iter()
                .all(|it| wide.iter().any(|wide| wide.explains(it)))
    }
}

/// A wrong answer or a death that trial can name.
fn failure(expectation: &dyn Expectation, answer: &Answer) -> Option<Failure> {
    if matches!(answer.status, Status::Panicked | Status::Crashed) {
        let topic = Some(expectation.topic()).filter(|it| it.death_key.is_empty())?;
        let Divergence { kind, symptom } = robustness::death(answer, &topic)?;
        return Some(Failure {
            symptom: Symptom {
                key: symptom.clone(),
                has_consequences: false,
            },
            // An engine dies on what it is given, whatever else is wrong with that.
            trigger: Trigger {
                is_valid: true,
                family: None,
                rule: None,
                problem: None,
                ..expectation.trigger()?
            },
            kind,
            class: Class::Bug,
            key: symptom,
            tells: Tells::Little,
        });
    }
    let divergence = answer.is_a_verdict().then(|| expectation.judge(answer))??;
    let cause = expectation.cause(answer, &divergence);
    let (symptom, tells) = expectation.symptom(answer)?;
    Some(Failure {
        trigger: expectation.trigger()?,
        kind: divergence.kind,
        class: cause.class,
        symptom,
        key: cause.key,
        tells,
    })
}

impl Job<'_> {
    /// `None` if the stop comes first.
    fn tried(&mut self, engine: usize) -> Option<Arc<Tried>> {
        let all = self.all;
        let mut tried = locked(&all.tried[engine]);
        if tried.is_none() {
            let cases: Vec<_> = all.suite.catalogue().iter().collect();
            let (mut passed, mut failures) = (Vec::new(), Vec::new());
            for (at, answer) in self.ask_all(engine, &cases).iter().enumerate() {
                let expected = self.expect_given(cases[at], None).ok()?;
                match self.judge(engine, &expected, answer) {
                    // A refusal that comes so early says nothing of the rule that the case breaks.
                    Outcome::Right
                        if answer.stage == Some(Stage::Parse)
                            || answer.stage == Some(Stage::Schema)
                                && !cases[at].operation.is_empty() => {}
                    Outcome::Right => passed.extend(expected.expectation.trigger()),
                    Outcome::Wrong(_) => {
                        failures.extend(failure(&*expected.expectation, answer).map(|it| (at, it)));
                    }
                    Outcome::Excused(_) | Outcome::Earlier(..) | Outcome::Unasked => {}
                }
            }
            let trials = Trials::new(passed, failures);
            let mut failed = HashMap::new();
            for (number, group) in trials.groups.iter().enumerate() {
                failed.extend(group.cases.iter().map(|(at, _)| (cases[*at], number)));
            }
            let diagnoses = trials.groups.iter().map(|_| Mutex::default()).collect();
            *tried = (!self.stop.is_due()).then(|| {
                Arc::new(Tried {
                    trials,
                    failed,
                    diagnoses,
                    others: Mutex::default(),
                })
            });
        }
        tried.clone()
    }

    /// How the engine fails on a case, if that is a fault of this suite to name by trial.
    fn failure(&mut self, engine: usize, case: &Case) -> Option<Failure> {
        let expected = self.expect(case).ok()?;
        let answer = self.ask(engine, case);
        matches!(self.judge(engine, &expected, &answer), Outcome::Wrong(_)).then_some(())?;
        failure(&*expected.expectation, &answer)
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
        let (needs, topic) = (
            tried.trials.needs(trigger, expectation.trigger()?),
            expectation.topic(),
        );
        // A panic's file and message change as its code is tidied, and its trigger does not.
        if let Some(Divergence { kind, .. }) = robustness::death(&answer, &topic) {
            let title =
                robustness::cause_of_death(self.all.suite.name(), &answer, kind, &topic).title;
            // Where its traits are not enough for it, what is wrong with the case may be.
            let own = if needs.is_partial {
                expectation.trigger()?
            } else {
                trigger
            };
            let key = format!("{} {}", own.is_valid, own.problem.unwrap_or_default());
            let (key, title) = needs.qualify(&key, &title);
            return Some((self.id_of(engine, kind, &key), title));
        }
        let divergence = expectation.judge(&answer)?;
        let (key, title) =
            expectation.name(&answer, &expectation.cause(&answer, &divergence), &needs);
        Some((self.id_of(engine, divergence.kind, &key), title))
    }

    /// The cause of a case of the catalogue, which then needs no reducing.
    pub(super) fn cause_in_catalogue(&mut self, engine: usize, case: &Case) -> Option<Diagnosis> {
        self.all.suite.catalogue().contains(case).then_some(())?;
        let tried = self.tried(engine)?;
        self.cause_of_group(engine, &tried, *tried.failed.get(case)?)
    }

    /// The cause of a minimal case. `None` if its diagnosis stands as it is.
    pub(super) fn cause_by_trial(
        &mut self,
        engine: usize,
        minimal: &Diagnosis,
    ) -> Option<Diagnosis> {
        let case = minimal.case.clone().into();
        let failure = self.failure(engine, &case)?;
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
                reduced.is_some_and(|it| it.explains(&failure))
            })
        });
        let Some(group) = group else {
            return self.cause_beyond_catalogue(engine, &tried, &case, &failure);
        };
        let mut cause = self.cause_of_group(engine, &tried, group)?;
        if !tried.trials.groups[group].has_key(&failure.key) {
            Form::merge(
                &mut cause.forms,
                vec![minimal.clone().into_form(self.all.suite.name())],
            );
        }
        Some(cause)
    }

    /// The cause of a minimal case that fits no group.
    fn cause_beyond_catalogue(
        &mut self,
        engine: usize,
        tried: &Tried,
        minimal: &Case,
        first: &Failure,
    ) -> Option<Diagnosis> {
        // So far its symptom has had to stay, which leaves a minimal case for each symptom.
        let may_change = first.trigger.is_valid && !first.kind.is_denial_of_service();
        let fails_likewise = |job: &mut Self, case: &Case| {
            let Some(failure) = job.failure(engine, case) else {
                return false;
            };
            (failure.kind, failure.class) == (first.kind, first.class)
                && tried.trials.group_of(&failure).is_none()
        };
        let case = match may_change {
            true => reduce(minimal, &mut |case| {
                (!self.stop.is_due()).then(|| fails_likewise(self, case))
            }),
            false => minimal.clone(),
        };
        let mut failure = self.failure(engine, &case)?;
        // The reducer puts these in the place of other values.
        failure.trigger.traits = failure.trigger.traits.without(Traits::of(&[Trait::Zero]));
        let mut cause = self.unreduced(engine, &case)?;
        let (id, title) = self.name(engine, &case, tried, failure.trigger)?;
        if failure.tells != Tells::Site {
            cause.id = id;
        }
        cause.title = title;
        locked(&tried.others).push((cause.id.clone(), failure));
        Some(cause)
    }

    /// Groups with one message are one cause. Its id and title stand for them all, so that one more
    /// group makes a new finding.
    fn cause_of_group(&mut self, engine: usize, tried: &Tried, number: usize) -> Option<Diagnosis> {
        let alike = tried.trials.at_the_site_of(number);
        if alike.len() < 2 {
            return self.cause_of_group_alone(engine, tried, number);
        }
        let causes = alike
            .iter()
            .map(|&it| self.cause_of_group_alone(engine, tried, it));
        let mut others = causes.collect::<Option<Vec<_>>>()?;
        let key = Vec::from_iter(others.iter().map(|it| &*it.id.0)).join(" ");
        let mut cause = others.remove(0);
        cause.id = self.id_of(engine, cause.kind, &key);
        cause.title += &format!(", and in {}", counted(others.len(), "other setting"));
        let forms = others
            .into_iter()
            .map(|it| it.into_form(self.all.suite.name()));
        Form::merge(&mut cause.forms, forms.collect());
        Some(cause)
    }

    /// Its plainest case reduced, with a form for each other way in which it shows.
    fn cause_of_group_alone(
        &mut self,
        engine: usize,
        tried: &Tried,
        number: usize,
    ) -> Option<Diagnosis> {
        let mut known = locked(&tried.diagnoses[number]);
        if known.is_none() {
            let (group, mut keys) = (&tried.trials.groups[number], HashSet::new());
            let cases = group.cases.iter().filter(|(_, key)| keys.insert(key));
            let catalogue = self.all.suite.catalogue();
            let mut cases = cases.map(|(at, _)| &catalogue[*at]);
            // A reduction could slip to another of the engine's faults.
            let stays = |job: &mut Self, case: &Case| {
                let failure = job.failure(engine, case);
                failure.is_some_and(|it| tried.trials.group_of(&it).is_none_or(|it| it == number))
            };
            let (plainest, trigger) = (cases.next()?, group.failure.trigger);
            let mut cause = self.reduced_while(engine, plainest, stays)?;
            for case in cases {
                let form = self
                    .reduced_while(engine, case, stays)
                    .filter(|it| it.id != cause.id);
                Form::merge(
                    &mut cause.forms,
                    Vec::from_iter(form.map(|it| it.into_form(self.all.suite.name()))),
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
}
