//! A scratch folder to run commands in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use gqlconform_adapters::witness::Witness;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

/// A query on which most of the faulty parsers go wrong.
pub const WITH_NULL: &str =
    "query Hero {\n  hero(id: 4) {\n    friends(after: null) { name }\n  }\n}\n";

/// All but the gates that probe for limits, which take seconds.
pub const QUICK: &str =
    "--gates verdict,tree,determinism,print,offsets,ignored-tokens,stale-state,sequences";

pub const GQLCONFORM: &str = env!("CARGO_BIN_EXE_gqlconform");

static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| example("faulty"));

/// `cargo test` builds the examples, but `cargo test --test cli` does not.
pub fn example(name: &str) -> PathBuf {
    let profile_folder = Path::new(GQLCONFORM).parent().unwrap();
    let program = profile_folder.join("examples").join(name);
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let mut sources = fs::read_dir(format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([GQLCONFORM.into()]);
    // Which of the two cargo links last is chance, and a build from here has other features.
    let is_known_fresh = std::env::var_os("GQLCONFORM_EXAMPLES_ARE_FRESH").is_some();
    if !is_known_fresh && sources.any(|source| modified(&source) > modified(&program)) {
        let built = Command::new(env!("CARGO"))
            .args([
                "build",
                "--quiet",
                "--package=gqlconform",
                "--example",
                name,
            ])
            .args(profile_folder.ends_with("release").then_some("--release"))
            .status();
        assert!(built.unwrap().success());
    }
    program
}

pub struct Sandbox {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// With no Node on PATH, and with `null.graphql`.
    pub fn new() -> Self {
        let sandbox = Self {
            folder: TempDir::new().unwrap(),
            variables: vec![("PATH", String::new())],
        };
        sandbox.write("null.graphql", WITH_NULL);
        sandbox
    }

    /// With graphql-js.
    pub fn with_witness() -> Self {
        Witness::install().unwrap_or_else(|why| panic!("{why}"));
        Self {
            variables: Vec::new(),
            ..Self::new()
        }
    }

    /// With cargo on PATH, and a cache of drivers that outlives the test but has no graphql-js.
    pub fn with_cargo() -> Self {
        let mut sandbox = Self::new();
        sandbox.unset("PATH");
        let own = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");
        let cache = std::env::var("GQLCONFORM_TEST_CACHE");
        sandbox.set("GQLCONFORM_CACHE", cache.as_deref().unwrap_or(own));
        sandbox
    }

    pub fn set(&mut self, variable: &'static str, value: &str) {
        self.variables.push((variable, value.into()));
    }

    pub fn unset(&mut self, variable: &str) {
        self.variables.retain(|(name, _)| *name != variable);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Copies in all that a folder holds.
    pub fn copy(&self, folder: &str) {
        let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
        for file in entries.filter(|it| it.file_type().is_file()) {
            let name = file.path().strip_prefix(folder).unwrap().to_str().unwrap();
            self.write(name, fs::read(file.path()).unwrap());
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The program with the faulty parsers. Spaces part the arguments.
    pub fn command(&self, arguments: &str) -> Command {
        self.command_of(&FAULTY, arguments)
    }

    pub fn command_of(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_ascii_whitespace())
            .current_dir(self.folder.path())
            // CI sets it for our own build, and users' checkouts are built without it.
            .env_remove("CARGO_INCREMENTAL")
            .envs(self.variables.iter().cloned())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn faulty(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    /// The program that users get.
    pub fn gqlconform(&self, arguments: &str) -> Outcome {
        self.command_of(GQLCONFORM.as_ref(), arguments)
            .output()
            .unwrap()
            .into()
    }

    pub fn piped(&self, input: &[u8], arguments: &str) -> Outcome {
        let mut child = self
            .command(arguments)
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// The folder of the newest run.
    pub fn newest_run(&self) -> String {
        let runs = self.json("results/data/runs.json");
        format!("results/data/runs/{}", text(&runs["runs"][0]["id"]))
    }

    pub fn summary(&self) -> Value {
        self.json(&format!("{}/summary.json", self.newest_run()))
    }

    /// The parsers of the newest run.
    pub fn judged(&self) -> Vec<String> {
        let summary = self.summary();
        let parsers = summary["impls"].as_object().unwrap();
        parsers.keys().cloned().collect()
    }

    pub fn findings(&self, parser: &str) -> Vec<Value> {
        items(&self.json(&format!("{}/results/{parser}.json", self.newest_run()))["findings"])
            .to_vec()
    }

    #[track_caller]
    pub fn only_finding(&self, parser: &str) -> Value {
        let mut findings = self.findings(parser);
        let seen: Vec<_> = findings
            .iter()
            .map(|finding| (text(&finding["title"]), text(&finding["input"])))
            .collect();
        assert_eq!(
            seen.len(),
            1,
            "{parser}: {seen:?} {}",
            self.summary()["harness_faults"]
        );
        findings.remove(0)
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words),
            "no {words:?} in:\n{}",
            self.stdout
        );
        self
    }

    /// Exit 2, with nothing but one line on standard error, which has all of `words`.
    #[track_caller]
    pub fn refuses(self, words: &[&str]) {
        let Self { stdout, stderr, .. } = self.exits(2);
        assert_eq!(
            (stdout.as_str(), stderr.lines().count()),
            ("", 1),
            "{stderr}"
        );
        for word in words {
            assert!(stderr.contains(word), "no {word:?} in {stderr}");
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is no string"))
}

#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("{value} is no array"))
}

/// How many calls a summary counts for a parser.
pub fn calls(summary: &Value, parser: &str) -> u64 {
    let statuses = summary["impls"][parser]["statuses"].as_object().unwrap();
    statuses.values().map(|count| count.as_u64().unwrap()).sum()
}
