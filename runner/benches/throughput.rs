//! A whole run's cases a second, beside the bare limit: the built-in parsers parsing the same inputs
//! and nothing else. Both are by CPU time, so a busy machine disturbs them little.

use std::hint::black_box;
use std::process::{Command, Stdio};

use gqlconform_adapters::ADAPTERS;
use graphql_fuzz::{Goal, Options, catch_panic, gen_case, goals_for};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

const SEED: u64 = 1;
const DEFAULT_CASES: u64 = 200_000;

fn main() {
    let cases = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(DEFAULT_CASES);
    let every_gate = seconds_of_run(cases, &[]);
    let peak_megabytes = peak_megabytes_of_children();
    let two_gates = seconds_of_run(cases, &["--gates", "verdict,tree"]);
    // Last, since a child's peak memory starts from its parent's. The stack is one that no case overflows.
    let bare = std::thread::Builder::new()
        .stack_size(1 << 30)
        .spawn(move || bare_limit(cases));
    let (bare, mean_bytes) = bare
        .expect("a thread starts")
        .join()
        .expect("the parsers' panics are caught");

    println!(
        "{cases} cases of {mean_bytes} bytes on average, {} parsers, one job\n",
        ADAPTERS.len()
    );
    println!(
        "{:<28}{:>16}{:>18}",
        "", "cases a second", "of the bare limit"
    );
    for (name, seconds) in [
        ("bare limit", bare),
        ("run, verdict and tree gates", two_gates),
        ("run, every gate", every_gate),
    ] {
        println!(
            "{name:<28}{:>16.0}{:>17.0}%",
            cases as f64 / seconds,
            100.0 * bare / seconds
        );
    }
    println!("\nlargest process, with every gate: {peak_megabytes} MB");
}

fn cpu_seconds(who: UsageWho) -> f64 {
    let usage = getrusage(who).expect("a process can ask for its usage");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

fn peak_megabytes_of_children() -> i64 {
    let bytes_per_unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    getrusage(UsageWho::RUSAGE_CHILDREN)
        .expect("a process can ask for its usage")
        .max_rss()
        * bytes_per_unit
        / 1_000_000
}

/// Everything counts: generating, judging, probing limits, reducing and writing the results.
fn seconds_of_run(cases: u64, flags: &[&str]) -> f64 {
    let out = tempfile::tempdir().expect("a temporary folder");
    let adapters: Vec<_> = ADAPTERS.iter().map(|adapter| adapter.name).collect();
    let before = cpu_seconds(UsageWho::RUSAGE_CHILDREN);
    let status = Command::new(env!("CARGO_BIN_EXE_gqlconform"))
        .args([
            "run",
            "--no-corpus",
            "--jobs",
            "1",
            "--adapters",
            &adapters.join(","),
        ])
        .args(["--seed", &SEED.to_string(), "--cases", &cases.to_string()])
        .args(flags)
        .arg("--out")
        .arg(out.path())
        .stdout(Stdio::null())
        .status();
    assert!(status.expect("gqlconform starts").success());
    cpu_seconds(UsageWho::RUSAGE_CHILDREN) - before
}

fn bare_limit(cases: u64) -> (f64, u64) {
    let options = Options::default();
    let case = |index| {
        let case = gen_case(SEED, index, &options, &[]);
        (String::from_utf8_lossy(&case.input).into_owned(), case.goal)
    };
    let inputs: Vec<_> = (0..cases).map(case).collect();
    let before = cpu_seconds(UsageWho::RUSAGE_SELF);
    for (input, goal) in &inputs {
        attempt(|| apollo_parser::Parser::new(input).parse());
        for goal in goals_for(&[Goal::Executable, Goal::Schema], *goal) {
            if *goal == Goal::Executable {
                attempt(|| graphql_parser::parse_query::<&str>(input));
                attempt(|| graphql_tools::parser::parse_query::<&str>(input));
                attempt(|| async_graphql_parser::parse_query(input));
                attempt(|| cynic_parser::parse_executable_document(input));
            } else {
                attempt(|| graphql_parser::parse_schema::<&str>(input));
                attempt(|| graphql_tools::parser::parse_schema::<&str>(input));
                attempt(|| async_graphql_parser::parse_schema(input));
                attempt(|| cynic_parser::parse_type_system_document(input));
            }
        }
    }
    let bytes: usize = inputs.iter().map(|(input, _)| input.len()).sum();
    (
        cpu_seconds(UsageWho::RUSAGE_SELF) - before,
        bytes as u64 / cases.max(1),
    )
}

fn attempt<T>(parse: impl FnOnce() -> T) {
    let _ = catch_panic(|| drop(black_box(parse())));
}
