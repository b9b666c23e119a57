//! The JSON Schema of the canonical form, generated from the table of slots.

use serde_json::{Map, Value, json};

use super::json::{is_flag, is_plain_string, json_kind};
use super::{Count, Kind, Slot};

/// A JSON Schema (draft 2020-12) for an outcome: a canonical tree, or an error.
pub fn json_schema() -> Value {
    let has_own_object = |kind: &&Kind| {
        !is_plain_string(**kind) && !matches!(kind, Kind::Description | Kind::Repeatable)
    };
    let mut definitions: Map<_, _> = Kind::ALL
        .iter()
        .filter(has_own_object)
        .map(|&kind| (kind.to_string(), node_schema(kind)))
        .collect();
    let count = json!({"type": "integer", "minimum": 0});
    let error = json!({
        "type": "object",
        "required": ["error"],
        "properties": {"error": {
            "type": "object",
            "required": ["message"],
            "properties": {
                "message": {"type": "string"},
                "rule": {"type": "string"},
                "position": {"type": "object", "properties": {"start": count, "end": count, "line": count, "column": count}},
            },
        }},
    });
    definitions.insert("Error".into(), error);
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "gqlconform canonical form, format 1",
        "oneOf": [{"$ref": "#/$defs/Document"}, {"$ref": "#/$defs/Error"}],
        "$defs": definitions,
    })
}

fn node_schema(kind: Kind) -> Value {
    let mut properties = Map::from_iter([("kind".to_owned(), json!({"const": kind}))]);
    let mut required = vec!["kind"];
    if kind.is_leaf() && kind != Kind::NullValue {
        let json_type = if kind == Kind::BooleanValue {
            "boolean"
        } else {
            "string"
        };
        properties.insert("value".into(), json!({"type": json_type}));
        required.push("value");
    }
    for slot in kind.slots() {
        properties.insert(slot.name.into(), slot_schema(slot));
        required.extend((slot.count == Count::One).then_some(slot.name));
    }
    json!({"type": "object", "required": required, "properties": properties})
}

fn slot_schema(slot: &Slot) -> Value {
    let reference = |kind: &Kind| json!({"$ref": format!("#/$defs/{}", json_kind(*kind))});
    let item = match slot.kinds {
        _ if is_flag(slot) => json!({"type": "boolean"}),
        [kind] if is_plain_string(*kind) => json!({"type": "string"}),
        [kind] => reference(kind),
        kinds => json!({"oneOf": kinds.iter().map(reference).collect::<Vec<_>>()}),
    };
    if slot.count == Count::Many {
        json!({"type": "array", "items": item})
    } else {
        item
    }
}
