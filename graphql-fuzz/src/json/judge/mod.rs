//! Holds a target to every gate that it unlocks, on one case.
//!
//! A gate is tried only if those that it builds on held, and it expects what the target itself
//! read. So one fault does not show in several gates.

mod difference;
mod fault;
mod round_trip;
mod sequences;
mod streaming;

use std::cell::Cell;

use super::quirks::{Quirk, quirks_of, without_mark};
use super::{Candidate, Target, Value, validate};
use crate::{Manner, catch_panic};
use difference::{Difference, difference};
pub use fault::Gate;
pub(super) use fault::{Case, Fault, Judgement, Part, Symptom};

/// A [`Candidate`] of any target.
pub(super) trait Subject: Sync {
    /// The trait that `gate` needs, if it is not switched on.
    fn lacks(&self, gate: Gate) -> Option<&'static str>;

    /// Calls `enter` before each of the target's parts, so that a supervisor knows where it died.
    fn judge(&self, case: &Case, enter: &dyn Fn(Part)) -> Judgement;
}

impl<T: Target + Sync> Subject for Candidate<T> {
    fn lacks(&self, gate: Gate) -> Option<&'static str> {
        let (is_on, name) = match gate {
            Gate::Verdict | Gate::Depth => return None,
            Gate::Structure | Gate::Number | Gate::String | Gate::Boolean => {
                (self.to_value.is_some(), "ToValue")
            }
            Gate::RoundTrip => (self.print.is_some(), "Print"),
            Gate::Streaming => (
                self.parse_stream.is_some() || self.parse_many.is_some(),
                "Stream or StreamMany",
            ),
            Gate::Sequences => (self.editor.is_some(), "Edit"),
        };
        (!is_on).then_some(name)
    }

    fn judge(&self, case: &Case, enter: &dyn Fn(Part)) -> Judgement {
        let part = Cell::new(Part::Parse);
        let enter = &|next| {
            if part.replace(next) != next {
                enter(next);
            }
        };
        let mut trial = Trial {
            candidate: self,
            enter,
            judgement: Judgement::default(),
        };
        if let Err(panic) = catch_panic(|| trial.run(case)) {
            trial.note(Fault::of_death(case, part.get(), Manner::Panic(panic)));
        }
        trial.judgement
    }
}

struct Trial<'t, T: Target> {
    candidate: &'t Candidate<T>,
    enter: &'t dyn Fn(Part),
    judgement: Judgement,
}

/// A valid text that the target accepted, and did not misread.
struct Reading<D> {
    document: D,
    /// The target's, if it has [`ToValue`](super::ToValue) and the text is not too deep.
    value: Option<Value>,
}

impl<T: Target> Trial<'_, T> {
    fn run(&mut self, case: &Case) {
        self.exercise(if case.is_deep() {
            Gate::Depth
        } else {
            Gate::Verdict
        });
        let Some(mut reading) = self.read(&case.input) else {
            if self.judgement.faults.is_empty() {
                self.stream_invalid(&case.input);
            }
            return;
        };
        if case.edits.is_empty() {
            self.round_trip(&case.input, &reading);
            self.stream_valid(&case.input, reading.value.as_ref());
        } else {
            self.sequence(case, &mut reading);
        }
        self.discard(reading);
    }

    fn exercise(&mut self, gate: Gate) {
        self.judgement.exercised.insert(gate);
    }

    fn note(&mut self, fault: Fault) {
        self.judgement.faults.push(fault);
    }

    /// A difference is `wrong`, unless it is an approximation.
    fn note_difference(&mut self, wrong: Symptom, gate: Gate, input: &[u8], found: Difference) {
        let symptom = found.approximation.map_or(wrong, Symptom::Approximates);
        self.note(Fault::new(symptom, gate, input, found.expected, found.seen));
    }

    fn discard<D>(&self, document: D) {
        (self.enter)(Part::Drop);
        drop(document);
    }

    fn value_of(&self, document: &T::Document<'_>) -> Option<Value> {
        let to_value = self.candidate.to_value?;
        (self.enter)(Part::ToValue);
        Some(to_value(&self.candidate.target, document))
    }

    /// The verdict gate, and the gates on values.
    fn read<'a>(&mut self, input: &'a [u8]) -> Option<Reading<T::Document<'a>>> {
        (self.enter)(Part::Parse);
        let document = match (
            self.candidate.target.parse(input),
            validate(without_mark(input)),
        ) {
            (Ok(document), Ok(_)) => document,
            (Err(_), Err(_)) => return None,
            (Err(rejection), Ok(_)) => {
                let seen = format!("It is refused: {}", rejection.message);
                self.note(Fault::new(
                    Symptom::Refuses,
                    Gate::Verdict,
                    input,
                    "A value",
                    seen,
                ));
                return None;
            }
            (Ok(document), Err(violation)) => {
                let (symptom, expected) = (
                    Symptom::Accepts(violation.problem),
                    format!("An error: {violation}"),
                );
                self.note(Fault::new(
                    symptom,
                    Gate::Verdict,
                    input,
                    expected,
                    "It is accepted",
                ));
                self.discard(document);
                return None;
            }
        };
        let expected = Value::parse(without_mark(input));
        let value = expected.as_ref().and_then(|_| self.value_of(&document));
        let quirks = quirks_of(input);
        // What a lone surrogate becomes is unpredictable (section 8.2).
        if let (Some(expected), Some(value)) = (&expected, &value)
            && !quirks.contains(&Quirk::LoneSurrogate)
        {
            self.judgement
                .exercised
                .extend(quirks.iter().filter_map(|quirk| match quirk {
                    Quirk::Array | Quirk::Object => Some(Gate::Structure),
                    Quirk::Number => Some(Gate::Number),
                    Quirk::String => Some(Gate::String),
                    Quirk::Boolean | Quirk::Null => Some(Gate::Boolean),
                    _ => None,
                }));
            if let Some(found) = difference(expected, value) {
                let is_wrong = found.approximation.is_none();
                self.note_difference(Symptom::Misreads, found.gate, input, found);
                if is_wrong {
                    return None;
                }
            }
        }
        Some(Reading { document, value })
    }
}
