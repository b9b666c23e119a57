//! Each fault becomes one minimal finding, and the run goes on.

use serde_json::{Value, json};

use crate::sandbox::{QUICK, Sandbox, calls, items, text};

const CASES: u64 = 300;

/// Runs one parser on a file that shows its fault and on generated cases.
fn finding_of(parser: &str, file: &str, flags: &str) -> (Value, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("input.graphql", file);
    sandbox
        .faulty(&format!("run input.graphql --adapters {parser} --no-corpus --seed 1 --cases {CASES} {QUICK} --fail-on bug {flags}"))
        .exits(1);
    let summary = sandbox.summary();
    assert_eq!(summary["cases"], CASES + 1);
    assert_eq!(calls(&summary, parser), CASES + 1, "{summary:#}");
    assert_eq!(summary["excluded"], 0);
    assert_eq!(summary["partial"], false);
    (
        sandbox.only_finding(parser),
        summary["impls"][parser].clone(),
    )
}

fn verdict(finding: &Value) -> [&str; 4] {
    ["kind", "status", "gate", "class"].map(|field| text(&finding[field]))
}

fn on_null(parser: &str, flags: &str) -> (Value, Value) {
    let (finding, summary) = finding_of(parser, crate::sandbox::WITH_NULL, flags);
    let input = text(&finding["input"]);
    assert!(
        input.contains("null") && input.len() <= "{a(a:null)}".len(),
        "{input}"
    );
    assert!(
        finding["count"].as_u64().unwrap() > 1,
        "generated cases show it too"
    );
    assert_eq!(
        finding["occurrences"],
        json!([{"path": "input.graphql", "line": 3}])
    );
    (finding, summary)
}

fn assert_dies(parser: &str, flags: &str, kind: &str, status: &str, seen: &str) {
    let (finding, summary) = on_null(parser, flags);
    assert_eq!(verdict(&finding), [kind, status, "no-panic", "bug"]);
    assert_eq!(finding["confirmed_by"], json!(["replay"]));
    assert!(text(&finding["seen"]).contains(seen), "{}", finding["seen"]);
    assert!(summary["statuses"][status].as_u64().unwrap() > 1);
    assert_eq!(summary["crashes"], 1);
}

#[test]
fn a_panic() {
    assert_dies("panics", "", "panic", "panicked", "null is not handled");
}

#[test]
fn a_stack_overflow() {
    assert_dies("overflows", "", "crash", "crashed", "stack");
}

#[test]
fn an_abort() {
    assert_dies("aborts", "", "crash", "crashed", "SIGABRT");
}

#[test]
fn an_exit() {
    assert_dies("exits", "", "crash", "crashed", "exit status: 0");
}

#[test]
fn a_loop() {
    assert_dies(
        "loops",
        "--timeout 1s --jobs 3",
        "timeout",
        "timed-out",
        "time",
    );
}

#[test]
fn eating_memory() {
    assert_dies(
        "eats-memory",
        "--memory 128MiB",
        "out-of-memory",
        "out-of-memory",
        "memory",
    );
}

#[test]
fn rejecting_valid_input() {
    let (finding, _) = on_null("rejects-valid", "");
    assert_eq!(
        verdict(&finding),
        ["rejects-valid", "rejected", "verdict", "bug"]
    );
    assert_eq!(finding["rule"], "NullValue");
}

#[test]
fn a_wrong_tree() {
    let (finding, _) = on_null("builds-wrong-tree", "");
    assert_eq!(verdict(&finding), ["wrong-tree", "accepted", "tree", "bug"]);
    assert!(text(&finding["diff"]).contains("EnumValue"));
}

#[test]
fn a_misprint() {
    let (finding, _) = on_null("misprints", "");
    assert_eq!(verdict(&finding), ["bad-print", "accepted", "print", "bug"]);
    assert!(text(&finding["printed"]).contains("nil"));
}

#[test]
fn a_misplaced_span() {
    let (finding, _) = on_null("misplaces-span", "");
    assert_eq!(
        verdict(&finding),
        ["bad-position", "accepted", "offsets", "bug"]
    );
}

