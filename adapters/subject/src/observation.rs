//! A parser as the gates see it: one object-safe call that gives plain data.

use gqlconform_reference::{Goal, Loss, Tree};
use serde::{Deserialize, Serialize};
use strum::{Display, FromRepr, VariantArray};

use crate::{Panic, PlacedText, Rejection};

/// A parser with its capabilities. [`Candidate`](crate::Candidate) makes one of a
/// [`Target`](crate::Target); a parser in another process implements this directly.
pub trait Subject {
    /// The kinds of document that it has an entry point for.
    fn goals(&self) -> &[Goal];

    /// What it can give beyond a verdict.
    fn offers(&self) -> Capabilities;

    /// What its tree has no room for.
    fn losses(&self) -> &[Loss];

    /// Parses `input` once, and takes from the result what is both `wanted` and offered.
    /// Calls `enter` before each stage, so that a supervisor knows where the process died.
    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation;
}

/// What a parser offers beyond a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Capabilities {
    /// A tree in the canonical form.
    pub tree: bool,
    /// A printer.
    pub print: bool,
    /// A tree that keeps every byte of the input.
    pub lossless: bool,
    /// Names that point into the input.
    pub borrows_input: bool,
    /// Another way to parse the same input.
    pub second_entry: bool,
    /// A printer of values.
    pub print_values: bool,
    /// A tree even for invalid input.
    pub recovers: bool,
    /// A parser of schema coordinates.
    pub coordinates: bool,
}

impl Capabilities {
    /// A verdict alone.
    pub const NONE: Self = Self {
        tree: false,
        print: false,
        lossless: false,
        borrows_input: false,
        second_entry: false,
        print_values: false,
        recovers: false,
        coordinates: false,
    };
    /// A verdict and a tree.
    pub const TREE: Self = Self {
        tree: true,
        ..Self::NONE
    };
    /// A verdict, a tree and a print.
    pub const TREE_AND_PRINT: Self = Self {
        print: true,
        ..Self::TREE
    };
}

/// The step of an observation that is running.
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
    FromRepr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[repr(u8)]
pub enum Stage {
    /// The parser's main entry point.
    Parse,
    /// Reading the parser's tree: the adapter's code, and the parser's lazy accessors.
    Read,
    /// The parser's printer.
    Print,
    /// The parser's other entry point.
    SecondEntry,
    /// Dropping the parser's tree.
    Drop,
}

/// All that one parse showed. A field is `None` where it was not wanted, offered or reached.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// `None` if the parser gave no answer: it died, or could not be asked.
    pub verdict: Option<Result<(), Rejection>>,
    /// The parser's tree, in the canonical form.
    pub tree: Option<Tree>,
    /// Its printer's output.
    pub printed: Option<String>,
    /// The text that its lossless tree holds.
    pub source_text: Option<String>,
    /// The names that its tree borrows.
    pub borrowed_names: Option<Vec<BorrowedName>>,
    /// What its other entry point made of the input.
    pub second_entry: Option<Result<Tree, Rejection>>,
    /// What its printer of values gives.
    pub printed_values: Option<Vec<PlacedText>>,
    /// The names in the tree that it recovered from invalid input.
    pub recovered_names: Option<Vec<PlacedText>>,
    /// What it makes of the input as a schema coordinate.
    pub coordinate: Option<Result<String, Rejection>>,
    /// How the call ended, if it did not return.
    pub death: Option<Death>,
}

impl Observation {
    /// The parser accepted the input.
    pub fn accepted(tree: Option<Tree>) -> Self {
        Self {
            verdict: Some(Ok(())),
            tree,
            ..Self::default()
        }
    }

    /// The parser refused the input.
    pub fn rejected(rejection: Rejection) -> Self {
        Self {
            verdict: Some(Err(rejection)),
            ..Self::default()
        }
    }

    /// The call did not return.
    pub fn died(death: Death) -> Self {
        Self {
            death: Some(death),
            ..Self::default()
        }
    }

    /// How the call ended.
    pub fn status(&self) -> Status {
        match (&self.death, &self.verdict) {
            (Some(death), _) => death.status(),
            (None, Some(Ok(()))) => Status::Accepted,
            (None, Some(Err(_))) => Status::Rejected,
            (None, None) => Status::Skipped,
        }
    }

    /// The parser's error, or how it died.
    pub fn message(&self) -> Option<String> {
        match (&self.death, &self.verdict) {
            (Some(death), _) => Some(death.to_string()),
            (None, Some(Err(rejection))) => Some(rejection.message.clone()),
            _ => None,
        }
    }
}

/// A name that the parser's tree borrows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BorrowedName {
    /// Where the slice starts in the input, or `None` if it points elsewhere.
    pub offset: Option<usize>,
    /// In bytes.
    pub length: usize,
}

/// A call that did not return.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Death {
    /// The step that was running.
    pub stage: Stage,
    /// How it ended.
    pub manner: Manner,
}

/// How a call failed to return.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Manner {
    /// It panicked.
    Panic(Panic),
    /// It ran out of stack.
    StackOverflow,
    /// The process ended in another way, such as "SIGSEGV".
    Crash(String),
    /// It passed the time limit.
    Timeout,
    /// It passed the memory limit.
    OutOfMemory,
    /// The adapter or driver failed, and not the parser.
    HarnessFault(String),
}

impl Death {
    /// The status that results give to this death.
    pub fn status(&self) -> Status {
        match self.manner {
            Manner::Panic(_) => Status::Panicked,
            Manner::StackOverflow | Manner::Crash(_) => Status::Crashed,
            Manner::Timeout => Status::TimedOut,
            Manner::OutOfMemory => Status::OutOfMemory,
            Manner::HarnessFault(_) => Status::Skipped,
        }
    }
}

impl std::fmt::Display for Death {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let doing = match self.stage {
            Stage::Parse | Stage::SecondEntry => "parsing",
            Stage::Read => "reading the tree",
            Stage::Print => "printing",
            Stage::Drop => "dropping the tree",
        };
        match &self.manner {
            Manner::Panic(panic) => write!(f, "panicked while {doing}: {panic}"),
            Manner::StackOverflow => write!(f, "overflowed its stack while {doing}"),
            Manner::Crash(how) => write!(f, "crashed while {doing}: {how}"),
            Manner::Timeout => write!(f, "ran out of time while {doing}"),
            Manner::OutOfMemory => write!(f, "ran out of memory while {doing}"),
            Manner::HarnessFault(cause) => write!(f, "the adapter failed, not the parser: {cause}"),
        }
    }
}

/// What a parser did with an input.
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
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub enum Status {
    /// It took the input.
    Accepted,
    /// It refused the input with an error.
    Rejected,
    /// It panicked.
    Panicked,
    /// Its process died.
    Crashed,
    /// It passed the time limit.
    TimedOut,
    /// It passed the memory limit.
    OutOfMemory,
    /// It could not be asked. This is never a pass.
    Skipped,
}
