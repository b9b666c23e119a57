//! What it is about a minimal input that sets a fault off.
//!
//! The reducer has made plain all that could be. So an odd spelling that is left is the trigger;
//! and where there is none, the optional parts that are left are.

use std::ops::Range;

use gqlconform_reference::{
    Count, Goal, Kind, LexemeKind, Node, Rule, Syntax, Tree, Violation, parse,
};

use super::nesting::{Construct, with_thousands};
use super::spelling::{self, Oddity};
use super::validation::Breach;
use crate::judge::Fault;
use crate::shrink::outline::{self, Gap};

pub(super) struct Trigger {
    pub key: String,
    /// A noun phrase: "a directive on a variable definition".
    pub phrase: String,
    pub rule: Rule,
    pub mark: Option<Range<usize>>,
    /// Whether it is how something is written, rather than what the tree holds.
    pub is_spelling: bool,
    /// Whether it is only that something is very deep, large or long.
    pub is_a_limit: bool,
}

/// Refusing this many levels is a limit. Refusing fewer refuses everyday queries.
const LEAST_FAIR_DEPTH_LIMIT: usize = 10;
/// A minimal input this long is only about size.
const LEAST_FAIR_SIZE_LIMIT: usize = 256;

impl Trigger {
    fn new(key: String, phrase: String, rule: Rule, mark: Option<Range<usize>>) -> Self {
        Self {
            key,
            phrase,
            rule,
            mark,
            is_spelling: false,
            is_a_limit: false,
        }
    }

    pub fn of(minimal: &str, goal: Goal, fault: &Fault) -> Self {
        let tree = match (parse(minimal, goal, Syntax::ANY_EDITION), fault) {
            (_, Fault::AcceptsInvalid(Some(violation))) => {
                return Self::of_violation(minimal, violation);
            }
            (Err(violation), _) => return Self::of_violation(minimal, &violation),
            (Ok(tree), _) => tree,
        };
        let trigger =
            Self::of_spelling(minimal, &tree).unwrap_or_else(|| Self::of_structure(&tree));
        if minimal.len() >= LEAST_FAIR_SIZE_LIMIT && !trigger.is_spelling {
            let phrase = format!("a document of {} bytes", with_thousands(minimal.len()));
            return Self {
                key: "size".into(),
                phrase,
                rule: Rule::Document,
                mark: None,
                is_spelling: false,
                is_a_limit: true,
            };
        }
        trigger
    }

    pub fn of_nesting(construct: Construct, depth: usize) -> Self {
        // Inline fragments nest through selection sets.
        let family = if construct == Construct::InlineFragments {
            Construct::SelectionSets
        } else {
            construct
        };
        let phrase = format!("{} nested {} deep", construct.name(), with_thousands(depth));
        Self {
            is_a_limit: depth > LEAST_FAIR_DEPTH_LIMIT,
            ..Self::new(
                format!("nested {}", family.name()),
                phrase,
                construct.rule(),
                None,
            )
        }
    }

    pub fn of_breach(breach: &Breach) -> Self {
        Self::new(
            breach.what.into(),
            breach.what.into(),
            breach.rule,
            Some(breach.span.clone()),
        )
    }

    fn of_violation(minimal: &str, violation: &Violation) -> Self {
        let at = violation.offset;
        let token = outline::tokens(minimal)
            .into_iter()
            .find(|token| token.range.contains(&at));
        let phrase = violation.describe();
        Self::new(
            phrase.clone(),
            phrase,
            violation.rule,
            Some(token.map_or(at..at, |token| token.range)),
        )
    }

    fn of_spelling(text: &str, tree: &Tree) -> Option<Self> {
        let leaves = tree
            .nodes()
            .flat_map(|parent| parent.children().map(move |child| (parent, child)));
        let odd_leaves = leaves.filter_map(|(parent, leaf)| {
            let span = leaf.span()?;
            Some((
                in_its_role(
                    spelling::of_leaf(leaf.kind(), &text[span.clone()])?,
                    parent,
                    leaf,
                ),
                span,
            ))
        });
        let odd_gaps = outline::gaps(text)
            .into_iter()
            .filter_map(|gap| Some((odd_gap(text, &gap, tree)?, gap.range)));
        let mut oddities: Vec<_> = odd_leaves.chain(odd_gaps).collect();
        oddities.sort_by_key(|(_, span)| span.start);
        let (last, mark) = oddities.last()?;

        let mut keys: Vec<_> = oddities
            .iter()
            .map(|(oddity, _)| oddity.key.as_str())
            .collect();
        keys.sort_unstable();
        keys.dedup();
        let phrase = named_directive(text, tree)
            .unwrap_or_else(|| listed(oddities.iter().map(|(oddity, _)| oddity.phrase.clone())));
        let is_a_limit = oddities.iter().any(|(oddity, _)| oddity.is_a_limit);
        Some(Self {
            is_spelling: true,
            is_a_limit,
            ..Self::new(keys.join(" + "), phrase, last.rule, Some(mark.clone()))
        })
    }

