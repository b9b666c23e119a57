//! Numbers, and how far a reader's may be from the one written (RFC 8259, section 6).

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::Display;

/// A number, as its reader holds it.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// An exact whole number.
    Integer(i128),
    /// A double.
    Float(f64),
    /// Decimal text of any size, in JSON's syntax.
    Text(String),
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::Float(float) => write!(f, "{float:?}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A loss that the RFC allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
pub(super) enum Approximation {
    #[strum(to_string = "Rounds an integer beyond 2^53")]
    RoundedInteger,
    #[strum(to_string = "Gives a number that is not the nearest double")]
    Imprecise,
    #[strum(to_string = "Gives infinity, or the largest double, for a number out of range")]
    OutOfRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    Same,
    Near(Approximation),
    Wrong,
}

/// Up to here all readers agree exactly on integers.
const MOST_SAFE_INTEGER: f64 = ((1_u64 << 53) - 1) as f64;

impl Number {
    pub(super) fn to_f64(&self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }

    /// The digits of an integer, every one of them exact.
    fn exact_integer(&self) -> Option<String> {
        match self {
            Self::Float(float) => (float.fract() == 0.0).then(|| format!("{float:.0}")),
            _ => Some(self.to_string()).filter(|text| !text.contains(['.', 'e', 'E'])),
        }
    }

    /// How `seen` stands for this number. The sign of zero is not compared, and nor is `1` with
    /// `1.0`. The RFC sets no least precision, so an error within a 32-bit float's is a limit.
    pub(super) fn likeness(&self, seen: &Self) -> Likeness {
        let (nearest, got) = (self.to_f64(), seen.to_f64());
        let integer = self
            .exact_integer()
            .filter(|_| !matches!(self, Self::Float(_)));
        let is_safe = integer.is_some() && nearest.abs() <= MOST_SAFE_INTEGER;
        let is_huge = |it: f64| it.abs() >= f64::from(f32::MAX);
        let tolerance = (nearest.abs() * f64::from(f32::EPSILON)).max(f64::from(f32::MIN_POSITIVE));
        let keeps_digits = matches!(seen, Self::Text(_));
        if nearest == got && (got.is_finite() || keeps_digits) {
            let is_rounded = !is_safe
                && integer.is_some()
                && seen
                    .exact_integer()
                    .is_some_and(|digits| Some(digits) != integer);
            if is_rounded {
                Likeness::Near(Approximation::RoundedInteger)
            } else {
                Likeness::Same
            }
        } else if is_safe || nearest.signum() != got.signum() && got != 0.0 {
            Likeness::Wrong
        } else if nearest.is_infinite() || got.is_infinite() {
            if is_huge(nearest) && is_huge(got) {
                Likeness::Near(Approximation::OutOfRange)
            } else {
                Likeness::Wrong
            }
        } else if (nearest - got).abs() <= tolerance {
            Likeness::Near(Approximation::Imprecise)
        } else {
            Likeness::Wrong
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Approximation::*;
    use super::Likeness::*;
    use super::Number::*;

    #[test]
    fn a_number_is_the_same_near_or_wrong() {
        for (written, seen, expected) in [
            ("-0", Integer(0), Same),
            ("1e2", Integer(100), Same),
            ("0.1", Float(0.1), Same),
            ("1e-999", Float(0.0), Same),
            ("1e999", Text("1E+999".into()), Same),
            ("18446744073709551616", Float(18446744073709551616.0), Same),
            ("18446744073709551615", Integer(u64::MAX.into()), Same),
            (
                "9007199254740993",
                Float(9007199254740992.0),
                Near(RoundedInteger),
            ),
            ("0.1", Float(0.1_f32.into()), Near(Imprecise)),
            ("5e-324", Float(0.0), Near(Imprecise)),
            ("1e999", Float(f64::INFINITY), Near(OutOfRange)),
            ("-1e999", Float(f64::INFINITY), Wrong),
            ("1e999", Integer(0), Wrong),
            ("16777217", Float(16777216.0), Wrong),
            ("18446744073709551616", Integer(i64::MAX.into()), Wrong),
            ("1.5", Integer(1), Wrong),
            ("1.5", Float(f64::NAN), Wrong),
        ] {
            assert_eq!(
                Text(written.into()).likeness(&seen),
                expected,
                "{written} as {seen}"
            );
        }
    }
}
