//! Widening a trigger to its whole family, where a parser gets every member wrong.
//!
//! Only then can one cause be assumed. A member that fails alone keeps a finding of its own, so a
//! known fault in one cannot hide a new fault in another.

use gqlconform_reference::{Problem, Rule};

use super::key;
use super::trigger::Trigger;
use crate::judge::Fault;

const EXTENSIBLE_TYPES: [&str; 6] = ["scalar", "type", "interface", "union", "enum", "input"];

/// Each extension's smallest form, which the reducer prefers, and another, with no directive if it can be.
const EXTENSIONS: [(&str, &str, Rule); 7] = [
    (
        "extend scalar T@d",
        "extend scalar T@d(x:1)",
        Rule::ScalarTypeExtension,
    ),
    (
        "extend schema@d",
        "extend schema{query:T}",
        Rule::SchemaExtension,
    ),
    (
        "extend type T@d",
        "extend type T{a:T}",
        Rule::ObjectTypeExtension,
    ),
    (
        "extend interface T@d",
        "extend interface T{a:T}",
        Rule::InterfaceTypeExtension,
    ),
    (
        "extend union T@d",
        "extend union T=T",
        Rule::UnionTypeExtension,
    ),
    (
        "extend enum T@d",
        "extend enum T{A}",
        Rule::EnumTypeExtension,
    ),
    (
        "extend input T@d",
        "extend input T{a:T}",
        Rule::InputObjectTypeExtension,
    ),
];

pub(super) fn widened(
    trigger: Trigger,
    minimal: &str,
    fault: &Fault,
    accepts: impl Fn(&str) -> bool,
) -> Trigger {
    let family = match fault {
        Fault::AcceptsInvalid(Some(violation))
            if violation.problem == Problem::AddsNothing
                && violation.rule != Rule::SchemaExtension =>
        {
            let accepts_all = EXTENSIBLE_TYPES
                .iter()
                .all(|kind| accepts(&format!("extend {kind} T")));
            accepts_all.then_some((
                "a type extension that adds nothing",
                Rule::TypeSystemExtension,
            ))
        }
        // To a lexer that lets any letter follow a number, `1e` is a number and a name.
        Fault::AcceptsInvalid(Some(violation))
            if violation.problem == Problem::MissingDigits("an exponent") =>
        {
            let (before, after) = minimal.split_at(violation.offset);
            let with_other_letter = before
                .strip_suffix(['e', 'E'])
                .map(|number| format!("{number}x{after}"));
            (with_other_letter.is_some_and(|text| accepts(&text)))
                .then_some(("a number that touches a name", Rule::IntValue))
        }
        Fault::RejectsValid(_) => {
            let rejects_both = EXTENSIONS
                .iter()
                .find(|(smallest, other, _)| minimal == *smallest && !accepts(other));
            let is_refused =
                |(smallest, other, _): &(&str, &str, Rule)| !accepts(smallest) && !accepts(other);
            rejects_both.map(|&(.., rule)| match EXTENSIONS.iter().all(is_refused) {
                true => ("every kind of extension", Rule::TypeSystemExtension),
                false => (key::of_rule(rule), rule),
            })
        }
        _ => None,
    };
    family.map_or(trigger, |(key, rule)| Trigger::keyed(key, rule, None))
}