    fn of_structure(tree: &Tree) -> Self {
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
            _ => listed(phrases),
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

/// "a, b and c", with no phrase twice and three at most.
fn listed(phrases: impl IntoIterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for phrase in phrases {
        if !distinct.contains(&phrase) {
            distinct.push(phrase);
        }
    }
    spelling::and_list(&distinct[distinct.len().saturating_sub(3)..])
}

/// Says where an odd leaf stands, unless the reducer could move it to the usual place.
fn in_its_role(mut oddity: Oddity, parent: Node<'_>, leaf: Node<'_>) -> Oddity {
    let role = match (parent.kind(), leaf.kind()) {
        (Kind::Argument | Kind::Field, kind) if kind != Kind::Alias && kind != Kind::Name => {
            return oddity;
        }
        (Kind::Field, Kind::Name) => return oddity,
        (_, Kind::Alias) => "as an alias".to_owned(),
        (parent, Kind::Name) => format!("on {}", parent.noun()),
        (Kind::ScalarTypeDefinition, Kind::Description) => "as a description".to_owned(),
        (parent, Kind::Description) => format!("as the description of {}", parent.noun()),
        (parent, _) => format!("in {}", parent.noun()),
    };
    oddity.key = format!("{} {role}", oddity.key);
    oddity.phrase = format!("{} {role}", oddity.phrase);
    oddity
}

fn odd_gap(text: &str, gap: &Gap, tree: &Tree) -> Option<Oddity> {
    let written = &text[gap.range.clone()];
    if written == gap.plain() {
        return None;
    }
    let token_noun = |kind| match kind {
        Some(LexemeKind::Number) => "a number",
        Some(LexemeKind::Name) => "a name",
        _ => "a string",
    };
    if written.is_empty() {
        return Some(Oddity::new(
            format!(
                "{} that touches {}",
                token_noun(gap.before),
                token_noun(gap.after)
            ),
            Rule::Token,
        ));
    }
    let holds_gap = |node: &Node<'_>| {
        node.span()
            .is_some_and(|span| span.start < gap.range.start && gap.range.end < span.end)
    };
    let place = match tree.nodes().rfind(holds_gap).map(Node::kind) {
        _ if gap.before == Some(LexemeKind::Number) => " after a number".to_owned(),
        Some(kind) if kind.is_type() => " within a type".to_owned(),
        Some(kind) if kind != Kind::Document => format!(" within {}", kind.noun()),
        _ if gap.after.is_none() => " at the end of the document".to_owned(),
        _ => String::new(),
    };
    let oddity = spelling::of_gap(written);
    Some(Oddity {
        key: format!("{}{place}", oddity.key),
        phrase: format!("{}{place}", oddity.phrase),
        ..oddity
    })
}

/// A directive that needs its very name, such as `@cost(weight:-1)`, is best described by itself.
fn named_directive(text: &str, tree: &Tree) -> Option<String> {
    let is_named = |node: &Node<'_>| {
        node.kind() == Kind::Directive && node.name().is_some_and(|name| name.len() > 1)
    };
    let span = tree
        .nodes()
        .find(is_named)?
        .span()
        .filter(|span| span.len() <= 48)?;
    Some(format!("`{}`", super::evidence::visible(&text[span])))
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
        (Kind::SelectionSet, _) => None,
        (_, Kind::Directive | Kind::Description | Kind::Name | Kind::Alias | Kind::Argument) => {
            Some("on")
        }
        (Kind::VariableDefinition | Kind::InputValueDefinition | Kind::FieldDefinition, _) => {
            Some("on")
        }
        _ => Some("in"),
    }
}
