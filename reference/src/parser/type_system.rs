//! <https://spec.graphql.org/September2025/#sec-Type-System>
//!
//! Each definition's function starts after its keyword. A type extension has the grammar of
//! its definition, and must hold something after the name.

use super::{BRACES, CONST_DIRECTIVES, PARENTHESES, Parsed, Parser};
use crate::lexer::TokenKind;
use crate::{Kind, Problem, Rule};

/// `ExecutableDirectiveLocation`, then `TypeSystemDirectiveLocation`.
pub const DIRECTIVE_LOCATIONS: &[&str] = &[
    "QUERY",
    "MUTATION",
    "SUBSCRIPTION",
    "FIELD",
    "FRAGMENT_DEFINITION",
    "FRAGMENT_SPREAD",
    "INLINE_FRAGMENT",
    "VARIABLE_DEFINITION",
    "SCHEMA",
    "SCALAR",
    "OBJECT",
    "FIELD_DEFINITION",
    "ARGUMENT_DEFINITION",
    "INTERFACE",
    "UNION",
    "ENUM",
    "ENUM_VALUE",
    "INPUT_OBJECT",
    "INPUT_FIELD_DEFINITION",
];

/// The locations that only the draft edition has.
pub const DRAFT_DIRECTIVE_LOCATIONS: &[&str] =
    &["DIRECTIVE_DEFINITION", "FRAGMENT_VARIABLE_DEFINITION"];

