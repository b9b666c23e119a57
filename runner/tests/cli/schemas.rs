//! The schema suite, on users' files and on the pinned engines.

use crate::sandbox::{Sandbox, items, text};

const CHECK: &str = "check --suite schema --json --adapters apollo-compiler,async-graphql";

#[test]
fn a_schema_is_judged_at_its_line_and_what_an_api_cannot_express_is_not_blamed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "root.graphql",
        "\u{FEFF}type Query { a: Int }\r\ninterface Mutation { a: Int }\r\n",
    );
    sandbox.write("twice.graphql", "type Query { a: Int a: Int }");
    let report = sandbox
        .gqlconform(&format!("{CHECK} root.graphql twice.graphql"))
        .exits(1)
        .json();
    let [root, twice] = items(&report["inputs"]) else {
        panic!("{report}");
    };
    assert_eq!(
        root["reference"]["message"],
        "`Mutation` is a root type, and not an object type"
    );
    let finding = &root["parsers"]["apollo-compiler"]["findings"][0];
    assert!(text(&finding["title"]).starts_with("Accepts a root type that is no object type"));
    assert_eq!(root["parsers"]["async-graphql"]["status"], "rejected");
    assert_eq!(
        twice["parsers"]["async-graphql"]["not_judged"],
        "its API cannot express the case"
    );
}

#[test]
fn the_files_of_one_schema_are_judged_together() {
    let sandbox = Sandbox::new();
    sandbox.write("sdl/query.graphql", "type Query { a: A }");
    sandbox.write("sdl/types.graphql", "type A { b: Int }");
    let report = sandbox.gqlconform(&format!("{CHECK} sdl")).exits(0).json();
    assert_eq!(items(&report["inputs"]).len(), 1);
    assert_eq!(report["inputs"][0]["reference"]["status"], "accepted");
    (sandbox.gqlconform(&format!("{CHECK} --schema sdl"))).refuses(&["no --schema"]);
}

#[test]
fn a_finding_is_accepted_and_replayed() {
    let sandbox = Sandbox::new();
    let run = "run --suite schema --adapters apollo-compiler --cases 200 --known-issues known --fail-on new";
    std::fs::create_dir(sandbox.path("known")).unwrap();
    sandbox.gqlconform(run).exits(1);
    sandbox
        .gqlconform("triage --accept all --known-issues known")
        .exits(0);
    sandbox.gqlconform(run).exits(0);
    let issue = &sandbox.list("known")[0];
    sandbox
        .gqlconform(&format!("repro {issue} --known-issues known"))
        .exits(1);
}
