//! `gqlconform prune`

use std::fs::{self, File};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox, items, text};

const SMALL_RUN: &str = "run null.graphql --adapters rejects-valid --no-corpus";
const HISTORY: &str = "results/data/history/rejects-valid.json";
const KNOWN_ISSUES: &str = "results/data/known-issues.json";
const RUNS: &str = "results/data/runs.json";

/// Full runs `a` to `f`, oldest first: three in each of two weeks. `c` and `f` end theirs.
fn six_runs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.faulty(SMALL_RUN).exits(0);
    let (real, mut summary) = (sandbox.newest_run(), sandbox.summary());
    let findings = sandbox.read(&format!("{real}/results/rejects-valid.json"));
    fs::remove_dir_all(sandbox.path(&real)).unwrap();

    let (mut runs, mut points) = (Vec::new(), Vec::new());
    for (id, day, appeared, disappeared) in [
        ("a", 10, vec!["lasting", "brief"], vec![]),
        ("b", 11, vec!["late"], vec!["brief"]),
        ("c", 12, vec![], vec![]),
        ("d", 17, vec!["newer"], vec!["late", "lasting"]),
        ("e", 18, vec!["lasting"], vec![]),
        ("f", 19, vec![], vec![]),
    ] {
        summary["id"] = json!(id);
        summary["started"] = json!(format!("2025-03-{day}T00:00:00Z"));
        summary["scope"] = json!("full");
        summary["corpus"] = json!(if id < "c" { "old" } else { "new" });
        let folder = format!("results/data/runs/{id}");
        sandbox.write(&format!("{folder}/summary.json"), summary.to_string());
        sandbox.write(&format!("{folder}/results/rejects-valid.json"), &findings);
        runs.insert(0, summary.clone());
        let point = json!({
            "run": id, "started": summary["started"], "edition": "September2025", "version": "1",
            "score": null, "bugs": 1, "crashes": 0, "appeared": appeared, "disappeared": disappeared,
        });
        points.insert(0, point);
    }
    sandbox.write("results/data/corpus/old.json", "{}");
    sandbox.write("results/data/corpus/old.json.js", "");
    sandbox.write("results/data/corpus/new.json", "{}");
    edit(&sandbox, RUNS, |file| file["runs"] = json!(runs));
    edit(&sandbox, HISTORY, |file| file["runs"] = json!(points));
    sandbox
}

fn edit(sandbox: &Sandbox, name: &str, change: impl FnOnce(&mut Value)) {
    let mut file = sandbox.json(name);
    change(&mut file);
    sandbox.write(name, file.to_string());
}

/// The listed runs, oldest first, which must be the stored ones.
fn left(sandbox: &Sandbox) -> String {
    let file = sandbox.json(RUNS);
    let listed: Vec<_> = items(&file["runs"])
        .iter()
        .rev()
        .map(|run| text(&run["id"]))
        .collect();
    assert_eq!(listed, sandbox.list("results/data/runs"));
    listed.concat()
}

#[test]
fn the_recent_runs_stay_and_one_of_each_week() {
    let sandbox = six_runs();
    sandbox.faulty("prune").exits(0).says("Kept 6 of 6");
    let dry = sandbox.faulty("prune --keep 2 --dry-run").exits(0);
    dry.says("Would remove d").says("Would keep 3 of 6");
    assert_eq!(left(&sandbox), "abcdef");

    sandbox.faulty("prune --keep 2").exits(0).says("Removed d");
    assert_eq!(left(&sandbox), "cef");
    assert_eq!(
        sandbox.list("results/data/corpus"),
        ["new.json", "new.json.js"]
    );
    // The page reads this copy when it is opened from disk.
    let twin = sandbox.read("results/data/runs.json.js");
    assert!(twin.contains("2025-03-19") && !twin.contains("2025-03-17"));
    assert_eq!(sandbox.list("results"), ["data", "index.html"]);
    sandbox
        .faulty("prune --keep 2")
        .exits(0)
        .says("Kept 3 of 3");
    sandbox.faulty("diff c f").exits(0);
}

