//! The spec's productions, by name. Every rejection, corpus case and finding cites one.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::Edition;

macro_rules! rules {
    ($($section:literal { $($rule:ident => $noun:literal,)* })*) => {
        /// A production of the grammar, named as in the September 2025 edition.
        ///
        /// Productions that only name a choice or a set of characters, such as `Letter` or
        /// `TypeDefinition`, are covered by the rules that they lead to or are part of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(Display, EnumString, IntoStaticStr, VariantArray)]
        #[non_exhaustive]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        pub enum Rule {
            $($($rule,)*)*
        }

        impl Rule {
            /// The heading that groups this rule with its neighbours.
            pub fn section(self) -> &'static str {
                match self {
                    $($(Self::$rule)|* => $section,)*
                }
            }

            /// The rule in plain words, with its article: "a variable definition".
            pub fn noun(self) -> &'static str {
                match self {
                    $($(Self::$rule => $noun,)*)*
                }
            }
        }
    };
}

rules! {
    "Source text" {
        SourceCharacter => "a source character",
        UnicodeBOM => "a byte order mark",
        Whitespace => "white space",
        LineTerminator => "a line terminator",
        Comment => "a comment",
        Comma => "a comma",
        Token => "a token",
        Punctuator => "a punctuator",
        Name => "a name",
    }
    "Numbers and strings" {
        IntValue => "an integer",
        FloatValue => "a float",
        StringValue => "a string",
        StringCharacter => "a string character",
        EscapedUnicode => "a Unicode escape",
        EscapedCharacter => "an escape",
        BlockString => "a block string",
    }
    "Documents and operations" {
        Description => "a description",
        Document => "a document",
        Definition => "a definition",
        ExecutableDocument => "an executable document",
        OperationDefinition => "an operation",
        OperationType => "an operation type",
    }
    "Selections" {
        SelectionSet => "a selection set",
        Selection => "a selection",
        Field => "a field",
        Alias => "an alias",
        Arguments => "an argument list",
        Argument => "an argument",
    }
    "Fragments" {
        FragmentSpread => "a fragment spread",
        InlineFragment => "an inline fragment",
        FragmentDefinition => "a fragment definition",
        FragmentName => "a fragment name",
        TypeCondition => "a type condition",
    }
    "Values" {
        Value => "a value",
        BooleanValue => "a boolean",
        NullValue => "null",
        EnumValue => "an enum value",
        ListValue => "a list",
        ObjectValue => "an object",
        ObjectField => "an object field",
    }
    "Variables, types and directives" {
        VariablesDefinition => "a list of variable definitions",
        VariableDefinition => "a variable definition",
        Variable => "a variable",
        DefaultValue => "a default value",
        Type => "a type",
        NamedType => "a named type",
        ListType => "a list type",
        NonNullType => "a non-null type",
        Directives => "a list of directives",
        Directive => "a directive",
    }
    "Schema" {
        TypeSystemExtensionDocument => "a type-system document",
        TypeSystemExtension => "an extension",
        SchemaDefinition => "a schema definition",
        SchemaExtension => "a schema extension",
        RootOperationTypeDefinition => "a root operation type",
    }
    "Type definitions" {
        ScalarTypeDefinition => "a scalar definition",
        ObjectTypeDefinition => "an object type definition",
        ImplementsInterfaces => "an `implements` list",
        FieldsDefinition => "a list of field definitions",
        FieldDefinition => "a field definition",
        ArgumentsDefinition => "a list of argument definitions",
        InputValueDefinition => "an input value definition",
        InterfaceTypeDefinition => "an interface definition",
        UnionTypeDefinition => "a union definition",
        UnionMemberTypes => "a list of union members",
        EnumTypeDefinition => "an enum definition",
        EnumValuesDefinition => "a list of enum values",
        EnumValueDefinition => "an enum value definition",
        InputObjectTypeDefinition => "an input type definition",
        InputFieldsDefinition => "a list of input fields",
    }
    "Type extensions" {
        ScalarTypeExtension => "a scalar extension",
        ObjectTypeExtension => "an object type extension",
        InterfaceTypeExtension => "an interface extension",
        UnionTypeExtension => "a union extension",
        EnumTypeExtension => "an enum extension",
        InputObjectTypeExtension => "an input type extension",
    }
    "Directive definitions" {
        DirectiveDefinition => "a directive definition",
        DirectiveLocations => "a list of directive locations",
        DirectiveLocation => "a directive location",
        DirectiveExtension => "a directive extension",
    }
    "Schema coordinates" {
        SchemaCoordinate => "a schema coordinate",
    }
}

impl Rule {
    /// Every rule, grouped by section.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The link to this production in the published spec.
    pub fn url(self, edition: Edition) -> String {
        let (edition, anchor) = match (edition, self) {
            // No published edition has this production.
            (_, Self::DirectiveExtension) => (Edition::Draft, "sec-Type-System.Directives"),
            (Edition::October2021, Self::SchemaCoordinate) => (Edition::September2025, self.into()),
            (Edition::October2021, Self::Whitespace) => (edition, "WhiteSpace"),
            (Edition::October2021, Self::VariablesDefinition) => (edition, "VariableDefinitions"),
            (Edition::October2021, Self::BlockString) => (edition, "BlockStringCharacter"),
            _ => (edition, self.into()),
        };
        format!("https://spec.graphql.org/{edition}/#{anchor}")
    }
}
