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
        "line 2: `Mutation` is a root type, and not an object type"
    );
    let finding = &root["parsers"]["apollo-compiler"]["findings"][0];
    assert!(text(&finding["title"]).starts_with("Accepts a type named `Mutation`"));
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

    sandbox.write("sdl/types.graphql", "type A {\n  b: Absent\n}");
    let report = sandbox.gqlconform(&format!("{CHECK} sdl")).exits(0).json();
    assert_eq!(
        report["inputs"][0]["reference"]["message"],
        "sdl/types.graphql:2: the type `Absent` is not defined"
    );
}

#[test]
fn an_engine_that_reads_no_sdl_answers_for_its_api_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("literal.graphql", r#"type Query{a(x:E="A"):Int} enum E{A}"#);
    // Its parser would misread the escape.
    sandbox.write(
        "refused.graphql",
        r#""""\"""""" type Query implements I{a:Query} interface I{a:I}"#,
    );
    let check =
        "check --suite schema --json --adapters async-graphql literal.graphql refused.graphql";
    let report = sandbox.gqlconform(check).exits(1).json();
    let answer = |at: usize| &report["inputs"][at]["parsers"]["async-graphql"];
    assert_eq!(answer(0)["not_judged"], "its API cannot express the case");
    assert_eq!(answer(1)["findings"][0]["kind"], "rejects-valid");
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
