//! gqlconform with some deliberately faulty parsers added, for the tests in `tests/cli`.
//!
//! ```sh
//! cargo run --example faulty -- run --adapters panics,loops --cases 200 --timeout 1s --out /tmp/faulty
//! ```

mod engine;
mod parser;
mod signs;

use std::process::ExitCode;

use gqlconform::Entrant;
use graphql_fuzz::Candidate;
use strum::VariantArray;

use parser::Faulty;

fn main() -> ExitCode {
    if let [_, word, fault, suite] = &Vec::from_iter(std::env::args_os())[..]
        && word == "engine"
    {
        return engine::serve(&fault.to_string_lossy(), &suite.to_string_lossy());
    }
    let _sign_of_life = signs::show_life();
    let entrant = |&parser: &Faulty| {
        Entrant::new(parser.into(), parser.version(), move || {
            Box::new(Candidate::new(parser).with_tree().with_print())
        })
    };
    gqlconform::main(Faulty::VARIANTS.iter().map(entrant).collect())
}
