use serde_json::Value;

use crate::document::Document;
use crate::workspace::{HOSTILE, Workspace, assert_safe_for_a_terminal, read_json, text};

const EXPORTING: &str =
    "--adapters graphql-parser --sarif ci/a.sarif --junit ci/a.xml --markdown ci/a.md";

fn sarif_results(workspace: &Workspace) -> Vec<Value> {
    let log = read_json(&workspace.path("ci/a.sarif"));
    log["runs"][0]["results"].as_array().unwrap().clone()
}

fn place(result: &Value) -> (&str, u64) {
    let place = &result["locations"][0]["physicalLocation"];
    let line = place["region"]["startLine"].as_u64().unwrap();
    (text(&place["artifactLocation"]["uri"]), line)
}

/// How many cases fail and how many are skipped, checked against the totals.
fn junit_counts(workspace: &Workspace) -> [usize; 2] {
    let xml = workspace.read("ci/a.xml");
    let tree = roxmltree::Document::parse(&xml).unwrap();
    [("failure", "failures"), ("skipped", "skipped")].map(|(element, total)| {
        let count = tree.descendants().filter(|it| it.has_tag_name(element));
        let count = count.count();
        assert_eq!(
            tree.root_element().attribute(total),
            Some(&*count.to_string())
        );
        count
    })
}

#[test]
fn only_new_and_regressed_bugs_fail() {
    let workspace = Workspace::new();
    workspace.write("in/my file#1.graphql", "{\n  a\n  b(x: \"\\b\")\n}\n");
    workspace.run(EXPORTING);
    let new = sarif_results(&workspace).remove(0);
    assert_eq!(place(&new), ("in/my%20file%231.graphql", 3));
    let line_hash = &new["partialFingerprints"]["primaryLocationLineHash"];
    assert_eq!(line_hash, "5efff88257607443:1");
    assert_eq!(new["level"], "error");
    assert_eq!(junit_counts(&workspace), [1, 0]);
    assert!(workspace.read("ci/a.md").contains("1 new bug\n"));

    workspace.succeed("triage --accept all --known-issues known");
    workspace.write("in/my file#1.graphql", "\n{\n  a\n  b(x: \"\\b\")\n}\n");
    workspace.run(EXPORTING);
    let known = sarif_results(&workspace).remove(0);
    assert_eq!((place(&known).1, text(&known["level"])), (4, "warning"));
    assert_eq!(known["partialFingerprints"], new["partialFingerprints"]);
    assert_eq!(junit_counts(&workspace), [0, 1]);
    assert!(workspace.read("ci/a.md").contains("0 new bugs"));

    let record = format!(
        "known/KI-{}/issue.toml",
        text(&new["ruleId"]).to_uppercase()
    );
    workspace.write(
        &record,
        &workspace.read(&record).replace("\"open\"", "\"fixed\""),
    );
    workspace.run(EXPORTING);
    assert_eq!(sarif_results(&workspace)[0]["level"], "error");
    assert_eq!(junit_counts(&workspace), [1, 0]);
    assert!(workspace.read("ci/a.md").contains("(regressed, "));
}

/// A run reuses the findings of the one before, which is how the edited text gets in.
#[test]
fn hostile_text_stays_text_and_every_result_has_a_place() {
    let workspace = Workspace::new();
    workspace.write("in/a.graphql", r#"{a(x:"\b")}"#);
    workspace.write("Cargo.lock", "[[package]]\nname = \"graphql-parser\"\n");
    workspace.run(EXPORTING);
    workspace.edit("results", "results/graphql-parser.json", |file| {
        let finding = &mut file["findings"][0];
        for field in ["title", "expected", "seen", "input"] {
            finding[field] = HOSTILE.into();
        }
        finding["occurrences"] = Value::Array(Vec::new());
    });
    workspace.run(EXPORTING);

    let result = sarif_results(&workspace).remove(0);
    assert_eq!(place(&result), ("Cargo.lock", 2));
    assert!(text(&result["message"]["text"]).contains(r"{{0}} \[a\](b)"));

    let xml = workspace.read("ci/a.xml");
    let tree = roxmltree::Document::parse(&xml).unwrap();
    let failure = tree.descendants().find(|it| it.has_tag_name("failure"));
    let details = failure.unwrap().text().unwrap();
    assert!(details.contains("<script>x</script> ]]> &amp;") && details.contains("<U+FFFF>"));

    let markdown = workspace.read("ci/a.md");
    assert_safe_for_a_terminal(&markdown);
    let summary = Document::read(&markdown);
    assert_eq!(
        (summary.headings, summary.links.len()),
        (5, 0),
        "{markdown}"
    );
    assert_eq!(summary.text.matches("<script>x</script>").count(), 2);
}

#[test]
fn a_path_that_cannot_be_written_fails_before_any_work() {
    let workspace = Workspace::new();
    workspace.write("file", "kept");
    for (flags, cause) in [
        ("--sarif file --junit known", "cannot write known"),
        ("--sarif new --markdown file/a.md", "cannot write file/a.md"),
        ("--sarif new --junit ./new", "two exports"),
    ] {
        let outcome = workspace.gqlconform(&format!("run --cases 0 {flags}"));
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
    assert_eq!(workspace.read("file"), "kept");
    assert!(!workspace.path("results").exists() && !workspace.path("new").exists());
}
