//! Asking a parser about inputs that triage makes up.

use gqlconform_reference::{Goal, Loss, Syntax, parse};

use super::{Cause, validation};
use crate::Subject;
use crate::judge::{Divergence, Fault, Gate, Judge, PrintFlaw, goals_for};

/// An input on which the parser is wrong, and which may explain another.
#[derive(Clone)]
pub(super) struct Probe {
    pub input: String,
    pub goal: Goal,
    pub divergence: Divergence,
}

#[derive(Clone)]
pub(super) enum Outcome {
    Right,
    Wrong(Probe),
    /// It could not be asked, or is wrong in a way that has nothing to do with the cause.
    Unknown,
}

impl Outcome {
    pub fn is_right(&self) -> bool {
        matches!(self, Self::Right)
    }

    pub fn wrong(self) -> Option<Probe> {
        match self {
            Self::Wrong(probe) => Some(probe),
            _ => None,
        }
    }
}

/// Faults that can be forms of each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    /// One misread token can give a rejection here and a wrong tree there.
    Reading,
    Printing,
}

impl Topic {
    fn of(fault: &Fault) -> Option<Self> {
        match fault {
            Fault::AcceptsInvalid(Some(_)) | Fault::RejectsValid(_) | Fault::WrongTree(_) => {
                Some(Self::Reading)
            }
            Fault::BadPrint {
                flaw: PrintFlaw::Invalid(_) | PrintFlaw::Changed(_),
                ..
            } => Some(Self::Printing),
            _ => None,
        }
    }
}

pub(super) struct Trials<'s> {
    /// Its gates are the topic's, whatever the run's are, so that ids don't depend on those.
    pub judge: Judge<'s>,
    pub subject: &'s dyn Subject,
    topic: Topic,
}

impl<'s> Trials<'s> {
    /// `None` for a fault that is no wrong answer, such as a death.
    pub fn new(judge: Judge<'s>, subject: &'s dyn Subject, cause: &Cause) -> Option<Self> {
        use Gate::{BooleanOracle, NumberOracle, Print, StringOracle, Tree, Verdict};
        let topic = Topic::of(&cause.fault)?;
        let gates = [Verdict, Tree, NumberOracle, StringOracle, BooleanOracle].into_iter();
        let print = (topic == Topic::Printing).then_some(Print);
        Some(Self {
            judge: judge.with_gates(gates.chain(print).collect()),
            subject,
            topic,
        })
    }

    /// Asks at the parser's entry point for an input that is written for `goal`.
    pub fn ask(&self, input: &str, goal: Goal) -> Outcome {
        let Some(&goal) = goals_for(self.subject.goals(), goal).first() else {
            return Outcome::Unknown;
        };
        let Some(judged) = self.judge.examine(self.subject, input, goal) else {
            return Outcome::Unknown;
        };
        let is_excused = |fault: &Fault| {
            let accepts = |text: &str| super::accepts(self.subject, text, goal);
            matches!(fault, Fault::RejectsValid(_))
                && validation::reason_to_reject(input, goal, accepts).is_some()
        };
        match judged.divergences.into_iter().next() {
            Some(divergence) if is_excused(&divergence.fault) => Outcome::Unknown,
            Some(divergence) if Topic::of(&divergence.fault) == Some(self.topic) => {
                Outcome::Wrong(Probe {
                    input: input.to_owned(),
                    goal,
                    divergence,
                })
            }
            None if judged.seen.verdict.is_some() => Outcome::Right,
            _ => Outcome::Unknown,
        }
    }

    /// What a parser's tree has no room for, it cannot be seen to get right.
    pub fn loses_some_of(&self, input: &str, goal: Goal) -> bool {
        let losses: &[Loss] = self.subject.losses();
        !losses.is_empty()
            && parse(input, goal, Syntax::ANY_EDITION)
                .is_ok_and(|tree| tree.project(losses).nodes().len() < tree.nodes().len())
    }
}

pub(super) fn is_valid(text: &str, goal: Goal) -> bool {
    parse(text, goal, Syntax::ANY_EDITION).is_ok()
}
