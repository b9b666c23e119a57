//! Gives the seeds, and every file in the folders named, to each built-in parser, as its fuzz target
//! would. `make fuzz-coverage` builds this to count the lines that a corpus reaches.

use std::error::Error;
use std::{env, fs};

use gqlconform_adapters::ADAPTERS;
use gqlconform_fuzz::parsers;

fn main() -> Result<(), Box<dyn Error>> {
    let mut inputs = graphql_fuzz::all_seeds();
    for folder in env::args().skip(1) {
        for entry in fs::read_dir(&folder).map_err(|error| format!("{folder}: {error}"))? {
            inputs.push(fs::read(entry?.path())?);
        }
    }
    for &adapter in ADAPTERS {
        let mut harness = parsers::alone(adapter).without_reducing();
        for input in &inputs {
            harness.examine(input);
        }
    }
    println!("Replayed {} inputs.", inputs.len());
    Ok(())
}