impl Parser<'_> {
    /// TypeSystemExtension : SchemaExtension | TypeExtension, and in the draft DirectiveExtension
    pub(super) fn type_system_extension(&mut self) -> Parsed<Kind> {
        self.advance()?;
        let (kind, additions): (Kind, fn(&mut Self) -> Parsed) = match self.word() {
            "schema" => (Kind::SchemaExtension, Self::schema_additions),
            "scalar" => (Kind::ScalarTypeExtension, Self::const_directives),
            "type" => (Kind::ObjectTypeExtension, Self::object_or_interface_body),
            "interface" => (Kind::InterfaceTypeExtension, Self::object_or_interface_body),
            "union" => (Kind::UnionTypeExtension, Self::union_body),
            "enum" => (Kind::EnumTypeExtension, Self::enum_body),
            "input" => (Kind::InputObjectTypeExtension, Self::input_object_body),
            "directive" if self.syntax.directive_additions => {
                (Kind::DirectiveExtension, Self::const_directives)
            }
            _ => {
                return self.fail(
                    Rule::TypeSystemExtension,
                    Problem::Missing("a kind that can be extended"),
                );
            }
        };
        self.advance()?;
        if kind == Kind::DirectiveExtension {
            self.expect(kind.rule(), "`@`")?;
        }
        if kind != Kind::SchemaExtension {
            self.name(kind.rule())?;
        }
        let before = self.token.start;
        additions(self)?;
        if self.token.start == before {
            return self.fail(kind.rule(), Problem::AddsNothing);
        }
        Ok(kind)
    }

    /// SchemaDefinition : Description? schema Directives[Const]? { RootOperationTypeDefinition+ }
    pub(super) fn schema_definition(&mut self) -> Parsed<Kind> {
        self.const_directives()?;
        self.one_or_more(
            Rule::SchemaDefinition,
            BRACES,
            Self::root_operation_type_definition,
        )?;
        Ok(Kind::SchemaDefinition)
    }

    /// SchemaExtension : extend schema Directives[Const]? { RootOperationTypeDefinition+ }
    ///   | extend schema Directives[Const] [lookahead != `{`]
    fn schema_additions(&mut self) -> Parsed {
        self.const_directives()?;
        self.optional_block(Rule::SchemaExtension, Self::root_operation_type_definition)
    }

    /// RootOperationTypeDefinition : OperationType : NamedType
    fn root_operation_type_definition(&mut self) -> Parsed {
        self.node(Kind::OperationTypeDefinition, |parser| {
            parser.operation_type()?;
            parser.expect(Rule::RootOperationTypeDefinition, "`:`")?;
            parser.named_type(Rule::RootOperationTypeDefinition)
        })
    }

    /// ScalarTypeDefinition : Description? scalar Name Directives[Const]?
    pub(super) fn scalar_type_definition(&mut self) -> Parsed<Kind> {
        self.type_definition(Kind::ScalarTypeDefinition, Self::const_directives)
    }

    /// ObjectTypeDefinition : Description? type Name ImplementsInterfaces? Directives[Const]? FieldsDefinition?
    pub(super) fn object_type_definition(&mut self) -> Parsed<Kind> {
        self.type_definition(Kind::ObjectTypeDefinition, Self::object_or_interface_body)
    }

    /// InterfaceTypeDefinition : Description? interface Name ImplementsInterfaces? Directives[Const]? FieldsDefinition?
    pub(super) fn interface_type_definition(&mut self) -> Parsed<Kind> {
        self.type_definition(
            Kind::InterfaceTypeDefinition,
            Self::object_or_interface_body,
        )
    }

    /// UnionTypeDefinition : Description? union Name Directives[Const]? UnionMemberTypes?
    pub(super) fn union_type_definition(&mut self) -> Parsed<Kind> {
        self.type_definition(Kind::UnionTypeDefinition, Self::union_body)
    }

    /// EnumTypeDefinition : Description? enum Name Directives[Const]? EnumValuesDefinition?
    pub(super) fn enum_type_definition(&mut self) -> Parsed<Kind> {
        self.type_definition(Kind::EnumTypeDefinition, Self::enum_body)
    }

    /// InputObjectTypeDefinition : Description? input Name Directives[Const]? InputFieldsDefinition?
    pub(super) fn input_object_type_definition(&mut self) -> Parsed<Kind> {
        self.type_definition(Kind::InputObjectTypeDefinition, Self::input_object_body)
    }

    fn type_definition(&mut self, kind: Kind, body: fn(&mut Self) -> Parsed) -> Parsed<Kind> {
        self.name(kind.rule())?;
        body(self)?;
        Ok(kind)
    }

    /// ImplementsInterfaces : implements `&`? NamedType | ImplementsInterfaces & NamedType
    ///
    /// FieldsDefinition : { FieldDefinition+ }
    fn object_or_interface_body(&mut self) -> Parsed {
        if self.eat_keyword("implements")? {
            self.separated("`&`", |parser| {
                parser.named_type(Rule::ImplementsInterfaces)
            })?;
        }
        self.const_directives()?;
        self.optional_block(Rule::FieldsDefinition, Self::field_definition)
    }

    /// UnionMemberTypes : = `|`? NamedType | UnionMemberTypes | NamedType
    fn union_body(&mut self) -> Parsed {
        self.const_directives()?;
        if self.eat("`=`")? {
            self.separated("`|`", |parser| parser.named_type(Rule::UnionMemberTypes))?;
        }
        Ok(())
    }

    /// EnumValuesDefinition : { EnumValueDefinition+ }
    fn enum_body(&mut self) -> Parsed {
        self.const_directives()?;
        self.optional_block(Rule::EnumValuesDefinition, Self::enum_value_definition)
    }

    /// InputFieldsDefinition : { InputValueDefinition+ }
    fn input_object_body(&mut self) -> Parsed {
        self.const_directives()?;
        self.optional_block(Rule::InputFieldsDefinition, Self::input_value_definition)
    }

    /// FieldDefinition : Description? Name ArgumentsDefinition? : Type Directives[Const]?
    fn field_definition(&mut self) -> Parsed {
        self.node(Kind::FieldDefinition, |parser| {
            parser.description()?;
            parser.name(Rule::FieldDefinition)?;
            parser.arguments_definition()?;
            parser.expect(Rule::FieldDefinition, "`:`")?;
            parser.type_reference()?;
            parser.const_directives()
        })
    }

    /// ArgumentsDefinition : ( InputValueDefinition+ ), if present
    fn arguments_definition(&mut self) -> Parsed {
        if !self.at("`(`") {
            return Ok(());
        }
        self.one_or_more(
            Rule::ArgumentsDefinition,
            PARENTHESES,
            Self::input_value_definition,
        )
    }

    /// InputValueDefinition : Description? Name : Type DefaultValue? Directives[Const]?
    fn input_value_definition(&mut self) -> Parsed {
        self.node(Kind::InputValueDefinition, |parser| {
            parser.description()?;
            parser.name(Rule::InputValueDefinition)?;
            parser.expect(Rule::InputValueDefinition, "`:`")?;
            parser.type_reference()?;
            parser.default_value()?;
            parser.const_directives()
        })
    }

    /// EnumValueDefinition : Description? EnumValue Directives[Const]?
    ///
    /// EnumValue : Name but not `true`, `false` or `null`
    fn enum_value_definition(&mut self) -> Parsed {
        self.node(Kind::EnumValueDefinition, |parser| {
            parser.description()?;
            if matches!(parser.word(), "true" | "false" | "null") {
                return parser.fail(Rule::EnumValue, Problem::ReservedName);
            }
            parser.name(Rule::EnumValueDefinition)?;
            parser.const_directives()
        })
    }

    /// DirectiveDefinition : Description? directive @ Name ArgumentsDefinition? `repeatable`? on DirectiveLocations
    ///
    /// DirectiveLocations : `|`? DirectiveLocation | DirectiveLocations | DirectiveLocation
    pub(super) fn directive_definition(&mut self) -> Parsed<Kind> {
        self.expect(Rule::DirectiveDefinition, "`@`")?;
        self.name(Rule::DirectiveDefinition)?;
        self.arguments_definition()?;
        if self.syntax.directive_additions {
            self.const_directives()?;
        }
        if self.word() == "repeatable" {
            self.leaf(Kind::Repeatable)?;
        }
        if !self.eat_keyword("on")? {
            return self.fail(Rule::DirectiveDefinition, Problem::Missing("`on`"));
        }
        self.separated("`|`", Self::directive_location)?;
        Ok(Kind::DirectiveDefinition)
    }

    /// DirectiveLocation : ExecutableDirectiveLocation | TypeSystemDirectiveLocation
    fn directive_location(&mut self) -> Parsed {
        if self.token.kind != TokenKind::Name {
            return self.fail(Rule::DirectiveLocations, Problem::Missing("a location"));
        }
        let in_draft =
            self.syntax.directive_additions && DRAFT_DIRECTIVE_LOCATIONS.contains(&self.word());
        if !in_draft && !DIRECTIVE_LOCATIONS.contains(&self.word()) {
            return self.fail(Rule::DirectiveLocation, Problem::UnknownLocation);
        }
        self.leaf(Kind::Location)
    }

    fn const_directives(&mut self) -> Parsed {
        self.directives(CONST_DIRECTIVES)
    }

    /// { Item+ }, or nothing [lookahead != `{`]
    fn optional_block(&mut self, rule: Rule, item: fn(&mut Self) -> Parsed) -> Parsed {
        if self.at("`{`") {
            self.one_or_more(rule, BRACES, item)
        } else {
            Ok(())
        }
    }
}
