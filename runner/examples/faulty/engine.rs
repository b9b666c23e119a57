//! Deliberately faulty engines: `faulty engine FAULT SUITE`. Each passes a request on to a sound
//! engine, and has one fault of its own.

use std::io::{self, BufRead};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::time::Duration;

use gqlconform_adapters::engine::{Answer, Case, Engine, StdioEngine};
use gqlconform_adapters::suite::SuiteName;
use gqlconform_adapters::witness::Witness;
use graphql_fuzz::Status;
use serde_json::{Value, json};

pub fn serve(fault: &str, suite: &str) -> ExitCode {
    let suite: SuiteName = suite.parse().expect("a suite's name");
    let mut sound = StdioEngine::new(match suite {
        SuiteName::Plan => {
            let mut planner = Command::new(std::env::current_exe().expect("a path"));
            planner.arg("planner-engine");
            planner
        }
        _ => Witness::locate()
            .expect("graphql-js")
            .engine_command("graphql-js-17"),
    });
    println!(
        "{}",
        json!({"protocol": 1, "name": fault, "version": "1.0.0", "suites": [suite]})
    );
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        let request: Value = serde_json::from_str(&line).expect("JSON");
        let case: Case = serde_json::from_value(request.clone()).expect("a case");
        // Before the sound engine is started, as a test has hundreds of these deaths.
        if fault == "exits" && case.operation.contains("@include") {
            return ExitCode::from(3);
        }
        let answer = sound.ask_in(suite, &case, Duration::from_secs(60));
        let mut response =
            faulty(fault, &case, &answer, &request["id"]).unwrap_or_else(|| honest(suite, &answer));
        response["id"] = request["id"].clone();
        println!("{response}");
    }
    ExitCode::SUCCESS
}

/// The sound engine's own deaths are not what a test looks for, so they become rejections. Nor
/// are the real planner's faults, so its plans are kept back.
fn honest(suite: SuiteName, answer: &Answer) -> Value {
    match answer.status {
        _ if suite == SuiteName::Plan => json!({"status": "accepted"}),
        Status::Accepted => json!({"status": "accepted", "response": answer.response}),
        _ => json!({"status": "rejected", "stage": answer.stage, "message": answer.message}),
    }
}

fn faulty(fault: &str, case: &Case, answer: &Answer, id: &Value) -> Option<Value> {
    let skips = answer.status == Status::Accepted && case.operation.contains("@skip");
    let rejected =
        |stage: &str| json!({"status": "rejected", "stage": stage, "message": "No skipping"});
    let panicked = || json!({"status": "panicked", "message": "no skipping", "file": "toy-1.0.0/src/lib.rs", "line": 7});
    Some(match fault {
        "lenient" if answer.rules == ["NoUnusedVariablesRule"] => json!({"status": "accepted"}),
        "strict" if skips => rejected("validate"),
        "refuses" if skips => rejected("plan"),
        "misplans" | "misspells" if answer.status == Status::Accepted => {
            let (right, wrong) = if fault == "misplans" {
                ("Sequence", "Parallel")
            } else {
                ("_entities(", "entities(")
            };
            json!({"status": "accepted", "response": answer.response.as_ref()?.replace(right, wrong)})
        }
        "misparses" if skips => rejected("parse"),
        "panics" if skips => panicked(),
        "flickers" if skips && (case.operation.contains("@include") || is_an_odd_process()) => {
            panicked()
        }
        "aborts" if answer.rules == ["NoFragmentCyclesRule"] => std::process::abort(),
        "hangs" if skips && case.operation.contains("@include") => {
            // It gives no answer, and ends when the runner does.
            io::copy(
                &mut std::fs::File::open("/dev/stdin").ok()?,
                &mut io::sink(),
            )
            .ok()?;
            std::process::exit(0)
        }
        "parses-nothing" => rejected("parse"),
        "wavers" if skips => json!({"status": "accepted", "response": id.to_string()}),
        "babbles" => json!({"status": "delighted"}),
        _ => return None,
    })
}

/// Every other process that a test starts is one. A file beside the manifest counts them.
fn is_an_odd_process() -> bool {
    static IS_ODD: LazyLock<bool> = LazyLock::new(|| {
        let was_odd = std::fs::remove_file("odd").is_ok();
        !was_odd && std::fs::write("odd", "").is_ok()
    });
    *IS_ODD
}
