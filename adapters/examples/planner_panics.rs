//! Lists each place at which the query planner panics on generated cases, with a shrunk input.
//!
//! `cargo run -p gqlconform-adapters --example planner_panics -- [CASES]`

use std::collections::BTreeMap;
use std::error::Error;

use gqlconform_adapters::PLANNER;
use graphql_fuzz::{Capabilities, Goal, Manner, Panic, gen_federation_case, shrink};

fn panic_of(schema: &str) -> Option<Panic> {
    let planner = (PLANNER.subject)();
    let observation = planner.observe(schema, Goal::Schema, Capabilities::NONE, &|_| ());
    match observation.death?.manner {
        Manner::Panic(panic) => Some(panic),
        _ => None,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let cases = std::env::args().nth(1).map_or(Ok(5000), |it| it.parse())?;
    let mut places: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for case in (0..cases).map(|index| gen_federation_case(1, index)) {
        if let Some(panic) = panic_of(&case) {
            places
                .entry((panic.file, panic.line))
                .or_default()
                .push(case);
        }
    }
    for ((file, line), inputs) in places {
        let panics_there = |input: &str| {
            panic_of(input).is_some_and(|panic| panic.file == file && panic.line == line)
        };
        let Some(shortest) = inputs.iter().min_by_key(|input| input.len()) else {
            continue;
        };
        let shrunk = shrink(shortest, panics_there);
        println!("{file}:{line}, {} of {cases} cases", inputs.len());
        if let Some(panic) = panic_of(&shrunk) {
            println!("  {shrunk}\n  {:?}", panic.message);
        }
    }
    Ok(())
}
