//! In each input, `▸` marks the offset of the violation.

use gqlconform_reference::Problem::{self, *};
use gqlconform_reference::{Edition, Goal, Rule, parse, parse_bytes};

fn check(goal: Goal, edition: Edition, table: &[(&str, Rule, Problem)]) {
    for &(marked, rule, problem) in table {
        let violation = parse(&marked.replace('▸', ""), goal, edition).unwrap_err();
        assert_eq!(
            (violation.rule, violation.problem, Some(violation.offset)),
            (rule, problem, marked.find('▸')),
            "{marked}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn tokens() {
    check(Goal::Executable, Edition::September2025, &[
        ("{a▸?}", Rule::Token, UnexpectedCharacter),
        ("#é\n{a▸é}", Rule::Token, UnexpectedCharacter),
        ("{▸..F}", Rule::Punctuator, IncompleteSpread),
        ("{a(x:0▸1)}", Rule::IntValue, LeadingZero),
        ("{a(x:-▸)}", Rule::IntValue, MissingDigits("a minus sign")),
        ("{a(x:1▸x)}", Rule::IntValue, NumberTouchesName),
        ("{a(x:1.▸)}", Rule::FloatValue, MissingDigits("a fraction")),
        ("{a(x:1e+▸)}", Rule::FloatValue, MissingDigits("an exponent")),
        ("{a(x:1.2▸.3)}", Rule::FloatValue, NumberTouchesDot),
        ("{a(x:1e2▸_)}", Rule::FloatValue, NumberTouchesName),
        ("{a(x:\"b)}▸", Rule::StringValue, Unterminated),
        ("{a(x:\"\"\"b\")}▸", Rule::BlockString, Unterminated),
        ("{a(x:\"b▸\r\")}", Rule::StringCharacter, LineBreakInString),
        (r#"{a(x:"é▸\z")}"#, Rule::EscapedCharacter, UnknownEscape),
        (r#"{a(x:"▸\u+041")}"#, Rule::EscapedUnicode, MalformedEscape),
        (r#"{a(x:"▸\u{}")}"#, Rule::EscapedUnicode, MalformedEscape),
        (r#"{a(x:"▸\uD83D\u0041")}"#, Rule::EscapedUnicode, LoneSurrogate),
        (r#"{a(x:"▸\u{D800}")}"#, Rule::EscapedUnicode, NotAScalarValue),
        (r#"{a(x:"▸\u{100000041}")}"#, Rule::EscapedUnicode, NotAScalarValue),
    ]);
}

#[test]
#[rustfmt::skip]
fn executable_documents() {
    check(Goal::Executable, Edition::September2025, &[
        ("# c▸", Rule::Document, Empty),
        ("▸queryx{a}", Rule::Definition, Missing("its keyword")),
        ("{a} ▸scalar S", Rule::ExecutableDocument, WrongKindOfDefinition),
        ("query Q▸", Rule::OperationDefinition, Missing("a selection set")),
        ("▸\"d\" {a}", Rule::SelectionSet, DescriptionNotAllowed),
        ("{▸}", Rule::SelectionSet, Empty),
        ("{a{b}▸", Rule::SelectionSet, Unterminated),
        ("{▸1}", Rule::Selection, Missing("a field name or `...`")),
        ("{a:▸}", Rule::Field, Missing("a name")),
        ("{a(▸)}", Rule::Arguments, Empty),
        ("{a(x▸)}", Rule::Argument, Missing("`:`")),
        ("{a(x:▸)}", Rule::Argument, Missing("a value")),
        ("{...▸}", Rule::InlineFragment, Missing("a selection set")),
        ("fragment ▸on on T{a}", Rule::FragmentName, ReservedName),
        ("fragment F ▸T{a}", Rule::TypeCondition, Missing("`on`")),
        ("{a(x:[1▸", Rule::ListValue, Unterminated),
        ("{a(x:{k▸})}", Rule::ObjectField, Missing("`:`")),
        ("query(▸){a}", Rule::VariablesDefinition, Empty),
        ("query($v ▸T){a}", Rule::VariableDefinition, Missing("`:`")),
        ("query(▸v:T){a}", Rule::Variable, Missing("`$`")),
        ("query($v:[▸]){a}", Rule::Type, Missing("a name")),
        ("query($v:[T▸){a}", Rule::ListType, Missing("`]`")),
        ("query($v:T=[{k:▸$w}]){a}", Rule::DefaultValue, VariableInConstant),
        ("query($v:T@d(x:▸$w)){a}", Rule::Directives, VariableInConstant),
        ("{a@▸}", Rule::Directive, Missing("a name")),
        // The first fault wins, even over a broken token just after it.
        ("{a(▸)?", Rule::Arguments, Empty),
    ]);
}

#[test]
#[rustfmt::skip]
fn type_system_documents() {
    check(Goal::Schema, Edition::September2025, &[
        ("scalar S ▸{a}", Rule::TypeSystemExtensionDocument, WrongKindOfDefinition),
        ("▸\"d\" extend type T @d", Rule::TypeSystemExtension, DescriptionNotAllowed),
        ("extend ▸directive @d @e", Rule::TypeSystemExtension, Missing("a kind that can be extended")),
        ("schema{▸}", Rule::SchemaDefinition, Empty),
        ("schema{query ▸Q}", Rule::RootOperationTypeDefinition, Missing("`:`")),
        ("extend schema▸", Rule::SchemaExtension, AddsNothing),
        ("extend type T ▸scalar S", Rule::ObjectTypeExtension, AddsNothing),
        ("type▸{a:I}", Rule::ObjectTypeDefinition, Missing("a name")),
        ("type T implements A&▸{a:I}", Rule::ImplementsInterfaces, Missing("a name")),
        ("type T{▸}", Rule::FieldsDefinition, Empty),
        ("type T{a▸}", Rule::FieldDefinition, Missing("`:`")),
        ("type T{a(▸):I}", Rule::ArgumentsDefinition, Empty),
        ("union U=A|▸", Rule::UnionMemberTypes, Missing("a name")),
        ("enum E{▸}", Rule::EnumValuesDefinition, Empty),
        ("enum E{A ▸null}", Rule::EnumValue, ReservedName),
        ("input I{▸}", Rule::InputFieldsDefinition, Empty),
        ("directive @d ▸@e on FIELD", Rule::DirectiveDefinition, Missing("`on`")),
        ("directive @d on▸", Rule::DirectiveLocations, Missing("a location")),
        ("directive @d on ▸X", Rule::DirectiveLocation, UnknownLocation),
    ]);
}

#[test]
#[rustfmt::skip]
fn october_2021() {
    check(Goal::Executable, Edition::October2021, &[
        ("{a(x:\"b▸😀\")}", Rule::SourceCharacter, ForbiddenCharacter),
        ("{a(x:\"\"\"▸\0\"\"\")}", Rule::SourceCharacter, ForbiddenCharacter),
        ("#▸\u{7}\n{a}", Rule::SourceCharacter, ForbiddenCharacter),
        (r#"{a(x:"▸\u{41}")}"#, Rule::EscapedUnicode, VariableWidthEscape),
        ("▸\"d\" query{a}", Rule::OperationDefinition, DescriptionNotAllowed),
        ("▸\"d\" fragment F on T{a}", Rule::FragmentDefinition, DescriptionNotAllowed),
        ("query(▸\"d\" $v:T){a}", Rule::VariableDefinition, DescriptionNotAllowed),
    ]);
}

#[test]
fn messages() {
    for (input, message) in [
        (
            &b"{a()}"[..],
            "an argument list with nothing in it (Arguments, byte 3)",
        ),
        (b"{a(x)}", "an argument that lacks `:` (Argument, byte 4)"),
        (
            b"#\xC3\xA9\xFF",
            "bytes that are not UTF-8 (SourceCharacter, byte 3)",
        ),
    ] {
        let violation = parse_bytes(input, Goal::Document, Edition::default()).unwrap_err();
        assert_eq!(violation.to_string(), message);
    }
}
