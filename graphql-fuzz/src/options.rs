//! What generated documents may hold.

use gqlconform_reference::{Edition, Syntax};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// Limits for a [`Generator`](crate::Generator) and for [`gen_case`](crate::gen_case).
/// By default every [`Feature`] of the September 2025 edition is on.
///
/// ```
/// use graphql_fuzz::{Edition, Feature, Options};
///
/// let options = Options::default()
///     .with_edition(Edition::October2021)
///     .without(Feature::VariableDirectives);
/// assert!(options.allows(Feature::BlockStrings));
/// assert!(!options.allows(Feature::VariableDirectives));
/// assert!(!options.allows(Feature::VariableWidthEscapes));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The edition in which valid output is valid.
    pub edition: Edition,
    /// The most selection sets, lists, objects and list types within each other. An operation
    /// has one level at least, and no more than 128 are used.
    pub max_depth: usize,
    /// The size in bytes at which a document stops growing. What is open by then is still
    /// finished. Most documents are far smaller, and no more than 16 MiB are used.
    pub max_size: usize,
    pub(crate) features: Features,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            edition: Edition::default(),
            max_depth: 32,
            max_size: 6000,
            features: Features::ALL,
        }
    }
}

impl Options {
    /// Sets [`edition`](Self::edition).
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Sets [`max_depth`](Self::max_depth).
    #[must_use]
    pub fn with_max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// Sets [`max_size`](Self::max_size).
    #[must_use]
    pub fn with_max_size(self, max_size: usize) -> Self {
        Self { max_size, ..self }
    }

    /// Switches a feature on. It stays unused in an edition that lacks it.
    #[must_use]
    pub fn with(mut self, feature: Feature) -> Self {
        self.features = self.features.union(Features::of(&[feature]));
        self
    }

    /// Switches a feature off, and with it all that can only stand inside it.
    #[must_use]
    pub fn without(mut self, feature: Feature) -> Self {
        self.features = self.features.minus(Features::of(&[feature]));
        self
    }

    /// Whether the feature is on, and the edition has it.
    pub fn allows(&self, feature: Feature) -> bool {
        self.allowed().has(feature)
    }

    pub(crate) fn allowed(&self) -> Features {
        self.features.minus(Features::missing_from(self.edition))
    }
}

