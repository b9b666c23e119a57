//! Holds each mutation to its effect.

mod any_input;
mod effects;

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};

fn rng() -> StdRng {
    StdRng::seed_from_u64(1)
}
