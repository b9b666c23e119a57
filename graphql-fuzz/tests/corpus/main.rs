//! The corpus and the reference were written apart, from the spec. Here each tests the other.

mod blame;
mod seeds;
mod trees;
mod verdicts;

use gqlconform_corpus::{CASES, Case};
use graphql_fuzz::reference::{Violation, parse_bytes};
use graphql_fuzz::{Edition, Tree};

fn parse(case: &Case, edition: Edition) -> Result<Tree, Violation> {
    parse_bytes(case.input, case.goal.parse().unwrap(), edition)
}

/// Fails with every case that `fault` finds one in, so that one run shows them all.
fn assert_no_case_has(mut fault: impl FnMut(&Case) -> Option<String>) {
    let faults: Vec<_> = CASES
        .iter()
        .filter_map(|case| Some(format!("{}/{}: {}", case.rule, case.name, fault(case)?)))
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
