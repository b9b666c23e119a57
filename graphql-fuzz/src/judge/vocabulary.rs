//! The names that a judgement is given in.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::Capabilities;

/// A property that a parser must hold.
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
    EnumString,
    VariantArray,
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Gate {
    /// Every call returns.
    NoPanic,
    /// It accepts valid inputs, and no others.
    Verdict,
    /// Its tree is the reference's.
    Tree,
    /// Two parses of one input agree.
    Determinism,
    /// Its print is valid, and means what the input means.
    Print,
    /// Its errors and nodes have the right positions.
    Offsets,
    /// Deep nesting does not overflow its stack.
    DeepNesting,
    /// Federation's directives, well formed or not, do not make it panic.
    FederationValid,
    /// White space, commas and comments change nothing.
    IgnoredTokens,
    /// An earlier input does not change the answer for a later one.
    StaleState,
    /// Time and memory grow in proportion to the input.
    Budget,
    /// Numbers keep their values.
    NumberOracle,
    /// Strings are decoded as the spec says.
    StringOracle,
    /// Booleans keep their values.
    BooleanOracle,
    /// A borrowed name points at its own place in the input.
    Aliasing,
    /// A lossless tree gives the input back.
    Lossless,
    /// Printing and parsing in turn reach a fixed point.
    Sequences,
    /// Two entry points agree.
    Consistency,
    /// It reads schema coordinates as the spec says.
    Coordinates,
}

impl Gate {
    /// Every gate.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Whether a parser with these capabilities can be held to this gate.
    pub fn is_unlocked_by(self, offers: Capabilities) -> bool {
        match self {
            Self::Tree | Self::NumberOracle | Self::StringOracle | Self::BooleanOracle => {
                offers.tree
            }
            Self::Print => offers.print || offers.print_values,
            Self::Sequences => offers.print,
            Self::Coordinates => offers.coordinates,
            Self::Aliasing => offers.borrows_input,
            Self::Lossless => offers.lossless,
            Self::Consistency => offers.second_entry,
            _ => true,
        }
    }
}

/// A set of gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gates(u64);

impl Gates {
    /// Every gate.
    pub const ALL: Self = Self(u64::MAX);

    /// Whether the set holds `gate`.
    pub fn has(self, gate: Gate) -> bool {
        self.0 & (1 << gate as u32) != 0
    }

    /// The gates to run on the generated case with this index. Those that parse further inputs
    /// of their own take turns, one case in sixteen each, and determinism has one in
    /// four, as fresh inputs find more.
    #[must_use]
    pub fn for_case(self, index: u64) -> Self {
        let costly = (1..).zip([
            Gate::IgnoredTokens,
            Gate::StaleState,
            Gate::Sequences,
            Gate::Consistency,
        ]);
        costly
            .filter(|(turn, _)| index % 16 != *turn)
            .map(|(_, gate)| gate)
            .chain((index % 4 != 2).then_some(Gate::Determinism))
            .fold(self, Self::without)
    }

    /// The set less `gate`.
    #[must_use]
    pub fn without(self, gate: Gate) -> Self {
        Self(self.0 & !(1 << gate as u32))
    }
}

impl FromIterator<Gate> for Gates {
    fn from_iter<I: IntoIterator<Item = Gate>>(gates: I) -> Self {
        Self(
            gates
                .into_iter()
                .fold(0, |bits, gate| bits | 1 << gate as u32),
        )
    }
}

/// In what way a parser is wrong.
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
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// The process died, as of a stack overflow or an abort.
    Crash,
    /// A call passed the memory limit.
    OutOfMemory,
    /// A call passed the time limit.
    Timeout,
    /// A call panicked.
    Panic,
    /// The cost grows faster than the input.
    Superlinear,
    /// The input was read as something else.
    WrongTree,
    /// A valid input was refused.
    RejectsValid,
    /// An invalid input was accepted.
    AcceptsInvalid,
    /// The printer's output is wrong.
    BadPrint,
    /// An error or a node has a wrong position.
    BadPosition,
    /// One input got two answers.
    Nondeterministic,
    /// An executor's response differs from the reference's.
    WrongResponse,
}

impl FindingKind {
    /// Whether hostile input can use this to take a server down.
    pub fn is_denial_of_service(self) -> bool {
        matches!(
            self,
            Self::Crash | Self::OutOfMemory | Self::Timeout | Self::Panic | Self::Superlinear
        )
    }

    /// How much a fault of this kind hurts.
    pub fn severity(self) -> Severity {
        match self {
            Self::Crash | Self::OutOfMemory | Self::Timeout | Self::Panic | Self::Superlinear => {
                Severity::Crash
            }
            Self::WrongTree | Self::BadPrint | Self::Nondeterministic | Self::WrongResponse => {
                Severity::WrongAnswer
            }
            Self::RejectsValid => Severity::RefusesValid,
            Self::AcceptsInvalid => Severity::AcceptsInvalid,
            Self::BadPosition => Severity::Diagnostic,
        }
    }
}

/// How much a fault hurts a crate's users. The worst sorts first.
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
    EnumString,
    VariantArray,
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// It dies, hangs or blows up.
    Crash,
    /// It succeeds, with a wrong tree, value, print, response or plan.
    WrongAnswer,
    /// It refuses valid input.
    RefusesValid,
    /// It accepts invalid input.
    AcceptsInvalid,
    /// It gives a wrong position.
    Diagnostic,
}

impl Severity {
    /// From worst to least.
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// How much a finding counts. Only [`Class::Bug`] counts against a parser.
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
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Class {
    /// Wrong in every edition. Every panic, crash and timeout is one.
    Bug,
    /// Right in another edition.
    Edition,
    /// A clean error at a limit of depth or number range.
    Limit,
    /// Rejects valid syntax that the spec's validation would reject anyway.
    EarlyValidation,
    /// The witness sides with the parser against the reference.
    Disputed,
}
