//! The execute suite and the HTTP transport, on the server of `examples/faulty_executor`.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::engine::{Answer, Case, Engine, HttpEngine, SuiteName};
use gqlconform_process::{Stop, Stopped};
use graphql_fuzz::Status;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, example, items, text};

static SERVER: LazyLock<PathBuf> = LazyLock::new(|| example("faulty_executor"));

const LIMIT: Duration = Duration::from_secs(60);

/// Writes the server's manifest, and gives its name.
fn manifest(sandbox: &Sandbox, fault: &str) -> String {
    let command = json!([SERVER.to_str(), fault, "{port}"]);
    let rest = "suites = [\"execute\"]\ntransport = \"http\"";
    let file = format!("{fault}.toml");
    let content = format!("format = 1\nname = \"{fault}\"\ncommand = {command}\n{rest}");
    sandbox.write(&file, content);
    file
}

fn run(sandbox: &Sandbox, fault: &str, flags: &str) -> Vec<Value> {
    let file = manifest(sandbox, fault);
    let flags = format!("run --suite execute --adapters {file} --seed 1 --jobs 1 {flags}");
    sandbox.gqlconform(&flags).exits(0);
    assert_eq!(sandbox.summary()["harness_faults"], json!([]));
    sandbox.findings(fault)
}

fn server(sandbox: &Sandbox, fault: &str) -> HttpEngine {
    HttpEngine::new(Manifest::read(&sandbox.path(&manifest(sandbox, fault))).unwrap())
}

fn ask(engine: &mut HttpEngine, operation: &str, limit: Duration) -> Answer {
    let case = Case::new("type Query{a:Int slow:Int}", operation);
    engine.ask(SuiteName::Execute, &case, limit)
}

#[test]
fn driver_test_holds_a_server_to_the_wiring() {
    let sandbox = Sandbox::with_witness();
    let test = |fault| sandbox.gqlconform(&format!("driver-test {}", manifest(&sandbox, fault)));
    test("sound").exits(0).says("execute");
    test("drops-errors").exits(1).says("no error");
}

#[test]
fn each_faulty_executor_is_caught_and_its_fault_named() {
    let sandbox = Sandbox::with_witness();
    for (fault, title) in [
        ("drops-paths", "Gives an execution error no `path`"),
        (
            "drops-errors",
            "Does not report the error that made a value null",
        ),
        (
            "includes-what-it-skips",
            "Does not obey `@skip` or `@include`",
        ),
        (
            "reads-strings-as-numbers",
            "Takes a variable of the wrong type for a built-in scalar",
        ),
        (
            "loses-defaults",
            "Does not give an argument its default value",
        ),
    ] {
        let findings = run(&sandbox, fault, "--cases 0");
        let titles: Vec<_> = findings.iter().map(|it| text(&it["title"])).collect();
        let is_named = titles.iter().any(|it| it.starts_with(title));
        assert!(is_named, "{fault}: {titles:?}");
    }
}

#[test]
fn generated_cases_find_a_fault_and_it_is_reduced_to_one_finding() {
    let sandbox = Sandbox::with_witness();
    run(&sandbox, "sorts-keys", "--cases 200 --no-corpus");
    let finding = sandbox.only_finding("sorts-keys");
    assert_eq!(finding["rule"], "ExecuteCollectedFields()");
    assert_eq!(finding["kind"], "wrong-response");
    assert_eq!(finding["confirmed_by"], json!(["graphql-js-17"]));
    let size = text(&finding["schema"]).len() + text(&finding["input"]).len();
    assert!(size < 50, "{finding}");
}

#[test]
fn what_the_spec_allows_is_no_finding() {
    let sandbox = Sandbox::with_witness();
    let findings = run(&sandbox, "differs-as-allowed", "--cases 1000");
    assert_eq!(findings, [] as [Value; 0]);
    // So the spec's algorithms here and graphql-js agree, and the cases are valid.
    let summary = sandbox.summary();
    assert!(summary["excluded"].as_u64() < Some(10), "{summary}");
}

#[test]
fn a_server_that_dies_is_a_finding() {
    let sandbox = Sandbox::with_witness();
    let findings = run(&sandbox, "dies", "--cases 0");
    assert!(!findings.is_empty());
    for finding in &findings {
        assert_eq!(finding["kind"], "crash");
        assert_eq!(items(&finding["confirmed_by"]), ["replay"]);
    }
}

#[test]
fn a_server_starts_again_after_each_misdeed() {
    let sandbox = Sandbox::with_witness();
    for (fault, status, words, limit) in [
        (
            "stalls",
            Status::TimedOut,
            "in time",
            Duration::from_millis(200),
        ),
        ("dies", Status::Crashed, "error: gave up", LIMIT),
        ("breaks", Status::Skipped, "answered 500", LIMIT),
        ("hangs-up", Status::Skipped, "broke off", LIMIT),
    ] {
        let mut engine = server(&sandbox, fault);
        let answer = ask(&mut engine, "{slow}", limit);
        assert_eq!(answer.status, status, "{answer:?}");
        assert!(answer.message.contains(words), "{answer:?}");
        let response = ask(&mut engine, "{a}", LIMIT).response;
        assert_eq!(response.as_deref(), Some(r#"{"data":{"a":0}}"#));
    }
}

#[test]
fn a_stop_ends_a_request_blames_no_server_and_spoils_no_later_one() {
    let sandbox = Sandbox::with_witness();
    let soon = || Stop::default().until(Instant::now() + Duration::from_millis(200));
    let mut engine = server(&sandbox, "stalls");
    engine.hello().unwrap();
    engine.set_stop(soon());
    let answer = ask(&mut engine, "{slow}", Duration::MAX);
    assert_eq!(
        (answer.status, answer.message),
        (Status::Skipped, Stopped.to_string())
    );
    engine.set_stop(Stop::default());
    assert!(ask(&mut engine, "{a}", LIMIT).is_a_verdict());

    let mut engine = server(&sandbox, "unhealthy").with_start_limit(Duration::MAX);
    engine.set_stop(soon());
    assert!(engine.hello().unwrap_err().contains("stopped"));
}

#[test]
fn a_health_check_may_give_the_version_and_need_not() {
    let sandbox = Sandbox::with_witness();
    let version = |fault| server(&sandbox, fault).hello().unwrap().version;
    assert_eq!([version("sound"), version("terse")], ["1.2.3", "unknown"]);
}

#[test]
fn a_server_that_does_not_start_is_refused_with_the_cause() {
    let sandbox = Sandbox::with_witness();
    let mut engine = server(&sandbox, "unhealthy").with_start_limit(Duration::from_secs(2));
    let refusal = engine.hello().unwrap_err();
    assert!(
        refusal.contains("/health gave no 200 within 2s"),
        "{refusal}"
    );

    let file = manifest(&sandbox, "exits");
    sandbox
        .gqlconform(&format!("run --suite execute --adapters {file}"))
        .refuses(&["did not start", "no database"]);
}
