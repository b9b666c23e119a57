//! The rules of <https://spec.graphql.org/September2025/#sec-Validation>.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

macro_rules! rules {
    ($($rule:ident, $title:literal, $graphql_js:literal;)*) => {
        /// A rule of the spec's section 5.
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
            Serialize, Deserialize, Display, EnumString, VariantArray,
        )]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum ValidationRule {
            $(#[doc = concat!($title, ": `", $graphql_js, "` in graphql-js.")] $rule,)*
        }

        impl ValidationRule {
            /// In the spec's order.
            pub const ALL: &[Self] = Self::VARIANTS;

            /// The rule's heading in the September 2025 spec.
            pub fn spec_name(self) -> &'static str {
                match self { $(Self::$rule => $title,)* }
            }

            /// The rule of graphql-js 17 that reports it. Some report several of the spec's.
            pub fn graphql_js_name(self) -> &'static str {
                match self { $(Self::$rule => $graphql_js,)* }
            }
        }
    };
}

rules! {
    ExecutableDefinitions, "Executable Definitions", "ExecutableDefinitionsRule";
    OperationTypeExistence, "Operation Type Existence", "KnownOperationTypesRule";
    OperationNameUniqueness, "Operation Name Uniqueness", "UniqueOperationNamesRule";
    LoneAnonymousOperation, "Lone Anonymous Operation", "LoneAnonymousOperationRule";
    SingleRootField, "Single Root Field", "SingleFieldSubscriptionsRule";
    FieldSelections, "Field Selections", "FieldsOnCorrectTypeRule";
    FieldSelectionMerging, "Field Selection Merging", "OverlappingFieldsCanBeMergedRule";
    LeafFieldSelections, "Leaf Field Selections", "ScalarLeafsRule";
    ArgumentNames, "Argument Names", "KnownArgumentNamesRule";
    ArgumentUniqueness, "Argument Uniqueness", "UniqueArgumentNamesRule";
    RequiredArguments, "Required Arguments", "ProvidedRequiredArgumentsRule";
    FragmentNameUniqueness, "Fragment Name Uniqueness", "UniqueFragmentNamesRule";
    FragmentSpreadTypeExistence, "Fragment Spread Type Existence", "KnownTypeNamesRule";
    FragmentsOnCompositeTypes, "Fragments on Object, Interface or Union Types", "FragmentsOnCompositeTypesRule";
    FragmentsMustBeUsed, "Fragments Must Be Used", "NoUnusedFragmentsRule";
    FragmentSpreadTargetDefined, "Fragment Spread Target Defined", "KnownFragmentNamesRule";
    FragmentSpreadsMustNotFormCycles, "Fragment Spreads Must Not Form Cycles", "NoFragmentCyclesRule";
    FragmentSpreadIsPossible, "Fragment Spread Is Possible", "PossibleFragmentSpreadsRule";
    ValuesOfCorrectType, "Values of Correct Type", "ValuesOfCorrectTypeRule";
    InputObjectFieldNames, "Input Object Field Names", "ValuesOfCorrectTypeRule";
    InputObjectFieldUniqueness, "Input Object Field Uniqueness", "UniqueInputFieldNamesRule";
    InputObjectRequiredFields, "Input Object Required Fields", "ValuesOfCorrectTypeRule";
    DirectivesAreDefined, "Directives Are Defined", "KnownDirectivesRule";
    DirectivesAreInValidLocations, "Directives Are in Valid Locations", "KnownDirectivesRule";
    DirectivesAreUniquePerLocation, "Directives Are Unique per Location", "UniqueDirectivesPerLocationRule";
    VariableUniqueness, "Variable Uniqueness", "UniqueVariableNamesRule";
    VariablesAreInputTypes, "Variables Are Input Types", "VariablesAreInputTypesRule";
    AllVariableUsesDefined, "All Variable Uses Defined", "NoUndefinedVariablesRule";
    AllVariablesUsed, "All Variables Used", "NoUnusedVariablesRule";
    AllVariableUsagesAreAllowed, "All Variable Usages Are Allowed", "VariablesInAllowedPositionRule";
}
