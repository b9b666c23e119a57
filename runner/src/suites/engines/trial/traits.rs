//! The things that a case can have, out of which a fault's trigger is made.
//!
//! The plainest choice in each place has no trait: a query, a field at the root, a nullable `Int`, a
//! typeless fragment, `@skip`. So a fault that is indifferent to a choice has the same traits on the
//! plainest one as on any other, less some.

use crate::suites::engines::wording::listed;

macro_rules! traits {
    ($($name:ident, $key:literal, $phrase:literal, [$($implied:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Trait { $($name,)* }

        /// Each with its part of a key, which must never change; its words; and what it goes without saying.
        const TABLE: &[(Trait, &str, &str, &[Trait])] =
            &[$((Trait::$name, $key, $phrase, &[$(Trait::$implied),*]),)*];
    };
}

traits! {
    Operations, "operations", "several operations", [];
    SharedName, "shared-name", "a fragment that has an operation's name", [Spread];
    Mutation, "mutation", "a mutation", [];
    Subscription, "subscription", "a subscription", [];

    Subfield, "subfield", "a subfield", [];
    Siblings, "siblings", "several selections", [];
    Alias, "alias", "an alias", [];
    Merged, "merged", "a repeated response name", [Siblings];
    Typename, "typename", "`__typename`", [];
    WithinTypename, "within-typename", "arguments or selections on `__typename`", [Typename];
    Introspection, "introspection", "introspection", [];

    ListField, "list-field", "a field of a list type", [];
    NestedListField, "nested-list-field", "a field of a nested list type", [ListField];
    NonNullField, "non-null-field", "a non-null field", [];
    NonNullItem, "non-null-item", "a list field with non-null items", [ListField, NonNullField];
    FloatField, "float-field", "a `Float` field", [];
    BooleanField, "boolean-field", "a `Boolean` field", [];
    EnumField, "enum-field", "an enum field", [];
    ScalarField, "scalar-field", "a field of a custom scalar type", [];
    AbstractField, "abstract-field", "a field of an abstract type", [Subfield];

    Fragment, "fragment", "a fragment", [];
    Condition, "condition", "a type condition", [Fragment];
    AbstractCondition, "abstract-condition", "a fragment on an abstract type", [Condition];
    WithinAbstract, "within-abstract", "a fragment within an abstract type", [Fragment];
    Union, "union", "a union", [];
    Spread, "spread", "a named fragment", [Condition];
    Fragments, "fragments", "several named fragments", [Spread];
    NestedSpread, "nested-spread", "a spread within a named fragment", [Spread];
    RepeatedSpread, "repeated-spread", "a fragment that is spread twice", [Spread];

    Directive, "directive", "a directive", [];
    Include, "include", "`@include`", [Directive];
    CustomDirective, "custom-directive", "a custom directive", [Directive];
    Repeatable, "repeatable", "a repeatable directive", [CustomDirective];
    Directives, "directives", "several directives in one place", [Directive];
    OnTypename, "on-typename", "a directive on `__typename`", [Directive, Typename];
    OnFragment, "on-fragment", "a directive on a fragment", [Directive, Fragment];
    OnDefinition, "on-definition", "a directive on a fragment definition", [Directive, Spread];
    OnOperation, "on-operation", "a directive on an operation", [Directive];
    OnVariable, "on-variable", "a directive on a variable definition", [Directive, Variable];

    Argument, "argument", "an argument", [];
    Arguments, "arguments", "several arguments", [Argument];
    InputDefault, "input-default", "a default value in the schema", [Argument];
    ListInput, "list-input", "an input of a list type", [];
    NestedListInput, "nested-list-input", "an input of a nested list type", [ListInput];
    NonNullInput, "non-null-input", "a non-null input", [];
    FloatInput, "float-input", "a `Float` input", [];
    StringInput, "string-input", "a `String` input", [];
    BooleanInput, "boolean-input", "a `Boolean` input", [];
    IdInput, "id-input", "an `ID` input", [];
    EnumInput, "enum-input", "an enum input", [];
    ScalarInput, "scalar-input", "an input of a custom scalar type", [];
    ObjectInput, "object-input", "an input object type", [];
    OneOf, "one-of", "a `@oneOf` type", [ObjectInput];

    List, "list", "a list value", [];
    Object, "object", "an object value", [];
    NestedObject, "nested-object", "an object within an object", [Object];
    BareItem, "bare-item", "one value for an inner list", [NestedListInput, List];
    Empty, "empty", "an empty list or object", [];
    Items, "items", "several items or input fields", [];
    Null, "null", "`null`", [];
    Float, "float", "a float value", [];
    String, "string", "a string value", [];
    Boolean, "boolean", "a boolean value", [];
    Enum, "enum", "an enum value", [];
    Zero, "zero", "`0`, `false` or `\"\"`", [];
    Negative, "negative", "a negative number", [];
    Extreme, "extreme", "an `Int` at the end of its range", [];

    Variable, "variable", "a variable", [];
    Variables, "variables", "several variables", [Variable];
    VariableDefault, "variable-default", "a variable with a default value", [Variable];
    ListVariable, "list-variable", "a variable of a list type", [Variable];
    NonNullVariable, "non-null-variable", "a non-null variable", [Variable];
    NestedVariable, "nested-variable", "a variable within a list or an object", [Variable];
    RepeatedVariable, "repeated-variable", "a variable that is used twice", [Variable];

    Unset, "unset", "a variable that has no value", [Variable];
    DefaultTaken, "default-taken", "a default value that applies", [];
    CoercedDefault, "coerced-default", "a default value that coercion changes", [DefaultTaken];
    ListOfOne, "list-of-one", "one value for a list", [];
    WholeFloat, "whole-float", "a number such as `1.0` for an `Int`", [];
    LeftOut, "left-out", "a selection that `@skip` or `@include` leaves out", [Directive];
    NotApplied, "not-applied", "a fragment that does not apply", [Condition];
    OwnDefinition, "own-definition", "a field that its object type defines otherwise than its interface", [];
    Slow, "slow", "a resolver that yields", [];
    NullResult, "null-result", "a resolver that gives null", [];
    EmptyResult, "empty-result", "a resolver that gives an empty list", [];
    Raised, "raised", "an execution error", [];
    Errors, "errors", "several execution errors", [Raised];
    WithinItem, "within-item", "an execution error within a list", [Raised, ListField];
    FailedItem, "failed-item", "a list item that fails", [WithinItem];
    UnfitInt, "unfit-int", "a result that is too large for an `Int`", [Raised];

    Extension, "extension", "an extension", [];
    SchemaDefinition, "schema-definition", "a schema definition", [];
    Description, "description", "a description", [];
    Interface, "interface", "an interface", [];
    Implementation, "implementation", "`implements`", [];
    Hierarchy, "hierarchy", "an interface that implements another", [Interface, Implementation];
    Narrowed, "narrowed", "a field that narrows its interface's type", [Interface, Implementation];
    EnumType, "enum-type", "an enum", [];
    ScalarType, "scalar-type", "a custom scalar", [];
    DirectiveDefinition, "directive-definition", "a directive definition", [];
    Deprecated, "deprecated", "`@deprecated`", [Directive];
    DeprecatedInput, "deprecated-input", "a deprecated argument or input field", [Deprecated];
}

/// Traits that a title leaves out beside any of these others, which as good as say them.
const UNDERSTOOD: [(Trait, &[Trait]); 11] = {
    use Trait::*;
    [
        (
            Argument,
            &[
                ListInput,
                NonNullInput,
                FloatInput,
                StringInput,
                BooleanInput,
                IdInput,
                EnumInput,
                ScalarInput,
                ObjectInput,
                List,
                Object,
                Null,
                Float,
                String,
                Boolean,
                Enum,
                Zero,
                Negative,
                Extreme,
                Variable,
            ],
        ),
        (ListInput, &[List, ListOfOne, ListVariable]),
        (WithinAbstract, &[AbstractField]),
        (ObjectInput, &[Object]),
        (FloatInput, &[Float]),
        (StringInput, &[String]),
        (BooleanInput, &[Boolean]),
        (EnumInput, &[Enum]),
        (Negative, &[Extreme]),
        (DefaultTaken, &[InputDefault, VariableDefault]),
        (Siblings, &[Fragments, RepeatedSpread]),
    ]
};

/// A set of traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits(u128);

impl Traits {
    pub fn of(traits: &[Trait]) -> Self {
        let mut all = Self::default();
        traits.iter().for_each(|&it| all.add(it));
        all
    }

    /// Adds it, and those that it implies.
    pub fn add(&mut self, new: Trait) {
        self.0 |= 1 << new as u32 | Self::of(TABLE[new as usize].3).0;
    }

    pub fn add_if(&mut self, holds: bool, new: Trait) {
        if holds {
            self.add(new);
        }
    }

    pub fn has(self, one: Trait) -> bool {
        self.0 >> one as u32 & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Their parts of a key, in the alphabet's order.
    pub fn key(self) -> String {
        let own = TABLE.iter().filter(|row| self.has(row.0));
        let mut keys: Vec<_> = own.map(|row| row.1).collect();
        keys.sort_unstable();
        keys.join(" ")
    }

    /// "an alias, a union and `null`", without what the rest implies.
    pub fn phrase(self) -> String {
        let own = || TABLE.iter().filter(|row| self.has(row.0));
        let implied = own().fold(Self::default(), |all, row| all.union(Self::of(row.3)));
        let is_understood = |one| {
            UNDERSTOOD
                .iter()
                .any(|(it, beside)| *it == one && beside.iter().any(|&it| self.has(it)))
        };
        let said = own().filter(|row| !implied.has(row.0) && !is_understood(row.0));
        listed(&said.map(|row| row.2).collect::<Vec<_>>())
    }
}
