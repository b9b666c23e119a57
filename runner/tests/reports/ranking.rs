//! Severity orders every list, and ranks the parsers.

use serde_json::{Value, json};

use crate::workspace::{Workspace, newest_run, read_json, text};

fn after_a_run() -> Workspace {
    let workspace = Workspace::new();
    let inputs = [
        "{a()}",
        "query($v:T@d){a}",
        r#"{a(x:"\b")}"#,
        "{a(x:9223372036854775808)}",
        "extend schema@d",
    ];
    workspace.write(
        "feed",
        &inputs
            .map(|it| format!("{}\n", json!({"input": it})))
            .concat(),
    );
    let parsers = "graphql-parser,cynic-parser,graphql-query";
    workspace.succeed(&format!("run --feed feed --no-corpus --gates verdict,tree --known-issues known --adapters {parsers} --sarif a.sarif --markdown a.md"));
    workspace
}

fn listed(workspace: &Workspace, flags: &str, field: &str) -> Vec<String> {
    let list: Value =
        serde_json::from_str(&workspace.succeed(&format!("list --json {flags}"))).unwrap();
    Vec::from_iter(
        list["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| text(&it[field]).to_owned()),
    )
}

#[test]
fn the_list_and_the_exports_have_the_worst_first() {
    let workspace = after_a_run();
    let mut severities = listed(&workspace, "", "severity");
    severities.dedup();
    assert_eq!(
        severities,
        ["crash", "wrong-answer", "refuses-valid", "accepts-invalid"]
    );
    let log = read_json(&workspace.path("a.sarif"));
    let rules = log["runs"][0]["tool"]["driver"]["rules"]
        .as_array()
        .unwrap();
    let ids = listed(&workspace, "", "id");
    assert_eq!(
        Vec::from_iter(rules.iter().map(|it| text(&it["id"])).take(ids.len())),
        ids
    );

    assert_eq!(
        listed(&workspace, "--severity crash", "parser"),
        ["cynic-parser"]
    );
    assert_eq!(
        listed(
            &workspace,
            "--adapters graphql-parser --severity crash",
            "id"
        )
        .len(),
        0
    );
    for flags in ["--adapters juniper", "--suite plan"] {
        let outcome = workspace.gqlconform(&format!("list {flags}"));
        assert!(
            outcome.code == 2 && outcome.stderr.contains("been judged"),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn with_no_run_the_list_is_of_the_known_issues() {
    let ids = listed(
        &Workspace::new(),
        "--adapters hive-router-query-planner --suite parse",
        "id",
    );
    // A composer writes the supergraphs of these alone.
    let composable = [
        "KI-HIVE-ROUTER-QUERY-PLANNER-645D48E2",
        "KI-QP-PANIC-MALFORMED-COST-LISTSIZE",
    ];
    assert_eq!(ids[..2], composable);
}

#[test]
fn a_finding_has_the_title_of_an_issue_that_was_traced_to_the_source() {
    let workspace = Workspace::new();
    workspace.write("a.graphql", "subscription($v:T){a}");
    for (registry, title) in [
        (
            "",
            "Drops all variable definitions when printing a subscription that has no name",
        ),
        (
            "--known-issues known",
            "Drops a variable definition when printing a subscription",
        ),
    ] {
        workspace.succeed(&format!(
            "run a.graphql --no-corpus --adapters graphql-parser {registry}"
        ));
        assert_eq!(listed(&workspace, registry, "title"), [title]);
        let reduce = format!("reduce a.graphql --adapter graphql-parser --json {registry}");
        assert!(workspace.succeed(&reduce).contains(title));
    }
}

#[test]
fn an_issue_lends_no_title_that_may_tell_of_more_than_the_finding() {
    let workspace = Workspace::new();
    workspace.write("a.graphql", "subscription($v:T){a}");
    let run = "run a.graphql --no-corpus --adapters graphql-parser --known-issues known";
    workspace.succeed(run);
    let id = listed(&workspace, "--known-issues known", "id").remove(0);
    let issue = format!("KI-{}", id.to_uppercase());
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus/known-issues");
    for (from, to, is_lent) in [
        ("", "", true),
        ("\"0.4.1\"", "\"0.3.0\"", false),
        (
            "findings = [",
            "findings = [\"graphql-parser-00000000\", ",
            false,
        ),
    ] {
        for file in std::fs::read_dir(format!("{stored}/{issue}"))
            .unwrap()
            .flatten()
        {
            let content = std::fs::read_to_string(file.path()).unwrap();
            let path = format!("known/{issue}/{}", file.file_name().display());
            workspace.write(&path, &content.replace(from, to));
        }
        workspace.succeed(run);
        let title = listed(&workspace, "--known-issues known", "title").remove(0);
        assert_eq!(title.starts_with("Drops all"), is_lent, "{to}");
    }
}

#[test]
fn parsers_are_ranked_apart_for_operations_and_schemas() {
    let workspace = after_a_run();
    let summary = read_json(&newest_run(&workspace.path("results")).join("summary.json"));
    // The escape is misread in both kinds of document, and each refusal is in one.
    let each = json!({"wrong-answer": 1, "refuses-valid": 1});
    assert_eq!(
        summary["impls"]["graphql-parser"]["bugs_by_goal"],
        json!({"executable": each, "schema": each})
    );
    assert!(
        summary["impls"]["graphql-query"]["bugs_by_goal"]
            .get("schema")
            .is_none()
    );
    let markdown = workspace.read("a.md");
    let rows = |kind: &str| {
        Vec::from_iter(
            markdown
                .lines()
                .filter(|it| it.starts_with(&format!("| {kind} |"))),
        )
    };
    assert!(
        rows("operations")[2].contains("cynic-parser | 1 |"),
        "{markdown}"
    );
    assert_eq!(rows("schemas").len(), 2);
}
