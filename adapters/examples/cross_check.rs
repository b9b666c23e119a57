//! Compares the reference with graphql-js 16 and 17, in every edition, on generated and mutated
//! inputs. Exits 1 on a difference that `src/witness/differences.toml` does not list.
//!
//! Usage: `cargo run -p gqlconform-adapters --example cross_check -- CASES [SEED]`

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{IsTerminal, stderr};
use std::process::ExitCode;

use gqlconform_adapters::witness::{
    Comparison, WITNESS_NAMES, Witness, compare, known_differences,
};
use graphql_fuzz::{Capabilities, Edition, Goal, Options, Subject, gen_case};

const MOST_UNLISTED_SHOWN: u64 = 20;

const BOTH_ACCEPT: &str = "both accept, same tree";
const BOTH_REJECT: &str = "both reject";
const UNLISTED: &str = "unlisted";

/// How many cases fell in each row, by witness and edition.
type Counts = BTreeMap<(&'static str, &'static str, &'static str), u64>;

fn main() -> ExitCode {
    match run() {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

/// Gives the number of unlisted differences.
fn run() -> Result<u64, Box<dyn Error>> {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|text| text.parse()).collect();
    let (cases, seed) = match numbers.as_deref() {
        Ok(&[cases]) => (cases, 1),
        Ok(&[cases, seed]) => (cases, seed),
        _ => return Err("usage: cross_check CASES [SEED]".into()),
    };
    let witness = Witness::install()?;
    let drivers = WITNESS_NAMES.map(|name| (name, witness.driver(name)));
    let corpus: Vec<(&[u8], Goal)> = gqlconform_corpus::CASES
        .iter()
        .map(|case| case.goal.parse().map(|goal| (case.input, goal)))
        .collect::<Result<_, _>>()?;
    // Editions take turns at writing, so that the syntax of each is well covered.
    let options: Vec<Options> = Edition::ALL
        .iter()
        .map(|&edition| Options::default().with_edition(edition))
        .collect();

    let mut counts = Counts::new();
    let mut unlisted = 0;
    for (index, options) in (0..cases).zip(options.iter().cycle()) {
        let case = gen_case(seed, index, options, &corpus);
        let (input, goal) = (String::from_utf8_lossy(&case.input), case.goal);
        for (name, driver) in &drivers {
            let observation = driver.observe(&input, goal, Capabilities::TREE, &|_| {});
            for &edition in Edition::ALL {
                let row = match compare(name, &input, goal, edition, &observation) {
                    Comparison::Same if observation.tree.is_some() => BOTH_ACCEPT,
                    Comparison::Same => BOTH_REJECT,
                    Comparison::Listed(known) => known.id(),
                    Comparison::Unlisted(why) => {
                        unlisted += 1;
                        if unlisted <= MOST_UNLISTED_SHOWN {
                            println!("case {index}, {name}, {edition}, {goal}: {why}\n  {input:?}");
                        }
                        UNLISTED
                    }
                };
                *counts.entry((row, name, edition.into())).or_default() += 1;
            }
        }
        if index % 1000 == 0 && stderr().is_terminal() {
            eprint!("{index} of {cases}\r");
        }
    }

    println!("{cases} cases of seed {seed}: {unlisted} unlisted differences");
    for name in WITNESS_NAMES {
        print_table(name, witness.version(name), &counts);
    }
    Ok(unlisted)
}

fn print_table(name: &'static str, version: &str, counts: &Counts) {
    print!("\n{:<36}", format!("graphql-js {version}"));
    for edition in Edition::ALL {
        print!("{edition:>15}");
    }
    println!();
    let listed = known_differences().iter().map(|known| known.id());
    for row in [BOTH_ACCEPT, BOTH_REJECT]
        .into_iter()
        .chain(listed)
        .chain([UNLISTED])
    {
        print!("{row:<36}");
        for edition in Edition::ALL {
            print!(
                "{:>15}",
                counts.get(&(row, name, edition.into())).unwrap_or(&0)
            );
        }
        println!();
    }
}
