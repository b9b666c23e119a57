//! Running an adapter, and comparing its tree and places with the reference's.

use gqlconform_adapters::{ADAPTERS, Adapter};
use gqlconform_reference::{Edition, Goal, Kind, Lines, Node, Place, Tree, parse};
use graphql_fuzz::Observation;

pub fn adapter(name: &str) -> &'static Adapter {
    ADAPTERS.iter().find(|it| it.name == name).expect(name)
}

/// The parser's goal that takes documents of this kind.
pub fn goal_for(adapter: &Adapter, goal: Goal) -> Goal {
    if (adapter.subject)().goals().contains(&goal) {
        goal
    } else {
        Goal::Document
    }
}

/// Whether the parser has an entry point for documents of this kind.
pub fn reads(adapter: &Adapter, goal: Goal) -> bool {
    let subject = (adapter.subject)();
    subject.goals().contains(&goal_for(adapter, goal))
}

pub fn observe(adapter: &Adapter, input: &str, goal: Goal) -> Observation {
    let subject = (adapter.subject)();
    subject.observe(input, goal_for(adapter, goal), subject.offers(), &|_| {})
}

/// A valid input's tree, with the narrowest goal that takes it.
pub fn reference(input: &str) -> Option<(Goal, Tree)> {
    let parse_as = |&goal: &Goal| Some((goal, parse(input, goal, Edition::default()).ok()?));
    Goal::ALL.iter().find_map(parse_as)
}

/// How the two trees differ once the adapter's losses are taken out: the first wrong node, or else
/// every wrong place.
pub fn mismatches(adapter: &Adapter, input: &str, expected: &Tree, actual: &Tree) -> Vec<String> {
    if let Err(problem) = actual.check_shape() {
        return vec![problem];
    }
    let subject = (adapter.subject)();
    let expected = expected.project(subject.losses());
    let actual = actual.project(subject.losses());
    if let Some(it) = expected.difference(&actual) {
        return vec![format!(
            "{:?} for {:?} in {}",
            it.actual,
            it.expected,
            it.parent.kind()
        )];
    }
    let lines = Lines::of(input.as_bytes());
    let mut wrong_places = Vec::new();
    for (ours, theirs) in expected.nodes().zip(actual.nodes()) {
        for (child, their_child) in ours.children().zip(theirs.children()) {
            if their_child
                .place()
                .is_some_and(|place| !holds(place, child, input, &lines))
            {
                wrong_places.push(format!("place of {} in {}", child.kind(), ours.kind()));
            }
        }
    }
    wrong_places.sort();
    wrong_places.dedup();
    wrong_places
}

fn holds(place: Place, node: Node<'_>, input: &str, lines: &Lines) -> bool {
    let span = node
        .span()
        .expect("only a shorthand's operation has no span");
    match place {
        Place::Line { line, .. } => {
            (lines.line_at(span.start)..=lines.line_at(span.end - 1)).contains(&(line as usize))
        }
        Place::Span { start, end } => {
            let (start, end) = (start as usize, end as usize);
            // A span may leave out the description, and so start as late as the next child.
            let latest_start = match node.child(Kind::Description) {
                Some(_) => node.children().nth(1).and_then(Node::span).unwrap().start,
                None => span.start,
            };
            input.get(start..end).is_some() && start <= latest_start && span.end <= end
        }
    }
}
