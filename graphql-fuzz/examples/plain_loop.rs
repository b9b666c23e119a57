//! Generates, mutates and checks in a loop, and shrinks the first failure:
//! `cargo run -p graphql_fuzz --example plain_loop`.

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
use graphql_fuzz::{
    GateFailure, apply_mutation, gates, gen_deeply_nested_operation, gen_operation, shrink,
};
use graphql_parser::parse_query;

fn check(input: &str) -> Result<(), GateFailure> {
    gates::run_suite(
        "graphql-parser",
        input,
        parse_query::<&str>,
        Some(|tree| tree.to_string()),
    )
    .map(drop)
}

fn main() -> Result<(), GateFailure> {
    gates::deep_nesting_safe(
        "graphql-parser",
        &gen_deeply_nested_operation(100_000),
        parse_query::<&str>,
    )?;
    for seed in 0..10_000 {
        let mut rng = StdRng::seed_from_u64(seed);
        let text = gen_operation(&mut rng, 5);
        let bytes = apply_mutation(&mut rng, text.as_bytes());
        let input = String::from_utf8_lossy(&bytes);
        if check(&input).is_err() {
            println!("Seed {seed} fails.");
            return check(&shrink(&input, |smaller| check(smaller).is_err()));
        }
    }
    Ok(())
}
