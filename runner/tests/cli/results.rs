//! What a run stores, and what it makes of what is stored already.

use serde_json::{Value, json};

use crate::sandbox::{Outcome, QUICK, Sandbox, items, text};

const SMALL_RUN: &str = "run null.graphql --adapters rejects-valid --no-corpus";

#[track_caller]
fn assert_has(value: &Value, fields: &str) {
    for field in fields.split(' ') {
        assert!(value.get(field).is_some(), "no {field} in {value:#}");
    }
}

#[test]
fn the_files_have_the_contracts_names_and_fields() {
    let sandbox = Sandbox::new();
    sandbox.write("variable.graphql", "query($a: Int @d) {a}");
    let outcome = sandbox
        .gqlconform("run variable.graphql --adapters graphql-parser --no-corpus --seed 7")
        .exits(0);
    assert_eq!(outcome.stderr, "", "progress is only for a terminal");
    outcome
        .says("variable.graphql:1")
        .says("results/index.html")
        .says("unconfirmed");

    assert!(sandbox.read("results/index.html").contains("<html"));
    assert_has(
        &sandbox.json("results/data/impls.json")["impls"]["graphql-parser"],
        "version",
    );
    assert_has(
        &sandbox.json("results/data/history/graphql-parser.json"),
        "format runs",
    );
    let summary = sandbox.summary();
    assert_has(&summary, "format seed edition cases seconds excluded impls");
    assert_eq!(
        [&summary["format"], &summary["seed"], &summary["cases"]],
        [1, 7, 1]
    );
    assert_eq!(summary["witnesses"], json!([]));
    assert_eq!(
        sandbox.json(&format!(
            "{}/results/graphql-parser.json",
            sandbox.newest_run()
        ))["format"],
        1
    );
    let finding = sandbox.only_finding("graphql-parser");
    assert_has(
        &finding,
        "id title kind class rule count input confirmed_by known_issue",
    );
    assert_eq!(finding["confirmed_by"], json!([]));
}

#[test]
fn findings_do_not_depend_on_the_number_of_jobs() {
    let parsers = ["graphql-parser", "cynic-parser", "aborts"];
    let [one, two] = [1, 2].map(|jobs| {
        let sandbox = Sandbox::new();
        sandbox
            .faulty(&format!(
                "run --adapters {} --no-corpus --seed 3 --cases 1100 --jobs {jobs} {QUICK}",
                parsers.join(",")
            ))
            .exits(0);
        parsers.map(|parser| {
            (
                sandbox.findings(parser),
                sandbox.summary()["impls"][parser]["statuses"].clone(),
            )
        })
    });
    assert!(one.iter().all(|(findings, _)| !findings.is_empty()));
    assert_eq!(one, two);
}

#[test]
fn runs_at_once_into_one_folder_all_survive() {
    let sandbox = Sandbox::new();
    let parsers = ["correct", "misprints", "panics", "rejects-valid"];
    let start = |parser| {
        sandbox
            .command(&format!("run null.graphql --no-corpus --adapters {parser}"))
            .spawn()
            .unwrap()
    };
    for run in parsers.map(start) {
        Outcome::from(run.wait_with_output().unwrap()).exits(0);
    }
    let runs = sandbox.json("results/data/runs.json");
    let runs = items(&runs["runs"]);
    assert!(runs.is_sorted_by(|a, b| text(&a["started"]) >= text(&b["started"])));
    let mut ids: Vec<_> = runs.iter().map(|run| text(&run["id"])).collect();
    ids.sort_unstable();
    assert_eq!(ids.len(), parsers.len());
    assert_eq!(ids, sandbox.list("results/data/runs"));
    assert_has(
        &sandbox.json("results/data/impls.json")["impls"],
        &parsers.join(" "),
    );
}

