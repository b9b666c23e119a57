//! Parsers that `gqlconform_subject::serve` has made drivers.

use serde_json::Value;

use crate::sandbox::{Sandbox, example};

/// Writes `<name>.toml`, for a faulty parser or for the worked example.
fn with_driver(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let command = format!("[{:?}, \"driver\", {name:?}]", example("faulty"));
    let manifest = format!("format = 1\nname = {name:?}\ncommand = {command}");
    sandbox.write(&format!("{name}.toml"), manifest);
    sandbox
}

#[test]
fn the_worked_example_and_a_parser_with_a_tree_pass_driver_test() {
    for name in ["worked-example", "correct"] {
        let outcome = with_driver(name).gqlconform(&format!("driver-test {name}.toml"));
        outcome.exits(0).says("keeps to the protocol");
    }
}

#[test]
fn a_planted_fault_is_found_as_it_is_in_the_linked_parser() {
    let run = "run null.graphql --no-corpus --gates verdict,tree,print,offsets --adapters";
    for (name, kind) in [
        ("panics", "panic"),
        ("rejects-valid", "rejects-valid"),
        ("builds-wrong-tree", "wrong-tree"),
        ("misprints", "bad-print"),
    ] {
        let sandbox = with_driver(name);
        let facts = || ["id", "kind", "input"].map(|it| sandbox.only_finding(name)[it].clone());
        sandbox.faulty(&format!("{run} {name}")).exits(0);
        let linked: [Value; 3] = facts();
        sandbox.gqlconform(&format!("{run} {name}.toml")).exits(0);
        assert_eq!(sandbox.summary()["impls"][name]["has_manifest"], true);
        assert_eq!(facts(), linked);
        assert_eq!(linked[1], kind);
    }
}

#[test]
fn an_overflow_is_a_crash_of_the_parser_but_not_if_it_lies_in_the_adapter() {
    let run = "run null.graphql --no-corpus --gates verdict,tree --adapters";
    let sandbox = with_driver("overflows");
    sandbox
        .gqlconform(&format!("{run} overflows.toml"))
        .exits(0);
    assert_eq!(sandbox.only_finding("overflows")["kind"], "crash");

    let sandbox = with_driver("bad-adapter");
    sandbox.gqlconform(&format!("{run} bad-adapter.toml"));
    assert_eq!(sandbox.findings("bad-adapter"), [] as [Value; 0]);
}
