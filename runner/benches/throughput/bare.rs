//! The bare limit: each parser's own entry point on each input, with no adapter in between.

use std::path::Path;

use gqlconform_adapters::bare::parse_with;
use graphql_fuzz::Goal;
use nix::sys::resource::UsageWho;

use crate::measure::{PARSERS, cpu_seconds};

#[derive(serde::Deserialize)]
struct Case {
    input: String,
    goal: Goal,
}

pub fn seconds_for(feed: &Path) -> f64 {
    let feed = std::fs::read_to_string(feed).expect("the run saved its feed");
    let cases: Vec<Case> = feed
        .lines()
        .map(|line| serde_json::from_str(line).expect("a case"))
        .collect();
    // No case overflows this stack.
    let thread = std::thread::Builder::new()
        .stack_size(1 << 30)
        .spawn(move || {
            let parsers = Vec::from_iter(PARSERS.split(','));
            let before = cpu_seconds(UsageWho::RUSAGE_SELF);
            for case in &cases {
                parse_with(&parsers, &case.input, case.goal);
            }
            cpu_seconds(UsageWho::RUSAGE_SELF) - before
        });
    thread
        .expect("a thread starts")
        .join()
        .expect("the parsers' panics are caught")
}