#[test]
fn results_are_reused_until_something_changes() {
    let sandbox = Sandbox::new();
    let is_reused = |flags: &str| {
        let outcome = sandbox
            .faulty(&format!("{SMALL_RUN} --fail-on bug {flags}"))
            .exits(1);
        let is_reused = sandbox.summary()["impls"]["rejects-valid"]["reused_from"].is_string();
        assert_eq!(outcome.stdout.contains("Reused"), is_reused);
        is_reused
    };
    assert!(!is_reused(""));
    let first = (
        sandbox.findings("rejects-valid"),
        sandbox.summary()["cases"].clone(),
    );
    assert!(is_reused(""));
    assert_eq!(
        (
            sandbox.findings("rejects-valid"),
            sandbox.summary()["cases"].clone()
        ),
        first
    );
    assert!(!is_reused("--force"));
    assert!(!is_reused("--edition October2021"));
    sandbox.write("null.graphql", "{b(c: null)}");
    assert!(!is_reused(""));
}

#[test]
fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.faulty(SMALL_RUN).exits(0);
    let run = sandbox.newest_run();
    let files = [
        "results/data/runs.json".to_owned(),
        "results/data/impls.json".to_owned(),
        "results/data/history/rejects-valid.json".to_owned(),
        format!("{run}/summary.json"),
        format!("{run}/results/rejects-valid.json"),
    ];
    let damages = [
        (
            "{\n  \"format\": 1,\n<<<<<<< HEAD\n}",
            ["damaged", "line 3"],
        ),
        ("{\"format\": 1}", ["missing field", "line 1"]),
        ("{\"format\": 99}", ["format 99", "upgrade"]),
    ];
    for file in &files {
        let sound = sandbox.read(file);
        for (content, [cause, detail]) in damages {
            sandbox.write(file, content);
            sandbox.faulty(SMALL_RUN).refuses(&[file, cause, detail]);
            assert_eq!(sandbox.read(file), content);
        }
        sandbox.write(file, sound);
    }
    assert_eq!(sandbox.list("results/data/runs").len(), 1);
}

#[test]
fn a_page_of_the_users_is_not_replaced_by_the_dashboard() {
    let sandbox = Sandbox::new();
    sandbox.write("public/index.html", "<title>Home</title>");
    sandbox
        .faulty(&format!("{SMALL_RUN} --out public"))
        .refuses(&["public/index.html", "--out"]);
    assert_eq!(sandbox.list("public"), ["index.html"]);
    assert_eq!(sandbox.read("public/index.html"), "<title>Home</title>");
}

#[test]
fn deleting_an_old_run_does_not_stop_the_next() {
    let sandbox = Sandbox::new();
    sandbox.faulty(SMALL_RUN).exits(0);
    std::fs::remove_dir_all(sandbox.path(&sandbox.newest_run())).unwrap();
    sandbox.faulty("triage").refuses(&["no runs"]);
    sandbox.faulty(SMALL_RUN).exits(0);
    sandbox.only_finding("rejects-valid");
}

#[test]
fn graphql_js_confirms_findings_and_can_be_the_judge() {
    let sandbox = Sandbox::with_witness();
    let outcome = sandbox.faulty(SMALL_RUN).exits(0);
    assert!(!outcome.stdout.contains("unconfirmed"));
    assert_eq!(
        sandbox.only_finding("rejects-valid")["confirmed_by"],
        json!(["graphql-js-16", "graphql-js-17"])
    );

    sandbox
        .faulty(&format!("{SMALL_RUN} --reference graphql-js-17"))
        .exits(0);
    let finding = sandbox.only_finding("rejects-valid");
    assert_eq!(
        [&finding["kind"], &finding["class"]],
        ["rejects-valid", "bug"]
    );
    assert_eq!(sandbox.summary()["reference"], "graphql-js-17");

    // graphql-js 17 accepts this, and the spec does not.
    sandbox.write("empty.graphql", "{}");
    sandbox.faulty("run empty.graphql --adapters correct --no-corpus --reference graphql-js-17 --fail-on bug").exits(0);
    assert_eq!(sandbox.only_finding("correct")["kind"], "rejects-valid");
}
