//! `gqlconform grammar` and `run --grammar`, on shell scripts and the calculator example.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox, items, text};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../grammar/examples");
const LISTS: &str = "grammar L; s: item+ EOF; item: 'a' | 'b' | 'c' | '(' item* ')';";

/// With `L.g4`, and each script as `./1`, `./2` and so on.
fn with_scripts(scripts: &[&str]) -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.unset("PATH");
    sandbox.write("L.g4", LISTS);
    for (number, script) in (1..).zip(scripts) {
        // Another process writes it: a fork of this one could still hold it open when it is run.
        sandbox.write("script", format!("#!/bin/sh\n{script}\n"));
        let path = sandbox.path(&number.to_string());
        let copied = Command::new("cp")
            .arg(sandbox.path("script"))
            .arg(&path)
            .status();
        assert!(copied.unwrap().success());
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    }
    sandbox
}

fn fuzz(sandbox: &Sandbox, flags: &str) -> Outcome {
    sandbox.gqlconform(&format!("grammar L.g4 --entry-rule s --seed 1 {flags}"))
}

/// Each failure's reduced input, with a field of its first outcome, sorted.
fn failures(report: &Value, field: &str) -> Value {
    let mut failures = items(&report["failures"]).to_vec();
    failures.sort_by_key(|failure| text(&failure["input"]).to_owned());
    let pair = |failure: &Value| json!([failure["input"], failure["outcomes"][0][field]]);
    failures.iter().map(pair).collect()
}

#[test]
fn the_calculators_division_by_zero_is_found_reduced_and_kept() {
    let sandbox = Sandbox::new();
    let built = Command::new("rustc")
        .args([
            "--edition=2024",
            &format!("{EXAMPLES}/calculator/main.rs"),
            "-o",
        ])
        .arg(sandbox.path("calculator"))
        .status();
    assert!(built.unwrap().success());
    sandbox.write(
        "C.g4",
        fs::read(format!("{EXAMPLES}/calculator/Calculator.g4")).unwrap(),
    );
    let command = "grammar C.g4 --entry-rule calculation --exec ./calculator --seed 1";
    let outcome = sandbox.gqlconform(command).exits(1);
    outcome
        .says("exit 101: attempt to divide by zero\n  input: 0/0\n")
        .says("Kept 1 cause");

    let folder = "grammar-failures/C-1";
    assert_eq!(sandbox.read(&format!("{folder}/cause-1/input")), "0/0");
    let report = sandbox.json(&format!("{folder}/report.json"));
    let failure = &report["failures"][0];
    assert_eq!(failure["count"], items(&failure["samples"]).len());
    let sample = format!("{folder}/{}", text(&failure["samples"][0]));
    assert_eq!(
        sandbox.list(&sample),
        ["input", "outcomes.json", "stderr", "stdout"]
    );
    assert!(
        sandbox
            .read(&format!("{sample}/stderr"))
            .contains("divide by zero")
    );
    assert_eq!(report["format"], 1);
    assert_eq!(
        sandbox.json(&format!("{sample}/outcomes.json"))["format"],
        1
    );

    let again = sandbox.gqlconform(&format!("{command} --json --jobs 3"));
    assert_eq!(again.json()["failures"][0]["samples"], failure["samples"]);
    assert_eq!(sandbox.list("grammar-failures"), ["C-1", "C-1-2"]);
}

#[test]
fn with_no_program_the_inputs_are_printed_or_written() {
    let sandbox = with_scripts(&[]);
    let printed = fuzz(&sandbox, "--max_depth 3").exits(0);
    assert_eq!(printed.stdout.lines().count(), 100);
    assert!(
        printed
            .stderr
            .contains("Coverage: 2 of 2 rules, 5 of 5 alternatives.")
    );
    let report = fuzz(&sandbox, "--max-depth 3 --json").json();
    assert_eq!(
        report["inputs"],
        json!(printed.stdout.lines().collect::<Vec<_>>())
    );
    fuzz(&sandbox, "--max-depth 3 --iterations 2 --out made").exits(0);
    assert_eq!(sandbox.read("made/L-1-000001"), report["inputs"][1]);
}

