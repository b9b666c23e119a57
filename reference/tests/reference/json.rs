use std::path::Path;
use std::{env, fs};

use gqlconform_reference::{Tree, json_schema};
use serde_json::{Value, json};

use crate::{tree, value};

fn json_of(tree: &Tree) -> Value {
    serde_json::from_str(&tree.to_json()).unwrap()
}

fn named(name: &str) -> Value {
    json!({"kind": "NamedType", "name": name})
}

#[test]
fn the_text_has_fields_in_source_order() {
    assert_eq!(
        tree("{b:a}").to_json(),
        concat!(
            r#"{"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","#,
            r#""variableDefinitions":[],"directives":[],"selectionSet":{"kind":"SelectionSet","#,
            r#""selections":[{"kind":"Field","alias":"b","name":"a","arguments":[],"directives":[]}]}}]}"#,
        )
    );
}

#[test]
#[rustfmt::skip]
fn values() {
    let null_value = json!({"kind": "NullValue"});
    for (source, expected) in [
        ("$v", json!({"kind": "Variable", "name": "v"})),
        ("-0", json!({"kind": "IntValue", "value": "0"})),
        ("18446744073709551616", json!({"kind": "IntValue", "value": "18446744073709551616"})),
        ("15E-1", json!({"kind": "FloatValue", "value": "1.5"})),
        ("1e2", json!({"kind": "FloatValue", "value": "100.0"})),
        ("-2e400", json!({"kind": "FloatValue", "value": "-1e999"})),
        ("\"\"\"a\r b\"\"\"", json!({"kind": "StringValue", "value": "a\nb"})),
        ("false", json!({"kind": "BooleanValue", "value": false})),
        ("truex", json!({"kind": "EnumValue", "value": "truex"})),
        ("[null]", json!({"kind": "ListValue", "values": [null_value]})),
        ("{k:null}", json!({"kind": "ObjectValue", "fields": [{"kind": "ObjectField", "name": "k", "value": null_value}]})),
    ] {
        let pointer = "/definitions/0/selectionSet/selections/0/arguments/0/value";
        assert_eq!(json_of(&value(source)).pointer(pointer), Some(&expected));
    }
}

#[test]
#[rustfmt::skip]
fn definitions() {
    let directives = json!([{"kind": "Directive", "name": "d", "arguments": []}]);
    let description = json!({"kind": "StringValue", "value": "s"});
    let spread = json!({"kind": "SelectionSet", "selections": [{"kind": "FragmentSpread", "name": "F", "directives": []}]});
    let argument = json!({"kind": "InputValueDefinition", "name": "x", "type": named("I"), "directives": []});
    for (source, expected) in [
        (r#"mutation M("s" $v:[T]!=E @d){...F}"#, json!({
            "kind": "OperationDefinition", "operation": "mutation", "name": "M", "directives": [], "selectionSet": spread,
            "variableDefinitions": [{
                "kind": "VariableDefinition", "description": description, "variable": {"kind": "Variable", "name": "v"},
                "type": {"kind": "NonNullType", "type": {"kind": "ListType", "type": named("T")}},
                "defaultValue": {"kind": "EnumValue", "value": "E"}, "directives": directives,
            }],
        })),
        ("fragment F on T{...on U@d{...F}}", json!({
            "kind": "FragmentDefinition", "name": "F", "typeCondition": named("T"), "directives": [],
            "selectionSet": {"kind": "SelectionSet", "selections": [
                {"kind": "InlineFragment", "typeCondition": named("U"), "directives": directives, "selectionSet": spread},
            ]},
        })),
        ("extend schema{query:Q}", json!({
            "kind": "SchemaExtension", "directives": [],
            "operationTypes": [{"kind": "OperationTypeDefinition", "operation": "query", "type": named("Q")}],
        })),
        (r#""s" type T implements A @d{a(x:I):I}"#, json!({
            "kind": "ObjectTypeDefinition", "description": description, "name": "T", "interfaces": [named("A")], "directives": directives,
            "fields": [{"kind": "FieldDefinition", "name": "a", "arguments": [argument], "type": named("I"), "directives": []}],
        })),
        ("union U=|B|A", json!({"kind": "UnionTypeDefinition", "name": "U", "directives": [], "types": [named("B"), named("A")]})),
        ("enum E{A @d}", json!({
            "kind": "EnumTypeDefinition", "name": "E", "directives": [],
            "values": [{"kind": "EnumValueDefinition", "name": "A", "directives": directives}],
        })),
        ("directive @e(x:I) repeatable on FIELD|ENUM", json!({
            "kind": "DirectiveDefinition", "name": "e", "arguments": [argument], "directives": [],
            "repeatable": true, "locations": ["FIELD", "ENUM"],
        })),
    ] {
        assert_eq!(json_of(&tree(source))["definitions"], json!([expected]));
    }
}

fn read(definition: &Value) -> Result<Tree, String> {
    Tree::from_json(&json!({"kind": "Document", "definitions": [definition]}))
        .map_err(|error| error.to_string())
}

#[test]
fn absent_lists_and_unknown_fields_are_read() {
    let definition = json!({"kind": "UnionTypeDefinition", "name": "U", "types": null, "loc": 1});
    assert_eq!(read(&definition), Ok(tree("union U")));
}

#[test]
#[rustfmt::skip]
fn malformed_json_names_its_field() {
    for (definition, cause) in [
        (json!({"kind": "ScalarTypeDefinition"}), "ScalarTypeDefinition.name must be present"),
        (json!({"kind": "ScalarTypeDefinition", "name": {"value": "S"}}), "name must be a string"),
        (json!({"kind": "UnionTypeDefinition", "name": "U", "types": {}}), "UnionTypeDefinition.types must be a list"),
        (json!({"kind": "UnionTypeDefinition", "name": "U", "types": ["A"]}), "types must be a node whose kind is one of [NamedType]"),
        (json!({"kind": "DirectiveDefinition", "name": "d", "repeatable": 1}), "DirectiveDefinition.repeatable must be a boolean"),
    ] {
        assert_eq!(read(&definition), Err(format!("not a canonical tree: {cause}")));
    }
}

#[test]
fn the_published_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/canonical.schema.json");
    if env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(&path, format!("{:#}\n", json_schema())).unwrap();
    }
    // Compared as values, because key order depends on serde_json's features.
    let published: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    assert!(
        published == json_schema(),
        "docs/canonical.schema.json is stale: run this test with UPDATE_SCHEMA=1"
    );
}
