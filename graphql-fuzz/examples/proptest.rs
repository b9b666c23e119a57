//! Properties for proptest: `cargo test -p graphql_fuzz --example proptest` runs one that holds,
//! and `cargo run` with the same arguments shrinks a counterexample to one that does not.

use graphql_fuzz::{Options, strategies};
use graphql_parser::parse_query;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

/// graphql-parser panics on some block strings.
#[cfg(test)]
fn without_known_faults() -> Options {
    Options::default().without(graphql_fuzz::Feature::BlockStrings)
}

proptest! {
    #[test]
    fn answers_the_same_twice(input in strategies::operation(without_known_faults())) {
        graphql_fuzz::gates::determinism("parse", &input, parse_query::<&str>)?;
    }
}

fn main() {
    let accepts_valid_operations = |input: String| {
        parse_query::<&str>(&input)?;
        Ok(())
    };
    match TestRunner::deterministic().run(
        &strategies::operation(Options::default()),
        accepts_valid_operations,
    ) {
        Ok(()) => println!("graphql-parser accepted every operation."),
        Err(counterexample) => println!("{counterexample}"),
    }
}
