//! What the judge is given, and what it gives back.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::json::number::Approximation;
use crate::json::quirks::{Quirks, quirks_of, without_mark};
use crate::json::{PathEdit, Problem, validate};
use crate::{Death, FindingKind, Manner, Stage};

/// A property that a JSON reader must hold.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Gate {
    /// It accepts what the grammar does, and nothing else.
    Verdict,
    /// Arrays and objects hold what was written.
    Structure,
    /// Each number is read with the value that the text gives.
    Number,
    /// Strings and keys are decoded rightly.
    String,
    /// `true`, `false` and `null`.
    Boolean,
    /// The print is valid, says the same, and is read back rightly.
    RoundTrip,
    /// Deep nesting is read, printed and dropped on a 2 MiB stack, or refused.
    Depth,
    /// How the bytes arrive changes nothing.
    Streaming,
    /// Each get, set and delete does that and nothing else.
    Sequences,
}

impl Gate {
    /// Every gate.
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// From here on, an input is the depth gate's.
const DEEP: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub input: Vec<u8>,
    pub edits: Vec<PathEdit>,
}

impl Case {
    pub fn of(input: impl Into<Vec<u8>>) -> Self {
        Self {
            input: input.into(),
            edits: Vec::new(),
        }
    }

    /// Of invalid text too.
    pub fn depth(&self) -> usize {
        validate(without_mark(&self.input)).unwrap_or_else(|_| {
            let changes = self
                .input
                .iter()
                .map(|byte| isize::from(b"[{".contains(byte)) - isize::from(b"]}".contains(byte)));
            let levels = changes.scan(0_usize, |level, change| {
                *level = level.saturating_add_signed(change);
                Some(*level)
            });
            levels.max().unwrap_or(0)
        })
    }

    pub fn is_deep(&self) -> bool {
        self.depth() >= DEEP
    }
}

/// Which of a target's parts is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Parse,
    ToValue,
    Print,
    Stream,
    Edit,
    Drop,
}

/// What a reduction keeps.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(in crate::json) enum Symptom {
    Refuses,
    Accepts(Problem),
    Misreads,
    Approximates(Approximation),
    CannotPrint,
    PrintsInvalid(Problem),
    Misprints,
    StreamRefuses,
    StreamAccepts(Problem),
    StreamMisreads,
    MisEdits,
    /// With the place of a panic, or else how it died.
    Dies(FindingKind, String),
    /// A fault that did not happen again.
    Unsteady,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::json) struct Fault {
    pub symptom: Symptom,
    pub gate: Gate,
    /// What shows it. That may be a text that the target printed, or fewer edits than were given.
    pub case: Case,
    pub quirks: Quirks,
    pub expected: String,
    pub seen: String,
}

impl Fault {
    pub fn new(
        symptom: Symptom,
        gate: Gate,
        input: &[u8],
        expected: impl ToString,
        seen: impl ToString,
    ) -> Self {
        Self {
            symptom,
            gate,
            case: Case::of(input),
            quirks: quirks_of(input),
            expected: expected.to_string(),
            seen: seen.to_string(),
        }
    }

    pub fn of_death(case: &Case, part: Part, manner: Manner) -> Self {
        let (gate, stage) = match part {
            Part::Parse => (Gate::Verdict, Stage::Parse),
            Part::Drop => (Gate::Verdict, Stage::Drop),
            Part::ToValue => (Gate::Structure, Stage::Read),
            Part::Print => (Gate::RoundTrip, Stage::Print),
            Part::Stream => (Gate::Streaming, Stage::Parse),
            Part::Edit => (Gate::Sequences, Stage::Parse),
        };
        let death = Death { stage, manner };
        let mut seen = format!("It {death}");
        if part == Part::Edit {
            seen = seen.replacen("while parsing", "while editing", 1);
        }
        let symptom = match &death.manner {
            Manner::Panic(panic) => {
                Symptom::Dies(FindingKind::Panic, format!("{}:{}", panic.file, panic.line))
            }
            Manner::Timeout => Symptom::Dies(FindingKind::Timeout, seen.clone()),
            Manner::OutOfMemory => Symptom::Dies(FindingKind::OutOfMemory, seen.clone()),
            _ => Symptom::Dies(FindingKind::Crash, seen.clone()),
        };
        let gate = if case.is_deep() { Gate::Depth } else { gate };
        Self {
            case: case.clone(),
            ..Self::new(symptom, gate, &case.input, "An answer, or an error", seen)
        }
    }

    pub fn is_hang(&self) -> bool {
        matches!(self.symptom, Symptom::Dies(FindingKind::Timeout, _))
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::json) struct Judgement {
    pub faults: Vec<Fault>,
    /// The gates that had something to judge.
    pub exercised: BTreeSet<Gate>,
}
