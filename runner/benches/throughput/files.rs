//! What a user's large, deep and long files cost.

use std::fmt::Write;
use std::io::{BufWriter, Write as _};
use std::process::Stdio;

use tempfile::NamedTempFile;

use crate::compare;
use crate::measure::{BOTH, Build, PARSERS, cost_of};

fn file_of(text: &str) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(".graphql").expect("a temporary file");
    std::fs::write(&file, text).expect("it can be written");
    file
}

/// Each parser is timed by itself, as some grow faster than the file.
pub fn large() {
    let (files, mut totals) = (
        [1, 10].map(|it| file_of(&schema_of(it * 1_000_000))),
        [0.0; 2],
    );
    let show = |name: &str, [small, large]: [f64; 2]| {
        let ratio = large / small;
        println!("  {name}: {small:.2} CPU seconds for 1 MB, {large:.2} for 10, {ratio:.1} times");
    };
    let reads_schemas = |it: &&str| !["juniper", "graphql-query"].contains(it);
    for parser in PARSERS.split(',').filter(reads_schemas) {
        let seconds = files.each_ref().map(|file| {
            let mut check = Build::Current.command(&std::env::temp_dir());
            check.args(["check", "--adapters", parser]).arg(file.path());
            let cost = cost_of(check.env("PATH", "").stderr(Stdio::null()));
            assert!(matches!(cost.status.code(), Some(0 | 1)), "{check:?}");
            cost.cpu_seconds
        });
        show(parser, seconds);
        totals = [totals[0] + seconds[0], totals[1] + seconds[1]];
    }
    show("all", totals);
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

/// Just under the limit, and far past it.
pub fn deep() {
    let seconds = |build: Build, depth, exit_code| {
        let file = file_of(&("{a".repeat(depth) + &"}".repeat(depth)));
        let mut check = build.command(&std::env::temp_dir());
        check
            .args(["check", "--adapters", PARSERS])
            .arg(file.path());
        let cost = cost_of(&mut check);
        assert_eq!(cost.status.code(), Some(exit_code), "{check:?}");
        cost.wall_seconds
    };
    compare(
        "seconds for 99,998 levels",
        BOTH.map(|it| seconds(it, 99_998, 1)),
    );
    let refusal = seconds(Build::Current, 999_998, 2);
    println!("  seconds to refuse 999,998 levels: {refusal:.2}");
}

/// A run that held a log whole would need more memory than the log's size.
pub fn logs() {
    for requests in [10_000, 100_000] {
        let file = NamedTempFile::with_suffix(".jsonl").expect("a temporary file");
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
        let size = file.as_file().metadata().expect("it has a size").len() >> 20;
        let flags = format!("--gates verdict,tree --jobs 1 {:?}", file.path());
        let cost = Build::Current.run_parsers(&flags).cost;
        let (seconds, memory) = (cost.cpu_seconds, cost.supervisor_megabytes);
        println!(
            "  {requests} requests in {size} MB: {seconds:.2} CPU seconds, {memory} MB in the supervisor"
        );
    }
}
