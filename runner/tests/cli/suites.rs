//! The validate and plan suites, on the engines of `examples/faulty`.

use std::process::Command;
use std::time::Duration;

use gqlconform_adapters::engine::{Case, Engine, StdioEngine, SuiteName};
use graphql_fuzz::Status;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, calls, items, text};

/// The flags of a short run on one faulty engine, whose manifest this writes.
pub fn on(sandbox: &Sandbox, fault: &str, suite: &str) -> String {
    let program = sandbox.command("").get_program().to_owned();
    let command = json!([program.to_str(), "engine", fault, suite]);
    let manifest =
        format!("format = 1\nname = \"{fault}\"\ncommand = {command}\nsuites = [\"{suite}\"]");
    sandbox.write(&format!("{fault}.toml"), manifest);
    format!("run --suite {suite} --adapters {fault}.toml --seed 1 --jobs 1")
}

#[track_caller]
fn caught(sandbox: &Sandbox, fault: &str, suite: &str, flags: &str) -> Value {
    let run = on(sandbox, fault, suite);
    sandbox
        .gqlconform(&format!("{run} {flags} --fail-on new"))
        .exits(1);
    // It inherits what is disputed of the sound engine.
    let mut bugs = sandbox.findings(fault);
    bugs.retain(|finding| finding["class"] == "bug");
    assert_eq!(bugs.len(), 1, "{bugs:?}");
    bugs.remove(0)
}

fn size(finding: &Value) -> usize {
    text(&finding["schema"]).len() + text(&finding["input"]).len()
}

#[test]
fn a_validator_that_misses_a_rule_is_caught_reduced_and_kept_on_record() {
    let sandbox = Sandbox::with_witness();
    let finding = caught(
        &sandbox,
        "lenient",
        "validate",
        "--cases 300 --no-corpus --junit junit.xml",
    );
    assert_eq!(finding["title"], "Accepts a variable that is never used");
    assert_eq!(finding["suite"], "validate");
    assert_eq!(
        finding["spec_url"],
        "https://spec.graphql.org/September2025/#sec-All-Variables-Used"
    );
    assert_eq!(finding["confirmed_by"], json!(["graphql-js-17"]));
    assert_eq!(finding["schema"], "type Query{a:Int}");
    assert_eq!(finding["input"], "query($b:Int){a}");
    assert!(
        sandbox
            .read("junit.xml")
            .contains("Schema: type Query{a:Int}")
    );

    let id = text(&finding["id"]);
    sandbox
        .gqlconform(&format!("repro {id}"))
        .refuses(&["--adapter"]);
    sandbox
        .gqlconform("triage --accept all --known-issues known")
        .exits(0);
    let issue = format!(
        "KI-{} --known-issues known --adapter lenient.toml",
        id.to_uppercase()
    );
    sandbox
        .gqlconform(&format!("repro {issue}"))
        .exits(1)
        .says("still stands");
    sandbox
        .gqlconform(&format!("report {issue}"))
        .says("type Query{a:Int}");
    let again = format!(
        "{} --cases 0 --known-issues known --fail-on new",
        on(&sandbox, "lenient", "validate")
    );
    sandbox.gqlconform(&again).exits(0);
    assert_eq!(sandbox.summary()["known_issues"][0]["state"], "known");

    let mended = sandbox
        .read("lenient.toml")
        .replace("\"lenient\",", "\"sound\",");
    sandbox.write("lenient.toml", mended);
    sandbox
        .gqlconform(&format!("repro {issue}"))
        .exits(0)
        .says("is gone");
    sandbox.gqlconform(&again).exits(0).says("no longer fail");
}

