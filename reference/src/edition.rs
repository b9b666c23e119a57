//! Which grammar is meant: an edition of the spec, and a start symbol.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// An edition of the GraphQL specification.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub enum Edition {
    October2021,
    #[default]
    September2025,
    /// September 2025, plus the syntax that graphql-js 17 takes by default, and fragment arguments.
    #[serde(rename = "draft")]
    #[strum(serialize = "draft")]
    Draft,
}

impl Edition {
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// The start symbol of a parse.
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
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub enum Goal {
    /// `ExecutableDocument`: operations and fragments.
    Executable,
    /// `TypeSystemExtensionDocument`: type-system definitions and extensions.
    Schema,
    /// `Document`: any mix of the two.
    Document,
}

impl Goal {
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// The points on which editions differ. Convert an [`Edition`] to get one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Syntax {
    /// Control characters and characters above U+FFFF are source characters.
    pub any_source_character: bool,
    /// `\u{1F600}`.
    pub variable_width_escapes: bool,
    /// `\uD800` on its own. It decodes to U+FFFD here, as no `str` can hold it.
    pub lone_surrogates: bool,
    /// Descriptions on operations, fragments and variable definitions.
    pub executable_descriptions: bool,
    /// `{}`.
    pub empty_selection_sets: bool,
    /// Directives on directive definitions, `extend directive`, and the locations
    /// `DIRECTIVE_DEFINITION` and `FRAGMENT_VARIABLE_DEFINITION`.
    pub directive_additions: bool,
    /// `fragment F($a: Int) on T` and `...F(a: 1)`.
    pub fragment_arguments: bool,
}

impl Syntax {
    /// Everything that some edition allows. What this rejects is wrong in all of them.
    pub const ANY_EDITION: Self = Self::uniform(true);
    /// Only what all editions allow.
    pub const EVERY_EDITION: Self = Self::uniform(false);

    /// The least syntax under which `source` is valid, if it is valid under any.
    pub fn needed_by(source: &str, goal: Goal) -> Option<Self> {
        let accepts = |syntax: Self| crate::parse(source, goal, syntax).is_ok();
        if accepts(Self::EVERY_EDITION) {
            return Some(Self::EVERY_EDITION);
        }
        let mut least = Some(Self::ANY_EDITION).filter(|&any| accepts(any))?;
        for switch in 0..least.switches().len() {
            *least.switches()[switch] = false;
            *least.switches()[switch] = !accepts(least);
        }
        Some(least)
    }

    fn switches(&mut self) -> [&mut bool; 7] {
        [
            &mut self.any_source_character,
            &mut self.variable_width_escapes,
            &mut self.lone_surrogates,
            &mut self.executable_descriptions,
            &mut self.empty_selection_sets,
            &mut self.directive_additions,
            &mut self.fragment_arguments,
        ]
    }

    const fn uniform(allowed: bool) -> Self {
        Self {
            any_source_character: allowed,
            variable_width_escapes: allowed,
            lone_surrogates: allowed,
            executable_descriptions: allowed,
            empty_selection_sets: allowed,
            directive_additions: allowed,
            fragment_arguments: allowed,
        }
    }
}

impl From<Edition> for Syntax {
    fn from(edition: Edition) -> Self {
        match edition {
            Edition::October2021 => Self {
                lone_surrogates: true,
                ..Self::EVERY_EDITION
            },
            Edition::September2025 => Self {
                any_source_character: true,
                variable_width_escapes: true,
                executable_descriptions: true,
                ..Self::EVERY_EDITION
            },
            Edition::Draft => Self {
                lone_surrogates: false,
                ..Self::ANY_EDITION
            },
        }
    }
}
