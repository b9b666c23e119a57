//! The inputs of a suite.

use gqlconform_corpus::CASES;
use gqlconform_reference::Goal;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::{GENERATORS, Product};

const CASES_FOR_EACH_NAMED_ROUND: u64 = 500;

/// The corpus, smallest first: a small input shows one cause alone, and is soon reduced.
pub(super) fn corpus() -> Vec<(&'static [u8], Goal)> {
    let mut cases: Vec<_> = CASES
        .iter()
        .filter_map(|case| Some((case.input, case.goal.parse().ok()?)))
        .collect();
    cases.sort_by_key(|(input, _)| input.len());
    cases
}

/// A document from each named generator in turn, which reach what the general mix does not.
pub(super) fn named(seed: u64, cases: u64) -> impl Iterator<Item = (String, Goal)> {
    let mut rng = StdRng::seed_from_u64(seed);
    let rounds = 0..cases.div_ceil(CASES_FOR_EACH_NAMED_ROUND);
    rounds
        .flat_map(|_| GENERATORS)
        .filter_map(move |generator| match generator.makes {
            Product::Document(goal) => Some(((generator.generate)(&mut rng), goal)),
            _ => None,
        })
}
