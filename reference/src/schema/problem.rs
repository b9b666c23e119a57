//! The ways in which a schema can break a rule of section 3.

use crate::validation::Certainty;

const ROOTS: &str = "Root Operation Types";
const IN_AND_OUT: &str = "Input and Output Types";
const IMPLEMENTATION: &str = "IsValidImplementation()";
const ONE_OF: &str = "OneOf Input Objects";
const DIRECTIVES: &str = "Type System Directives";

macro_rules! problems {
    ($($problem:ident, $key:literal, $rule:expr, $certainty:ident, $phrase:literal;)*) => {
        /// How a rule of the type system is broken.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
        #[non_exhaustive]
        pub enum Problem {
            $(#[doc = $phrase] $problem,)*
        }

        impl Problem {
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            /// Findings' ids are made of it, so it never changes.
            pub fn key(self) -> &'static str {
                match self { $(Self::$problem => $key,)* }
            }

            /// The heading of a section of the spec, or an algorithm.
            pub fn rule(self) -> &'static str {
                match self { $(Self::$problem => $rule,)* }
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

// What is `Unclear` is refused by most implementations, but no sentence of section 3 forbids it.
problems! {
    NoQueryRoot, "no-query-root", ROOTS, EveryEdition, "a schema with no query root type";
    RootIsNoObject, "root-is-no-object", ROOTS, EveryEdition, "a root type that is no object type";
    SharedRoot, "shared-root", ROOTS, EveryEdition, "one root type for two kinds of operation";
    RepeatedRoot, "repeated-root", ROOTS, EveryEdition, "two root types for one kind of operation";
    RepeatedSchema, "repeated-schema", ROOTS, EveryEdition, "two schema definitions";
    RepeatedType, "repeated-type", "Schema", EveryEdition, "two types with one name";
    RepeatedDirectiveDefinition, "repeated-directive-definition", "Schema", EveryEdition, "two directives with one name";
    ReservedName, "reserved-name", "Schema", EveryEdition, "a name that starts with `__`";
    BuiltInName, "built-in-name", "Schema", EveryEdition, "a type that has a built-in scalar's name";
    BuiltInDefinition, "built-in-definition", "Schema", Unclear, "a definition or an extension of what is built in";
    UnknownType, "unknown-type", "Types", EveryEdition, "a use of an undefined type";
    UnknownExtended, "unknown-extended", "Type Extensions", EveryEdition, "an extension of an undefined type";
    ExtensionOfAnotherKind, "extension-of-another-kind", "Type Extensions", EveryEdition, "an extension of another kind than its type";
    NoFields, "no-fields", "Objects", EveryEdition, "a type with no fields";
    RepeatedField, "repeated-field", "Objects", EveryEdition, "a field that is defined twice";
    RepeatedArgument, "repeated-argument", "Objects", SinceSeptember2025, "an argument that is defined twice";
    InputAsOutput, "input-as-output", IN_AND_OUT, EveryEdition, "a field of an input object type";
    OutputAsInput, "output-as-input", IN_AND_OUT, EveryEdition, "an argument or an input field of an output type";
    WrongDefault, "wrong-default", "Objects", SinceSeptember2025, "a default value that does not fit its argument's type";
    WrongOtherDefault, "wrong-other-default", "Input Objects", Unclear, "a wrong default value in an interface, an input object or a directive";
    DeprecatedRequired, "deprecated-required", "Objects", SinceSeptember2025, "`@deprecated` on a required argument or input field";
    NoInterface, "no-interface", "Objects", EveryEdition, "`implements` with a type that is no interface";
    RepeatedInterface, "repeated-interface", "Objects", EveryEdition, "an interface that is implemented twice";
    ImplementsItself, "implements-itself", "Interfaces", EveryEdition, "an interface that implements itself";
    MissingInterface, "missing-interface", IMPLEMENTATION, EveryEdition, "a type that does not implement its interface's interfaces";
    MissingField, "missing-field", IMPLEMENTATION, EveryEdition, "a type that lacks a field of its interface";
    MissingArgument, "missing-argument", IMPLEMENTATION, EveryEdition, "a field that lacks an argument of its interface's";
    OtherArgumentType, "other-argument-type", IMPLEMENTATION, EveryEdition, "an argument of another type than its interface gives it";
    FurtherRequiredArgument, "further-required-argument", IMPLEMENTATION, EveryEdition, "a required argument that the interface's field lacks";
    OtherFieldType, "other-field-type", IMPLEMENTATION, EveryEdition, "a field whose type does not suit its interface's";
    DeprecatedImplementation, "deprecated-implementation", IMPLEMENTATION, SinceSeptember2025, "a deprecated field whose interface's is not deprecated";
    NoMembers, "no-members", "Unions", EveryEdition, "a union with no members";
    MemberIsNoObject, "member-is-no-object", "Unions", EveryEdition, "a union's member that is no object type";
    RepeatedMember, "repeated-member", "Unions", EveryEdition, "a union that lists a member twice";
    NoValues, "no-values", "Enums", EveryEdition, "an enum with no values";
    RepeatedValue, "repeated-value", "Enums", EveryEdition, "an enum value that is defined twice";
    RequiredCycle, "required-cycle", "Input Objects", EveryEdition, "an input object that requires itself";
    OneOfCycle, "one-of-cycle", ONE_OF, Unclear, "a `@oneOf` object that can only hold itself";
    DefaultCycle, "default-cycle", "InputObjectDefaultValueHasCycle()", SinceSeptember2025, "default values that lead to each other";
    RequiredOneOfField, "required-one-of-field", ONE_OF, SinceSeptember2025, "a `@oneOf` field that is non-null or has a default value";
    OneOfByExtension, "one-of-by-extension", "Input Object Extensions", SinceSeptember2025, "`@oneOf` on an extension";
    UnknownDirective, "unknown-directive", DIRECTIVES, EveryEdition, "an undefined directive";
    MisplacedDirective, "misplaced-directive", DIRECTIVES, EveryEdition, "a directive that is out of place";
    RepeatedDirective, "repeated-directive", DIRECTIVES, EveryEdition, "a repeat of a directive that is not repeatable";
    DirectiveArguments, "directive-arguments", DIRECTIVES, Unclear, "a directive with wrong arguments";
    DirectiveCycle, "directive-cycle", DIRECTIVES, EveryEdition, "a directive that refers to itself";
}
