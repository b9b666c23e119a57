//! The federation spec's demands on arguments, written apart from the generators to check them.

use graphql_fuzz::reference::{Node, parse};
use graphql_fuzz::{Edition, Goal, Kind, Tree};

type Check = fn(Node<'_>) -> bool;

/// Each argument of a directive, with `!` after the name of a required one.
#[rustfmt::skip]
fn arguments_of(owner: &str) -> &'static [(&'static str, Check)] {
    match owner {
        "key" => &[("fields!", field_set), ("resolvable", boolean)],
        "requires" | "provides" => &[("fields!", field_set)],
        "override" => &[("from!", text), ("label", label)],
        "tag" | "composeDirective" => &[("name!", text)],
        "link" => &[("url!", text), ("import", |it| each(it, import)), ("for", |it| one_of(it, &["SECURITY", "EXECUTION"]))],
        "cost" => &[("weight!", count)],
        "listSize" => &[
            ("assumedSize", count),
            ("slicingArguments", |it| each(it, |it| text(it) && !it.text().contains("unknown_"))),
            ("sizedFields", |it| each(it, |it| field_set(it) && !it.text().contains(' '))),
            ("requireOneSlicingArgument", boolean),
        ],
        "_entities" => &[("representations!", |it| it.kind() == Kind::Variable || each(it, representation))],
        _ => &[],
    }
}

pub fn is_well_formed(owner: Node<'_>) -> bool {
    let mut given: Vec<_> = owner.children_of(Kind::Argument).collect();
    let all_fit = arguments_of(owner.name().unwrap())
        .iter()
        .all(|(name, fits)| {
            match given
                .iter()
                .position(|it| it.name() == Some(name.trim_end_matches('!')))
            {
                Some(at) => fits(given.remove(at).children().last().unwrap()),
                None => !name.ends_with('!'),
            }
        });
    all_fit && given.is_empty()
}

/// The directives, and the `_entities` fields.
pub fn owners(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let is_entities = |it: Node<'_>| it.kind() == Kind::Field && it.name() == Some("_entities");
    tree.nodes()
        .filter(move |it| it.kind() == Kind::Directive || is_entities(*it))
}

fn text(value: Node<'_>) -> bool {
    value.kind() == Kind::StringValue && !value.text().is_empty()
}

fn boolean(value: Node<'_>) -> bool {
    value.kind() == Kind::BooleanValue
}

fn count(value: Node<'_>) -> bool {
    value.kind() == Kind::IntValue && value.text().parse::<i32>().is_ok_and(|it| it >= 0)
}

fn one_of(value: Node<'_>, names: &[&str]) -> bool {
    value.kind() == Kind::EnumValue && names.contains(&value.text())
}

fn each(value: Node<'_>, fits: Check) -> bool {
    match value.kind() {
        Kind::ListValue => value.children().all(fits),
        _ => fits(value),
    }
}

fn field_set(value: Node<'_>) -> bool {
    let selections = format!("{{{}}}", value.text());
    text(value)
        && !selections.contains("unknown_")
        && parse(&selections, Goal::Executable, Edition::default()).is_ok()
}

fn label(value: Node<'_>) -> bool {
    match value.text().strip_prefix("percent(") {
        Some(rest) => rest
            .trim_end_matches(')')
            .parse::<u8>()
            .is_ok_and(|it| it <= 100),
        None => text(value),
    }
}

fn import(value: Node<'_>) -> bool {
    let mut strings = value
        .descendants()
        .filter(|it| it.kind() == Kind::StringValue);
    (text(value) || value.children().any(|it| it.name() == Some("name")))
        && strings.all(|it| it.text().starts_with('@'))
}

fn representation(value: Node<'_>) -> bool {
    value.children().any(|it| it.name() == Some("__typename"))
}