#[test]
fn accepting_invalid_input() {
    let (finding, _) = finding_of("accepts-invalid", "query Q { hero() { name } }", "");
    assert_eq!(
        verdict(&finding),
        ["accepts-invalid", "accepted", "verdict", "bug"]
    );
    assert_eq!(
        [&finding["input"], &finding["rule"]],
        ["{a()}", "Arguments"]
    );
}

#[test]
fn nondeterminism() {
    let (finding, _) = finding_of("wavers", "{ hero { name? } }", "");
    assert_eq!(
        verdict(&finding),
        ["nondeterministic", "rejected", "determinism", "bug"]
    );
    assert_eq!(finding["input"], "?");
}

#[test]
fn dying_on_every_input_loses_no_case() {
    let sandbox = Sandbox::new();
    sandbox
        .faulty(&format!(
            "run --adapters always-aborts,correct --no-corpus --seed 1 --cases 60 {QUICK}"
        ))
        .exits(0);
    let summary = sandbox.summary();
    assert_eq!(
        [calls(&summary, "always-aborts"), calls(&summary, "correct")],
        [60, 60]
    );
    assert!(!sandbox.findings("always-aborts").is_empty());
    assert!(sandbox.findings("correct").is_empty());
}

#[test]
fn two_faults_with_one_message_are_two_findings() {
    let sandbox = Sandbox::new();
    sandbox
        .faulty(&format!(
            "run --adapters two-faults --no-corpus --seed 1 --cases 1000 {QUICK}"
        ))
        .exits(0);
    let findings = sandbox.findings("two-faults");
    let mut inputs: Vec<_> = findings
        .iter()
        .map(|finding| text(&finding["input"]))
        .collect();
    inputs.sort_by_key(|input| input.len());
    assert!(
        matches!(inputs[..], [alias, null] if alias.len() == "{a:a}".len() && null.contains("null")),
        "{inputs:?}"
    );
}

#[test]
fn deep_nesting_is_shown_as_a_recipe_and_stands_while_any_depth_overflows() {
    let mut sandbox = Sandbox::new();
    sandbox.set("FAULTY_LARGE_FRAMES", "1");
    sandbox.write(
        "deep.graphql",
        format!("{{a(x:{}{})}}", "[".repeat(5000), "]".repeat(5000)),
    );
    sandbox
        .faulty("run deep.graphql --adapters recurses --no-corpus")
        .exits(0);
    let finding = sandbox.only_finding("recurses");
    assert_eq!(
        verdict(&finding),
        ["crash", "crashed", "deep-nesting", "bug"]
    );
    assert!(text(&finding["recipe"]).contains("times"));
    assert!(text(&finding["input"]).len() < 3000);

    // Another build takes the reproducer, and overflows further down.
    sandbox.unset("FAULTY_LARGE_FRAMES");
    sandbox
        .faulty(&format!("repro {}", text(&finding["id"])))
        .exits(1);
}

#[test]
fn a_printers_overflow_is_listed_unless_another_build_could_hide_it() {
    let mut sandbox = Sandbox::new();
    sandbox.set("FAULTY_LARGE_FRAMES", "1");
    let lists = format!("{{a(x:{}{})}}", "[".repeat(2000), "]".repeat(2000));
    sandbox.write("deep.graphql", lists);
    let finding_in = |sandbox: &Sandbox| {
        let run = "run deep.graphql --adapters recurses-in-print --no-corpus --force";
        sandbox.faulty(run).exits(0);
        sandbox.only_finding("recurses-in-print")
    };
    let in_print = finding_in(&sandbox);
    sandbox
        .faulty("triage --accept all --known-issues known")
        .exits(0);
    assert!(text(&in_print["title"]).starts_with("Overflows its stack when printing lists"));

    sandbox.set("FAULTY_PARSER_RECURSES", "1");
    assert!(text(&finding_in(&sandbox)["title"]).starts_with("Overflows its stack on lists"));

    sandbox.unset("FAULTY_PARSER_RECURSES");
    sandbox.unset("FAULTY_LARGE_FRAMES");
    let repro = format!("repro {}", text(&in_print["id"]));
    sandbox.faulty(&repro).exits(1);
    let run = "run --adapters recurses-in-print --cases 0 --gates print --known-issues known";
    sandbox.faulty(run).exits(0);
    assert_eq!(sandbox.only_finding("recurses-in-print")["state"], "known");
}

