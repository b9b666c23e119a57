//! The rule that the reference names, against the rule that a case is filed under.

use graphql_fuzz::{Edition, Rule};

use crate::{assert_no_case_has, parse};

/// The other rules in which a fault of `rule` can first show: a part of it, the production that
/// takes over where it ends early, or the token that a near miss turns out to be.
#[rustfmt::skip]
fn neighbours(rule: Rule) -> &'static [Rule] {
    use Rule::*;
    match rule {
        SourceCharacter => &[Token],
        UnicodeBOM => &[SourceCharacter, Token, Punctuator, Definition],
        Whitespace => &[Token],
        LineTerminator => &[Token],
        Comment => &[Token, Punctuator, Definition, SelectionSet],
        Comma => &[Token, Punctuator, Definition, Argument],
        Punctuator => &[Token],
        Name => &[Token, Punctuator, IntValue, VariableDefinition, Variable],
        IntValue => &[Token],
        FloatValue => &[Token, Punctuator, IntValue],
        StringValue => &[Token, BlockString],
        BlockString => &[StringValue],
        Description => &[Definition, OperationType, SelectionSet, Selection, Argument, TypeSystemExtension, ScalarTypeDefinition, FieldDefinition, InputValueDefinition, UnionMemberTypes, EnumValueDefinition],
        OperationDefinition => &[Definition],
        OperationType => &[Definition],
        SelectionSet => &[OperationDefinition, Selection],
        Selection => &[InlineFragment],
        Field => &[Selection],
        Alias => &[Selection, Field],
        Arguments => &[Selection, Argument],
        FragmentSpread => &[Selection, InlineFragment],
        FragmentDefinition => &[Definition, TypeCondition],
        FragmentName => &[TypeCondition],
        TypeCondition => &[Selection, InlineFragment],
        Value => &[Token, Argument],
        BooleanValue => &[IntValue, Argument],
        NullValue => &[IntValue, Argument],
        EnumValue => &[Punctuator],
        ListValue => &[Argument],
        ObjectValue => &[Argument, ObjectField],
        VariablesDefinition => &[Variable],
        VariableDefinition => &[Variable, Type],
        DefaultValue => &[Variable],
        Type => &[FieldDefinition],
        NamedType => &[Token, Punctuator, Variable],
        ListType => &[Variable, Type],
        NonNullType => &[Variable, Type, FieldDefinition],
        TypeSystemExtension => &[Definition],
        SchemaDefinition => &[Definition],
        SchemaExtension => &[Definition, OperationType],
        RootOperationTypeDefinition => &[OperationType],
        ScalarTypeDefinition => &[Definition, TypeSystemExtensionDocument],
        ObjectTypeDefinition => &[Definition, FieldDefinition],
        ImplementsInterfaces => &[Definition],
        FieldsDefinition => &[TypeSystemExtensionDocument, FieldDefinition],
        FieldDefinition => &[Type],
        ArgumentsDefinition => &[FieldDefinition, InputValueDefinition],
        InputValueDefinition => &[Type],
        InterfaceTypeDefinition => &[Definition, FieldDefinition],
        UnionTypeDefinition => &[Definition, TypeSystemExtensionDocument],
        UnionMemberTypes => &[Definition],
        EnumTypeDefinition => &[Definition, EnumValueDefinition],
        EnumValuesDefinition => &[TypeSystemExtensionDocument, EnumValueDefinition],
        InputObjectTypeDefinition => &[Definition, InputValueDefinition],
        InputFieldsDefinition => &[Definition, TypeSystemExtensionDocument],
        ScalarTypeExtension => &[TypeSystemExtensionDocument, TypeSystemExtension],
        ObjectTypeExtension => &[Definition, TypeSystemExtension, FieldDefinition],
        InterfaceTypeExtension => &[TypeSystemExtension, FieldDefinition],
        UnionTypeExtension => &[TypeSystemExtension, UnionMemberTypes],
        EnumTypeExtension => &[TypeSystemExtension, EnumValueDefinition],
        InputObjectTypeExtension => &[TypeSystemExtension, InputValueDefinition],
        DirectiveDefinition => &[Definition],
        DirectiveLocations => &[Definition],
        DirectiveLocation => &[DirectiveLocations],
        DirectiveExtension => &[TypeSystemExtension],
        _ => &[],
    }
}

#[test]
fn a_rejection_names_the_rule_of_its_case_or_a_neighbour() {
    assert_no_case_has(|case| {
        let violation = parse(case, Edition::September2025).err()?;
        let filed: Rule = case.rule.parse().unwrap();
        let is_near = violation.rule == filed || neighbours(filed).contains(&violation.rule);
        (!is_near).then(|| violation.to_string())
    });
}

#[test]
fn a_rejection_points_at_a_character_of_the_input_or_its_end() {
    for &edition in Edition::ALL {
        assert_no_case_has(|case| {
            let violation = parse(case, edition).err()?;
            let before = case.input.get(..violation.offset);
            let holds = before.is_some_and(|before| str::from_utf8(before).is_ok());
            (!holds).then(|| violation.to_string())
        });
    }
}
