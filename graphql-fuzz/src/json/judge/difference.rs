//! Where two values differ, apart from what the RFC leaves to the reader.

use std::collections::BTreeMap;

use super::Gate;
use crate::json::number::{Approximation, Likeness};
use crate::json::{Number, Value};

pub(super) struct Difference {
    pub gate: Gate,
    /// `None` if it is plainly wrong.
    pub approximation: Option<Approximation>,
    pub expected: String,
    pub seen: String,
}

/// The first that is plainly wrong, or else the first approximation.
pub(super) fn difference(expected: &Value, seen: &Value) -> Option<Difference> {
    let mut found = Vec::new();
    compare(expected, seen, &mut found);
    found
        .into_iter()
        .min_by_key(|it| it.approximation.is_some())
}

/// As [`difference`], with approximations let pass.
pub(super) fn contradiction(expected: &Value, seen: &Value) -> Option<Difference> {
    difference(expected, seen).filter(|it| it.approximation.is_none())
}

fn by_key(members: &[(String, Value)]) -> BTreeMap<&str, Vec<&Value>> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for (key, value) in members {
        values.entry(key.as_str()).or_default().push(value);
    }
    values
}

fn compare(expected: &Value, seen: &Value, found: &mut Vec<Difference>) {
    let (gate, approximation) = match (expected, seen) {
        (Value::Array(these), Value::Array(those)) if these.len() == those.len() => {
            return these
                .iter()
                .zip(those)
                .for_each(|(this, that)| compare(this, that, found));
        }
        (Value::Object(these), Value::Object(those)) => {
            let (these, those) = (by_key(these), by_key(those));
            let is_invented = these
                .values()
                .zip(those.values())
                .any(|(this, that)| that.len() > this.len());
            if these.keys().eq(those.keys()) && !is_invented {
                // What stands under a repeated key is unpredictable (section 4).
                for (this, that) in these
                    .values()
                    .zip(those.values())
                    .filter(|it| it.0.len() == 1)
                {
                    compare(this[0], that[0], found);
                }
                return;
            }
            let is_misspelled = those.keys().any(|key| !these.contains_key(key));
            (
                if is_misspelled {
                    Gate::String
                } else {
                    Gate::Structure
                },
                None,
            )
        }
        (Value::Array(_) | Value::Object(_), _) => (Gate::Structure, None),
        // JSON cannot say infinity, so any stand-in will do.
        (Value::Number(Number::Float(float)), _) if !float.is_finite() => return,
        (Value::Number(this), Value::Number(that)) => match this.likeness(that) {
            Likeness::Same => return,
            Likeness::Near(approximation) => (Gate::Number, Some(approximation)),
            Likeness::Wrong => (Gate::Number, None),
        },
        _ if expected == seen => return,
        (Value::Number(_), _) => (Gate::Number, None),
        (Value::String(_), _) => (Gate::String, None),
        (Value::Null | Value::Boolean(_), _) => (Gate::Boolean, None),
    };
    found.push(Difference {
        gate,
        approximation,
        expected: expected.to_string(),
        seen: seen.to_string(),
    });
}
