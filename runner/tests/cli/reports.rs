//! Faults of public bug reports, from the folder `shared` beside this repository, each on the
//! version that its report names.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, text};

const LIST: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../shared/cases/reports.jsonl"
);

/// By the arguments of a run that should find them.
fn reports() -> BTreeMap<(&'static str, String), Vec<Value>> {
    let mut reports: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for line in std::fs::read_to_string(LIST).unwrap().lines() {
        let report: Value = serde_json::from_str(line).unwrap();
        let suite = match text(&report["area"]) {
            "plan" => continue,
            "schema" => "schema",
            "validate" | "introspect" if report["variables"].is_null() => "validate",
            "validate" | "execute" => "execute",
            _ => "parse",
        };
        let name = text(&report["engine"]).replace("async-graphql-value", "async-graphql-parser");
        let release = format!("{name}@{}", text(&report["version"]));
        reports.entry((suite, release)).or_default().push(report);
    }
    reports
}

#[test]
#[ignore = "takes a minute for each release"]
fn a_minute_without_the_corpus_finds_nine_in_ten() {
    let sandbox = Sandbox::with_cargo();
    let (mut tried, mut missed) = (0, Vec::new());
    for ((suite, release), reports) in reports() {
        let run = format!("run --suite {suite} --no-corpus --adapters {release}");
        if sandbox
            .gqlconform(&format!("{run} --time 60s --seed 1"))
            .code
            != Some(0)
        {
            eprintln!("{release} does not build");
            continue;
        }
        let found = sandbox.findings(&release);
        for mut report in reports {
            if suite == "schema" {
                report = json!({"report": report["report"], "input": report["schema"]});
            }
            sandbox.write("report.jsonl", report.to_string());
            sandbox
                .gqlconform(&format!("{run} --feed report.jsonl"))
                .exits(0);
            let own = sandbox.findings(&release);
            tried += 1;
            if !own
                .iter()
                .any(|own| found.iter().any(|it| it["id"] == own["id"]))
            {
                missed.push(report["report"].clone());
            }
        }
    }
    eprintln!("of {tried} reports, these were missed: {missed:?}");
    assert!(missed.len() * 10 <= tried);
}

#[test]
#[ignore = "builds several releases"]
fn bisect_finds_the_release_that_mended_a_validator() {
    let sandbox = Sandbox::with_cargo();
    let case = json!({"schema": "type Query{a(x:Int!=0):Int}", "input": "query($v:Int){a(x:$v)}"});
    sandbox.write("case.jsonl", case.to_string());
    let run = "run --suite validate --no-corpus --feed case.jsonl --adapters graphql-tools@0.5.4";
    sandbox.gqlconform(run).exits(0);
    let finding = sandbox.only_finding("graphql-tools@0.5.4");
    let bisect = format!("bisect {} --json", text(&finding["id"]));
    assert_eq!(
        sandbox.gqlconform(&bisect).exits(0).json()["fixed_in"],
        "0.5.7"
    );
}
