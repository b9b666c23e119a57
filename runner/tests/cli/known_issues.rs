//! The life of a known issue.

use serde_json::json;

use crate::sandbox::{QUICK, Sandbox, items, text};

/// A sandbox whose registry `known` holds the one finding of `null.graphql`; and the issue's id.
pub fn with_known_issue(parser: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let run = format!("run null.graphql --adapters {parser} --no-corpus");
    sandbox
        .faulty(&format!("{run} --fail-on new"))
        .exits(1)
        .says("New bugs");
    let finding = sandbox.only_finding(parser);
    assert_eq!(
        [&finding["state"], &finding["known_issue"]],
        [&json!("new"), &json!(null)]
    );
    let id = text(&finding["id"]);
    sandbox.faulty(&format!("repro {id}")).exits(1);
    sandbox.faulty("triage").exits(0).says("1 new bug").says(id);
    sandbox
        .faulty(&format!("triage --accept {id} --known-issues known"))
        .exits(0);
    sandbox
        .faulty("triage --known-issues known")
        .exits(0)
        .says("0 new bugs");
    let [issue] = sandbox.list("known").try_into().unwrap();
    (sandbox, issue)
}

#[test]
fn from_new_to_known_to_fixed_to_regressed() {
    let (mut sandbox, issue) = with_known_issue("mendable");
    let run = |sandbox: &Sandbox, flags: &str| {
        sandbox.faulty(&format!(
            "run --adapters mendable --cases 0 --known-issues known {flags}"
        ))
    };
    let state = |sandbox: &Sandbox| {
        let summary = sandbox.summary();
        let [replayed] = items(&summary["known_issues"]) else {
            panic!("{summary:#}")
        };
        assert_eq!(replayed["id"], *issue);
        text(&replayed["state"]).to_owned()
    };
    let repro = |sandbox: &Sandbox, code: i32, status: &str| {
        let report = sandbox
            .faulty(&format!("repro {issue} --known-issues known --json"))
            .exits(code)
            .json();
        assert_eq!(
            [&report["id"], &report["reproduces"]],
            [&json!(issue), &json!(code == 1)]
        );
        let [case] = items(&report["cases"]) else {
            panic!("{report:#}")
        };
        assert_eq!(case["status"], status);
        assert!(text(&case["input"]).contains("null"));
        assert_eq!(
            text(&case["message"]).contains("unexpected token"),
            code == 1
        );
    };

    run(&sandbox, &format!("{QUICK} --fail-on new")).exits(0);
    assert_eq!(state(&sandbox), "known");
    let finding = sandbox.only_finding("mendable");
    assert_eq!(
        [&finding["state"], &finding["known_issue"]],
        ["known", &issue]
    );
    run(&sandbox, &format!("{QUICK} --fail-on bug")).exits(1);
    repro(&sandbox, 1, "rejected");

    sandbox.set("FAULTY_MENDED", "1");
    run(&sandbox, "--fail-on bug")
        .exits(0)
        .says("no longer fail");
    assert_eq!(state(&sandbox), "fixed");
    repro(&sandbox, 0, "accepted");
    sandbox
        .faulty(&format!("repro {}", text(&finding["id"])))
        .exits(0)
        .says("is gone");
    sandbox
        .faulty("triage --known-issues known")
        .exits(0)
        .says("No longer failing");
    let record = format!("known/{issue}/issue.toml");
    let as_written = format!("\u{FEFF}# Ours.\r\n{}", sandbox.read(&record));
    sandbox.write(&record, &as_written);
    sandbox
        .faulty("triage --mark-fixed --known-issues known")
        .exits(0)
        .says("Marked 1 known issue");
    assert_eq!(
        sandbox.read(&record),
        as_written.replace("\"open\"", "\"fixed\"")
    );

    sandbox.unset("FAULTY_MENDED");
    run(&sandbox, &format!("{QUICK} --fail-on new"))
        .exits(1)
        .says("(regressed)");
    assert_eq!(state(&sandbox), "regressed");
    assert_eq!(sandbox.only_finding("mendable")["state"], "regressed");
    repro(&sandbox, 1, "rejected");
}

#[test]
fn a_known_issue_does_not_swallow_another_fault_with_its_message() {
    let (sandbox, issue) = with_known_issue("two-faults");
    sandbox.write(
        "both.graphql",
        "{\n  first(after: null)\n  other: second\n}",
    );
    let run =
        "run both.graphql --adapters two-faults --no-corpus --known-issues known --fail-on new";
    sandbox.faulty(run).exits(1);
    let mut standings: Vec<_> = sandbox
        .findings("two-faults")
        .iter()
        .map(|finding| {
            json!([
                finding["occurrences"][0]["line"],
                finding["state"],
                finding["known_issue"]
            ])
        })
        .collect();
    standings.sort_by_key(|standing| standing[0].as_u64());
    assert_eq!(
        standings,
        [json!([2, "known", issue]), json!([3, "new", null])]
    );

    sandbox
        .faulty("triage --accept all --known-issues known")
        .exits(0)
        .says("Added 1 known issue");
    sandbox.faulty(run).exits(0);
}

