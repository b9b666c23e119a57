//! Naming a cause by trial.
//!
//! A minimal case shows that its traits are enough for a fault, and not which of them are needed. So
//! the engine is asked a suite's whole [`catalogue`] of small cases. What the cases
//! that fail alike have in common is the fault's *trigger*, as far as no case that passes speaks
//! against it. The catalogue is the same in every run, so a trigger depends on no seed.

pub mod catalogue;
mod traits;
mod walk;

use graphql_fuzz::{Class, FindingKind};

pub use traits::{Trait, Traits};
pub use walk::traits_of;

/// What a case has, or what a fault needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub is_valid: bool,
    /// The family of rules that one check usually serves. A trigger without one takes any.
    pub family: Option<&'static str>,
    /// The heading of the rule that an invalid case breaks, likewise.
    pub rule: Option<&'static str>,
    /// The key of how it does, likewise.
    pub problem: Option<&'static str>,
    pub traits: Traits,
}

impl Trigger {
    fn covers(self, case: Self) -> bool {
        self.is_valid == case.is_valid && self.common(case) == self
    }

    fn common(self, other: Self) -> Self {
        Self {
            is_valid: self.is_valid,
            family: self.family.filter(|_| self.family == other.family),
            rule: self.rule.filter(|_| self.rule == other.rule),
            problem: self.problem.filter(|_| self.problem == other.problem),
            traits: self.traits.common(other.traits),
        }
    }
}

/// How an answer is wrong, with nothing of what its case has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symptom {
    pub key: String,
    /// Whether other symptoms can follow from it, as a missing error does from a missing field.
    pub has_consequences: bool,
}

/// What the key of one wrong answer says of its cause, before any trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tells {
    /// Many faults have it, as they do "a value is lost".
    Little,
    /// It names what the engine got wrong, such as fields that have one response name.
    Trigger,
    /// It is a validator's message, which says where in its code it refuses.
    Site,
}

/// A wrong answer.
#[derive(Clone, Debug)]
pub struct Failure {
    pub trigger: Trigger,
    pub kind: FindingKind,
    pub class: Class,
    pub symptom: Symptom,
    /// The key that it would have alone.
    pub key: String,
    pub tells: Tells,
}

impl Failure {
    /// Whether its fault alone would make the other case fail so.
    pub fn explains(&self, other: &Self) -> bool {
        // A validator that never looks at a place also misses the variable that is used there.
        let is_unchecked_place = (self.kind, other.kind)
            == (FindingKind::AcceptsInvalid, FindingKind::RejectsValid)
            && other.tells == Tells::Site
            && (self.trigger.family, self.trigger.problem) == (None, None)
            && self.trigger.traits != Traits::default()
            && self.trigger.traits.is_within(other.trigger.traits);
        self.class <= other.class
            && (is_unchecked_place
                || self.kind == other.kind
                    && (self.symptom == other.symptom || self.symptom.has_consequences)
                    && self.trigger.covers(other.trigger))
    }
}

/// The catalogue's cases that fail for one cause.
pub struct Group {
    /// With the trigger that they share.
    pub failure: Failure,
    /// Their places in the catalogue, with their keys. The first, the plainest, stands for them all.
    pub cases: Vec<(usize, String)>,
}

impl Group {
    pub fn has_key(&self, key: &str) -> bool {
        self.cases.iter().any(|it| it.1 == key)
    }
}

/// A trigger, as a key and a title need it.
pub struct Needs {
    pub trigger: Trigger,
    /// Its traits, less those that every case with its problem has.
    pub traits: Traits,
    /// Those of them that the minimal case still has.
    pub shown: Traits,
    /// Whether some case that has it passes.
    pub is_partial: bool,
}

impl Needs {
    /// Whether the trigger says no more than its problem does.
    pub fn is_plain(&self) -> bool {
        self.traits == Traits::default() && !self.is_partial
    }

    /// The key and the title of a fault that is `key` and `title` wherever this holds.
    pub fn qualify(&self, key: &str, title: &str) -> (String, String) {
        self.qualify_in("request", key, title)
    }

    /// As [`Needs::qualify`], where a case is a `noun`.
    pub fn qualify_in(&self, noun: &str, key: &str, title: &str) -> (String, String) {
        let (some, cases) = match self.is_partial {
            true => (" some", format!("some {noun}s")),
            false => ("", format!("a {noun}")),
        };
        let title = match self.shown.phrase().as_str() {
            "" if self.is_partial => format!("{title}, in {cases}"),
            "" => title.to_owned(),
            phrase => format!("{title}, in {cases} with {phrase}"),
        };
        (format!("{key} [{}]{some}", self.traits.key()), title)
    }
}