#[test]
fn a_program_that_passes_leaves_nothing_behind() {
    let sandbox = with_scripts(&["cat"]);
    fuzz(&sandbox, "--exec ./1")
        .exits(0)
        .says("Ran 100 inputs, seed 1: 0 failures.");
    assert!(!sandbox.path("grammar-failures").exists());
}

#[test]
fn each_cause_is_listed_once_and_its_text_stays_text() {
    let sandbox = with_scripts(&[r#"read -r input; case $input in
        *cc*) kill -KILL $$;;
        *'()'*) printf '\033[2Jerror: empty list in %s\n' "$input" >&2; exit 1;;
        *bb*) echo "error: twins in '$input'" >&2; exit 1;;
        esac"#]);
    let report = fuzz(&sandbox, "--exec ./1 --json").exits(1).json();
    assert_eq!(
        failures(&report, "signal"),
        json!([["()", null], ["bb", null], ["cc", "SIGKILL"]])
    );
    let shown = fuzz(&sandbox, "--exec ./1").says("exit 1: <U+001B>[2Jerror: empty list in ()");
    assert!(!shown.stdout.contains('\u{1B}'));
}

#[test]
fn programs_are_compared() {
    let sandbox = with_scripts(&["cat", "tr c a; echo", "! grep -q b"]);
    let report = fuzz(&sandbox, "--exec ./1 --exec ./2 --json")
        .exits(1)
        .json();
    assert_eq!(failures(&report, "stdout"), json!([["c", "c"]]));
    assert_eq!(report["failures"][0]["kind"], "disagreement");
    assert_eq!(sandbox.read("grammar-failures/L-1/cause-1/stdout-2"), "a\n");
    fuzz(&sandbox, "--exec ./1 --exec ./2 --compare status").exits(0);
    fuzz(&sandbox, "--exec ./1 --exec ./3 --compare status")
        .exits(1)
        .says("the programs disagree\n  input: b\n  ./1: exit 0: b\n  ./3: exit 1\n");
}

#[test]
fn a_timeout_ends_all_that_the_program_started() {
    let sandbox = with_scripts(&["(sleep 2; echo >survivor) & sleep 600"]);
    sandbox.write("L.g4", "grammar L; s: 'a';");
    let report = fuzz(&sandbox, "--exec ./1 --timeout 200ms --iterations 3 --json").json();
    assert_eq!(failures(&report, "status"), json!([["a", "timed-out"]]));
    assert_eq!(report["failures"][0]["cut_short"], 2);
    std::thread::sleep(std::time::Duration::from_millis(2500));
    assert!(!sandbox.path("survivor").exists());
}

#[test]
fn neither_a_flood_nor_an_unread_input_nor_a_straggler_stalls_the_run() {
    let flood = "yes | head -c 5000000; echo end; yes | head -c 5000000 >&2; sleep 600 & exit 3";
    let sandbox = with_scripts(&[flood, "yes"]);
    let words = |word: &str, count| format!("{word} ").repeat(count);
    let long = format!(
        "grammar L; s: {}; t: '{}';",
        words("t", 200),
        words("a", 500)
    );
    sandbox.write("L.g4", long);
    let report = fuzz(&sandbox, "--exec ./1 --iterations 1 --timeout 5m --json").json();
    let outcome = &report["failures"][0]["outcomes"][0];
    assert_eq!(text(&report["failures"][0]["input"]).len(), 200_000);
    assert_eq!(outcome["code"], 3);
    assert_eq!(outcome["stdout_left_out"], 5_000_004 - 65_536);
    assert!(text(&outcome["stdout"]).ends_with("y\nend\n"));
    fuzz(&sandbox, "--exec ./2 --iterations 1 --timeout 200ms")
        .exits(1)
        .says("timed out");
}

