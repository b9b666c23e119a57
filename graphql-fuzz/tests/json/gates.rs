use std::time::Duration;

use graphql_fuzz::json::{Candidate, Cause, Gate, GateOutcome, Report, Suite, SuiteFailure};
use graphql_fuzz::{Class, FindingKind};

use crate::faulty::Flaw::{self, *};
use crate::faulty::{DropsByRecursion, suite};

fn failing(suite: Suite) -> Report {
    match suite.run() {
        Err(SuiteFailure::Found(report)) => *report,
        Err(other) => panic!("{other}"),
        Ok(report) => panic!("it passed: {report}"),
    }
}

/// The one bug, whose gate is the one that failed.
fn only_bug(suite: Suite) -> Cause {
    let report = failing(suite);
    let [bug] = &report.failures[..] else {
        panic!("{report}")
    };
    let failed = report
        .gates
        .iter()
        .filter(|it| *it.1 == GateOutcome::Failed);
    assert_eq!(Vec::from_iter(failed.map(|it| *it.0)), [bug.gate]);
    bug.clone()
}

fn assert_caught(gate: Gate, cases: &[(Flaw, &str, &str)]) {
    for &(flaw, title, input) in cases {
        let bug = only_bug(suite(flaw));
        let mut case = String::from_utf8_lossy(&bug.input).into_owned();
        case.extend(bug.edits.iter().map(|edit| format!(" {edit}")));
        assert_eq!(
            (bug.gate, &*bug.title, &*case),
            (gate, title, input),
            "{flaw:?}"
        );
    }
}

#[test]
fn a_sound_reader_passes_every_gate() {
    let report = suite(Sound).run().unwrap();
    for gate in Gate::ALL {
        assert!(
            matches!(report.gates[gate], GateOutcome::Passed { cases: 10.. }),
            "{report}"
        );
    }
    let depth = report
        .limits
        .iter()
        .find(|limit| limit.gate == Gate::Depth)
        .unwrap();
    assert_eq!(
        depth.input,
        ["[".repeat(257), "]".repeat(257)].concat().as_bytes()
    );
}

#[test]
fn a_gate_that_a_target_lacks_is_skipped_and_hides_its_flaw() {
    let report = Suite::new(Candidate::new(WrapsIntegers))
        .with_cases(50)
        .run()
        .unwrap();
    for (gate, outcome) in &report.gates {
        let needs_a_part = !matches!(gate, Gate::Verdict | Gate::Depth);
        assert_eq!(
            matches!(outcome, GateOutcome::Skipped(_)),
            needs_a_part,
            "{gate}"
        );
    }
    assert!(
        report
            .to_string()
            .contains("number      skipped: it needs ToValue"),
        "{report}"
    );
}

#[test]
fn what_the_rfc_leaves_open_is_a_limit() {
    let report = suite(Frugal).run().unwrap();
    let titles: Vec<_> = report.limits.iter().map(|limit| &*limit.title).collect();
    let expected = [
        "Refuses a byte order mark",
        "Refuses a lone surrogate",
        "Refuses a long text",
        "Refuses a repeated key",
        "Refuses a very large or very small number",
        "Refuses an unusual character",
        "Refuses deep nesting",
    ];
    assert_eq!(titles, expected);
    assert!(
        report
            .limits
            .iter()
            .all(|limit| limit.class == Class::Limit)
    );
}

#[test]
fn the_verdict_gate() {
    assert_caught(
        Gate::Verdict,
        &[
            (AcceptsTrailingComma, "Accepts a trailing comma", "[,]"),
            (IgnoresTrailingText, "Accepts text after the value", "0,"),
            (RefusesCapitalE, "Refuses an exponent, a capital E", "0E0"),
            (RefusesBareScalars, "Refuses a scalar at the top level", "0"),
            (
                RefusesEscapedPairs,
                "Refuses a Unicode escape, a character beyond ASCII, a character beyond U+FFFF",
                r#""\uD83D\uDE00""#,
            ),
        ],
    );
}

