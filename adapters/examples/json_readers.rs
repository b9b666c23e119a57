//! Holds the built-in JSON readers to RFC 8259, and prints each gate's outcome and each cause.
//!
//! `cargo run -p gqlconform-adapters --example json_readers -- [CASES]`

use std::process::ExitCode;

use gqlconform_adapters::json::JSON_READERS;
use graphql_fuzz::json::SuiteFailure;

const DEFAULT_CASES: u64 = 20_000;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let cases = match &arguments[..] {
        [] => Some(DEFAULT_CASES),
        [cases] => cases.to_str().and_then(|it| it.parse().ok()),
        _ => None,
    };
    let Some(cases) = cases else {
        eprintln!("error: the one argument is a number of cases, not {arguments:?}");
        return ExitCode::from(2);
    };
    let mut status = ExitCode::SUCCESS;
    for reader in JSON_READERS {
        let report = match (reader.suite)().with_cases(cases).run() {
            Ok(report) => report,
            Err(SuiteFailure::Found(report)) => {
                status = ExitCode::FAILURE;
                *report
            }
            Err(error) => {
                eprintln!("error: {error}");
                return ExitCode::from(2);
            }
        };
        println!(
            "== {} {}, {}\n{report}\n",
            reader.name, reader.version, reader.entry
        );
    }
    status
}
