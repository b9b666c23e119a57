//! Drivers that manifests describe.

use std::path::Path;

use crate::sandbox::{Sandbox, items, text};

const GRAPHQL_CORE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../drivers/graphql-core");
const HELLO: &str = r#"{"protocol":1,"name":"mock","version":"7","goals":["executable"]}"#;

const RUBBISH: &str = "echo rubbish";
const STALL: &str = "read -r never";
const DEATH: &str = "echo 'Error: the end' >&2; exit 9";

/// A driver that takes whatever has no `?` or `scalar` in it, but does `fault` on `pattern`.
fn add_mock(sandbox: &Sandbox, name: &str, pattern: &str, fault: &str) {
    let script = format!(
        r#"echo '{HELLO}'
while IFS= read -r line; do
  id=${{line#*'"id":'}}; id=${{id%%,*}}
  case $line in
    {pattern}) {fault};;
    *'?'*|*scalar*) echo '{{"id":'$id',"status":"rejected","message":"no"}}';;
    *) echo '{{"id":'$id',"status":"accepted"}}';;
  esac
done"#
    );
    sandbox.write(&format!("mocks/{name}.sh"), script);
    let manifest = format!("format = 1\nname = \"{name}\"\ncommand = [\"/bin/sh\", \"{name}.sh\"]");
    sandbox.write(&format!("mocks/{name}.toml"), manifest);
}

fn with_mocks(pattern: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, fault) in [("babbler", RUBBISH), ("sleeper", STALL), ("mortal", DEATH)] {
        add_mock(&sandbox, name, pattern, fault);
    }
    sandbox
}

const RUN_ON_ALL: &str = "run null.graphql --no-corpus --timeout 2s \
    --adapters mocks/babbler.toml,mocks/sleeper.toml,mocks/mortal.toml,cynic-parser";

#[test]
fn a_driver_that_misbehaves_on_some_input_is_contained_and_named() {
    let sandbox = with_mocks("*null*");
    let outcome = sandbox.gqlconform(RUN_ON_ALL).exits(0);
    outcome.says("babbler: the driver wrote a line that is no response");
    assert!(sandbox.findings("babbler").is_empty());
    for (name, kind) in [("sleeper", "timeout"), ("mortal", "crash")] {
        let findings = sandbox.findings(name);
        let finding = findings.iter().find(|it| it["kind"] == kind).unwrap();
        assert!(text(&finding["input"]).contains("null"), "{finding}");
        assert!(text(&finding["input"]).len() < 16, "{finding}");
    }
    let linked = &sandbox.summary()["impls"]["cynic-parser"];
    assert_eq!(linked["statuses"]["accepted"], 1);
}

#[test]
fn a_driver_that_never_answers_is_left_out_and_the_rest_are_judged() {
    let sandbox = with_mocks("*");
    let outcome = sandbox.gqlconform(RUN_ON_ALL).exits(2);
    for (name, cause) in [
        ("babbler", "rubbish"),
        ("sleeper", "ran out of time"),
        ("mortal", "the end"),
    ] {
        let blames = |line: &str| line.contains(name) && line.contains(cause);
        assert!(outcome.stderr.lines().any(blames), "{}", outcome.stderr);
    }
    assert_eq!(sandbox.judged(), ["cynic-parser"]);
    assert_eq!(items(&sandbox.summary()["harness_faults"]).len(), 3);
}

#[test]
fn a_driver_that_often_fails_gets_no_score_and_passes_no_gate() {
    let sandbox = with_mocks("*query*");
    let run = "run --adapters mocks/babbler.toml --gates determinism";
    let outcome = sandbox.gqlconform(&format!("{run} --cases 0 --fail-on bug"));
    assert!(
        outcome
            .exits(2)
            .stderr
            .contains("the driver of babbler failed")
    );
    let parser = &sandbox.summary()["impls"]["babbler"];
    assert!(parser["score"].is_null(), "{parser}");
    assert_eq!(parser["has_manifest"], true);
    // It has no entry point for schemas, which is no failure.
    let (unanswered, skipped) = (&parser["unanswered"], &parser["statuses"]["skipped"]);
    assert!(unanswered.as_u64() < skipped.as_u64(), "{parser}");
}

