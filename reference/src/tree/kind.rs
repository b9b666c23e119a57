//! The kinds of node in the canonical tree.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::Rule;

/// A node's kind: those of graphql-js, and six leaves for what graphql-js keeps in plain fields.
///
/// [`Kind::slots`] gives each kind's children, in order.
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
#[non_exhaustive]
pub enum Kind {
    /// Leaf: a node's `name`.
    Name,
    /// Leaf: a field's `alias`.
    Alias,
    /// Leaf: a decoded `description`.
    Description,
    /// Leaf: `query`, `mutation` or `subscription`. A shorthand query has one too.
    Operation,
    /// Leaf: present on a `repeatable` directive definition. Its text is not compared.
    Repeatable,
    /// Leaf: a directive location, such as `FIELD`.
    Location,

    Document,
    OperationDefinition,
    VariableDefinition,
    SelectionSet,
    Field,
    Argument,
    FragmentSpread,
    InlineFragment,
    FragmentDefinition,

    Variable,
    /// Leaf: decimal digits, compared as an exact integer.
    IntValue,
    /// Leaf: compared as the nearest double.
    FloatValue,
    /// Leaf: the decoded value.
    StringValue,
    /// Leaf: `true` or `false`.
    BooleanValue,
    /// Leaf. Its text is not compared.
    NullValue,
    /// Leaf.
    EnumValue,
    ListValue,
    ObjectValue,
    ObjectField,

    Directive,
    NamedType,
    ListType,
    NonNullType,

    SchemaDefinition,
    OperationTypeDefinition,
    ScalarTypeDefinition,
    ObjectTypeDefinition,
    FieldDefinition,
    InputValueDefinition,
    InterfaceTypeDefinition,
    UnionTypeDefinition,
    EnumTypeDefinition,
    EnumValueDefinition,
    InputObjectTypeDefinition,
    DirectiveDefinition,

    SchemaExtension,
    ScalarTypeExtension,
    ObjectTypeExtension,
    InterfaceTypeExtension,
    UnionTypeExtension,
    EnumTypeExtension,
    InputObjectTypeExtension,
    DirectiveExtension,
}

impl Kind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The production that makes this kind of node.
    pub fn rule(self) -> Rule {
        match self {
            Self::Name => Rule::Name,
            Self::Alias => Rule::Alias,
            Self::Description => Rule::Description,
            Self::Operation => Rule::OperationType,
            Self::Repeatable => Rule::DirectiveDefinition,
            Self::Location => Rule::DirectiveLocation,
            Self::Document => Rule::Document,
            Self::OperationDefinition => Rule::OperationDefinition,
            Self::VariableDefinition => Rule::VariableDefinition,
            Self::SelectionSet => Rule::SelectionSet,
            Self::Field => Rule::Field,
            Self::Argument => Rule::Argument,
            Self::FragmentSpread => Rule::FragmentSpread,
            Self::InlineFragment => Rule::InlineFragment,
            Self::FragmentDefinition => Rule::FragmentDefinition,
            Self::Variable => Rule::Variable,
            Self::IntValue => Rule::IntValue,
            Self::FloatValue => Rule::FloatValue,
            Self::StringValue => Rule::StringValue,
            Self::BooleanValue => Rule::BooleanValue,
            Self::NullValue => Rule::NullValue,
            Self::EnumValue => Rule::EnumValue,
            Self::ListValue => Rule::ListValue,
            Self::ObjectValue => Rule::ObjectValue,
            Self::ObjectField => Rule::ObjectField,
            Self::Directive => Rule::Directive,
            Self::NamedType => Rule::NamedType,
            Self::ListType => Rule::ListType,
            Self::NonNullType => Rule::NonNullType,
            Self::SchemaDefinition => Rule::SchemaDefinition,
            Self::OperationTypeDefinition => Rule::RootOperationTypeDefinition,
            Self::ScalarTypeDefinition => Rule::ScalarTypeDefinition,
            Self::ObjectTypeDefinition => Rule::ObjectTypeDefinition,
            Self::FieldDefinition => Rule::FieldDefinition,
            Self::InputValueDefinition => Rule::InputValueDefinition,
            Self::InterfaceTypeDefinition => Rule::InterfaceTypeDefinition,
            Self::UnionTypeDefinition => Rule::UnionTypeDefinition,
            Self::EnumTypeDefinition => Rule::EnumTypeDefinition,
            Self::EnumValueDefinition => Rule::EnumValueDefinition,
            Self::InputObjectTypeDefinition => Rule::InputObjectTypeDefinition,
            Self::DirectiveDefinition => Rule::DirectiveDefinition,
            Self::SchemaExtension => Rule::SchemaExtension,
            Self::ScalarTypeExtension => Rule::ScalarTypeExtension,
            Self::ObjectTypeExtension => Rule::ObjectTypeExtension,
            Self::InterfaceTypeExtension => Rule::InterfaceTypeExtension,
            Self::UnionTypeExtension => Rule::UnionTypeExtension,
            Self::EnumTypeExtension => Rule::EnumTypeExtension,
            Self::InputObjectTypeExtension => Rule::InputObjectTypeExtension,
            Self::DirectiveExtension => Rule::DirectiveExtension,
        }
    }

    /// The kind in plain words, with its article: "a variable definition".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Repeatable => "`repeatable`",
            _ => self.rule().noun(),
        }
    }

    /// Whether nodes of this kind hold text in place of children.
    pub fn is_leaf(self) -> bool {
        self.slots().is_empty()
    }

    pub fn is_value(self) -> bool {
        super::shape::VALUES.contains(&self)
    }

    pub fn is_type(self) -> bool {
        super::shape::TYPES.contains(&self)
    }

    /// For the definition or an extension of a type, the kind of the definition.
    pub fn type_defined(self) -> Option<Self> {
        use Kind::*;
        Some(match self {
            ScalarTypeDefinition | ScalarTypeExtension => ScalarTypeDefinition,
            ObjectTypeDefinition | ObjectTypeExtension => ObjectTypeDefinition,
            InterfaceTypeDefinition | InterfaceTypeExtension => InterfaceTypeDefinition,
            UnionTypeDefinition | UnionTypeExtension => UnionTypeDefinition,
            EnumTypeDefinition | EnumTypeExtension => EnumTypeDefinition,
            InputObjectTypeDefinition | InputObjectTypeExtension => InputObjectTypeDefinition,
            _ => return None,
        })
    }

    pub fn extends_a_type(self) -> bool {
        self.type_defined().is_some_and(|kind| kind != self)
    }

    /// Whether this is an operation or a fragment definition.
    pub fn is_executable_definition(self) -> bool {
        matches!(self, Self::OperationDefinition | Self::FragmentDefinition)
    }
}
