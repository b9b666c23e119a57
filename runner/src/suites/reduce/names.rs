//! The plainest names: `A`, `B` for types and enum values, and `a`, `b` for the rest.

use gqlconform_reference::Kind;

use super::draft::{Draft, defines_a_type};

#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "Int", "Float", "String", "Boolean", "ID", "Query", "Mutation", "Subscription",
    "skip", "include", "if", "deprecated", "reason", "oneOf", "specifiedBy", "url",
];

/// `__` also marks the names of federation's specs.
fn is_fixed(name: &str) -> bool {
    BUILT_IN.contains(&name) || name.contains("__")
}

fn is_capital(draft: &Draft, name: &str) -> bool {
    draft.nodes().any(|part| {
        let kinds = [
            Kind::NamedType,
            Kind::EnumValueDefinition,
            Kind::FragmentSpread,
        ];
        (defines_a_type(part.kind) || kinds.contains(&part.kind)) && part.name() == name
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

/// Each name that is not built in, with its new one.
pub fn plain_names(draft: &Draft) -> Vec<(String, String)> {
    let mut series = [series(false), series(true)];
    let names = draft.names().into_iter().filter(|name| !is_fixed(name));
    let renames = names.filter_map(|name| {
        let plain = series[usize::from(is_capital(draft, &name))].next()?;
        Some((name, plain))
    });
    renames.collect()
}

pub fn first_free_name(draft: &Draft, name: &str) -> String {
    let taken = draft.names();
    let free = series(is_capital(draft, name)).find(|plain| !taken.contains(plain));
    free.unwrap_or_default()
}
