//! What a run says of a known issue whose fault has not simply stayed or gone.

use serde_json::{Value, json};

use crate::known_issues::with_known_issue;
use crate::sandbox::{QUICK, Sandbox, text};
use crate::suites::on;

const RUN: &str = "run --adapters mendable --cases 0 --known-issues known --fail-on new";

fn replayed(sandbox: &Sandbox) -> Value {
    sandbox.summary()["known_issues"][0].clone()
}

fn edit(sandbox: &Sandbox, issue: &str, change: impl Fn(&str) -> Option<String>) {
    let path = format!("known/{issue}/issue.toml");
    let lines: Vec<_> = sandbox.read(&path).lines().filter_map(change).collect();
    sandbox.write(&path, lines.join("\n"));
}

#[test]
fn a_second_fault_is_new_and_does_not_fix_the_first() {
    for (also, state, words) in [
        ("panics", "hidden", "Another fault hides it"),
        ("misreads", "changed", "The fault has changed"),
        ("rejects-arguments", "hidden", "Another fault hides it"),
    ] {
        let (mut sandbox, issue) = with_known_issue("mendable");
        sandbox.set("FAULTY_MENDED", "1");
        sandbox.set("FAULTY_ALSO", also);
        sandbox.faulty(RUN).exits(1).says("need a look");
        assert_eq!(replayed(&sandbox)["state"], state, "{also}");
        assert!(text(&replayed(&sandbox)["reason"]).contains("(mendable-"));
        let repro = format!("repro {issue} --known-issues known");
        sandbox.faulty(&repro).exits(1).says(words);
        let by_finding = repro.replace("KI-", "").to_lowercase();
        sandbox.faulty(&by_finding).exits(1).says(words);
        sandbox
            .faulty(&format!("triage --known-issues known --mark-fixed {issue}"))
            .refuses(&["not marked", state]);
    }
}

#[test]
fn an_issue_covers_what_its_reproducer_shows_under_another_id() {
    let (sandbox, issue) = with_known_issue("mendable");
    // As an earlier release would have stored it: another id, and a less reduced input.
    edit(&sandbox, &issue, |line| match line.split(' ').next() {
        Some("findings") => Some("findings = [\"mendable-00000000\"]".into()),
        Some("keys") => None,
        _ => Some(line.into()),
    });
    sandbox.write(&format!("known/{issue}/1.graphql"), "{b{c(d:[null])}}");
    for flags in ["", "--no-corpus"] {
        sandbox
            .faulty(&format!("{RUN} null.graphql {QUICK} {flags}"))
            .exits(0);
        assert_eq!(sandbox.only_finding("mendable")["known_issue"], *issue);
    }
    sandbox
        .faulty("triage --known-issues known")
        .says("0 new bugs");
    let check =
        sandbox.faulty("check null.graphql --adapters mendable --known-issues known --json");
    let findings = &check.json()["inputs"][0]["parsers"]["mendable"]["findings"];
    assert_eq!(findings[0]["known_issue"], *issue);
    for old in ["mendable-00000000", "KI-MENDABLE-00000000"] {
        let repro = format!("repro {old} --known-issues known");
        sandbox.faulty(&repro).exits(1).says("still stands");
    }
}

#[test]
fn an_issue_is_not_fixed_while_its_finding_is_listed() {
    let (sandbox, issue) = with_known_issue("mendable");
    sandbox.write(&format!("known/{issue}/1.graphql"), "{a}");
    sandbox.faulty(RUN).exits(0);
    assert_eq!(replayed(&sandbox)["state"], "changed");
    assert_eq!(sandbox.only_finding("mendable")["state"], "known");
}

#[test]
fn a_panic_that_comes_now_and_then_is_not_fixed() {
    let (mut sandbox, issue) = with_known_issue("flickers");
    sandbox.set("FAULTY_RARELY", "1");
    let repro = format!("repro {issue} --known-issues known");
    sandbox.faulty(&repro).exits(1).says("still stands");

    edit(&sandbox, &issue, |line| {
        Some(line.replace("\"open\"", "\"fixed\""))
    });
    let run = RUN.replace("mendable", "flickers");
    sandbox.faulty(&run).exits(1).says(&issue);
    assert_eq!(replayed(&sandbox)["state"], "regressed");
}

#[test]
fn repro_takes_several_ids_and_triage_sees_each_suite() {
    let sandbox = Sandbox::new();
    sandbox
        .faulty("run null.graphql --adapters panics,mendable --no-corpus")
        .exits(0);
    let ids = ["panics", "mendable"].map(|it| sandbox.only_finding(it)["id"].clone());
    let repro = format!("repro {} {} --json", text(&ids[0]), text(&ids[1]));
    let reports = sandbox.faulty(&repro).exits(1).json();
    assert_eq!([&reports[0]["id"], &reports[1]["id"]], ids.each_ref());

    let plan = format!(
        "{} --cases 32 --no-corpus",
        on(&sandbox, "flickers", "plan")
    );
    sandbox.gqlconform(&plan).exits(0);
    let listed = sandbox.faulty("triage").says("plan suite has 1 new bug");
    listed.says("parse suite has 2 new bugs");
    sandbox
        .faulty("triage --accept all --known-issues known")
        .says("Added 3");
}

#[test]
fn repro_says_which_version_it_ran_and_how_to_try_the_last_runs() {
    let sandbox = Sandbox::new();
    let program = sandbox.command("").get_program().to_owned();
    let command = json!([program.to_str(), "driver", "panics"]);
    sandbox.write(
        "my own.toml",
        format!("format = 1\nname = \"mine\"\ncommand = {command}"),
    );
    let mut run = sandbox.command("run null.graphql --no-corpus --out out --adapters");
    assert!(run.arg("my own.toml").output().unwrap().status.success());
    sandbox
        .faulty("triage --out out --accept all --known-issues known")
        .exits(0);
    let [issue] = sandbox.list("known").try_into().unwrap();
    let command = format!("repro {issue} --adapter 'my own.toml' --out out --known-issues known");
    sandbox
        .faulty(&format!("repro {issue} --out out --known-issues known"))
        .refuses(&[&command]);
    sandbox
        .gqlconform("repro graphql-parser-505b8957")
        .says("graphql-parser 0.4.1, the version that comes with gqlconform");
}
