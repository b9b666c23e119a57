//! The plainest names: `A`, `B` for types and enum values, and `a`, `b` for the rest.

use gqlconform_reference::Kind;
use gqlconform_reference::schema::is_built_in_type;

use super::draft::{Draft, defines_a_type};
use crate::suites::engines::syntax::Part;

#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "Query", "Mutation", "Subscription",
    "skip", "include", "if", "deprecated", "reason", "oneOf", "specifiedBy", "url",
];

/// The names of introspection, and of federation's specs, are no user's own.
fn is_fixed(name: &str) -> bool {
    let is_of_a_spec = ["join__", "link__"].iter().any(|it| name.starts_with(it));
    let is_meta = matches!(name, "__typename" | "__schema" | "__type") || is_built_in_type(name);
    BUILT_IN.contains(&name) || is_of_a_spec || is_meta
}

/// The fields and arguments within `__schema` and `__type`, and in fragments on their types.
fn introspected_names(draft: &Draft) -> Vec<&str> {
    let is_meta = |it: &&Part| match it.kind {
        Kind::Field => matches!(it.name(), "__schema" | "__type"),
        _ => it
            .child(Kind::NamedType)
            .is_some_and(|it| it.name().starts_with("__")),
    };
    let within = draft
        .operation()
        .descendants()
        .filter(is_meta)
        .flat_map(Part::descendants);
    let named = within.filter(|it| matches!(it.kind, Kind::Field | Kind::Argument));
    named.map(Part::name).collect()
}

fn is_capital(draft: &Draft, name: &str) -> bool {
    draft.nodes().any(|part| {
        let kinds = [
            Kind::NamedType,
            Kind::EnumValueDefinition,
            Kind::FragmentSpread,
        ];
        (defines_a_type(part.kind) || kinds.contains(&part.kind)) && part.name() == name
            || part.kind == Kind::EnumValue && part.text == name
    })
}

fn series(is_capital: bool) -> impl Iterator<Item = String> {
    let letters = if is_capital { 'A'..='Z' } else { 'a'..='z' };
    (0..).flat_map(move |round: usize| {
        letters.clone().map(move |letter| match round {
            0 => letter.to_string(),
            _ => format!("{letter}{round}"),
        })
    })
}

/// Each name that is neither built in nor `kept`, with its new one.
pub fn plain_names(draft: &Draft, kept: &[&str]) -> Vec<(String, String)> {
    let mut series = [series(false), series(true)];
    let kept = [kept, &introspected_names(draft)].concat();
    let names = draft
        .names()
        .into_iter()
        .filter(|name| !is_fixed(name) && !kept.contains(&name.as_str()));
    let renames = names.filter_map(|name| {
        let plain = series[usize::from(is_capital(draft, &name))].next()?;
        let plain = format!("{}{plain}", prefix_of(&name));
        Some((name, plain))
    });
    renames.collect()
}

pub fn first_free_name(draft: &Draft, name: &str) -> String {
    let taken = draft.names();
    let free = series(is_capital(draft, name)).find(|plain| !taken.contains(plain));
    prefix_of(name).to_owned() + &free.unwrap_or_default()
}

/// A name that is kept for introspection stays one.
fn prefix_of(name: &str) -> &'static str {
    if name.starts_with("__") { "__" } else { "" }
}
