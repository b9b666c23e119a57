//! What users stored in format 1 must open whole. The files in `tests/format-1` never change.

use walkdir::WalkDir;

use crate::sandbox::{Sandbox, items, text};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1");
const PARSER_BUG: &str = "rejects-valid-b72833e1";
const ENGINE_BUG: &str = "panics-c9eb91f8";

fn with_stored_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let entries = WalkDir::new(FOLDER).into_iter().map(Result::unwrap);
    for file in entries.filter(|it| it.file_type().is_file()) {
        let name = file.path().strip_prefix(FOLDER).unwrap().to_str().unwrap();
        sandbox.write(name, std::fs::read(file.path()).unwrap());
    }
    let faulty = sandbox.command("").get_program().to_owned();
    std::os::unix::fs::symlink(faulty, sandbox.path("faulty")).unwrap();
    sandbox
}

#[test]
fn findings_and_known_issues_replay() {
    let sandbox = with_stored_files();
    for (id, flags) in [(PARSER_BUG, ""), (ENGINE_BUG, "--adapter panics.toml")] {
        for id in [id.to_owned(), format!("KI-{}", id.to_uppercase())] {
            let repro = format!("repro {id} --known-issues known {flags}");
            sandbox.faulty(&repro).exits(1).says("still stands");
        }
    }
}

#[test]
fn a_shard_merges_into_the_results_and_earlier_runs_stay() {
    let sandbox = with_stored_files();
    let merge = "merge results --known-issues known --fail-on new";
    sandbox.faulty(merge).exits(0);
    assert_eq!(sandbox.only_finding("rejects-valid")["id"], PARSER_BUG);
    let runs = &sandbox.json("results/data/runs.json")["runs"];
    let ids: Vec<_> = items(runs).iter().map(|run| text(&run["id"])).collect();
    assert_eq!(ids.len(), 3);
    sandbox
        .faulty(&format!("diff {} {}", ids[2], ids[0]))
        .exits(0);
}

#[test]
fn a_feed_is_read_unless_it_is_of_a_newer_format() {
    let sandbox = with_stored_files();
    let run = "run --feed feed.jsonl --adapters correct --no-corpus";
    sandbox.faulty(run).exits(0).says("3 cases");
    let newer = sandbox
        .read("feed.jsonl")
        .replace(r#""format":1"#, r#""format":99"#);
    sandbox.write("feed.jsonl", newer);
    sandbox.faulty(run).refuses(&["line 1", "format 99"]);
}
