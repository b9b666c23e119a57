//! Triggers of structure: the optional parts that a minimal input could not do without.

use gqlconform_reference::{Count, Kind, Node, Rule, Tree};

use super::refine::Variants;
use super::trigger::{Trigger, listed};
use crate::judge::{Change, Fault};

impl Trigger {
    pub(super) fn of_structure(tree: &Tree, variants: &Variants<'_>) -> Self {
        let mut parts = Vec::new();
        collect_optional_parts(tree.root(), &mut parts);
        let last = parts.last().map(|&(_, last)| last);
        let lack = last
            .filter(|_| parts.len() == 1)
            .and_then(|it| variants.lacks(it));
        let mut trigger = Self {
            parts: parts.len(),
            ..Self::of_parts(&parts, lack)
        };
        if let Some(lack) = lack {
            trigger = trigger.narrowed(format!("no {lack}"));
        }
        // Only the innermost level is a part, but the reducer could not do without the others.
        let alike = |it: Node<'_>| {
            it.ancestors()
                .iter()
                .filter(|outer| outer.kind() == it.kind())
                .count()
        };
        if let Some(depth @ 3..) = last.map(|it| alike(it) + 1) {
            trigger.phrase += &format!(", {depth} levels deep");
            trigger.parts += 1;
            trigger = trigger.narrowed(format!("depth {depth}"));
        }
        // A lone part that is lost or added is all that there is to say.
        let is_lost_or_added =
            |change: &Change| change.expected.is_none() || change.actual.is_none();
        let has_variants = match variants.same.fault() {
            Fault::WrongTree(change) => parts.len() > 1 || !is_lost_or_added(change),
            _ => parts.windows(2).any(|it| it[0].1.kind() == it[1].1.kind()),
        };
        match has_variants.then(|| variants.outcome(tree)).flatten() {
            Some(outcome) => {
                let narrowing = format!("{} {outcome}", trigger.key);
                trigger.narrowed(narrowing)
            }
            None => trigger,
        }
    }

    /// `lack` is a kind of child with which the only part does no harm.
    fn of_parts(parts: &[(Node<'_>, Node<'_>)], lack: Option<Kind>) -> Self {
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
        let is_repeated = phrases.iter().all(|phrase| *phrase == phrases[0]);
        match (phrases.len(), lack, last.kind()) {
            (1, Some(_), Kind::ListValue) => phrases = vec!["an empty list".into()],
            (1, Some(_), Kind::ObjectValue) => phrases = vec!["an empty object".into()],
            (1, Some(lack), _) => phrases[0] += &format!(" without {}", lack.noun()),
            (2, ..) if is_repeated => phrases = vec![format!("{} after another", phrases[0])],
            (3.., ..) if is_repeated => {
                phrases = vec![format!("{} {} times over", phrases[0], phrases.len())];
            }
            _ => {}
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
