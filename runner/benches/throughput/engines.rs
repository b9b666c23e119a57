//! Each suite's cases a second, beside its slowest Rust engine alone on the same cases. Both are by the
//! CPU time of all processes, so a busy machine disturbs them little.

use std::io::{Seek, SeekFrom, Write};
use std::process::Command;
use std::time::Duration;

use gqlconform::suites::{self, BLOCK, Case, SuiteName};
use gqlconform_adapters::engine::{Engine, StdioEngine};
use gqlconform_adapters::witness::WITNESS_NAMES;
use graphql_fuzz::{Status, thread_cpu_time};
use nix::sys::resource::UsageWho;
use serde_json::json;

use crate::measure::{Build, cpu_seconds};

const GQLCONFORM: &str = env!("CARGO_BIN_EXE_gqlconform");
const SEED: u64 = 1;
const DEFAULT_CASES: u64 = 100_000;

/// The arguments may name suites, and a number of cases.
pub fn shares() {
    let cases = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(DEFAULT_CASES);
    let named: Vec<SuiteName> = std::env::args()
        .filter_map(|word| word.parse().ok())
        .collect();
    println!("{cases} cases, one job\n");
    println!(
        "{:<10}{:>16}  {:<28}{:>16}{:>8}",
        "suite", "cases a second", "slowest engine", "alone", "share"
    );
    for name in [
        SuiteName::Schema,
        SuiteName::Validate,
        SuiteName::Plan,
        SuiteName::Execute,
    ] {
        let Some(suite) = suites::named(name)
            .ok()
            .filter(|_| named.is_empty() || named.contains(&name))
        else {
            continue;
        };
        let blocks = (0..).flat_map(|block| suites::cases_of_block(suite, SEED, block));
        let before = thread_cpu_time();
        let mut all: Vec<_> = blocks.take(cases.max(BLOCK) as usize).collect();
        let generating = (thread_cpu_time() - before).as_secs_f64();
        // A run shows graphql-js few of its cases, so that is no yardstick.
        let engines = (suite.engines().iter().copied()).filter(|it| !WITNESS_NAMES.contains(it));
        for engine in engines.clone() {
            drop_hangs(engine, name, &mut all);
        }
        let alone = engines.map(|it| (seconds_alone(it, name, &all), it));
        let (slowest, engine) = alone.max_by(|a, b| a.0.total_cmp(&b.0)).expect("an engine");
        let whole = generating + seconds_of_run(name, &all);
        let rate = |seconds: f64| all.len() as f64 / seconds;
        println!(
            "{:<10}{:>16.0}  {engine:<28}{:>16.0}{:>7.0}%",
            name.to_string(),
            rate(whole),
            rate(slowest),
            100.0 * slowest / whole
        );
    }
}

/// Everything counts: every engine, judging, reducing and writing the results.
fn seconds_of_run(suite: SuiteName, cases: &[Case]) -> f64 {
    let line = |it: &Case| match suite {
        SuiteName::Schema => format!("{}\n", json!({"input": it.schema, "goal": "schema"})),
        _ => {
            let (variables, name) = (&it.variables, &it.operation_name);
            let case = json!({"input": it.operation, "schema": it.schema, "variables": variables, "operation_name": name});
            format!("{case}\n")
        }
    };
    let feed = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&feed, String::from_iter(cases.iter().map(line))).expect("room for the cases");
    let flags = format!("--suite {suite} --no-corpus --timeout 1s --jobs 1");
    let run = Build::Current.run(&format!("{flags} --feed {:?}", feed.path()));
    assert_eq!(run.cases, cases.len() as u64, "the run judges every case");
    run.cost.cpu_seconds
}

fn command_of(engine: &str) -> Command {
    if engine == gqlconform_adapters::PLANNER.name {
        let mut planner = Command::new(GQLCONFORM);
        planner.arg("planner-engine");
        return planner;
    }
    Command::new(std::path::Path::new(GQLCONFORM).with_file_name(format!("engine-{engine}")))
}

/// A hang takes as long as one waits for it, so neither side gets such a case.
fn drop_hangs(engine: &str, suite: SuiteName, cases: &mut Vec<Case>) {
    let mut engine = StdioEngine::new(command_of(engine));
    cases.retain(|it| engine.ask_in(suite, it, Duration::from_secs(1)).status != Status::TimedOut);
}

/// The engine reads its requests from a file, so it never waits. After a crash it goes on with the next.
fn seconds_alone(engine: &str, suite: SuiteName, mut cases: &[Case]) -> f64 {
    let mut requests = tempfile::tempfile().expect("a temporary file");
    let mut starts = vec![0];
    for case in cases {
        let line = [case.to_request_in(0, suite), vec![b'\n']].concat();
        requests.write_all(&line).expect("room for the requests");
        starts.push(starts[starts.len() - 1] + line.len() as u64);
    }
    let (total, before) = (cases.len(), cpu_seconds(UsageWho::RUSAGE_CHILDREN));
    while !cases.is_empty() {
        let start = SeekFrom::Start(starts[total - cases.len()]);
        requests.seek(start).expect("a file can seek");
        let input = requests.try_clone().expect("a second handle");
        let output = command_of(engine).stdin(input).output();
        let output = output.unwrap_or_else(|error| panic!("{engine}: {error}; run `make engines`"));
        // The hello's line stands in the count for the case that got no answer.
        let lines = output.stdout.iter().filter(|&&byte| byte == b'\n').count();
        assert!(lines > 0, "{engine} gave no hello");
        cases = &cases[lines.min(cases.len())..];
    }
    cpu_seconds(UsageWho::RUSAGE_CHILDREN) - before
}