#[test]
fn a_refusal_counts_unless_it_is_the_parsers() {
    let sandbox = Sandbox::with_witness();
    let finding = caught(&sandbox, "strict", "validate", "--cases 0");
    assert_eq!(finding["kind"], "rejects-valid");
    assert_eq!(finding["input"], "{a@skip(if:true)}");

    let run = on(&sandbox, "misparses", "validate");
    sandbox
        .gqlconform(&format!("{run} --cases 0 --fail-on bug"))
        .exits(0)
        .says("Excluded for misparses");
}

#[test]
fn a_validator_that_dies_on_a_ring_of_fragments_is_caught() {
    let sandbox = Sandbox::with_witness();
    let finding = caught(&sandbox, "aborts", "validate", "--cases 640 --no-corpus");
    assert_eq!(finding["title"], "Crashes on a ring of fragments");
    assert!(size(&finding) < 60, "{finding}");
}

#[test]
fn a_planner_that_panics_hangs_or_wavers_is_caught() {
    let sandbox = Sandbox::new();
    // The determinism gate asks again about one case in 16.
    for (fault, cases, kind, gate) in [
        ("panics", 32, "panic", "no-panic"),
        ("hangs", 32, "timeout", "budget"),
        ("wavers", 320, "nondeterministic", "determinism"),
    ] {
        let flags = format!("--cases {cases} --no-corpus --timeout 1s");
        let finding = caught(&sandbox, fault, "plan", &flags);
        assert_eq!(
            (text(&finding["kind"]), text(&finding["gate"])),
            (kind, gate)
        );
        assert!(text(&finding["input"]).contains("@skip"), "{finding}");
        assert!(
            fault == "hangs" || is_a_small_plan_case(&finding),
            "{finding}"
        );
    }
}

#[test]
fn a_panic_by_chance_is_never_called_gone_and_no_steady_one_reduces_to_it() {
    let sandbox = Sandbox::new();
    sandbox.write("known/KI-A/1.graphql", "{a@skip(if:false)}");
    sandbox.write("known/KI-A/1.graphqls", SUPERGRAPH);
    sandbox.write("known/KI-A/issue.toml", FLICKERING_ISSUE);
    let run = on(&sandbox, "flickers", "plan");
    for _ in 0..2 {
        let repro = "repro KI-A --known-issues known --adapter flickers.toml";
        sandbox.gqlconform(repro).exits(1);
    }

    // The first process is then an even one, whose samples all panic steadily.
    sandbox.write("odd", "");
    sandbox
        .gqlconform(&format!("{run} --cases 64 --no-corpus"))
        .exits(0);
    let finding = sandbox.only_finding("flickers");
    assert!(text(&finding["input"]).contains("@include"), "{finding}");
    assert!(is_a_small_plan_case(&finding), "{finding}");
}

fn is_a_small_plan_case(finding: &Value) -> bool {
    let subgraphs = finding["evidence"].as_array().map_or(0, Vec::len);
    text(&finding["input"]).len() < 70 && (subgraphs == 1 || size(finding) < 200)
}

pub const SUPERGRAPH: &str =
    r#"enum join__Graph{A@join__graph(name:"a" url:"")} type Query@join__type(graph:A){a:Int}"#;

const FLICKERING_ISSUE: &str = r#"format = 1
title = "Panics"
suite = "plan"
parser = "flickers"
versions = ["1.0.0"]
status = "open"
kind = "panic"
rule = "Executing Requests"
edition = "September2025"
expected = "A plan."
seen = "A panic."
findings = ["flickers-00000000"]
reproducer = [{ file = "1.graphql", goal = "executable", schema = "1.graphqls" }]
"#;