#[test]
fn the_changes_of_dropped_runs_pass_to_the_next_that_stays() {
    let sandbox = six_runs();
    let changes = |list: &[(&str, &str)]| -> Value {
        let change = |(run, state): &(_, _)| json!({"run": run, "state": state});
        list.iter().map(change).collect()
    };
    let issue = |id, changes| {
        json!({
            "id": id, "title": "", "parser": "rejects-valid", "versions": [], "status": "open",
            "expected": "", "seen": "", "findings": [], "reproducers": [], "changes": changes,
        })
    };
    edit(&sandbox, KNOWN_ISSUES, |file| {
        file["issues"] = json!([
            issue("ended", changes(&[("d", "fixed"), ("a", "known")])),
            issue(
                "came-back",
                changes(&[("e", "known"), ("d", "fixed"), ("b", "known")])
            ),
        ]);
    });
    sandbox.faulty("prune --keep 1").exits(0);

    let history = sandbox.json(HISTORY);
    let points = items(&history["runs"]).iter();
    let points: Value = points
        .map(|point| json!([point["run"], point["appeared"], point["disappeared"]]))
        .collect();
    assert_eq!(
        points,
        json!([["f", ["newer"], ["late"]], ["c", ["lasting", "late"], []]])
    );
    let issues = &sandbox.json(KNOWN_ISSUES)["issues"];
    assert_eq!(
        issues[0]["changes"],
        changes(&[("f", "fixed"), ("c", "known")])
    );
    assert_eq!(issues[1]["changes"], changes(&[("c", "known")]));
}

#[test]
fn a_run_stays_if_a_kept_one_links_to_it() {
    let sandbox = six_runs();
    edit(&sandbox, "results/data/runs/f/summary.json", |summary| {
        summary["previous"] = json!("e");
        summary["impls"]["rejects-valid"]["since_previous"] =
            json!({"appeared": [], "fixed": [{"id": "x", "title": "", "class": "bug"}]});
    });
    edit(&sandbox, "results/data/runs/c/summary.json", |summary| {
        summary["previous"] = json!("b");
        summary["impls"]["rejects-valid"]["reused_from"] = json!("a");
    });
    sandbox.faulty("prune --keep 1").exits(0);
    assert_eq!(left(&sandbox), "acef");
    assert_eq!(
        sandbox.list("results/data/corpus"),
        ["new.json", "new.json.js", "old.json", "old.json.js"]
    );
}

#[test]
fn a_listed_run_with_no_folder_is_dropped_and_stands_for_no_other() {
    let sandbox = six_runs();
    fs::remove_dir_all(sandbox.path("results/data/runs/c")).unwrap();
    sandbox.faulty("prune --keep 1").exits(0);
    assert_eq!(left(&sandbox), "bf");
}

#[test]
fn bad_input_is_refused_and_costs_no_run() {
    let sandbox = six_runs();
    sandbox
        .faulty("prune --out absent")
        .refuses(&["absent has no runs"]);
    sandbox.faulty("prune --keep 0").exits(2);
    for file in [
        RUNS,
        HISTORY,
        KNOWN_ISSUES,
        "results/data/runs/c/summary.json",
    ] {
        let sound = sandbox.read(file);
        sandbox.write(file, "<<<<<<<");
        sandbox.faulty("prune --keep 1").refuses(&[file, "damaged"]);
        sandbox.write(file, sound);
    }
    for (field, value) in [("id", "../corpus"), ("id", ""), ("started", "lately")] {
        let sound = sandbox.read(RUNS);
        edit(&sandbox, RUNS, |file| file["runs"][5][field] = json!(value));
        sandbox
            .faulty("prune --keep 1")
            .refuses(&["damaged", value]);
        sandbox.write(RUNS, sound);
    }
    assert_eq!(left(&sandbox), "abcdef");
}

#[test]
fn it_waits_for_a_reader_and_loses_no_run_that_ends_meanwhile() {
    let sandbox = six_runs();
    let reader = File::open(sandbox.path("results")).unwrap();
    reader.lock_shared().unwrap();
    let children = ["prune --keep 1", SMALL_RUN].map(|line| sandbox.command(line).spawn().unwrap());
    thread::sleep(Duration::from_millis(300));
    assert_eq!(left(&sandbox), "abcdef");
    reader.unlock().unwrap();
    for child in children {
        Outcome::from(child.wait_with_output().unwrap()).exits(0);
    }
    let stored = sandbox.list("results/data/runs");
    assert!(stored.contains(&text(&sandbox.summary()["id"]).to_owned()));
    assert_eq!(sandbox.summary()["scope"], "filtered");
    assert!(stored.contains(&"f".to_owned()) && !stored.contains(&"d".to_owned()));
    assert_eq!(items(&sandbox.json(RUNS)["runs"]).len(), stored.len());
}
