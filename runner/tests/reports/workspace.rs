//! A folder in which to run the program, and the results that it leaves there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Text that would be markup, or move a cursor, in one format or another.
pub const HOSTILE: &str = "<script>x</script> ]]> &amp; \"q\" {0} [a](b) ![i](j) *e* | @user \
    http://example.com ``` ` \n# H\r\u{1b}[2J\0\u{202E}\u{FFFF}";

pub struct Workspace(TempDir);

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Workspace {
    /// With an empty registry of known issues in `known/`.
    pub fn new() -> Self {
        let workspace = Self(TempDir::new().unwrap());
        fs::create_dir(workspace.path("known")).unwrap();
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are cut at spaces.
    pub fn gqlconform(&self, arguments: &str) -> Outcome {
        let output = Command::new(env!("CARGO_BIN_EXE_gqlconform"))
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .output()
            .unwrap();
        Outcome {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn succeed(&self, arguments: &str) -> String {
        let outcome = self.gqlconform(arguments);
        assert_eq!(outcome.code, 0, "{arguments}: {}", outcome.stderr);
        outcome.stdout
    }

    /// A run on the files in `in/` alone.
    pub fn run(&self, arguments: &str) {
        self.succeed(&format!(
            "run in --no-corpus --jobs 1 --known-issues known {arguments}"
        ));
    }

    pub fn findings(&self, results: &str) -> Vec<Value> {
        findings_in(&self.path(results))
    }

    /// Changes a file of the newest run.
    pub fn edit(&self, results: &str, file: &str, change: impl FnOnce(&mut Value)) {
        let path = newest_run(&self.path(results)).join(file);
        let mut value = read_json(&path);
        change(&mut value);
        fs::write(path, value.to_string()).unwrap();
    }
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

pub fn newest_run(results: &Path) -> PathBuf {
    let runs = read_json(&results.join("data/runs.json"));
    results.join("data/runs").join(text(&runs["runs"][0]["id"]))
}

pub fn findings_in(results: &Path) -> Vec<Value> {
    let run = newest_run(results);
    let summary = read_json(&run.join("summary.json"));
    let parsers = summary["impls"].as_object().unwrap().keys();
    let files = parsers.map(|parser| read_json(&run.join(format!("results/{parser}.json"))));
    files
        .flat_map(|file| file["findings"].as_array().unwrap().clone())
        .collect()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn assert_safe_for_a_terminal(text: &str) {
    let is_unsafe = |it: char| (it.is_control() && it != '\n') || it == '\u{202E}';
    assert!(!text.contains(is_unsafe), "{text:?}");
}
