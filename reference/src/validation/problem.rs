//! The ways in which a document can break a rule, and the places where it can.

use super::ValidationRule;

/// How firmly the spec forbids something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    EveryEdition,
    /// October 2021 allows it.
    SinceSeptember2025,
    /// The spec can be read either way.
    Unclear,
}

macro_rules! problems {
    ($($problem:ident, $rule:ident, $certainty:ident, $phrase:literal;)*) => {
        /// How a rule is broken.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
        pub enum Problem {
            $(#[doc = $phrase] $problem,)*
        }

        impl Problem {
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            pub fn rule(self) -> ValidationRule {
                match self { $(Self::$problem => ValidationRule::$rule,)* }
            }

            pub fn certainty(self) -> Certainty {
                match self { $(Self::$problem => Certainty::$certainty,)* }
            }

            /// What is wrong, as a noun phrase.
            pub fn phrase(self) -> &'static str {
                match self { $(Self::$problem => $phrase,)* }
            }
        }
    };
}

problems! {
    TypeSystemDefinition, ExecutableDefinitions, EveryEdition, "a type-system definition in a request";
    NoRootType, OperationTypeExistence, SinceSeptember2025, "an operation whose root type the schema lacks";
    RepeatedOperation, OperationNameUniqueness, EveryEdition, "two operations with one name";
    AnonymousOperation, LoneAnonymousOperation, EveryEdition, "an anonymous operation beside another";
    NoRootField, SingleRootField, EveryEdition, "a subscription with no root field";
    SecondRootField, SingleRootField, EveryEdition, "a subscription's second root field";
    IntrospectiveRootField, SingleRootField, EveryEdition, "an introspection field at a subscription's root";
    ConditionalRootField, SingleRootField, SinceSeptember2025, "`@skip` or `@include` at a subscription's root";
    UnknownField, FieldSelections, EveryEdition, "a field that its type lacks";
    UnknownMetaField, FieldSelections, EveryEdition, "an unknown field whose name starts with `__`";
    MergedTypename, FieldSelectionMerging, EveryEdition, "one response name for `__typename` and a field of another type";
    MergedArguments, FieldSelectionMerging, EveryEdition, "one response name for a field with different arguments";
    MergedTypes, FieldSelectionMerging, EveryEdition, "one response name for fields of different types";
    MergedNames, FieldSelectionMerging, EveryEdition, "one response name for two fields";
    MergedSpellings, FieldSelectionMerging, Unclear, "one response name for arguments that are spelled differently";
    NoSelections, LeafFieldSelections, EveryEdition, "a composite field with no selections";
    LeafSelections, LeafFieldSelections, EveryEdition, "selections of a leaf field";
    UnknownArgument, ArgumentNames, EveryEdition, "an undefined argument";
    RepeatedArgument, ArgumentUniqueness, EveryEdition, "an argument that is given twice";
    MissingArgument, RequiredArguments, EveryEdition, "a missing required argument";
    RepeatedFragment, FragmentNameUniqueness, EveryEdition, "two fragments with one name";
    UnknownTypeCondition, FragmentSpreadTypeExistence, EveryEdition, "a fragment on an undefined type";
    LeafTypeCondition, FragmentsOnCompositeTypes, EveryEdition, "a fragment on a type with no fields to select";
    UnusedFragment, FragmentsMustBeUsed, EveryEdition, "a fragment that is never spread";
    UnknownFragment, FragmentSpreadTargetDefined, EveryEdition, "a spread of an undefined fragment";
    FragmentCycle, FragmentSpreadsMustNotFormCycles, EveryEdition, "a ring of fragments";
    ImpossibleSpread, FragmentSpreadIsPossible, EveryEdition, "a fragment that can never apply";
    UnimplementedSpread, FragmentSpreadIsPossible, Unclear, "a fragment on an interface that no object implements, within that interface or a related one";
    NullForNonNull, ValuesOfCorrectType, EveryEdition, "`null` for a non-null type";
    InfiniteFloat, ValuesOfCorrectType, EveryEdition, "a `Float` that is not finite";
    ListForNoList, ValuesOfCorrectType, EveryEdition, "a list for a type that is no list";
    LeafForObject, ValuesOfCorrectType, EveryEdition, "a scalar or enum value for an input object";
    ScalarForEnum, ValuesOfCorrectType, EveryEdition, "a scalar value for an enum";
    WrongScalar, ValuesOfCorrectType, EveryEdition, "a scalar value of the wrong type";
    UnknownEnumValue, ValuesOfCorrectType, EveryEdition, "a value that its enum lacks";
    IntOutOfRange, ValuesOfCorrectType, EveryEdition, "an `Int` beyond 32 bits";
    EnumForScalar, ValuesOfCorrectType, EveryEdition, "an enum value for a built-in scalar";
    ObjectForLeaf, ValuesOfCorrectType, EveryEdition, "an object for a scalar or an enum";
    NotOneField, ValuesOfCorrectType, SinceSeptember2025, "a `@oneOf` object without exactly one non-null field";
    CompoundCustomScalar, ValuesOfCorrectType, Unclear, "a list or an object for a custom scalar";
    UnknownInputField, InputObjectFieldNames, EveryEdition, "an undefined input field";
    RepeatedInputField, InputObjectFieldUniqueness, EveryEdition, "an input field that is given twice";
    MissingInputField, InputObjectRequiredFields, EveryEdition, "a missing required input field";
    UnknownDirective, DirectivesAreDefined, EveryEdition, "an undefined directive";
    MisplacedDirective, DirectivesAreInValidLocations, EveryEdition, "a directive that is out of place";
    RepeatedDirective, DirectivesAreUniquePerLocation, EveryEdition, "a repeat of a directive that is not repeatable";
    RepeatedVariable, VariableUniqueness, EveryEdition, "two variables with one name";
    OutputVariable, VariablesAreInputTypes, EveryEdition, "a variable of an output type";
    UnknownVariableType, VariablesAreInputTypes, EveryEdition, "a variable of an undefined type";
    UnusedScalarVariable, VariablesAreInputTypes, Unclear, "a variable of a built-in type that the schema does not use";
    UnknownVariable, AllVariableUsesDefined, EveryEdition, "an undefined variable";
    UnusedVariable, AllVariablesUsed, EveryEdition, "a variable that is never used";
    NullableVariable, AllVariableUsagesAreAllowed, EveryEdition, "a nullable variable for a non-null argument";
    WrongVariable, AllVariableUsagesAreAllowed, EveryEdition, "a variable of the wrong type for its argument";
    WrongNestedVariable, AllVariableUsagesAreAllowed, EveryEdition, "a variable of the wrong type inside a list or an object";
    NullDefaultVariable, AllVariableUsagesAreAllowed, EveryEdition, "a variable whose default is `null` for a non-null input";
    NullableOneOfVariable, AllVariableUsagesAreAllowed, SinceSeptember2025, "a nullable variable for a `@oneOf` field";
    DefaultedOneOfVariable, AllVariableUsagesAreAllowed, Unclear, "a nullable variable with a default for a `@oneOf` field";
}

/// Where a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Ordinary,
    MergedSubfields,
    CustomScalar,
    UntypedInput,
    Directive,
    Fragment,
    List,
    ListOfOne,
    VariableDefault,
    InputObject,
    Typename,
    FragmentDefinition,
    VariableDefinition,
    Operation,
}

impl Site {
    /// Words to follow a problem's, with a space before them.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Ordinary => "",
            Self::MergedSubfields => " below merged fields",
            Self::CustomScalar => " in a custom scalar",
            Self::UntypedInput => " in a custom scalar or an undefined input",
            Self::Directive => " in a directive",
            Self::Fragment => " in a fragment",
            Self::List => " in a list",
            Self::ListOfOne => " in a list's place",
            Self::VariableDefault => " in a variable's default",
            Self::InputObject => " in an input object",
            Self::Typename => " on `__typename`",
            Self::FragmentDefinition => " on a fragment definition",
            Self::VariableDefinition => " on a variable definition",
            Self::Operation => " on an operation",
        }
    }
}
