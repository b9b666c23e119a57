//! The JSON generators, mutations and gates.

mod faulty;
mod gates;
mod generators;
mod mutations;
mod reference;

use graphql_fuzz::rand::SeedableRng;
use graphql_fuzz::rand::rngs::StdRng;

fn rngs(count: u64) -> impl Iterator<Item = StdRng> {
    (0..count).map(StdRng::seed_from_u64)
}
