//! The spec's validation rules that need no schema, and that parsers are known to check early.

use std::collections::HashSet;
use std::ops::Range;

use gqlconform_reference::{Goal, Kind, Node, Rule, Syntax, parse};

use super::built_in;

/// A way in which a syntactically valid document would fail validation.
pub(super) struct Breach {
    /// A noun phrase that enters ids, so it never changes.
    pub key: &'static str,
    pub rule: Rule,
    pub span: Range<usize>,
    /// The document without this breach. A parser that rejects this too has another reason.
    pub repaired: String,
}

/// The breach for which a parser rejects a document: with that and those before it repaired, it accepts.
pub(super) fn reason_to_reject(
    text: &str,
    goal: Goal,
    accepts: impl Fn(&str) -> bool,
) -> Option<Breach> {
    const MOST_REPAIRS: usize = 6;
    let mut repaired = text.to_owned();
    for _ in 0..MOST_REPAIRS {
        let breach = breaches(&repaired, goal).into_iter().next()?;
        if accepts(&breach.repaired) {
            return breaches(text, goal)
                .into_iter()
                .find(|first| first.key == breach.key);
        }
        repaired = breach.repaired;
    }
    // Validation has not been ruled out, so the parser gets the benefit of the doubt.
    let left = breaches(&repaired, goal).pop()?;
    breaches(text, goal)
        .into_iter()
        .find(|first| first.key == left.key)
}

/// One breach of each kind that the document has.
pub(super) fn breaches(text: &str, goal: Goal) -> Vec<Breach> {
    let Ok(tree) = parse(text, goal, Syntax::ANY_EDITION) else {
        return Vec::new();
    };
    let mut found: Vec<Breach> = Vec::new();
    let mut add = |key, node: Node<'_>, edit: Option<(Range<usize>, &str)>| {
        if let (Some(span), Some((range, new))) = (node.span(), edit)
            && found.iter().all(|breach| breach.key != key)
        {
            let repaired = [&text[..range.start], new, &text[range.end..]].concat();
            found.push(Breach {
                key,
                rule: node.kind().rule(),
                span,
                repaired,
            });
        }
    };

    let root = tree.root();
    let operations: Vec<_> = root.children_of(Kind::OperationDefinition).collect();
    if let (Some(fragment), []) = (root.child(Kind::FragmentDefinition), &operations[..]) {
        add(
            "fragments with no operation to use them",
            fragment,
            Some((text.len()..text.len(), "\n{a}")),
        );
    }
    if let Some(&anonymous) = operations
        .iter()
        .find(|operation| operation.name().is_none())
        .filter(|_| operations.len() > 1)
    {
        let (at, name) = naming_of(anonymous);
        add(
            "an anonymous operation beside another operation",
            anonymous,
            Some((at, &name)),
        );
    }
    for parent in tree.nodes().filter(|node| !node.kind().is_leaf()) {
        let mut seen = HashSet::new();
        for child in parent.children() {
            if let Some((key, label)) = must_be_unique(child)
                && !seen.insert((key, label.text()))
            {
                let other = if label.kind() == Kind::Operation {
                    unused_operation(parent)
                } else {
                    &format!("z{}", child.index())
                };
                add(key, child, label.span().map(|span| (span, other)));
            }
        }
        if let Some(name) = parent.child(Kind::Name).filter(|name| {
            name.text().starts_with("__") && reserves_double_underscore(parent.kind())
        }) {
            add(
                "a definition whose name starts with `__`",
                parent,
                name.span().map(|span| (span, "zz")),
            );
        }
        if let Some(name) = built_in::name_that_rules_out_its_object(parent) {
            add(
                "an object where a built-in type allows none",
                parent,
                name.span().map(|span| (span, "zz")),
            );
        }
    }
    let extended: HashSet<_> = (root.children())
        .filter(|node| !is_type_definition(node.kind()) && has_members(*node))
        .filter_map(Node::name)
        .collect();
    for empty in root.children().filter(|node| !has_members(*node)) {
        if let Some(members) = least_members(empty.kind())
            && empty.name().is_some_and(|name| !extended.contains(name))
        {
            add(
                "a type with no fields, values or members",
                empty,
                empty.span().map(|span| (span.end..span.end, members)),
            );
        }
    }
    let is_query = |node: Node<'_>| {
        node.kind() == Kind::OperationTypeDefinition
            && node
                .child(Kind::Operation)
                .is_some_and(|operation| operation.text() == "query")
    };
    let has_query = |node: Node<'_>| node.children().any(is_query);
    let is_given_by_an_extension = root.children_of(Kind::SchemaExtension).any(has_query);
    let mut schemas = root.children_of(Kind::SchemaDefinition);
    if let Some(schema) = schemas.find(|&schema| !has_query(schema) && !is_given_by_an_extension) {
        add(
            "a schema with no query type",
            schema,
            schema
                .span()
                .map(|span| (span.end - 1..span.end - 1, " query:T")),
        );
    }
    found
}

