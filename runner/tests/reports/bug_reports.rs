use crate::document::Document;
use crate::workspace::{HOSTILE, Workspace, assert_safe_for_a_terminal, text};

fn after_a_run_on(input: &str, parser: &str) -> (Workspace, String) {
    let workspace = Workspace::new();
    workspace.write("in/a.graphql", input);
    workspace.run(&format!("--adapters {parser}"));
    let id = text(&workspace.findings("results")[0]["id"]).to_owned();
    (workspace, id)
}

#[test]
fn a_bug_has_one_report_in_the_results_and_on_the_command_line() {
    let (workspace, id) = after_a_run_on(r#"{ user(name: "x\by") }"#, "graphql-parser");
    let markdown = workspace.succeed(&format!("report {id} --known-issues known"));
    assert_eq!(markdown, text(&workspace.findings("results")[0]["report"]));
    let report = Document::read(&markdown);
    assert_eq!(report.only_block("graphql"), "{a(x:\"\\b\")}\n");
    assert_eq!(
        report.only_block("toml"),
        "[dependencies]\ngraphql-parser = \"=0.4.1\"\n"
    );
    assert!(report.only_block("rust").contains(r"\u{8}"));
    assert!(report.only_block("diff").contains("+++ seen"));
    assert!(report.links[0].starts_with("https://spec.graphql.org/September2025/#"));
    assert!(!report.text.contains("privately"));
}

#[test]
fn a_panic_that_a_client_can_cause_is_to_be_disclosed_privately() {
    let (workspace, id) = after_a_run_on("scalar T", "hive-router-query-planner");
    let report = Document::read(&workspace.succeed(&format!("report {id} --known-issues known")));
    assert!(report.text.contains("The call panics") && !report.text.contains("privately"));

    let (workspace, id) = after_a_run_on("{a(x:9223372036854775808)}", "cynic-parser");
    let report = Document::read(&workspace.succeed(&format!("report {id} --known-issues known")));
    assert!(report.text.contains("Report this privately"));
    assert!(
        report
            .only_block("toml")
            .contains(r#"features = ["pretty"]"#)
    );
}

#[test]
fn a_finding_that_is_no_bug_names_its_class() {
    let (workspace, id) = after_a_run_on(r#""a" query{a}"#, "graphql-parser");
    assert!(workspace.findings("results")[0]["report"].is_null());
    let report = Document::read(&workspace.succeed(&format!("report {id} --known-issues known")));
    assert!(
        report
            .text
            .contains("not classed as a bug. Its class is edition")
    );
    assert!(
        report
            .only_block("rust")
            .contains("valid GraphQL is rejected")
    );
}

#[test]
fn a_known_issue_is_replayed() {
    let (workspace, id) = after_a_run_on(r#"{a(x:"\b")}"#, "graphql-parser");
    workspace.succeed("triage --accept all --known-issues known");
    let issue = format!("KI-{}", id.to_uppercase());
    let report =
        || Document::read(&workspace.succeed(&format!("report {issue} --known-issues known")));
    assert!(report().only_block("rust").contains("the tree is wrong"));

    workspace.write(&format!("known/{issue}/1.graphql"), "{a}");
    assert!(report().text.contains("The fault is gone"));
    assert!(report().blocks("rust").is_empty());
}

#[test]
fn a_report_says_what_the_registry_knows() {
    let (workspace, id) = after_a_run_on(r#"{a(x:"\b")}"#, "graphql-parser");
    workspace.succeed("triage --accept all --known-issues known");
    let record = format!("known/KI-{}/issue.toml", id.to_uppercase());
    let known = r#"effect = "Strings change."
        source = { file = "src/common.rs", function = "unquote_string", line = 7 }
        notes = "A wrong code."
        upstream = "https://example.invalid/issues/1"
    "#;
    workspace.write(&record, &(known.to_owned() + &workspace.read(&record)));
    workspace.run("--adapters graphql-parser");
    let of_the_run = text(&workspace.findings("results")[0]["report"]).to_owned();
    for markdown in [
        of_the_run,
        workspace.succeed(&format!("report {id} --known-issues known")),
    ] {
        let report = Document::read(&markdown);
        let facts = [
            "Strings change.",
            "wrong-answer",
            "have it: 0.4.1",
            "unquote_string in src/common.rs, at line 7",
            "A wrong code.",
        ];
        assert_eq!(
            facts.iter().find(|it| !report.text.contains(**it)),
            None,
            "{markdown}"
        );
        assert_eq!(report.links[0], "https://example.invalid/issues/1");
    }
}

#[test]
fn hostile_text_stays_text() {
    let (workspace, id) = after_a_run_on(r#"{a(x:"\b")}"#, "graphql-parser");
    for hostile in [
        HOSTILE,
        &HOSTILE.replace('`', ""),
        &HOSTILE.replace("```", "`"),
    ] {
        workspace.edit("results", "results/graphql-parser.json", |file| {
            let finding = &mut file["findings"][0];
            for field in ["title", "expected", "seen"] {
                finding[field] = hostile.into();
            }
            for field in ["input", "diff"] {
                finding[field] = format!("\n```\n{hostile}\n````\n").into();
            }
            finding["report"] = ().into();
        });
        let markdown = workspace.succeed(&format!("report {id} --known-issues known"));
        assert_safe_for_a_terminal(&markdown);
        let report = Document::read(&markdown);
        assert_eq!((report.headings, report.links.len()), (3, 1), "{markdown}");
        let shown = "<script>x</script> ]]> &amp; \"q\" {0} [a](b) ![i](j) *e* | @user";
        assert_eq!(report.text.matches(shown).count(), 3, "{markdown}");
        assert!(!report.prose.contains('@') && !report.prose.contains("://"));
        assert!(report.only_block("graphql").contains("<U+001B>[2J<U+0000>"));
    }
}
