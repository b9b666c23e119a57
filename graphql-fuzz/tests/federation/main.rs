//! The federation and schema-aware generators, against their promises and the Node oracles.

mod forms;
mod oracles;
mod requests;
#[path = "../../oracles/samples.rs"]
mod samples;
mod schema_errors;
mod spec;

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
use graphql_fuzz::{Edition, Goal, Tree, reference};

fn draw<T>(count: usize, mut generate: impl FnMut(&mut StdRng) -> T) -> Vec<T> {
    let mut rng = StdRng::seed_from_u64(1);
    (0..count).map(|_| generate(&mut rng)).collect()
}

fn tree_of(text: &str, goal: Goal) -> Tree {
    reference::parse(text, goal, Edition::default()).unwrap_or_else(|it| panic!("{it}: {text}"))
}

fn github_schema() -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    let path = format!("{folder}/../../shared/real/graphql-js/github-schema.graphql");
    std::fs::read_to_string(&path).expect(&path)
}