#[test]
fn a_failure_that_does_not_repeat_says_so() {
    let sandbox = with_scripts(&["test -e seen || { echo >seen; exit 1; }"]);
    fuzz(&sandbox, "--exec ./1 --iterations 3")
        .exits(1)
        .says("did not fail so a second time");
}

#[test]
fn bad_use_names_its_cause() {
    let sandbox = with_scripts(&[""]);
    fuzz(&sandbox, "--exec no-such-program").refuses(&["`no-such-program`", "not on PATH"]);
    fuzz(&sandbox, "--exec 1").refuses(&["write ./1"]);
    fuzz(&sandbox, "--exec ./L.g4").refuses(&["not executable"]);
    fuzz(&sandbox, "--exec 'open").refuses(&["open quote"]);
    fuzz(&sandbox, "--exec ./1 --out L.g4").refuses(&["cannot write to the folder L.g4"]);
    fuzz(&sandbox, "--max-depth 1").refuses(&["L.g4:1: `s` needs a depth of 2"]);
    assert!(!sandbox.path("grammar-failures").exists());
    let misspelled = sandbox.gqlconform("grammar L.g4 --entry-rule itme");
    misspelled.refuses(&["no rule `itme`", "did you mean `item`"]);
    sandbox
        .gqlconform("grammar M.g4 --entry-rule s")
        .refuses(&["M.g4: cannot read"]);
    sandbox.write("L.g4", "grammar L;\ns: t;");
    fuzz(&sandbox, "").refuses(&["L.g4:2: the rule `t` is not defined"]);
}

#[test]
fn run_feeds_a_grammars_inputs_to_the_parsers() {
    let sandbox = Sandbox::new();
    let run = "run --no-corpus --seed 1 --gates verdict --adapters graphql-parser --jobs 1 \
        --fail-on bug --grammar G.g4 --entry-rule s --cases 50";
    sandbox.write("G.g4", "grammar G; s: '{a}' | '{b}';");
    sandbox.gqlconform(run).exits(0);
    assert_eq!(sandbox.summary()["cases"], 50);
    sandbox.write("G.g4", "grammar G; s: '{a}' | 'query($v:Int @d){a}';");
    sandbox.gqlconform(run).exits(1);
    assert_eq!(
        sandbox.only_finding("graphql-parser")["kind"],
        "rejects-valid"
    );
}

#[test]
fn the_field_set_grammar_gives_graphql() {
    let sandbox = Sandbox::new();
    sandbox.write("F.g4", fs::read(format!("{EXAMPLES}/FieldSet.g4")).unwrap());
    let command =
        "grammar F.g4 --entry-rule fieldSet --seed 1 --separators any --iterations 2000 --json";
    let report = sandbox.gqlconform(command).json();
    assert_eq!(report["coverage"]["missed"], json!([]));
    for input in items(&report["inputs"]) {
        let document = format!("{{{}}}", text(input));
        let (goal, edition) = (
            graphql_fuzz::Goal::Executable,
            graphql_fuzz::Edition::default(),
        );
        let parsed = gqlconform_reference::parse_bytes(document.as_bytes(), goal, edition);
        assert!(parsed.is_ok(), "{document}");
    }
}

#[test]
fn time_ends_a_run_that_has_no_other_end_and_hides_no_hang() {
    // The second fails once, and then hangs on every candidate of the reduction.
    let once = "test -e seen && exec sleep 900; echo >seen; exit 1";
    let sandbox = with_scripts(&["cat", once, "exec sleep 900"]);
    let report = fuzz(&sandbox, "--exec ./1 --time 1s --json")
        .exits(0)
        .json();
    assert_eq!(report["partial"], false);
    let flags = "--exec ./2 --iterations 1 --time 2s --timeout 1h --json";
    let report = fuzz(&sandbox, flags).exits(1).json();
    assert_eq!(report["failures"][0]["reduction"], "unfinished");
    fuzz(&sandbox, "--exec ./3 --time 1s --timeout 1500ms")
        .exits(1)
        .says("timed out");
}