/// The key for when two siblings of this node's kind share a label, and that label.
fn must_be_unique(node: Node<'_>) -> Option<(&'static str, Node<'_>)> {
    let key = match node.kind() {
        Kind::OperationTypeDefinition => {
            return Some((
                "two root types for one operation type",
                node.child(Kind::Operation)?,
            ));
        }
        Kind::VariableDefinition => {
            return Some((
                "two variables with one name",
                node.child(Kind::Variable)?.child(Kind::Name)?,
            ));
        }
        Kind::OperationDefinition => "two operations with one name",
        Kind::FragmentDefinition => "two fragments with one name",
        Kind::Argument => "two arguments with one name",
        Kind::ObjectField => "two object fields with one name",
        Kind::FieldDefinition => "two field definitions with one name",
        Kind::InputValueDefinition => "two input values with one name",
        Kind::EnumValueDefinition => "two enum values with one name",
        Kind::DirectiveDefinition => "two directive definitions with one name",
        kind if is_type_definition(kind) => "two types with one name",
        _ => return None,
    };
    Some((key, node.child(Kind::Name)?))
}

/// Naming it, unlike removing it, keeps whatever else is wrong with it.
fn naming_of(anonymous: Node<'_>) -> (Range<usize>, String) {
    let name = format!(" z{} ", anonymous.index());
    match anonymous.child(Kind::Operation).and_then(Node::span) {
        Some(keyword) => (keyword.end..keyword.end, name),
        None => {
            let start = anonymous.span().map_or(0, |span| span.start);
            (start..start, format!(" query{name}"))
        }
    }
}

fn unused_operation(schema: Node<'_>) -> &'static str {
    let is_unused = |name: &&str| {
        schema
            .descendants()
            .all(|node| node.kind() != Kind::Operation || node.text() != *name)
    };
    ["query", "mutation", "subscription"]
        .into_iter()
        .find(is_unused)
        .unwrap_or("query")
}

/// What a definition of this kind needs one of, unless an extension gives it.
fn least_members(kind: Kind) -> Option<&'static str> {
    use Kind::*;
    match kind {
        ObjectTypeDefinition | InterfaceTypeDefinition | InputObjectTypeDefinition => Some("{a:T}"),
        EnumTypeDefinition => Some("{A}"),
        UnionTypeDefinition => Some("=T "),
        _ => None,
    }
}

fn has_members(node: Node<'_>) -> bool {
    use Kind::*;
    let member = match node.kind() {
        ObjectTypeDefinition | ObjectTypeExtension => FieldDefinition,
        InterfaceTypeDefinition | InterfaceTypeExtension => FieldDefinition,
        InputObjectTypeDefinition | InputObjectTypeExtension => InputValueDefinition,
        EnumTypeDefinition | EnumTypeExtension => EnumValueDefinition,
        UnionTypeDefinition | UnionTypeExtension => NamedType,
        _ => return false,
    };
    node.child(member).is_some()
}

fn is_type_definition(kind: Kind) -> bool {
    kind.type_defined() == Some(kind)
}

fn reserves_double_underscore(kind: Kind) -> bool {
    use Kind::*;
    is_type_definition(kind)
        || matches!(
            kind,
            FieldDefinition | InputValueDefinition | EnumValueDefinition | DirectiveDefinition
        )
}
