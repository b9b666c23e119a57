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
    NoPanic,
    Verdict,
    Tree,
    Determinism,
    Print,
    Offsets,
    DeepNesting,
    FederationValid,
    IgnoredTokens,
    StaleState,
    Budget,
    NumberOracle,
    StringOracle,
    BooleanOracle,
    Aliasing,
    Lossless,
    Sequences,
    Consistency,
}

impl Gate {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn is_unlocked_by(self, offers: Capabilities) -> bool {
        match self {
            Self::Tree | Self::NumberOracle | Self::StringOracle | Self::BooleanOracle => {
                offers.tree
            }
            Self::Print | Self::Sequences => offers.print,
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
    pub const ALL: Self = Self(u64::MAX);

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
    Crash,
    OutOfMemory,
    Timeout,
    Panic,
    Superlinear,
    WrongTree,
    RejectsValid,
    AcceptsInvalid,
    BadPrint,
    BadPosition,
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
