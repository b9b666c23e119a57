//! Triggers of structure: the optional parts that a minimal input could not do without.

use gqlconform_reference::{Count, Kind, Node, Rule, Tree};

use super::trigger::{Trigger, listed};

impl Trigger {
    pub(super) fn of_structure(tree: &Tree) -> Self {
        let mut parts = Vec::new();
        collect_optional_parts(tree.root(), &mut parts);
        let Some(&(parent, last)) = parts.last() else {
            return Self::new(
                "any".into(),
                "the simplest document".into(),
                Rule::Document,
                None,
            );
        };
        let mut keys: Vec<_> = parts
            .iter()
            .map(|&(parent, part)| format!("{}.{}", parent.kind(), label(part)))
            .collect();
        keys.sort_unstable();
        let mut phrases: Vec<_> = parts
            .iter()
            .map(|&(parent, part)| noun(parent, part))
            .collect();
        let is_shared = parts
            .iter()
            .all(|(other, _)| other.index() == parent.index());
        if phrases.len() == 2 && phrases[0] == phrases[1] {
            phrases = vec![format!("{} after another", phrases[0])];
        }
        let phrase = match preposition(parent.kind(), last.kind()) {
            Some(preposition) if is_shared => {
                format!("{} {preposition} {}", listed(phrases), parent.kind().noun())
            }
            _ if is_shared => listed(phrases),
            _ => listed(
                parts
                    .iter()
                    .map(|&(parent, part)| with_its_parent(parent, part)),
            ),
        };
        let stands_alone = preposition(parent.kind(), last.kind()).is_none();
        Self::new(
            keys.join(" + "),
            phrase,
            if stands_alone { last } else { parent }.kind().rule(),
            last.span(),
        )
    }
}

/// The innermost nodes that the grammar could do without, or have a simpler one for.
fn collect_optional_parts<'t>(parent: Node<'t>, parts: &mut Vec<(Node<'t>, Node<'t>)>) {
    for (slot, children) in parent.slots() {
        let is_forced = |child: Node<'_>| match slot.count {
            Count::Many => {
                children.len() == 1 && needs_one(parent.kind(), slot.name) && is_simplest(child)
            }
            Count::One => {
                is_simplest(child) || slot.kinds.len() == 1 && child.kind() != Kind::Operation
            }
            Count::Optional => false,
        };
        for &child in &children {
            let before = parts.len();
            gqlconform_reference::with_room(|| collect_optional_parts(child, parts));
            let is_empty_set =
                child.kind() == Kind::SelectionSet && child.children().next().is_none();
            if parts.len() == before && (!is_forced(child) || is_empty_set) {
                parts.push((parent, child));
            }
        }
    }
}

fn needs_one(parent: Kind, slot: &str) -> bool {
    matches!(
        (parent, slot),
        (_, "definitions" | "selections" | "locations")
            | (Kind::SchemaDefinition, "operationTypes")
    )
}

fn is_simplest(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::Operation => node.text() == "query",
        Kind::Location => node.text() == "FIELD",
        Kind::OperationDefinition => node
            .child(Kind::Operation)
            .is_some_and(|operation| operation.span().is_none()),
        kind => matches!(
            kind,
            Kind::IntValue | Kind::NamedType | Kind::Field | Kind::OperationTypeDefinition
        ),
    }
}

fn label(node: Node<'_>) -> String {
    match node.kind() {
        Kind::Operation | Kind::Location | Kind::BooleanValue => node.text().to_owned(),
        kind => kind.to_string(),
    }
}

fn noun(parent: Node<'_>, node: Node<'_>) -> String {
    use Kind::*;
    let is_empty = node.children().next().is_none();
    match (parent.kind(), node.kind()) {
        (OperationTypeDefinition, Operation) => return format!("a `{}` root type", node.text()),
        (_, Operation | BooleanValue) => return format!("`{}`", node.text()),
        (_, Location) => return format!("the location `{}`", node.text()),
        (_, SelectionSet) if is_empty => "an empty selection set",
        (VariableDefinition | InputValueDefinition, kind) if kind.is_value() => {
            return if kind == IntValue {
                "a default value".into()
            } else {
                format!("{} as default value", kind.noun())
            };
        }
        (UnionTypeDefinition | UnionTypeExtension, NamedType) => "a member",
        (InlineFragment, NamedType) => "a type condition",
        (
            ObjectTypeDefinition
            | ObjectTypeExtension
            | InterfaceTypeDefinition
            | InterfaceTypeExtension,
            NamedType,
        ) => "`implements`",
        (FieldDefinition | DirectiveDefinition, InputValueDefinition) => "an argument",
        (_, kind) => kind.noun(),
    }
    .to_owned()
}

/// `None` where the part says enough without its parent.
fn preposition(parent: Kind, part: Kind) -> Option<&'static str> {
    match (parent, part) {
        (Kind::Document, _) | (_, Kind::Location | Kind::SelectionSet) => None,
        (Kind::Argument, kind) if kind.is_value() => None,
        (Kind::SelectionSet, _) | (Kind::OperationTypeDefinition, Kind::Operation) => None,
        (_, Kind::Directive | Kind::Description | Kind::Name | Kind::Alias | Kind::Argument) => {
            Some("on")
        }
        (Kind::VariableDefinition | Kind::InputValueDefinition | Kind::FieldDefinition, _) => {
            Some("on")
        }
        _ => Some("in"),
    }
}

fn with_its_parent(parent: Node<'_>, part: Node<'_>) -> String {
    match preposition(parent.kind(), part.kind()) {
        Some(preposition) => format!(
            "{} {preposition} {}",
            noun(parent, part),
            parent.kind().noun()
        ),
        None => noun(parent, part),
    }
}
