//! The rules of <https://spec.graphql.org/September2025/#sec-Validation>.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::Feature;

macro_rules! rules {
    ($($rule:ident, $title:literal, $graphql_js:literal, [$($feature:ident),*];)*) => {
        /// A rule of the spec's section 5, which a near miss can break alone.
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

            /// What a near miss of this rule can't do without.
            pub(super) fn needs(self) -> &'static [Feature] {
                match self { $(Self::$rule => &[$(Feature::$feature),*],)* }
            }
        }
    };
}

rules! {
    ExecutableDefinitions, "Executable Definitions", "ExecutableDefinitionsRule", [];
    OperationTypeExistence, "Operation Type Existence", "KnownOperationTypesRule", [];
    OperationNameUniqueness, "Operation Name Uniqueness", "UniqueOperationNamesRule", [MultipleOperations, RepeatedNames];
    LoneAnonymousOperation, "Lone Anonymous Operation", "LoneAnonymousOperationRule", [MultipleOperations, RepeatedNames];
    SingleRootField, "Single Root Field", "SingleFieldSubscriptionsRule", [Subscriptions];
    FieldSelections, "Field Selections", "FieldsOnCorrectTypeRule", [];
    FieldSelectionMerging, "Field Selection Merging", "OverlappingFieldsCanBeMergedRule", [Aliases];
    LeafFieldSelections, "Leaf Field Selections", "ScalarLeafsRule", [Aliases];
    ArgumentNames, "Argument Names", "KnownArgumentNamesRule", [Arguments];
    ArgumentUniqueness, "Argument Uniqueness", "UniqueArgumentNamesRule", [Arguments, RepeatedNames];
    RequiredArguments, "Required Arguments", "ProvidedRequiredArgumentsRule", [];
    FragmentNameUniqueness, "Fragment Name Uniqueness", "UniqueFragmentNamesRule", [Fragments, RepeatedNames];
    FragmentSpreadTypeExistence, "Fragment Spread Type Existence", "KnownTypeNamesRule", [];
    FragmentsOnCompositeTypes, "Fragments on Object, Interface or Union Types", "FragmentsOnCompositeTypesRule", [];
    FragmentsMustBeUsed, "Fragments Must Be Used", "NoUnusedFragmentsRule", [Fragments];
    FragmentSpreadTargetDefined, "Fragment Spread Target Defined", "KnownFragmentNamesRule", [Fragments];
    FragmentSpreadsMustNotFormCycles, "Fragment Spreads Must Not Form Cycles", "NoFragmentCyclesRule", [Fragments];
    FragmentSpreadIsPossible, "Fragment Spread Is Possible", "PossibleFragmentSpreadsRule", [];
    ValuesOfCorrectType, "Values of Correct Type", "ValuesOfCorrectTypeRule", [Arguments];
    InputObjectFieldNames, "Input Object Field Names", "ValuesOfCorrectTypeRule", [Objects];
    InputObjectFieldUniqueness, "Input Object Field Uniqueness", "UniqueInputFieldNamesRule", [Objects, RepeatedNames];
    InputObjectRequiredFields, "Input Object Required Fields", "ValuesOfCorrectTypeRule", [Objects];
    DirectivesAreDefined, "Directives Are Defined", "KnownDirectivesRule", [Directives];
    DirectivesAreInValidLocations, "Directives Are in Valid Locations", "KnownDirectivesRule", [Directives];
    DirectivesAreUniquePerLocation, "Directives Are Unique per Location", "UniqueDirectivesPerLocationRule", [Directives];
    VariableUniqueness, "Variable Uniqueness", "UniqueVariableNamesRule", [Variables, RepeatedNames];
    VariablesAreInputTypes, "Variables Are Input Types", "VariablesAreInputTypesRule", [Variables, Objects];
    AllVariableUsesDefined, "All Variable Uses Defined", "NoUndefinedVariablesRule", [Variables];
    AllVariablesUsed, "All Variables Used", "NoUnusedVariablesRule", [Variables];
    AllVariableUsagesAreAllowed, "All Variable Usages Are Allowed", "VariablesInAllowedPositionRule", [Variables];
}
