//! Whether generated inputs alone find the faults that are on record.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::sandbox::{Sandbox, items, text};

const DIVERGENCES: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../shared/cases/divergences.jsonl"
);

#[test]
#[ignore = "reads ../shared, and takes a minute"]
fn a_run_with_no_corpus_finds_every_recorded_bug() {
    let lines = std::fs::read_to_string(DIVERGENCES).expect(DIVERGENCES);
    let records = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let bugs: Vec<_> = records.filter(|record| record["class"] == "bug").collect();
    let sandbox = Sandbox::new();
    sandbox
        .gqlconform("run --no-corpus --seed 1 --cases 60000")
        .exits(0);
    for bug in &bugs {
        let (parser, goal) = (text(&bug["parser"]), text(&bug["goal"]));
        sandbox.write("bug.graphql", text(&bug["input"]));
        let report = sandbox
            .gqlconform(&format!(
                "check bug.graphql --json --adapters {parser} --goal {goal}"
            ))
            .json();
        let shown = items(&report["inputs"][0]["parsers"][parser]["findings"]).iter();
        let wanted: BTreeSet<_> = shown
            .filter(|finding| finding["kind"] == bug["kind"])
            .map(|finding| text(&finding["id"]))
            .collect();
        let found = sandbox.findings(parser);
        let found: BTreeSet<_> = found.iter().map(|finding| text(&finding["id"])).collect();
        assert!(
            !wanted.is_empty() && wanted.is_subset(&found),
            "{wanted:?} for {bug}"
        );
    }
}