#[test]
fn a_crash_is_replayed_like_any_other_issue() {
    let (sandbox, issue) = with_known_issue("aborts");
    let report = sandbox
        .faulty(&format!("repro {issue} --known-issues known --json"))
        .exits(1)
        .json();
    assert_eq!(report["cases"][0]["status"], "crashed");
}

#[test]
fn a_damaged_or_newer_issue_is_named_and_left_alone() {
    let (sandbox, issue) = with_known_issue("rejects-valid");
    let record = format!("known/{issue}/issue.toml");
    let sound = sandbox.read(&record);
    let status_line = format!(
        "line {}",
        1 + sound
            .lines()
            .position(|line| line.starts_with("status"))
            .unwrap()
    );
    let damages = [
        (
            "status = \"open\"",
            "status = \"opne\"",
            [status_line.as_str(), "opne"],
        ),
        (
            "status = \"open\"",
            "status = \"open",
            [&status_line, "damaged"],
        ),
        ("format = 1", "format = 99", ["format 99", "upgrade"]),
        (
            "1.graphql",
            "../../null.graphql",
            ["damaged", "its own folder"],
        ),
    ];
    let commands = [
        "run null.graphql --adapters rejects-valid",
        "triage --accept all",
        &format!("repro {issue}"),
    ];
    for (right, wrong, [cause, detail]) in damages {
        let damaged = sound.replace(right, wrong);
        sandbox.write(&record, &damaged);
        for command in commands {
            sandbox
                .faulty(&format!("{command} --known-issues known"))
                .refuses(&[&record, cause, detail]);
        }
        assert_eq!(sandbox.read(&record), damaged);
    }

    // As an editor on Windows saves it.
    sandbox.write(&record, format!("\u{FEFF}{}", sound.replace('\n', "\r\n")));
    sandbox
        .faulty(&format!("repro {issue} --known-issues known"))
        .exits(1);
}

#[test]
fn an_unknown_id_gets_the_nearest_as_a_suggestion() {
    let (sandbox, issue) = with_known_issue("rejects-valid");
    let finding = sandbox.only_finding("rejects-valid");
    let run = sandbox.summary();
    let commands = [
        ("repro", text(&finding["id"])),
        ("repro", &issue),
        ("triage --accept", text(&finding["id"])),
        ("triage --run", text(&run["id"])),
    ];
    for (command, id) in commands {
        sandbox
            .faulty(&format!(
                "{command} {}x --known-issues known",
                &id[..id.len() - 1]
            ))
            .refuses(&[&format!("did you mean `{id}`")]);
    }
    sandbox
        .faulty(&format!(
            "triage --accept {} --known-issues known",
            text(&finding["id"])
        ))
        .refuses(&[&issue, "already"]);
}

/// Users store these ids, so this fails if a change to triage gives a known cause another one.
#[test]
fn the_built_in_registry_replays_to_its_own_ids() {
    let sandbox = Sandbox::new();
    sandbox.gqlconform("run --cases 0 --fail-on new").exits(0);
    let summary = sandbox.summary();
    let issues = items(&summary["known_issues"]);
    assert!(issues.len() > 100, "{} issues", issues.len());
    // Whether a cost counts as superlinear depends on the build and the machine.
    let is_timed = |issue: &&serde_json::Value| issue["id"] == SUPERLINEAR;
    for issue in issues.iter().filter(|issue| !is_timed(issue)) {
        assert_eq!(issue["state"], "known", "{issue}");
    }
}

const SUPERLINEAR: &str = "KI-APOLLO-PARSER-102A1E84";

#[test]
fn the_planner_panics_on_the_malformed_cost_shapes_and_not_on_the_controls() {
    let report = Sandbox::new()
        .gqlconform("repro KI-QP-PANIC-MALFORMED-COST-LISTSIZE --json")
        .exits(1)
        .json();
    let statuses: Vec<_> = items(&report["cases"])
        .iter()
        .map(|case| text(&case["status"]))
        .collect();
    assert_eq!(statuses, [&["panicked"; 8][..], &["accepted"; 3]].concat());
}

#[test]
fn a_block_string_that_runs_past_four_quotes_is_one_known_issue() {
    let sandbox = Sandbox::new();
    sandbox.write("a.graphql", r#"{a(a:"""a""""""a""")}"#);
    let run = "run a.graphql --no-corpus --adapters graphql-query --gates verdict";
    sandbox.gqlconform(run).exits(0);
    let finding = sandbox.only_finding("graphql-query");
    assert_eq!(finding["known_issue"], "KI-GRAPHQL-QUERY-6DF79746");
}
