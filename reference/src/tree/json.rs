//! The canonical JSON form: graphql-js's AST, with names as plain strings and no locations.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::{Count, Kind, Node, Slot, Tree, TreeBuilder};
use crate::with_room;

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.root().serialize(serializer)
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kind = self.kind();
        if is_plain_string(kind) {
            return serializer.serialize_str(self.text());
        }
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("kind", &json_kind(kind))?;
        match kind {
            Kind::NullValue => {}
            Kind::BooleanValue => object.serialize_entry("value", &(self.text() == "true"))?,
            _ if kind.is_leaf() => object.serialize_entry("value", &self.canonical_text())?,
            _ => with_room(|| serialize_slots(*self, &mut object))?,
        }
        object.end()
    }
}

fn serialize_slots<M: SerializeMap>(node: Node<'_>, object: &mut M) -> Result<(), M::Error> {
    for (slot, children) in node.slots() {
        // Format 1 was released without them, so they are written only where a draft has some.
        let is_of_a_draft = matches!(
            (node.kind(), slot.name),
            (Kind::FragmentSpread, "arguments") | (Kind::FragmentDefinition, "variableDefinitions")
        );
        match children.first() {
            None if is_of_a_draft => {}
            first if is_flag(slot) => object.serialize_entry(slot.name, &first.is_some())?,
            _ if slot.count == Count::Many => object.serialize_entry(slot.name, &children)?,
            Some(child) => object.serialize_entry(slot.name, child)?,
            None => {}
        }
    }
    Ok(())
}

pub(super) fn is_plain_string(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Name | Kind::Alias | Kind::Operation | Kind::Location
    )
}

pub(super) fn is_flag(slot: &Slot) -> bool {
    slot.kinds == [Kind::Repeatable]
}

pub(super) fn json_kind(kind: Kind) -> Kind {
    if kind == Kind::Description {
        Kind::StringValue
    } else {
        kind
    }
}

/// JSON that is not a canonical tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a canonical tree: {0}")]
pub struct MalformedTree(String);

impl Tree {
    /// The canonical JSON, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a tree has only string keys")
    }

    /// The canonical JSON, indented, unless its depth would make that grow quadratically.
    pub fn to_json_pretty(&self) -> String {
        if self.depth() > 200 {
            return self.to_json();
        }
        serde_json::to_string_pretty(self).expect("a tree has only string keys")
    }

    /// Reads the canonical JSON. Unknown fields are ignored, and a list may be absent or null.
    pub fn from_json(json: &Value) -> Result<Tree, MalformedTree> {
        let mut tree = TreeBuilder::default();
        read_node(json, "the root", &[Kind::Document], &mut tree)?;
        Ok(tree.finish())
    }
}

fn read_node(
    json: &Value,
    field: &str,
    kinds: &[Kind],
    tree: &mut TreeBuilder,
) -> Result<(), MalformedTree> {
    let malformed = |wanted: &str| MalformedTree(format!("{field} must be {wanted}"));
    if is_plain_string(kinds[0]) {
        tree.leaf(
            kinds[0],
            json.as_str().ok_or_else(|| malformed("a string"))?,
        );
        return Ok(());
    }
    let named = json["kind"].as_str().and_then(|name| name.parse().ok());
    let Some(&kind) = kinds.iter().find(|&&kind| Some(json_kind(kind)) == named) else {
        return Err(malformed(&format!("a node whose kind is one of {kinds:?}")));
    };
    let value = &json["value"];
    match kind {
        Kind::NullValue => tree.null(),
        Kind::BooleanValue => tree.boolean(
            value
                .as_bool()
                .ok_or_else(|| malformed("a node with a boolean value"))?,
        ),
        _ if kind.is_leaf() => tree.leaf(
            kind,
            value
                .as_str()
                .ok_or_else(|| malformed("a node with a string value"))?,
        ),
        _ => {
            let index = tree.open();
            with_room(|| {
                kind.slots()
                    .iter()
                    .try_for_each(|slot| read_slot(&json[slot.name], kind, slot, tree))
            })?;
            tree.close(index, kind)
        }
    };
    Ok(())
}

fn read_slot(
    json: &Value,
    parent: Kind,
    slot: &Slot,
    tree: &mut TreeBuilder,
) -> Result<(), MalformedTree> {
    let malformed = |wanted: &str| {
        Err(MalformedTree(format!(
            "{parent}.{} must be {wanted}",
            slot.name
        )))
    };
    match (json, slot.count) {
        (Value::Null, Count::One) => malformed("present"),
        (Value::Null, _) => Ok(()),
        (&Value::Bool(is_set), _) if is_flag(slot) => {
            if is_set {
                tree.leaf(Kind::Repeatable, "repeatable");
            }
            Ok(())
        }
        _ if is_flag(slot) => malformed("a boolean"),
        (Value::Array(items), Count::Many) => items
            .iter()
            .try_for_each(|item| read_node(item, slot.name, slot.kinds, tree)),
        (_, Count::Many) => malformed("a list"),
        _ => read_node(json, slot.name, slot.kinds, tree),
    }
}
