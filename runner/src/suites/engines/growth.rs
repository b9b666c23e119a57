//! Fragments that each spread the next several times stand for exponentially many selections. An
//! engine that copies them would use up its time or its memory, so it is first given milder forms of
//! the operation, and the growth of its time tells how long the whole would take.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gqlconform_adapters::engine::Engine;
use gqlconform_reference::Kind;
use graphql_fuzz::Status;

use super::syntax::Part;
use crate::suites::{Answer, Case, SuiteName};

/// An operation that stands for fewer selections does no harm.
const MANY_SELECTIONS: f64 = 1e6;
/// A longer chain is about depth, and is walked by recursion here.
const FRAGMENTS: std::ops::Range<usize> = 6..64;
/// A shorter time is too noisy to go by.
const LONG_ENOUGH: Duration = Duration::from_millis(15);
const TRIES: usize = 3;

/// How many selections a node stands for once fragments are inlined. A ring has no such number.
fn selections<'d>(node: &'d Part, document: &'d Part, known: &mut HashMap<&'d str, f64>) -> f64 {
    let spreads = node
        .descendants()
        .filter(|it| it.kind == Kind::FragmentSpread);
    let of_spread = |spread: &'d Part| {
        if !known.contains_key(spread.name()) {
            known.insert(spread.name(), f64::NAN);
            let fragment = document
                .children
                .iter()
                .find(|it| it.is(Kind::FragmentDefinition, spread.name()));
            let count = fragment.map_or(0.0, |it| selections(it, document, known));
            known.insert(spread.name(), count);
        }
        known[spread.name()]
    };
    1.0 + spreads.map(of_spread).sum::<f64>()
}

fn size_of(document: &Part) -> f64 {
    let operations = document
        .children
        .iter()
        .filter(|it| it.kind == Kind::OperationDefinition);
    operations
        .map(|it| selections(it, document, &mut HashMap::new()))
        .sum()
}

fn multiplying(case: &Case) -> Option<Part> {
    FRAGMENTS
        .contains(&case.operation.matches("fragment ").count())
        .then_some(())?;
    Part::parse(&case.operation).filter(|it| size_of(it) >= MANY_SELECTIONS)
}

pub fn multiplies(case: &Case) -> bool {
    multiplying(case).is_some()
}

/// `timed-out`, if the engine would surely take longer than `timeout`. Otherwise it must be asked.
pub fn foretell(
    engine: &mut dyn Engine,
    suite: SuiteName,
    case: &Case,
    timeout: Duration,
) -> Option<Answer> {
    let document = multiplying(case)?;
    // Each milder form's size, with the least time that it took.
    let mut steps: Vec<(f64, Duration)> = Vec::new();
    for repeating in 1..document.children.len() {
        let mut milder = document.clone();
        for definition in &mut milder.children[repeating..] {
            definition.edit(&mut |it| {
                it.children
                    .dedup_by(|a, b| a.kind == Kind::FragmentSpread && a == b)
            });
        }
        let size = size_of(&milder);
        if steps.last().is_some_and(|it| size < 2.0 * it.0) {
            continue;
        }
        let milder = Case {
            operation: milder.print(),
            ..case.clone()
        };
        let time = |_| {
            let start = Instant::now();
            engine
                .ask_in(suite, &milder, timeout)
                .is_a_verdict()
                .then(|| start.elapsed())
        };
        let time = (0..TRIES)
            .map(time)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .min()?;
        steps.push((size, time));
        let keeps_pace = |pair: &[(f64, Duration)]| {
            pair[1].1.div_duration_f64(pair[0].1) >= (pair[1].0 / pair[0].0).sqrt()
        };
        if time >= LONG_ENOUGH && steps.len() > 2 && steps.windows(2).rev().take(2).all(keeps_pace)
        {
            let foretold = time.as_secs_f64() * size_of(&document) / size;
            let why =
                "its time grows with the inlined selections, so it would far outlast the limit";
            return (foretold > 2.0 * timeout.as_secs_f64())
                .then(|| Answer::bare(Status::TimedOut, why));
        }
    }
    None
}
