//! What findings' ids are made of. Users store the ids, so no key may ever change.

use gqlconform_reference::validation::Problem::{self, *};

use crate::suites::engines::trial::{Trait, Traits};
use crate::suites::engines::wording::template;

pub const ANY_PROBLEM: &str = "any problem";
/// Of any problem in the arguments or selections of `__typename`.
pub const ON_TYPENAME: &str = "arguments or selections";

/// Of a refusal of what September 2025 added to introspection.
pub const LATER_INTROSPECTION: &str = "later introspection";

/// Of a death on each sort of operation that explains one.
pub const LONG_CHAIN: &str = "a long chain of fragments";
pub const MULTIPLYING: &str = "fragments that each spread the next several times";

/// Refusals that go by their message alone, if they need no more than these traits.
const USUAL_REFUSALS: [(&str, &[Trait]); 2] = [
    (
        "subscription can only have one root field",
        &[Trait::Subscription, Trait::Merged],
    ),
    (
        "variable is of type but must be non-nullable to be",
        &[
            Trait::Argument,
            Trait::OneOf,
            Trait::ListInput,
            Trait::List,
            Trait::NestedVariable,
        ],
    ),
];

pub fn is_usual_refusal(key: &str, traits: Traits) -> bool {
    (USUAL_REFUSALS.iter()).any(|it| it.0 == key && traits.is_within(Traits::of(it.1)))
}

/// Of a refusal. One error may be worded in two ways, for an operation with a name and for one without.
pub fn of_message(message: &str) -> String {
    let complaint = template(message).replace('`', "'").to_lowercase();
    let words = complaint
        .split(' ')
        .filter(|it| !["…", "anonymous"].contains(it));
    words.collect::<Vec<_>>().join(" ")
}

#[rustfmt::skip]
pub fn of(problem: Problem) -> &'static str {
    match problem {
        TypeSystemDefinition => "a type-system definition in a request",
        NoRootType => "an operation whose root type the schema lacks",
        RepeatedOperation => "two operations with one name",
        AnonymousOperation => "an anonymous operation beside another",
        NoRootField => "a subscription with no root field",
        SecondRootField => "a subscription's second root field",
        IntrospectiveRootField => "an introspection field at a subscription's root",
        ConditionalRootField => "`@skip` or `@include` at a subscription's root",
        UnknownField => "a field that its type lacks",
        UnknownMetaField => "an unknown field whose name starts with `__`",
        MergedTypename => "one response name for `__typename` and a field of another type",
        MergedArguments => "one response name for a field with different arguments",
        MergedTypes => "one response name for fields of different types",
        MergedNames => "one response name for two fields",
        NoSelections => "a composite field with no selections",
        LeafSelections => "selections of a leaf field",
        UnknownArgument => "an undefined argument",
        RepeatedArgument => "an argument that is given twice",
        MissingArgument => "a missing required argument",
        RepeatedFragment => "two fragments with one name",
        UnknownTypeCondition => "a fragment on an undefined type",
        LeafTypeCondition => "a fragment on a type with no fields to select",
        UnusedFragment => "a fragment that is never spread",
        UnknownFragment => "a spread of an undefined fragment",
        FragmentCycle => "a ring of fragments",
        ImpossibleSpread => "a fragment that can never apply",
        NullForNonNull => "`null` for a non-null type",
        InfiniteFloat => "a `Float` that is not finite",
        ListForNoList => "a list for a type that is no list",
        LeafForObject => "a scalar or enum value for an input object",
        ScalarForEnum => "a scalar value for an enum",
        WrongScalar => "a scalar value of the wrong type",
        UnknownEnumValue => "a value that its enum lacks",
        IntOutOfRange => "an `Int` beyond 32 bits",
        EnumForScalar => "an enum value for a built-in scalar",
        ObjectForLeaf => "an object for a scalar or an enum",
        NotOneField => "a `@oneOf` object without exactly one non-null field",
        UnknownInputField => "an undefined input field",
        RepeatedInputField => "an input field that is given twice",
        MissingInputField => "a missing required input field",
        UnknownDirective => "an undefined directive",
        MisplacedDirective => "a directive that is out of place",
        RepeatedDirective => "a repeat of a directive that is not repeatable",
        RepeatedVariable => "two variables with one name",
        OutputVariable => "a variable of an output type",
        UnknownVariableType => "a variable of an undefined type",
        UnknownVariable => "an undefined variable",
        UnusedVariable => "a variable that is never used",
        NullableVariable => "a nullable variable for a non-null argument",
        WrongVariable => "a variable of the wrong type for its argument",
        WrongNestedVariable => "a variable of the wrong type inside a list or an object",
        NullDefaultVariable => "a variable whose default is `null` for a non-null argument",
        NullableOneOfVariable => "a nullable variable for a `@oneOf` field",
        MergedSpellings | UnimplementedSpread | CompoundCustomScalar | UnusedScalarVariable | DefaultedOneOfVariable => "unclear",
    }
}
