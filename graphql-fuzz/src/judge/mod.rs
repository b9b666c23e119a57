//! The gates that compare a [`Subject`] with the reference on one input.

mod budget;
mod coordinates;
mod derived;
mod expectation;
mod fault;
mod offsets;
mod print;
mod repeat;
mod tree;
mod vocabulary;

use gqlconform_reference::{Edition, Goal, Loss};

pub use budget::{Growth, Meters, Resource, Sample, thread_cpu_time};
pub use coordinates::CoordinateFlaw;
pub(crate) use expectation::TYPE_SYSTEM_KEYWORDS;
pub use expectation::{Expectation, goal_of, goals_for};
pub use fault::{Change, Divergence, Fault, Inconsistency, Misplacement, PrintFlaw, Symptom};
pub use vocabulary::{Class, FindingKind, Gate, Gates, Severity};

use crate::{Capabilities, Observation, Subject};

/// Who is right, and which gates to hold a parser to.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Judge<'j> {
    /// The edition of the spec that says what is right.
    pub edition: Edition,
    /// The gates to run.
    pub gates: Gates,
    /// A parser whose verdicts and trees stand in for the reference's.
    pub authority: Option<&'j dyn Subject>,
}

/// What a parser did with an input, and each way in which that is wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// What the parser answered.
    pub seen: Observation,
    /// The gates that it failed.
    pub divergences: Vec<Divergence>,
}

impl<'j> Judge<'j> {
    /// The reference, with every gate.
    pub fn new(edition: Edition) -> Self {
        Self {
            edition,
            gates: Gates::ALL,
            authority: None,
        }
    }

    /// Runs only these gates.
    #[must_use]
    pub fn with_gates(self, gates: Gates) -> Self {
        Self { gates, ..self }
    }

    /// Lets a parser stand in for the reference, or with `None` lets the reference judge.
    #[must_use]
    pub fn with_authority(self, authority: Option<&'j dyn Subject>) -> Self {
        Self { authority, ..self }
    }

    /// Judges `subject` on one input. `None` if the authority has no answer to it.
    pub fn examine(&self, subject: &dyn Subject, input: &str, goal: Goal) -> Option<Judgement> {
        Some(self.judge(subject, &self.expect(input, goal)?))
    }

    /// Judges `subject` against an expectation, which several parsers can share.
    pub fn judge(&self, subject: &dyn Subject, expected: &Expectation<'_>) -> Judgement {
        let seen = subject.observe(
            expected.input,
            expected.goal,
            self.wanted(expected),
            &|_| {},
        );
        let trial = Trial {
            judge: self,
            subject,
            expected,
            seen: &seen,
        };
        let divergences = trial.divergences();
        Judgement { seen, divergences }
    }

    fn wanted(&self, expected: &Expectation<'_>) -> Capabilities {
        let has = |gate| self.gates.has(gate);
        // The tree is read even for invalid input, since a lazy decoder may panic on it. A
        // printer is owed a valid document.
        let mut wanted = Capabilities::TREE;
        wanted.print = (has(Gate::Print) || has(Gate::Sequences)) && expected.is_valid();
        wanted.print_values = has(Gate::Print) && expected.is_valid();
        wanted.recovers = has(Gate::Offsets) && !expected.is_valid();
        // No document is a coordinate, nor nearly one.
        wanted.coordinates = has(Gate::Coordinates) && expected.reference.is_err();
        wanted.lossless = has(Gate::Lossless);
        wanted.borrows_input = has(Gate::Aliasing);
        wanted.second_entry = has(Gate::Consistency);
        wanted
    }
}

/// One observation, and all that a gate needs to judge it.
struct Trial<'t> {
    judge: &'t Judge<'t>,
    subject: &'t dyn Subject,
    expected: &'t Expectation<'t>,
    seen: &'t Observation,
}

impl Trial<'_> {
    fn divergences(&self) -> Vec<Divergence> {
        let mut found = Vec::new();
        if let Some(death) = &self.seen.death {
            found.extend(Divergence::of_death(death));
            return found;
        }
        if self.seen.verdict.is_none() {
            return found;
        }
        // A wrong verdict or tree explains whatever later gates would say of print and places.
        let wrong_answer = self
            .verdict()
            .map(|fault| Divergence::new(Gate::Verdict, fault))
            .or_else(|| self.tree());
        let is_right = wrong_answer.is_none();
        found.extend(wrong_answer.filter(|divergence| self.judge.gates.has(divergence.gate)));

        let mut run = |gate, applies: bool, check: fn(&Self) -> Option<Fault>| {
            if applies && self.judge.gates.has(gate) {
                found.extend(check(self).map(|fault| Divergence::new(gate, fault)));
            }
        };
        run(Gate::Determinism, true, Self::determinism);
        run(Gate::StaleState, true, Self::stale_state);
        run(Gate::Consistency, true, Self::consistency);
        run(Gate::Coordinates, true, Self::coordinate);
        run(Gate::Lossless, is_right, Self::lossless);
        run(Gate::Print, is_right, |trial| {
            trial.print().or_else(|| trial.printed_values())
        });

        run(Gate::Aliasing, is_right, Self::aliasing);
        if is_right && self.judge.gates.has(Gate::Offsets) {
            found.extend(
                self.offsets()
                    .into_iter()
                    .map(|fault| Divergence::new(Gate::Offsets, fault)),
            );
        }
        if is_right
            && found
                .iter()
                .all(|divergence| divergence.gate == Gate::Offsets)
        {
            found.extend(self.ignored_tokens());
            found.extend(self.sequences());
        }
        found
    }

    fn verdict(&self) -> Option<Fault> {
        match self.seen.verdict.as_ref()? {
            Ok(()) if !self.expected.is_valid() => {
                Some(Fault::AcceptsInvalid(self.expected.violation()))
            }
            Err(rejection) if self.expected.is_valid() => {
                Some(Fault::RejectsValid(rejection.clone()))
            }
            _ => None,
        }
    }

    fn observe(&self, input: &str, wanted: Capabilities) -> Observation {
        self.subject
            .observe(input, self.expected.goal, wanted, &|_| {})
    }

    /// What neither side of a comparison is held to.
    fn losses(&self) -> Vec<Loss> {
        [
            self.subject.losses(),
            self.judge
                .authority
                .map_or(&[], |authority| authority.losses()),
        ]
        .concat()
    }
}