/// What one engine's answers to a catalogue show.
pub struct Trials {
    passed: Vec<Trigger>,
    failed: Vec<Trigger>,
    pub groups: Vec<Group>,
}

impl Trials {
    /// Each failure comes with its case's place in the catalogue.
    pub fn new(passed: Vec<Trigger>, mut failures: Vec<(usize, Failure)>) -> Self {
        failures.sort_by_key(|(at, it)| {
            (
                it.class,
                it.trigger.traits.count(),
                !it.symptom.has_consequences,
                *at,
            )
        });
        let mut trials = Self {
            passed,
            failed: failures.iter().map(|(_, it)| it.trigger).collect(),
            groups: Vec::new(),
        };
        while let Some((_, first)) = failures.first() {
            let mut failure = first.clone();
            for (_, other) in &failures {
                failure.trigger = trials.widened(&failure, other).unwrap_or(failure.trigger);
            }
            let own = failures.extract_if(.., |(_, it)| failure.explains(it));
            let mut cases: Vec<_> = own.map(|(at, it)| (at, it.key)).collect();
            // Widening may have brought an earlier group within this one.
            let narrower = trials
                .groups
                .extract_if(.., |it| failure.explains(&it.failure));
            cases.extend(narrower.flat_map(|it| it.cases));
            trials.groups.push(Group { failure, cases });
        }
        trials
    }

    /// What two failures have in common, unless a case that passes shows that each needs more.
    fn widened(&self, first: &Failure, second: &Failure) -> Option<Trigger> {
        let (ours, theirs) = (first.trigger, second.trigger);
        let (common, either) = (ours.common(theirs), ours.traits.union(theirs.traits));
        // Traits do not tell all: a case may pass for one that neither failure has. But two problems
        // are one cause only if no case at all is against it.
        let is_against = |passed: &Trigger| {
            common.covers(*passed)
                && !ours.covers(*passed)
                && !theirs.covers(*passed)
                && (ours.problem != theirs.problem || passed.traits.is_within(either))
        };
        let are_alike = (first.kind, first.class, &first.symptom)
            == (second.kind, second.class, &second.symptom);
        (are_alike && ours.is_valid == theirs.is_valid && !self.passed.iter().any(is_against))
            .then_some(common)
    }

    /// The group that a minimal case belongs to, if the catalogue shows its fault.
    pub fn group_of(&self, failure: &Failure) -> Option<usize> {
        let find = |fits: &dyn Fn(&Group) -> bool| self.groups.iter().position(fits);
        // Traits can't tell a case from a group whose trigger they fail to capture.
        let goes_by_its_key = |group: &Group| {
            (group.failure.kind, group.failure.class) == (failure.kind, failure.class)
                && group.has_key(&failure.key)
                && (failure.tells != Tells::Little || self.is_partial(group.failure.trigger))
        };
        find(&|it| it.failure.symptom == failure.symptom && it.failure.explains(failure))
            .or_else(|| find(&|it| it.failure.explains(failure)))
            .or_else(|| find(&|it| self.widened(&it.failure, failure).is_some()))
            .or_else(|| find(&|it| goes_by_its_key(it) && it.failure.key == failure.key))
            .or_else(|| find(&goes_by_its_key))
    }

    /// The groups that are one cause with this one, as they are refused at one site. It is among them.
    pub fn at_the_site_of(&self, number: usize) -> Vec<usize> {
        let own = &self.groups[number].failure;
        let is_there = |other: &usize| {
            let it = &self.groups[*other].failure;
            *other == number
                || own.tells == Tells::Site
                    && (it.kind, it.class, &it.symptom) == (own.kind, own.class, &own.symptom)
        };
        (0..self.groups.len()).filter(is_there).collect()
    }

    fn is_partial(&self, trigger: Trigger) -> bool {
        self.passed.iter().any(|&it| trigger.covers(it))
    }

    /// `minimal` is what the finding's case has.
    pub fn needs(&self, trigger: Trigger, minimal: Trigger) -> Needs {
        let anywhere = Trigger {
            traits: Traits::default(),
            ..trigger
        };
        let alike = self
            .passed
            .iter()
            .chain(&self.failed)
            .filter(|it| anywhere.covers(**it));
        let inherent = alike.map(|it| it.traits).reduce(Traits::common);
        let traits = trigger.traits.without(inherent.unwrap_or_default());
        Needs {
            trigger,
            traits,
            shown: traits.common(minimal.traits),
            is_partial: self.is_partial(trigger),
        }
    }
}

#[cfg(test)]
mod tests;