#[test]
fn a_right_print_that_is_rejected_is_the_parsers_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("both.graphql", "query A{a(x:null)} query B{a,b}");
    sandbox
        .faulty("run both.graphql --adapters rejects-its-print --no-corpus")
        .exits(0);
    let finding = sandbox.only_finding("rejects-its-print");
    assert_eq!(finding["kind"], "rejects-valid");
}

#[test]
fn a_correct_parser_has_no_finding_and_full_marks() {
    let sandbox = Sandbox::new();
    sandbox
        .faulty("run --adapters correct --seed 1 --cases 1000 --fail-on bug")
        .exits(0)
        .says("100.0%");
    let summary = sandbox.summary();
    assert_eq!(sandbox.findings("correct"), [] as [Value; 0]);
    assert_eq!(summary["impls"]["correct"]["score"], 1.0);
    assert_eq!(summary["cases"], calls(&summary, "correct"));
    assert_eq!(summary["harness_faults"], json!([]));
}

#[test]
fn what_a_parser_prints_goes_nowhere() {
    let sandbox = Sandbox::new();
    let outcome = sandbox
        .faulty(&format!(
            "run --adapters chatters --no-corpus --seed 1 --cases {CASES} {QUICK}"
        ))
        .exits(0);
    assert!(
        !outcome.stdout.contains("output") && outcome.stderr.is_empty(),
        "{outcome:?}"
    );
    assert_eq!(sandbox.findings("chatters"), [] as [Value; 0]);
    assert_eq!(calls(&sandbox.summary(), "chatters"), CASES);
}

#[test]
fn a_fault_of_the_adapter_counts_against_nobody() {
    let sandbox = Sandbox::new();
    sandbox
        .faulty(&format!("run null.graphql --adapters bad-adapter --no-corpus --seed 1 --cases {CASES} {QUICK} --fail-on bug"))
        .exits(0)
        .says("count against nobody");
    let summary = sandbox.summary();
    assert_eq!(sandbox.findings("bad-adapter"), [] as [Value; 0]);
    assert!(
        summary["impls"]["bad-adapter"]["statuses"]["skipped"]
            .as_u64()
            .unwrap()
            > 1
    );
    assert_eq!(calls(&summary, "bad-adapter"), CASES + 1);
    assert!(text(&items(&summary["harness_faults"])[0]).starts_with("bad-adapter: "));
}

#[test]
fn a_case_that_kills_the_reference_is_shown_to_no_parser() {
    for reference in ["panics", "aborts"] {
        let sandbox = Sandbox::new();
        sandbox
            .faulty(&format!("run null.graphql --reference {reference} --adapters rejects-valid --no-corpus --seed 1 --cases {CASES} {QUICK}"))
            .exits(0)
            .says("Excluded");
        let summary = sandbox.summary();
        let excluded = summary["excluded"].as_u64().unwrap();
        assert!(excluded > 1);
        assert_eq!(calls(&summary, "rejects-valid") + excluded, CASES + 1);
        assert_eq!(sandbox.findings("rejects-valid"), [] as [Value; 0]);
        assert_eq!(summary["reference"], reference);
        assert!(summary["impls"].get(reference).is_none());
    }
}

#[test]
fn a_reference_judges_parsers_whose_entry_points_are_not_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.graphql", "{a()}");
    let run = |flags| {
        sandbox
            .faulty(&format!(
                "run empty.graphql null.graphql --no-corpus --gates verdict {flags}"
            ))
            .exits(0)
    };

    // apollo-parser has one entry point for all documents, and graphql-parser has two.
    run("--reference apollo-parser --adapters graphql-parser,accepts-invalid");
    assert_eq!(sandbox.summary()["excluded"], 0);
    assert_eq!(sandbox.only_finding("accepts-invalid")["input"], "{a()}");
    run("--reference graphql-parser --adapters apollo-parser");
    assert_eq!(calls(&sandbox.summary(), "apollo-parser"), 2);

    sandbox.write("mixed.graphql", "{a} scalar T");
    run("mixed.graphql --reference graphql-parser --adapters apollo-parser");
    assert_eq!(sandbox.summary()["excluded"], 1);
    assert!(sandbox.findings("apollo-parser").is_empty());
}