/// A piece of syntax that generators can leave out.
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
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Feature {
    /// `{a}`, with no `query` before it.
    ShorthandQueries,
    /// `mutation`, as an operation or a root type.
    Mutations,
    /// `subscription`, as an operation or a root type.
    Subscriptions,
    /// More than one operation in a document.
    MultipleOperations,
    /// Variable definitions, and variables as values.
    Variables,
    /// `query($a: Int @d)`.
    VariableDirectives,
    /// `a: b`.
    Aliases,
    /// Arguments, and their definitions.
    Arguments,
    /// `@d`, applied anywhere.
    Directives,
    /// Fragment definitions and spreads.
    Fragments,
    /// An executable document with fragments and no operation.
    LoneFragments,
    /// `... on T {a}`.
    TypedInlineFragments,
    /// `... {a}`.
    TypelessInlineFragments,
    /// Descriptions on operations, fragments and variables. Since September 2025.
    ExecutableDescriptions,
    /// `{}` as a selection set. Draft only.
    EmptySelectionSets,

    /// `schema {query: Q}`.
    SchemaDefinitions,
    /// A description on `schema`.
    SchemaDescriptions,
    /// `extend schema`.
    SchemaExtensions,
    /// `extend type`, and the five like it.
    TypeExtensions,
    /// Descriptions, anywhere.
    Descriptions,
    /// `implements I`.
    ImplementsInterfaces,
    /// `interface A implements B`.
    InterfaceHierarchies,
    /// `= | A`, `implements & A` and `on | FIELD`.
    LeadingSeparators,
    /// A type definition with no fields, values or members.
    BodilessTypes,
    /// `directive @d on FIELD`.
    DirectiveDefinitions,
    /// `repeatable`.
    RepeatableDirectives,
    /// Directives on directive definitions, `extend directive`, and two more locations. Draft only.
    DirectiveAdditions,
    /// `= 1`, on variables, arguments and input fields.
    DefaultValues,
    /// `[T]`.
    ListTypes,
    /// `T!`.
    NonNullTypes,

    /// Integers beyond 32 bits.
    LargeIntegers,
    /// `1.5`.
    Floats,
    /// `1e5`.
    Exponents,
    /// Floats at or beyond a double's range or precision, such as `1e999`.
    ExtremeFloats,
    /// `-0` and `-0.0`.
    NegativeZero,
    /// `null`.
    Nulls,
    /// `[1]`.
    Lists,
    /// `{a: 1}`.
    Objects,
    /// `[]` and `{}` as values.
    EmptyCollections,

    /// `\n`, and the seven like it.
    SimpleEscapes,
    /// `\u0041`.
    UnicodeEscapes,
    /// `\uD83D\uDE00`.
    SurrogatePairs,
    /// `\uD83D` on its own. October 2021 only.
    LoneSurrogates,
    /// `\u{1F600}`. Since September 2025.
    VariableWidthEscapes,
    /// Raw characters below U+0020, other than tab and line ends. Since September 2025.
    ControlCharacters,
    /// Raw characters of two and three bytes, other than spaces and byte order marks.
    NonAsciiCharacters,
    /// Raw characters above U+FFFF. Since September 2025.
    SupplementaryCharacters,
    /// Characters such as U+3000, which are white space to Unicode but not to GraphQL.
    UnicodeSpaces,
    /// `"""a"""`.
    BlockStrings,
    /// Block strings of several lines, with their indents.
    MultilineBlockStrings,
    /// `\"""`.
    EscapedTripleQuotes,

    /// Keywords as names, such as a field called `query`.
    KeywordNames,
    /// Names that start with a keyword, such as `trueish`.
    KeywordPrefixes,
    /// `__typename`, `__schema` and `__type`.
    IntrospectionNames,
    /// What only validation forbids: one name twice among definitions, variables, arguments,
    /// object fields or root types, and an anonymous operation beside another.
    RepeatedNames,

    /// `# a`.
    Comments,
    /// `,` between tokens.
    Commas,
    /// U+FEFF, between tokens and within them.
    ByteOrderMarks,
    /// CR and CRLF as line ends.
    CarriageReturns,
    /// Names, numbers and strings with nothing between them, such as `[1"a"]`.
    TouchingTokens,
    /// Ignored tokens between any two tokens, such as `$ a`.
    IgnoredAnywhere,

    /// Names of 1 KB and more, and strings of 10 KB and more, whatever [`Options::max_size`] is.
    LongTokens,
    /// Runs of lists and list types down to [`Options::max_depth`]. In
    /// [`gen_case`](crate::gen_case), also the rare input of 100 levels and more.
    DeepNesting,

    /// `...F(a: 1)` and `fragment F($a: Int) on T`. Draft only.
    FragmentArguments,
}

impl Feature {
    /// Every feature.
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// A set of features, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features(pub u128);

impl Features {
    pub const ALL: Self = Self::of(Feature::ALL);

    pub const fn of(features: &[Feature]) -> Self {
        let (mut bits, mut at) = (0, 0);
        while at < features.len() {
            bits |= 1 << features[at] as u32;
            at += 1;
        }
        Self(bits)
    }

    pub fn missing_from(edition: Edition) -> Self {
        let syntax = Syntax::from(edition);
        let rows = [
            (syntax.any_source_character, Feature::ControlCharacters),
            (
                syntax.any_source_character,
                Feature::SupplementaryCharacters,
            ),
            (syntax.variable_width_escapes, Feature::VariableWidthEscapes),
            (syntax.lone_surrogates, Feature::LoneSurrogates),
            (
                syntax.executable_descriptions,
                Feature::ExecutableDescriptions,
            ),
            (syntax.empty_selection_sets, Feature::EmptySelectionSets),
            (syntax.directive_additions, Feature::DirectiveAdditions),
            (syntax.fragment_arguments, Feature::FragmentArguments),
        ];
        Self(rows.iter().fold(0, |bits, &(present, feature)| {
            bits | u128::from(!present) << feature as u32
        }))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    pub fn has_all(self, features: &[Feature]) -> bool {
        features.iter().all(|&feature| self.has(feature))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
