use std::fs;

use serde_json::{Value, json};

use crate::workspace::{HOSTILE, Workspace, assert_safe_for_a_terminal, newest_run};

const RESULTS: &str = "results/graphql-parser.json";

/// The run in `bad` has one bug, and the run in `good` has none.
fn two_runs() -> Workspace {
    let workspace = Workspace::new();
    for (input, out) in [(r#"{a(x:"\b")}"#, "bad"), ("{a}", "good")] {
        workspace.write("in/a.graphql", input);
        workspace.run(&format!("--adapters graphql-parser --out {out}"));
    }
    workspace
}

/// The exit code, and how many findings appeared, were fixed, were not seen and changed class.
fn changes(workspace: &Workspace, runs: &str) -> (i32, [usize; 4]) {
    let outcome = workspace.gqlconform(&format!("diff {runs} --json"));
    let report: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let parser = &report["parsers"]["graphql-parser"];
    let lists = ["appeared", "fixed", "not_seen", "reclassed"];
    (
        outcome.code,
        lists.map(|list| parser[list].as_array().unwrap().len()),
    )
}

#[test]
fn only_a_bug_that_the_first_run_lacks_fails() {
    let workspace = two_runs();
    assert_eq!(changes(&workspace, "good bad"), (1, [1, 0, 0, 0]));
    assert_eq!(changes(&workspace, "bad bad"), (0, [0, 0, 0, 0]));

    let mut finding = workspace.findings("bad").remove(0);
    finding["class"] = "limit".into();
    workspace.edit("good", RESULTS, |file| file["findings"] = json!([finding]));
    assert_eq!(changes(&workspace, "good bad"), (1, [0, 0, 0, 1]));
    assert_eq!(changes(&workspace, "bad good"), (0, [0, 0, 0, 1]));
}

#[test]
fn a_finding_is_fixed_only_if_the_second_run_replayed_it() {
    let workspace = two_runs();
    let (not_seen, fixed) = ((0, [0, 0, 1, 0]), (0, [0, 1, 0, 0]));
    assert_eq!(changes(&workspace, "bad good"), not_seen);
    assert!(
        workspace
            .succeed("diff bad good")
            .contains("need not be fixed")
    );

    let finding = workspace.findings("bad").remove(0);
    let set = |field: &str, value: Value| {
        workspace.edit("good", "summary.json", |summary| {
            summary["impls"]["graphql-parser"][field] = value
        })
    };
    set(
        "since_previous",
        json!({"appeared": [], "fixed": [finding]}),
    );
    assert_eq!(changes(&workspace, "bad good"), fixed);
    set("since_previous", Value::Null);

    // A corpus case that showed it counts once the second run has had the whole corpus.
    workspace.edit("bad", RESULTS, |file| {
        file["divergent_cases"] = json!({"a/b": [finding["id"]]})
    });
    assert_eq!(changes(&workspace, "bad good"), not_seen);
    set("score", json!(1.0));
    assert_eq!(changes(&workspace, "bad good"), fixed);
    set("gates", json!(["no-panic"]));
    assert_eq!(changes(&workspace, "bad good"), not_seen);
}

#[test]
fn versions_and_scores_are_shown_and_hostile_text_stays_text() {
    let workspace = two_runs();
    for (run, version, score) in [("good", "0.4.0", 0.5), ("bad", HOSTILE, 0.9999)] {
        workspace.edit(run, "summary.json", |summary| {
            summary["impls"]["graphql-parser"]["version"] = version.into();
            summary["impls"]["graphql-parser"]["score"] = score.into();
        });
    }
    workspace.edit("bad", RESULTS, |file| {
        file["findings"][0]["title"] = HOSTILE.into()
    });
    let shown = workspace.gqlconform("diff good bad").stdout;
    assert_safe_for_a_terminal(&shown);
    assert!(
        shown.contains("graphql-parser 0.4.0 -> <script>"),
        "{shown}"
    );
    assert!(shown.contains("score 50.0% -> 99.9%"), "{shown}");
}

#[test]
fn a_run_is_named_in_three_ways_and_a_wrong_one_is_explained() {
    let workspace = two_runs();
    let folder = newest_run(&workspace.path("bad"));
    let id = folder.file_name().unwrap().to_str().unwrap();
    assert_eq!(changes(&workspace, &format!("good {id} --out bad")).0, 1);
    assert_eq!(
        changes(&workspace, &format!("good bad/data/runs/{id}")).0,
        1
    );

    let refuses = |runs: &str, cause: &str| {
        let outcome = workspace.gqlconform(&format!("diff {runs}"));
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    };
    refuses(
        &format!("good {id}x --out bad"),
        &format!("did you mean `{id}`"),
    );
    refuses("good in", "in is neither a run's folder");
    refuses("good no/where", "there is no folder no/where");
    fs::write(folder.join(RESULTS), "{").unwrap();
    refuses("good bad", "graphql-parser.json is damaged");
    workspace.edit("bad", "summary.json", |summary| {
        summary["format"] = 2.into()
    });
    refuses("good bad", "summary.json has format 2");
}