#[test]
fn a_manifest_that_cannot_be_used_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let check = |manifest: &str| {
        sandbox.write("m.toml", format!("format = 1\n{manifest}"));
        sandbox.gqlconform("check null.graphql --adapters m.toml")
    };
    check("name = 'a'\ncommand = ['./absent']").refuses(&["m.toml", "absent", "did not start"]);
    check("name = 'cynic-parser'\ncommand = ['a']").refuses(&["another parser has"]);
    check("name = 'a'\ncommand = ['a']\nsuites = ['execute']").refuses(&["`parse`"]);
    check("name = 'a'").refuses(&["m.toml", "command"]);
    (sandbox.gqlconform("driver-test absent.toml")).refuses(&["absent.toml"]);
}

#[test]
fn driver_test_names_the_check_that_a_faulty_driver_fails() {
    let sandbox = Sandbox::new();
    let in_characters = r#"case $line in *abcde*) at=15;; *) at=12;; esac
        echo '{"id":'$id',"status":"rejected","message":"no","position":{"start":'$at'}}'"#;
    for (pattern, fault, failing) in [
        ("never", ":", &[][..]),
        ("*", RUBBISH, &["verdicts"]),
        ("*'?'*", DEATH, &["verdicts"]),
        ("*😀*", DEATH, &["text"]),
        ("*'?'*", in_characters, &["positions"]),
        ("*'word word'*", RUBBISH, &["long lines"]),
        ("*subscription*", RUBBISH, &["corpus"]),
    ] {
        add_mock(&sandbox, "mock", pattern, fault);
        let outcome = sandbox.gqlconform("driver-test mocks/mock.toml --json");
        let report = outcome.exits(i32::from(!failing.is_empty())).json();
        let failed: Vec<_> = (items(&report["checks"]).iter())
            .filter(|check| check["outcome"] == "failed")
            .map(|check| text(&check["name"]))
            .collect();
        assert_eq!(failed, failing, "{report}");
    }
}

#[test]
fn driver_test_holds_a_driver_to_its_manifests_capabilities() {
    let sandbox = Sandbox::new();
    add_mock(&sandbox, "mock", "never", ":");
    let manifest = sandbox.read("mocks/mock.toml") + "\ncapabilities.tree = true";
    sandbox.write("mocks/mock.toml", manifest);
    let outcome = sandbox.gqlconform("driver-test mocks/mock.toml");
    outcome.exits(1).says("lacks `tree`");
}

#[test]
#[ignore = "needs graphql-core, which `make test` installs"]
fn graphql_core_passes_driver_test_and_gets_results() {
    let programs = Path::new(GRAPHQL_CORE).join(".venv/bin");
    let mut sandbox = Sandbox::new();
    sandbox.set("PATH", programs.to_str().unwrap());
    for file in ["driver.toml", "driver.py"] {
        let content = std::fs::read(Path::new(GRAPHQL_CORE).join(file));
        sandbox.write(file, content.unwrap());
    }
    assert!(sandbox.read("driver.py").lines().count() < 80);
    let tested = sandbox.gqlconform("driver-test driver.toml").exits(0);
    assert!(!tested.stdout.contains("skipped"), "{}", tested.stdout);

    (sandbox.gqlconform("run null.graphql --no-corpus --adapters driver.toml")).exits(0);
    let shown = &sandbox.json("results/data/impls.json")["impls"]["graphql-core"];
    assert!(items(&shown["gates"]).contains(&"tree".into()), "{shown}");
    let tree = |parser| {
        let outcome = sandbox.gqlconform(&format!("canon null.graphql --adapter {parser}"));
        outcome.exits(0).json()
    };
    assert_eq!(tree("driver.toml"), tree("reference"));
}