#[test]
fn the_gates_on_values() {
    assert_caught(
        Gate::Structure,
        &[(
            DropsNullMembers,
            "Misreads null, a string, an object",
            r#"{"":null}"#,
        )],
    );
    assert_caught(
        Gate::Number,
        &[(
            WrapsIntegers,
            "Misreads a very large or very small number",
            "2147483648",
        )],
    );
    assert_caught(
        Gate::String,
        &[(MisreadsFormFeed, "Misreads a short escape", r#""\f""#)],
    );
    assert_caught(
        Gate::Boolean,
        &[(FalseIsNull, "Misreads a boolean", "false")],
    );
}

#[test]
fn the_round_trip_gate() {
    assert_caught(
        Gate::RoundTrip,
        &[
            (
                PrintsRawNewline,
                "Prints a raw control character in a string",
                r#""\n""#,
            ),
            (PrintsNoMinus, "Misprints a minus sign", "-1"),
        ],
    );
}

#[test]
fn the_streaming_gate() {
    assert_caught(
        Gate::Streaming,
        &[
            (
                DecodesEachPiece,
                "From a stream, misreads a character beyond ASCII",
                r#""é""#,
            ),
            (StreamsOnlyTheFirst, "From a stream, misreads a number", "0"),
            (
                ForgetsCutOffText,
                "From a stream, accepts a text that ends inside a value",
                "0",
            ),
        ],
    );
}

#[test]
fn the_sequences_gate() {
    assert_caught(
        Gate::Sequences,
        &[
            (
                DeleteSwapsInTheLast,
                "Edits wrongly: an index, delete",
                "[0,0,1] delete [0]",
            ),
            (
                SplitsKeysAtDots,
                "Edits wrongly: punctuation in a key, get",
                r#"{"a.b":0} get ["a.b"]"#,
            ),
            (
                RefusedSetClears,
                "Edits wrongly: a path that leads nowhere, set",
                r#"0 set ["a"] to 2"#,
            ),
        ],
    );
}

#[test]
#[cfg(unix)]
fn an_overflow_is_contained_and_reduced() {
    let bug = only_bug(suite(Recurses));
    assert_eq!((bug.gate, bug.kind), (Gate::Depth, FindingKind::Crash));
    assert!((500..10_000).contains(&bug.input.len()), "{bug}");
}

#[test]
#[cfg(unix)]
fn an_overflow_in_dropping_is_told_from_one_in_parsing() {
    let candidate = Candidate::new(DropsByRecursion).with_stream();
    let bug = only_bug(Suite::new(candidate).with_cases(0).allowing_extensions());
    assert_eq!(
        (bug.gate, &*bug.title),
        (
            Gate::Depth,
            "It overflowed its stack while dropping the tree"
        )
    );
}

#[test]
fn a_panic_is_one_cause_with_its_message() {
    let bug = only_bug(suite(PanicsOnEmptyKey));
    assert_eq!(
        (bug.kind, &*bug.input),
        (FindingKind::Panic, &br#"{"":0}"#[..])
    );
    assert!(
        bug.title.contains("no key") && bug.title.ends_with("faulty.rs)"),
        "{bug}"
    );
}

#[test]
#[cfg(unix)]
fn a_hang_ends_the_run_and_no_gate_passes() {
    let report = failing(suite(HangsOnTrue).with_time_limit(Duration::ZERO));
    assert_eq!(
        (report.failures[0].kind, &*report.failures[0].input),
        (FindingKind::Timeout, &b"true"[..])
    );
    assert!(
        !report
            .gates
            .values()
            .any(|it| matches!(it, GateOutcome::Passed { .. })),
        "{report}"
    );
}

#[test]
fn a_bug_has_one_id_for_any_seed_and_can_be_excused() {
    let id = only_bug(suite(AcceptsTrailingComma).with_seed(1)).id();
    let report = suite(AcceptsTrailingComma)
        .with_seed(2)
        .with_known_failures([&id, "mended", ""])
        .run()
        .unwrap();
    assert_eq!(
        (report.known.len(), &report.gates[&Gate::Verdict]),
        (1, &GateOutcome::Failed)
    );
    assert_eq!(report.not_seen, ["mended", ""]);
    suite(AcceptsTrailingComma)
        .allowing_extensions()
        .run()
        .unwrap();
}

#[test]
fn a_users_inputs_are_judged_too() {
    let run = |inputs: &[&str]| {
        suite(Sound)
            .with_cases(0)
            .with_inputs(inputs.to_vec())
            .run()
            .unwrap()
            .cases
    };
    assert_eq!(run(&["[1]", "{"]), run(&[]) + 2);
}
