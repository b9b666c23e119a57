//! The round-trip gate.

use super::difference::difference;
use super::{Fault, Gate, Part, Reading, Symptom, Trial};
use crate::json::quirks::{Quirk, quirks_of, without_mark};
use crate::json::{Target, Value, validate};

impl<T: Target> Trial<'_, T> {
    pub(super) fn round_trip(&mut self, input: &[u8], reading: &Reading<T::Document<'_>>) {
        let Some(print) = self.candidate.print else {
            return;
        };
        (self.enter)(Part::Print);
        let printed = print(&self.candidate.target, &reading.document);
        let quirks = quirks_of(input);
        if quirks.contains(&Quirk::LoneSurrogate) {
            return;
        }
        self.exercise(Gate::RoundTrip);
        let fault = |symptom, expected: &str, seen: String| {
            Fault::new(symptom, Gate::RoundTrip, input, expected, seen)
        };
        let printed = match printed {
            Ok(printed) => printed,
            Err(error) => {
                return self.note(fault(
                    Symptom::CannotPrint,
                    "A JSON text",
                    format!("An error: {}", error.message),
                ));
            }
        };
        let depth = match validate(&printed) {
            Ok(depth) => depth,
            Err(violation) => {
                let seen = format!("It prints {}", String::from_utf8_lossy(&printed));
                return self.note(fault(
                    Symptom::PrintsInvalid(violation.problem),
                    "A JSON text",
                    seen,
                ));
            }
        };
        let text = without_mark(input);
        let expected = reading.value.clone().or_else(|| Value::parse(text));
        if let (Some(expected), Some(seen)) = (expected, Value::parse(&printed)) {
            if let Some(found) = difference(&expected, &seen) {
                return self.note_difference(Symptom::Misprints, Gate::RoundTrip, input, found);
            }
        } else if validate(text) != Ok(depth) && !quirks.contains(&Quirk::RepeatedKey) {
            let seen = format!("It prints {depth} levels");
            return self.note(fault(
                Symptom::Misprints,
                "As many levels as were read",
                seen,
            ));
        }
        // A fault in reading the print is the reader's, with the print as its input.
        if printed != input {
            let again = self.read(&printed);
            self.discard(again);
        }
    }
}
