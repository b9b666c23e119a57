//! What a gate gives when it does not hold.

use std::fmt;

use crate::triage::text_diff;
use crate::{Cause, Death, Gate, Manner, Panic, recipe, visible};

/// A gate that did not hold. `Debug` shows the same as `Display`, so `unwrap` reads well.
#[derive(Clone)]
#[non_exhaustive]
pub struct GateFailure {
    /// The gate that failed.
    pub gate: Gate,
    /// The caller's name for what was checked.
    pub label: String,
    /// `None` from the gates that take no input; see [`GateFailure::with_input`].
    pub input: Option<String>,
    /// What went wrong.
    pub evidence: Evidence,
}

/// How a gate failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Evidence {
    /// The parser panicked.
    Panic(Box<Panic>),
    /// The child process overflowed its stack, hung or crashed.
    Death(Box<Death>),
    /// Two things that should be equal are not.
    Mismatch {
        /// Which two results differ.
        what: String,
        /// How they differ.
        diff: String,
    },
    /// The parser diverges from the reference. The cause holds a minimal input.
    Cause(Box<Cause>),
    /// The parser diverged from the reference, and did not do so again.
    Unrepeated(Box<crate::Fault>),
    /// The gate could not run, which is never a pass.
    NotRun(String),
}

impl GateFailure {
    pub(super) fn new(gate: Gate, label: &str, input: Option<&str>, evidence: Evidence) -> Self {
        Self {
            gate,
            label: label.to_owned(),
            input: input.map(str::to_owned),
            evidence,
        }
    }

    /// Adds the input to a failure of [`no_panic`](super::no_panic) or
    /// [`output_valid`](super::output_valid), which don't see it.
    #[must_use]
    pub fn with_input(self, input: &str) -> Self {
        Self {
            input: Some(input.to_owned()),
            ..self
        }
    }
}

impl From<Death> for Evidence {
    fn from(death: Death) -> Self {
        match death.manner {
            Manner::Panic(panic) => Self::Panic(Box::new(panic)),
            Manner::HarnessFault(why) => Self::NotRun(why),
            _ => Self::Death(Box::new(death)),
        }
    }
}

impl Evidence {
    /// The diff is of the part round the first difference, as its cost is quadratic.
    pub(super) fn mismatch(what: impl Into<String>, expected: &str, seen: &str) -> Self {
        const REACH: usize = 1000;
        let first = expected
            .bytes()
            .zip(seen.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        let window = |text: &str| {
            let bytes =
                &text.as_bytes()[first.saturating_sub(REACH)..text.len().min(first + REACH)];
            String::from_utf8_lossy(bytes).into_owned()
        };
        Self::Mismatch {
            what: what.into(),
            diff: text_diff(&window(expected), &window(seen)),
        }
    }
}

/// An input on one line: as a Rust string that can be pasted into a test, or in short if long.
pub(crate) fn shown(input: &str) -> String {
    const MOST_CHARACTERS: usize = 2000;
    match (recipe(input), input.char_indices().nth(MOST_CHARACTERS)) {
        (Some(recipe), _) if input.len() > 200 => recipe,
        (_, Some((cut, _))) => format!("{:?}… ({} bytes)", &input[..cut], input.len()),
        _ => format!("{input:?}"),
    }
}

impl fmt::Display for GateFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: the {} gate failed: ",
            visible(&self.label),
            self.gate
        )?;
        match &self.evidence {
            Evidence::Panic(panic) => write!(f, "it panicked: {}", visible(&panic.to_string()))?,
            Evidence::Death(death) => write!(f, "it {death}")?,
            Evidence::Mismatch { what, diff } => {
                f.write_str(&visible(what))?;
                diff.lines()
                    .try_for_each(|line| write!(f, "\n  {}", visible(line)))?;
            }
            Evidence::Cause(cause) => write!(
                f,
                "{}\n  minimal:  {}\n  expected: {}\n  seen:     {}",
                cause.title,
                shown(&cause.input),
                cause.expected(),
                cause.seen()
            )?,
            Evidence::Unrepeated(fault) => {
                write!(f, "{}, which did not happen again", fault.kind())?
            }
            Evidence::NotRun(why) => write!(f, "it could not run: {}", visible(why))?,
        }
        self.input
            .iter()
            .try_for_each(|input| write!(f, "\n  input:    {}", shown(input)))
    }
}

impl fmt::Debug for GateFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for GateFailure {}
