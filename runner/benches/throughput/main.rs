//! What a run costs. Name sections to run only those: `throughput`, `jobs`, `files`, `logs`
//! and `memory`.

mod bare;
mod measure;

use std::fmt::Write;
use std::io::{BufWriter, Write as _};

use measure::{Measured, run};

const CASES: &str = "200000";
const TWO_GATES: [&str; 2] = ["--gates", "verdict,tree"];

fn main() {
    // `throughput` is last, since a child's peak memory starts from its parent's.
    let sections: [(&str, fn()); 5] = [
        ("memory", memory),
        ("logs", logs),
        ("files", files),
        ("jobs", jobs),
        ("throughput", throughput),
    ];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let is_any_named = sections.iter().any(|(name, _)| is_named(name));
    for (_, section) in sections
        .iter()
        .filter(|(name, _)| is_named(name) || !is_any_named)
    {
        section();
        println!();
    }
}

/// Beside the bare limit: the parsers parsing the same inputs, and nothing else.
fn throughput() {
    println!(
        "| Gates | Cases a second | Bare limit | Of the bare limit | CPU time in parsers |\n|---|--:|--:|--:|--:|"
    );
    for (name, gates) in [("verdict and tree", &TWO_GATES[..]), ("all", &[])] {
        let feed = tempfile::NamedTempFile::new().expect("a temporary file");
        let path = feed.path().to_string_lossy();
        let run = run(&[
            gates,
            &["--jobs", "1", "--cases", CASES, "--save-feed", &path],
        ]
        .concat());
        let (cases, bare) = (run.cases as f64, bare::seconds_for(feed.path()));
        println!(
            "| {name} | {:.0} | {:.0} | {:.0}% | {:.0}% |",
            cases / run.cpu_seconds,
            cases / bare,
            100.0 * bare / run.cpu_seconds,
            100.0 * run.parser_seconds / run.cpu_seconds
        );
    }
}

/// The one figure by the clock on the wall, so it needs an idle machine.
fn jobs() {
    let [one, two] = ["1", "2"].map(|jobs| run(&["--jobs", jobs, "--cases", CASES]).wall_seconds);
    println!(
        "One job takes {one:.1} s and two take {two:.1} s: {:.2} times as fast.",
        one / two
    );
}

fn files() {
    println!("| File | CPU seconds outside the parsers | Times the row above |\n|---|--:|--:|");
    let mut before = None;
    for megabytes in [0.1, 1.0, 10.0] {
        let file = tempfile::NamedTempFile::new().expect("a temporary file");
        std::fs::write(&file, schema_of((megabytes * 1e6) as usize)).expect("it can be written");
        let run = run(&["--jobs", "1", &file.path().to_string_lossy()]);
        let ours = run.cpu_seconds - run.parser_seconds;
        let ratio = before
            .replace(ours)
            .map(|before| format!("{:.1}", ours / before));
        println!(
            "| {megabytes} MB | {ours:.2} | {} |",
            ratio.unwrap_or_default()
        );
    }
}

/// An ordinary schema, with one fault at its end for the reducer to find.
fn schema_of(bytes: usize) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        let n = text.len();
        let _ = writeln!(
            text,
            "\"\"\"\nThing {n}.\n\"\"\"\ntype T{n} implements Node @key(fields: \"id\") {{\n  id: ID!\n  items(first: Int = 10): [T{n}!]\n}}"
        );
    }
    text + "extend schema @link\n"
}

/// A run that held a log whole would need more memory than the log's size.
fn logs() {
    println!(
        "| Requests | Log | CPU seconds | Times the row above | Supervisor |\n|--:|--:|--:|--:|--:|"
    );
    let mut before = None;
    for requests in [10_000, 100_000] {
        let file = tempfile::NamedTempFile::with_suffix(".jsonl").expect("a temporary file");
        let mut log = BufWriter::new(file.as_file());
        for n in 0..requests {
            // Each operation comes ten times, so the longer log has ten times as many.
            let name = n % (requests / 10);
            let query =
                format!("query Q{name}($id: ID!) {{ order(id: $id) {{ id items {{ name }} }} }}");
            let request =
                serde_json::json!({"query": query, "variables": {"id": format!("{n:01000}")}});
            writeln!(log, "{request}").expect("it can be written");
        }
        log.flush().expect("it can be written");
        let megabytes = file.as_file().metadata().expect("it has a size").len() >> 20;
        let run = run(&[
            &TWO_GATES[..],
            &["--jobs", "1", &file.path().to_string_lossy()],
        ]
        .concat());
        let ratio =
            (before.replace(run.cpu_seconds)).map(|it| format!("{:.1}", run.cpu_seconds / it));
        let supervisor =
            (run.supervisor_megabytes).map_or("unknown".into(), |size| format!("{size} MB"));
        println!(
            "| {requests} | {megabytes} MB | {:.2} | {} | {supervisor} |",
            run.cpu_seconds,
            ratio.unwrap_or_default()
        );
    }
}

fn memory() {
    println!("| Run | Cases | Supervisor | Largest process |\n|---|--:|--:|--:|");
    for time in ["1m", "10m"] {
        let Measured {
            cases,
            supervisor_megabytes,
            peak_megabytes,
            ..
        } = run(&["--jobs", "1", "--time", time]);
        let supervisor = supervisor_megabytes.map_or("unknown".into(), |size| format!("{size} MB"));
        println!("| {time} | {cases} | {supervisor} | {peak_megabytes} MB |");
    }
}
