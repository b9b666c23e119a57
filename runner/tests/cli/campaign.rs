//! What every suite has because the one campaign has it: `--time`, feeds and reuse.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::interruption::wait_until;
use crate::sandbox::{Sandbox, calls, items, text};
use crate::suites::{SUPERGRAPH, on};

const PLAN: &str = "run --suite plan --no-corpus";
const PLANNER: &str = "hive-router-query-planner";

#[test]
fn a_run_that_is_short_of_time_says_what_it_left() {
    // With the whole corpus and the probes, this parser would take many minutes.
    let sandbox = Sandbox::new();
    let run = sandbox.faulty("run --adapters dawdles --time 1s").exits(0);
    run.says("There was no time for").says("of the corpus");
    let summary = sandbox.summary();
    assert_eq!(
        [&summary["partial"], &summary["impls"]["dawdles"]["score"]],
        [&json!(false), &json!(null)]
    );
    assert!(
        items(&summary["no_time_for"])
            .iter()
            .any(|it| text(it).ends_with("depth"))
    );
}

#[test]
fn files_that_there_was_no_time_for_pass_no_gate() {
    let sandbox = Sandbox::new();
    sandbox.write("long.graphql", "{a(b: null)}".repeat(5000));
    let run = "run long.graphql --adapters dawdles --no-corpus --time 1s --fail-on new";
    sandbox.faulty(run).exits(2).says("were not judged");
}

#[test]
fn a_feed_with_no_case_passes_no_gate() {
    let sandbox = Sandbox::new();
    for feed in ["", "\n \n"] {
        sandbox.write("feed", feed);
        for run in ["run --adapters correct --gates verdict", PLAN] {
            let outcome = sandbox.faulty(&format!("{run} --feed feed --fail-on new"));
            outcome.exits(2).says("the feed has no case");
        }
    }
}

#[test]
fn an_engines_saved_feed_gives_the_findings_of_its_run() {
    let sandbox = Sandbox::new();
    let run = format!("{} --no-corpus", on(&sandbox, "panics", "plan"));
    sandbox
        .gqlconform(&format!("{run} --cases 70 --save-feed saved"))
        .exits(0);
    let generated = sandbox.only_finding("panics");
    sandbox
        .gqlconform(&format!("{run} --feed saved"))
        .says("70 cases");
    assert_eq!(sandbox.only_finding("panics"), generated);
}

#[test]
fn a_feeds_line_has_a_schema_variables_and_an_operation_name() {
    let sandbox = Sandbox::new();
    let input = "query A{a} query B($b:Boolean!){a@skip(if:$b)}";
    let line = |variables| json!({"input": input, "schema": SUPERGRAPH, "variables": variables, "operation_name": "B"});
    let lines = [
        line(json!({"b": true})),
        line(json!("{}")),
        line(json!(1)),
        json!({"input": "{a}"}),
    ];
    sandbox.write("feed", lines.map(|it| it.to_string()).join("\n"));
    let run = sandbox.gqlconform(&format!("{PLAN} --feed feed")).exits(0);
    run.says("line 3 of feed: its `variables`")
        .says("line 4 of feed: it has no `schema`");
    assert_eq!(
        sandbox.summary()["impls"][PLANNER]["statuses"],
        json!({"accepted": 2})
    );
    sandbox
        .gqlconform(&format!("{PLAN} --feed feed --max-size 20"))
        .refuses(&["line 1 of feed", "--max-size"]);
}

#[test]
fn an_unchanged_engine_keeps_its_results() {
    let sandbox = Sandbox::new();
    let run = format!("{PLAN} --seed 1 --cases 20");
    sandbox.gqlconform(&run).exits(0);
    let first = sandbox.summary();
    sandbox.gqlconform(&run).says("Reused earlier results");
    let second = sandbox.summary();
    assert_eq!(second["impls"][PLANNER]["reused_from"], first["id"]);
    assert_eq!(calls(&second, PLANNER), calls(&first, PLANNER));
    sandbox
        .gqlconform(&format!("{run} --gates no-panic"))
        .exits(0);
    assert_eq!(
        sandbox.summary()["impls"][PLANNER]["reused_from"],
        json!(null)
    );
}

#[test]
fn a_feed_that_pauses_does_not_hold_up_the_end_of_a_run() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("run --adapters correct --no-corpus --feed - --time 1s");
    let mut run = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut feed = run.stdin.take().unwrap();
    writeln!(feed, "{}", json!({"input": "{a}"})).unwrap();
    wait_until("the run ends", || run.try_wait().unwrap().is_some());
    assert!(run.wait().unwrap().success());
}

#[test]
fn a_feed_that_there_was_no_time_for_passes_no_gate() {
    let sandbox = Sandbox::new();
    sandbox.write("feed", "{\"input\": \"{a(b: null)}\"}\n".repeat(5000));
    let run =
        "run --feed feed --adapters dawdles --no-corpus --time 1s --fail-on new --junit j.xml";
    sandbox.faulty(run).exits(2).says("some of the feed");
    assert!(sandbox.read("j.xml").contains("errors=\"1\""));
}

#[test]
fn shards_of_different_feeds_do_not_merge() {
    let sandbox = Sandbox::new();
    for (number, field) in [(1, "a"), (2, "b")] {
        sandbox.write("feed", json!({"input": format!("{{{field}}}")}).to_string());
        let run = "run --feed feed --adapters correct --no-corpus --seed 1";
        let shard = format!("{run} --shard {number}/2 --out {field}");
        sandbox.faulty(&shard).exits(0);
    }
    sandbox.faulty("merge a b").refuses(&["differ in feed"]);
}
