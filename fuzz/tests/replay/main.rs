//! The fuzz targets' properties, with no instrumented build.

mod built_in;
mod faulty;
mod grammar;
mod reference;

use graphql_fuzz::{all_seeds, libfuzzer};

/// The seeds, and for every third what the targets' mutator makes of it.
fn inputs() -> Vec<Vec<u8>> {
    let seeds = all_seeds();
    let mutant = |(seed, input): (u32, &Vec<u8>)| {
        let mut buffer = input.clone();
        buffer.resize(input.len() + 256, 0);
        let room = buffer.len();
        let size = libfuzzer::mutate(&mut buffer, input.len(), room, seed);
        buffer.truncate(size);
        buffer
    };
    let mutants: Vec<_> = (0..).zip(seeds.iter().step_by(3)).map(mutant).collect();
    [seeds, mutants].concat()
}
