//! Prints samples for the Node oracles in `oracles/` to check.

#[path = "../oracles/samples.rs"]
mod samples;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::{env, fs};

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};

const USAGE: &str =
    "usage: oracle_samples pairs COUNT | federation COUNT | given COUNT SCHEMA_FILE";

fn print_samples(arguments: &[&str]) -> io::Result<()> {
    let wrong_use = || io::Error::other(USAGE);
    let count = arguments
        .get(1)
        .and_then(|it| it.parse().ok())
        .ok_or_else(wrong_use)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut rng = StdRng::seed_from_u64(1);
    match arguments {
        ["pairs", _] => samples::pairs(&mut out, &mut rng, count)?,
        ["federation", _] => samples::federation(&mut out, &mut rng, count)?,
        ["given", _, path] => fs::read_to_string(path)
            .and_then(|sdl| samples::given(&mut out, &mut rng, &sdl, count))
            .map_err(|error| io::Error::other(format!("{path}: {error}")))?,
        _ => return Err(wrong_use()),
    }
    out.flush()
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match print_samples(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
