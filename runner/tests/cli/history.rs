//! Faults that old releases are known to have had, from the folder `shared` beside this repository.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::sandbox::{Sandbox, items, text};

const LIST: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../shared/cases/history.jsonl"
);

#[derive(Debug, Deserialize)]
struct Fault {
    input: String,
    parser: String,
    version: String,
    kind: String,
    fixed_in: Option<String>,
}

/// By `name@version`.
fn faults() -> BTreeMap<String, Vec<Fault>> {
    let mut faults: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let list = std::fs::read_to_string(LIST).expect(LIST);
    for line in list.lines() {
        let fault: Fault = serde_json::from_str(line).unwrap();
        let release = format!("{}@{}", fault.parser, fault.version);
        faults.entry(release).or_default().push(fault);
    }
    faults
}

/// The ids that a run on the fault's own input gives it.
fn ids_of(sandbox: &Sandbox, release: &str, fault: &Fault) -> Vec<String> {
    sandbox.write("fault.graphql", &fault.input);
    let run = format!("run fault.graphql --no-corpus --timeout 2s --adapters {release}");
    sandbox.gqlconform(&run).exits(0);
    (sandbox.findings(release).iter())
        .filter(|finding| finding["kind"] == *fault.kind)
        .map(|finding| text(&finding["id"]).into())
        .collect()
}

#[test]
#[ignore = "reads ../shared, and takes a minute for each release"]
fn a_minute_without_the_corpus_finds_nine_in_ten_again() {
    let sandbox = Sandbox::with_cargo();
    let (mut listed, mut missed) = (0, Vec::new());
    for (release, faults) in faults() {
        let run = format!("run --no-corpus --time 60s --seed 1 --adapters {release}");
        sandbox.gqlconform(&run).exits(0);
        eprintln!("{release} took {} s", sandbox.summary()["seconds"]);
        let found = sandbox.findings(&release);
        for fault in faults {
            listed += 1;
            let ids = ids_of(&sandbox, &release, &fault);
            if !found.iter().any(|it| ids.iter().any(|id| it["id"] == *id)) {
                missed.push(fault);
            }
        }
    }
    eprintln!("of {listed} faults, these were missed: {missed:#?}");
    assert!(missed.len() * 10 <= listed);
}

#[test]
#[ignore = "reads ../shared, and builds dozens of releases"]
fn bisect_gives_each_listed_fix() {
    let sandbox = Sandbox::with_cargo();
    let mut differing = Vec::new();
    for (release, faults) in faults() {
        for fault in faults.iter().filter(|fault| fault.fixed_in.is_some()) {
            let ids = ids_of(&sandbox, &release, fault);
            let id = ids.first().unwrap_or_else(|| panic!("not seen: {fault:?}"));
            let outcome = sandbox.gqlconform(&format!("bisect {id} --json --timeout 2s"));
            let report = outcome.exits(0).json();
            assert!(items(&report["tried"]).len() > 1);
            if report["fixed_in"].as_str() != fault.fixed_in.as_deref() {
                differing.push(format!("{fault:?}: {}", report["fixed_in"]));
            }
        }
    }
    assert_eq!(differing, [""; 0]);
}
