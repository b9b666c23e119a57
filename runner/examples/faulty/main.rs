//! gqlconform with some deliberately faulty parsers added, for the tests in `tests/cli`.
//!
//! ```sh
//! cargo run --example faulty -- run --adapters panics,loops --cases 200 --timeout 1s --out /tmp/faulty
//! ```

mod engine;
mod parser;
mod signs;
#[path = "../../../drivers/rust/src/main.rs"]
mod worked_example;

use std::process::ExitCode;

use gqlconform::Parser;
use gqlconform_subject::serve;
use graphql_fuzz::Candidate;
use strum::VariantArray;

use parser::Faulty;

fn candidate(parser: Faulty) -> Candidate<Faulty> {
    Candidate::new(parser).with_tree().with_print()
}

fn main() -> ExitCode {
    if let [_, word, fault, suite] = &Vec::from_iter(std::env::args_os())[..]
        && word == "engine"
    {
        return engine::serve(&fault.to_string_lossy(), &suite.to_string_lossy());
    }
    if let [_, word, name] = &Vec::from_iter(std::env::args_os())[..]
        && word == "driver"
    {
        let mut parsers = Faulty::VARIANTS.iter();
        return match parsers.find(|&&parser| name == <&str>::from(parser)) {
            Some(&parser) => serve(parser.into(), parser.version(), candidate(parser)),
            None => worked_example::main(),
        };
    }
    let _sign_of_life = signs::show_life();
    let entry = |&parser: &Faulty| {
        Parser::new(parser.into(), parser.version(), move || {
            Box::new(candidate(parser))
        })
    };
    gqlconform::main(Faulty::VARIANTS.iter().map(entry).collect())
}