#[test]
fn a_broken_driver_counts_against_no_engine_and_passes_no_gate() {
    let sandbox = Sandbox::new();
    let run = format!("{} --cases 2 --no-corpus", on(&sandbox, "babbles", "plan"));
    sandbox.gqlconform(&run).exits(0);
    assert!(text(&sandbox.summary()["harness_faults"][0]).starts_with("babbles:"));
    assert_eq!(sandbox.findings("babbles"), [] as [Value; 0]);
    let gated = sandbox.gqlconform(&format!(
        "{run} --fail-on bug --junit j --sarif s --markdown m"
    ));
    gated.exits(2).says("failed on 2 of 2 calls");
    assert!(sandbox.read("j").contains(r#"errors="1""#));
    assert_eq!(
        sandbox.json("s")["runs"][0]["invocations"][0]["executionSuccessful"],
        false
    );
    assert!(sandbox.read("m").contains("failed on 2 of 2 calls"));
}

#[test]
fn an_engine_that_accepts_nothing_or_has_a_broken_reference_passes_no_gate() {
    let sandbox = Sandbox::with_witness();
    on(&sandbox, "babbles", "validate");
    for (fault, flags) in [
        ("parses-nothing", ""),
        ("sound", "--reference babbles.toml"),
    ] {
        let run = on(&sandbox, fault, "validate");
        let outcome = sandbox.gqlconform(&format!(
            "{run} --cases 6 --no-corpus --fail-on bug {flags}"
        ));
        assert!(outcome.exits(2).stderr.contains("accepted no case"));
    }
    assert!(text(&sandbox.summary()["harness_faults"][0]).starts_with("babbles:"));
}

#[test]
fn a_crash_is_one_finding_whatever_else_is_wrong_with_its_cases() {
    let sandbox = Sandbox::with_witness();
    let finding = caught(&sandbox, "exits", "validate", "--cases 64 --no-corpus");
    assert_eq!(
        finding["title"],
        "Crashes on a valid operation, in a request with `@include`"
    );
    assert_eq!(finding["input"], "{a@include(if:true)}");
}

#[test]
fn many_cases_at_once_overfill_no_pipe_and_a_death_falls_on_its_own_case() {
    let script = r#"echo '{"protocol":1,"name":"echo","version":"1","suites":["plan"]}'
        while IFS= read -r line; do
          id=${line#*'"id":'}; id=${id%%,*}
          case $line in *fatal*) exit 9;; esac
          printf '{"id":%s,"status":"accepted","response":"%20000s"}\n' "$id" ""
        done"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]);
    let mut engine = StdioEngine::new(shell);
    let [plain, fatal] = ["{a}", "{fatal}"].map(|it| Case::new(" ".repeat(5000), it));
    let mut cases = [&plain; 64];
    cases[40] = &fatal;
    let mut statuses = |cases, must_stop| {
        let answers = engine.ask_many(SuiteName::Plan, cases, Duration::from_secs(60), &|| {
            must_stop
        });
        Vec::from_iter(answers.iter().map(|answer| answer.status))
    };
    let until_death = [&[Status::Accepted; 40][..], &[Status::Crashed]].concat();
    assert_eq!(statuses(&cases, false), until_death);
    assert_eq!(statuses(&cases, true), [Status::Accepted]);
    assert_eq!(statuses(&cases[41..], false), [Status::Accepted; 23]);
}

#[test]
fn driver_test_checks_an_engine() {
    let sandbox = Sandbox::new();
    on(&sandbox, "sound", "plan");
    sandbox
        .gqlconform("driver-test sound.toml")
        .exits(0)
        .says("plan");
    on(&sandbox, "babbles", "plan");
    sandbox
        .gqlconform("driver-test babbles.toml")
        .exits(1)
        .says("delighted");
}

#[test]
fn findings_depend_on_neither_jobs_nor_shards() {
    let sandbox = Sandbox::new();
    let run = format!("{} --cases 150 --no-corpus", on(&sandbox, "panics", "plan"));
    let outcome = |command: &str| {
        sandbox.gqlconform(command).exits(0);
        (
            sandbox.findings("panics"),
            calls(&sandbox.summary(), "panics"),
        )
    };
    let whole = outcome(&run);
    assert_eq!(whole, outcome(&run.replace("--jobs 1", "--jobs 3")));
    for shard in [1, 2] {
        sandbox
            .gqlconform(&format!("{run} --shard {shard}/2 --out {shard}"))
            .exits(0);
    }
    assert_eq!(whole, outcome("merge 1 2 --adapters panics.toml"));
}

#[test]
fn the_real_planner_plans_and_its_run_leaves_the_parse_suites_files_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .gqlconform("run --suite plan --cases 640 --seed 1 --timeout 2s --fail-on new")
        .exits(0);
    let summary = sandbox.summary();
    let planner = &summary["impls"]["hive-router-query-planner"];
    assert!(
        planner["statuses"]["accepted"].as_u64() > Some(400),
        "{planner}"
    );
    // Malformed supergraphs reach the panics that the parse suite lists.
    assert!(planner["tally"]["excluded"].as_u64() > Some(0), "{planner}");
    assert_eq!(sandbox.list("results/data/history"), ["plan"]);
    assert_eq!(sandbox.json("results/data/impls.json")["impls"], json!({}));
    assert!(!sandbox.path("results/badges").exists());

    let first = text(&summary["id"]);
    sandbox
        .gqlconform("run --adapters hive-router-query-planner --cases 0")
        .exits(0);
    let ids = |summary: &Value| {
        items(&summary["known_issues"])
            .iter()
            .map(|it| it["id"].clone())
            .collect::<Vec<_>>()
    };
    assert!(
        ids(&sandbox.summary())
            .iter()
            .all(|id| !ids(&summary).contains(id))
    );
    sandbox
        .gqlconform(&format!("diff {first} results"))
        .refuses(&["plan suite", "parse suite"]);
}

/// Users store these ids, so this fails if a change gives a known cause another one.
#[test]
#[ignore = "needs the engines, which `make test` builds"]
fn the_real_engines_replay_their_known_issues_to_the_same_ids() {
    const MENDED: [&str; 2] = ["KI-GRAPHQL-TOOLS-54046478", "KI-GRAPHQL-TOOLS-7A46AA3E"];
    let sandbox = Sandbox::with_witness();
    for (suite, least) in [("schema", 20), ("validate", 35), ("execute", 25)] {
        let run = format!("run --suite {suite} --cases 128 --seed 1 --fail-on new");
        sandbox.gqlconform(&run).exits(0);
        let summary = sandbox.summary();
        assert_eq!(summary["harness_faults"], json!([]));
        let issues = items(&summary["known_issues"]);
        assert!(issues.len() >= least, "{issues:?}");
        let is_as_recorded =
            |it: &&Value| it["state"] == "known" || MENDED.iter().any(|id| it["id"] == *id);
        assert_eq!(issues.iter().find(|it| !is_as_recorded(it)), None);
    }
    let report = sandbox.gqlconform("report async-graphql-029dbd0c").exits(0);
    report
        .says("with a dynamic schema")
        .says("The resolver of `hole`");
    sandbox.gqlconform("prune --keep 1").exits(0);
    assert_eq!(sandbox.list("results/data/runs").len(), 3);
}

#[test]
fn what_a_suite_cannot_do_is_refused_with_the_cause() {
    let mut sandbox = Sandbox::new();
    sandbox.set("GQLCONFORM_ENGINES", "nowhere");
    on(&sandbox, "panics", "plan");
    for (flags, cause) in [
        ("validate", "`make engines`"),
        ("validate --adapters graphql-js-17", "`node` is not on PATH"),
        (
            "validate --adapters panics.toml",
            "does not list `validate`",
        ),
        ("plan --adapters juniper", "has no engine `juniper`"),
        ("plan --reference graphql-js-17", "has no reference"),
        ("plan null.graphql", "needs your operations' --schema"),
        ("plan --edition draft", "--edition is for the parse suite"),
    ] {
        sandbox
            .gqlconform(&format!("run --suite {flags}"))
            .refuses(&[cause]);
    }
    assert!(!sandbox.path("results").exists());
}
