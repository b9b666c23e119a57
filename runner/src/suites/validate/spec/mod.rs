//! Section 5 of the September 2025 spec, transcribed. It is the second opinion beside graphql-js,
//! and unlike a generator it still has one when a case has been reduced or mutated.
//!
//! It takes the schema for valid.

mod definitions;
mod merging;
mod selections;
mod types;
mod values;
mod variables;

use std::collections::{HashMap, HashSet};

use gqlconform_reference::{Edition, Goal, Kind, Node, Tree, parse};
use graphql_fuzz::ValidationRule;

use crate::suites::Case;
use crate::suites::latest::Latest;
use types::{Types, name_of};

pub const ON_TYPENAME: &str = " on `__typename`";

/// How firmly the spec forbids something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    EveryEdition,
    /// October 2021 allows it.
    SinceSeptember2025,
    /// The spec can be read either way.
    Unclear,
}

/// One way in which a document breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Breach {
    pub footing: Footing,
    pub rule: ValidationRule,
    /// Words to follow "Accepts".
    pub problem: &'static str,
    /// Words to follow the problem, if it is in no ordinary place.
    pub place: &'static str,
}

/// Every breach, the firmest first. `None` if the schema or the operation does not parse.
pub fn breaches(case: &Case) -> Option<Vec<Breach>> {
    thread_local!(static SCHEMA: Latest<Option<Tree>> = const { Latest::new() });
    let read = || parse(&case.schema, Goal::Schema, Edition::default()).ok();
    let schema = SCHEMA.with(|it| it.of(&case.schema, read));
    let document = parse(&case.operation, Goal::Document, Edition::default()).ok()?;
    let fragments = document.root().children_of(Kind::FragmentDefinition);
    let mut check = Check {
        types: Types::of((*schema).as_ref()?),
        document: document.root(),
        fragments: fragments.map(|it| (name_of(it), it)).collect(),
        breaches: Vec::new(),
        place: "",
        usages: Vec::new(),
        selection_sets: Vec::new(),
    };
    check.definitions();
    // Merging is defined in terms that the other rules secure.
    if check
        .breaches
        .iter()
        .all(|it| it.footing != Footing::EveryEdition)
    {
        check.merging();
    }
    check.breaches.sort();
    check.breaches.dedup();
    Some(check.breaches)
}

struct Check<'t> {
    types: Types<'t>,
    document: Node<'t>,
    fragments: HashMap<&'t str, Node<'t>>,
    breaches: Vec<Breach>,
    place: &'static str,
    /// The variables in positions whose type is known.
    usages: Vec<variables::Usage<'t>>,
    /// Each with the type that it selects from.
    selection_sets: Vec<(Node<'t>, &'t str)>,
}

impl Check<'_> {
    fn forbid(&mut self, rule: ValidationRule, problem: &'static str) {
        self.forbid_on(Footing::EveryEdition, rule, problem);
    }

    fn forbid_on(&mut self, footing: Footing, rule: ValidationRule, problem: &'static str) {
        self.breaches.push(Breach {
            footing,
            rule,
            problem,
            place: self.place,
        });
    }

    /// Runs `check` with `place` as the place of what it finds, unless that has one already.
    fn within(&mut self, place: &'static str, check: impl FnOnce(&mut Self)) {
        let outer = self.place;
        if outer.is_empty() {
            self.place = place;
        }
        check(self);
        self.place = outer;
    }
}

fn has_a_repeat<'n>(mut names: impl Iterator<Item = &'n str>) -> bool {
    let mut seen = HashSet::new();
    names.any(|name| !seen.insert(name))
}

fn response_name(field: Node<'_>) -> &str {
    field.child(Kind::Alias).map_or(name_of(field), Node::text)
}

fn type_condition(fragment: Node<'_>) -> Option<&str> {
    fragment.child(Kind::NamedType).map(name_of)
}
