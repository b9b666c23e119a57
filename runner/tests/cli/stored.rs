//! What users stored in format 1 must open whole, and the commands that they wrote must be accepted.
//! The files in `tests/format-1` come from the released program, and never change.

use crate::sandbox::{Sandbox, items, text};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1");
const PARSER_BUG: &str = "rejects-valid-b72833e1";
const ENGINE_BUG: &str = "panics-c9eb91f8";
/// By a later release of its crate than the one that the files name.
const MENDED: &str = "54046478";

/// A subject of each suite, with the findings that `four-suites` has for it.
const SUITES: [(&str, &str, &[&str]); 4] = [
    ("parse", "graphql-parser", &["505b8957"]),
    ("validate", "graphql-tools", &["54046478", "a94a066d"]),
    ("execute", "async-graphql", &["49feaab3", "9f6205aa"]),
    ("plan", "hive-router-query-planner", &["6f1e6df5"]),
];

fn with_four_suites() -> Sandbox {
    let sandbox = Sandbox::with_witness();
    sandbox.copy(&format!("{FOLDER}/four-suites"));
    sandbox
}

fn with_stored_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(FOLDER);
    let faulty = sandbox.command("").get_program().to_owned();
    std::os::unix::fs::symlink(faulty, sandbox.path("faulty")).unwrap();
    sandbox
}

#[test]
fn findings_and_known_issues_replay() {
    let sandbox = with_stored_files();
    for (id, flags) in [(PARSER_BUG, ""), (ENGINE_BUG, "--adapter panics.toml")] {
        for id in [id.to_owned(), format!("KI-{}", id.to_uppercase())] {
            let repro = format!("repro {id} --known-issues known {flags}");
            sandbox.faulty(&repro).exits(1).says("still stands");
        }
    }
}

#[test]
fn a_shard_merges_into_the_results_and_earlier_runs_stay() {
    let sandbox = with_stored_files();
    let merge = "merge results --known-issues known --fail-on new";
    sandbox.faulty(merge).exits(0);
    assert_eq!(sandbox.only_finding("rejects-valid")["id"], PARSER_BUG);
    let runs = &sandbox.json("results/data/runs.json")["runs"];
    let ids: Vec<_> = items(runs).iter().map(|run| text(&run["id"])).collect();
    assert_eq!(ids.len(), 3);
    sandbox
        .faulty(&format!("diff {} {}", ids[2], ids[0]))
        .exits(0);
}

#[test]
fn a_feed_is_read_unless_it_is_of_a_newer_format() {
    let sandbox = with_stored_files();
    let run = "run --feed feed.jsonl --adapters correct --no-corpus";
    sandbox.faulty(run).exits(0).says("3 cases");
    let newer = sandbox
        .read("feed.jsonl")
        .replace(r#""format":1"#, r#""format":99"#);
    sandbox.write("feed.jsonl", newer);
    sandbox.faulty(run).refuses(&["line 1", "format 99"]);
}

#[test]
fn every_released_flag_is_accepted() {
    let sandbox = Sandbox::new();
    // Each word before `--help` is read and checked, and nothing is run.
    let accepts = |line: &str| sandbox.gqlconform(&format!("{line} --help")).code == Some(0);
    let lines = include_str!("../format-1/flags.txt").lines();
    let refused = lines.filter(|line| !line.starts_with('#') && !accepts(line));
    assert_eq!(refused.collect::<Vec<_>>(), [""; 0]);
    assert!(!accepts("run --seeds 1") && !accepts("run --fail-on old"));
}

#[test]
fn every_suites_findings_and_known_issues_open() {
    let sandbox = with_four_suites();
    for (_, subject, hashes) in SUITES {
        for id in hashes.iter().map(|hash| format!("{subject}-{hash}")) {
            for id in [format!("KI-{}", id.to_uppercase()), id] {
                let run =
                    |command| sandbox.gqlconform(&format!("{command} {id} --known-issues known"));
                match id.ends_with(MENDED) {
                    true => run("repro").exits(0).says("The fault is gone"),
                    false => run("repro").exits(1).says("still stands"),
                };
                run("report").exits(0).says(subject);
            }
        }
    }
    for run in sandbox.list("results/data/runs") {
        sandbox.gqlconform(&format!("diff {run} {run}")).exits(0);
    }
}

#[test]
fn every_suites_shards_merge_under_their_known_issues() {
    let sandbox = with_four_suites();
    for (suite, subject, hashes) in SUITES {
        let shards = format!("shards/{suite}/1-of-2.json shards/{suite}/2-of-2.json");
        let merge = format!("merge {shards} --known-issues known --fail-on new --out {suite}");
        sandbox.gqlconform(&merge).exits(0);
        let run = &sandbox.list(&format!("{suite}/data/runs"))[0];
        // A subject whose built-in version has changed since goes by the one that was judged.
        let folder = format!("{suite}/data/runs/{run}/results");
        let file = (sandbox.list(&folder).into_iter()).find(|it| it.starts_with(subject));
        let results = sandbox.json(&format!("{folder}/{}", file.unwrap()));
        for hash in hashes {
            let issue = format!("KI-{subject}-{hash}").to_uppercase();
            let mut findings = items(&results["findings"]).iter();
            assert!(
                findings.any(|it| it["known_issue"] == *issue),
                "{issue}: {results}"
            );
        }
    }
}

#[test]
fn a_run_joins_the_stored_runs_of_every_suite() {
    let sandbox = with_four_suites();
    let run = "run --feed feed.jsonl --adapters graphql-parser --no-corpus --known-issues known";
    sandbox.gqlconform(run).exits(0).says("4 cases");
    sandbox.gqlconform("prune").exits(0);
    let runs = &sandbox.json("results/data/runs.json")["runs"];
    let mut suites: Vec<_> = items(runs).iter().map(|run| text(&run["suite"])).collect();
    suites.sort_unstable();
    assert_eq!(suites, ["execute", "parse", "parse", "plan", "validate"]);
}
