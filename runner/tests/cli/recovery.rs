//! A results folder after a kill, a full disk or a bad merge.

use std::fs;
use std::process::Command;

use crate::sandbox::{Sandbox, items, text};

const SMALL_RUN: &str = "run null.graphql --adapters rejects-valid --no-corpus";
const RUNS: &str = "results/data/runs.json";
const REMEDY: &str = "`gqlconform reindex --out results`";

fn with_two_runs() -> Sandbox {
    let sandbox = Sandbox::new();
    for seed in [1, 2] {
        let run = format!("{SMALL_RUN} --seed {seed}");
        sandbox.faulty(&run).exits(0);
    }
    sandbox
}

/// How many runs are listed. They must be the stored ones.
fn listed(sandbox: &Sandbox) -> usize {
    let file = sandbox.json(RUNS);
    let mut ids = Vec::from_iter(items(&file["runs"]).iter().map(|run| text(&run["id"])));
    ids.sort_unstable();
    assert_eq!(ids, sandbox.list("results/data/runs"));
    ids.len()
}

#[test]
fn the_next_run_clears_up_after_one_that_died_while_writing() {
    let sandbox = with_two_runs();
    // The system kills a process that writes past its limit on a file's size.
    let mut limited = Command::new("/bin/sh");
    limited.args(["-c", r#"ulimit -c 0; ulimit -f 1; exec "$@""#, "sh"]);
    limited.arg(sandbox.command("").get_program());
    limited.args(SMALL_RUN.split(' ')).env("PATH", "");
    let killed = limited.current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(killed.status.code(), None);
    assert!(sandbox.list("results")[0].starts_with(".staging"));
    sandbox.write("results/data/history/.tmpAb12Cd", "{");
    sandbox.write("results/.staging-notes/mine", "");

    sandbox.faulty(SMALL_RUN).exits(0);
    let left = [".staging-notes", "data", "index.html"];
    assert_eq!(sandbox.list("results"), left);
    assert!(!sandbox.path("results/data/history/.tmpAb12Cd").exists());
    assert_eq!(listed(&sandbox), 3);
}

#[test]
fn the_next_run_lists_one_that_was_stored_and_not_listed() {
    let sandbox = with_two_runs();
    let before = sandbox.read(RUNS);
    sandbox.faulty(SMALL_RUN).exits(0);
    sandbox.write(RUNS, before);
    sandbox.faulty(SMALL_RUN).exits(0);
    assert_eq!(listed(&sandbox), 4);
    fs::remove_file(sandbox.path(RUNS)).unwrap();
    sandbox.faulty(SMALL_RUN).exits(0);
    assert_eq!(listed(&sandbox), 5);
}

#[test]
fn the_command_that_the_error_names_rebuilds_a_missing_list() {
    let sandbox = with_two_runs();
    fs::remove_file(sandbox.path(RUNS)).unwrap();
    for reader in ["triage", "prune", "diff results results"] {
        sandbox.faulty(reader).refuses(&[RUNS, "missing", REMEDY]);
    }
    sandbox.faulty("reindex").exits(0).says("Listed 2 runs.");
    assert_eq!(listed(&sandbox), 2);
    sandbox.faulty("triage").exits(0);
}

#[test]
fn each_damaged_index_is_kept_and_rebuilt_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.faulty(SMALL_RUN).exits(0);
    // As a full run, it has a point in the history.
    let summary = format!("{}/summary.json", sandbox.newest_run());
    sandbox.write(&summary, sandbox.read(&summary).replace("filtered", "full"));
    let history = "results/data/history/rejects-valid.json";
    for _ in 0..2 {
        sandbox.faulty("reindex").exits(0);
        assert_eq!(items(&sandbox.json(history)["runs"]).len(), 1);
    }
    for index in [RUNS, history, "results/data/impls.json"] {
        let sound = sandbox.read(index);
        sandbox.write(index, "<<<<<<<");
        sandbox.faulty(SMALL_RUN).refuses(&[index, REMEDY]);
        sandbox.faulty("reindex").exits(0).says(".json.damaged");
        assert_eq!(sandbox.read(index), sound);
        assert_eq!(sandbox.read(&format!("{index}.damaged")), "<<<<<<<");
    }
}

#[test]
fn reindex_names_a_damaged_run_and_leaves_a_newer_format_alone() {
    let sandbox = with_two_runs();
    let summary = format!("{}/summary.json", sandbox.newest_run());
    sandbox.write(&summary, "");
    let outcome = sandbox.faulty("reindex").exits(0);
    outcome.says(&summary).says("Listed 1 run.");
    sandbox.write(RUNS, r#"{"format": 99}"#);
    sandbox.faulty("reindex").refuses(&["upgrade"]);
    assert_eq!(sandbox.read(RUNS), r#"{"format": 99}"#);
    let absent = sandbox.faulty("reindex --out absent");
    absent.refuses(&["absent has no runs"]);
}
