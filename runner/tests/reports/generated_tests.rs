//! The Rust tests in reports compile against the real crates, and fail for the stated reason.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::document::Document;
use crate::workspace::{Workspace, findings_in, text};

struct Test {
    module: String,
    kind: String,
    /// Lines of `Cargo.toml`.
    dependencies: Vec<String>,
    /// The crate under test.
    subject: String,
    source: String,
    /// All of these are in the output of its failure.
    reasons: Vec<String>,
}

impl Test {
    fn of(bug: &Value) -> Self {
        let report = Document::read(text(&bug["report"]));
        let (kind, seen) = (text(&bug["kind"]), text(&bug["seen"]));
        let source = report.only_block("rust");
        let is_by_the_tool = source.contains("GQLCONFORM_ADAPTER");
        let reason = match kind {
            _ if is_by_the_tool => "gqlconform still finds the fault",
            "crash" => "has overflowed its stack",
            "panic" => "it panicked",
            "timeout" => "it gave no answer",
            "superlinear" => "the cost grows faster than the input",
            "wrong-tree" => "the tree is wrong",
            "rejects-valid" => "valid GraphQL is rejected",
            "accepts-invalid" => "invalid GraphQL is accepted",
            "bad-print" => "the print is wrong",
            "bad-position" => "the position is wrong",
            "nondeterministic" => "different answers",
            _ => panic!("no reason is listed for {kind}"),
        };
        let panic_site = (seen.strip_suffix(").").filter(|_| kind == "panic"))
            .and_then(|rest| Some(rest.rsplit_once('(')?.1));
        let dependencies = report
            .blocks("toml")
            .into_iter()
            .flat_map(|it| it.lines().skip(1));
        Self {
            module: text(&bug["id"]).replace('-', "_"),
            kind: kind.into(),
            dependencies: dependencies.map(Into::into).collect(),
            subject: text(&bug["id"]).rsplit_once('-').unwrap().0.into(),
            source: source.into(),
            reasons: [reason]
                .into_iter()
                .chain(panic_site)
                .map(Into::into)
                .collect(),
        }
    }

    fn all_in(results: &Path) -> Vec<Self> {
        let is_wanted = |found: &&Value| {
            found["class"] == "bug" && !text(&found["id"]).starts_with("graphql-js")
        };
        let findings = findings_in(results);
        findings.iter().filter(is_wanted).map(Self::of).collect()
    }

    /// Runs it in a process of its own, which an overflow ends.
    fn complaint(&self, program: &Path) -> Option<String> {
        let tool = Path::new(env!("CARGO_BIN_EXE_gqlconform"))
            .parent()
            .unwrap();
        let output = Command::new(program)
            .env("PATH", format!("{}:{}", tool.display(), env!("PATH")))
            .env("GQLCONFORM_ADAPTER", &self.subject)
            .args([&format!("{}::", self.module), "--nocapture"])
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let is_as_stated = self.reasons.iter().all(|reason| said.contains(reason));
        (output.status.success() || !is_as_stated).then(|| {
            let Self { module, source, .. } = self;
            format!(
                "{module} does not fail with {:?}:\n{source}{said}",
                self.reasons
            )
        })
    }
}

fn source_of(tests: &[&Test]) -> String {
    let modules = (tests.iter()).map(|test| format!("mod {} {{\n{}}}\n", test.module, test.source));
    format!("#![deny(warnings)]\n{}", modules.collect::<String>())
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// The newest build of a dependency's exact version, among those that this workspace has made.
fn built_library(folder: &Path, dependency: &str) -> String {
    let package = dependency.split(' ').next().unwrap();
    let version = dependency
        .split('"')
        .nth(1)
        .unwrap()
        .trim_start_matches('=');
    let name = package.replace('-', "_");
    let builds = fs::read_dir(folder).unwrap().filter_map(|entry| {
        let file = entry.unwrap().file_name().into_string().ok()?;
        let hash = (file.strip_prefix(&format!("lib{name}-"))?).strip_suffix(".rlib")?;
        let sources = fs::read_to_string(folder.join(format!("{name}-{hash}.d"))).ok()?;
        let is_that_version = sources.contains(&format!("{package}-{version}/"));
        is_that_version.then(|| folder.join(&file))
    });
    let newest = builds.max_by_key(|path| path.metadata().unwrap().modified().unwrap());
    format!("{name}={}", newest.expect(dependency).display())
}

#[test]
fn a_sample_fails_for_the_stated_reasons() {
    let workspace = Workspace::new();
    let inputs = [
        "{a()}",
        "query($v:T@d){a}",
        r#"{a(x:"\b")}"#,
        "{a(x:\"\"\"\ra\"\"\")}",
        "{a(x:[truea])}",
        "{a(x:9E70)}",
        "{...on#\nT{a}}",
        "directive@d on FIELD",
        "{a(x:1.0)}",
        "\r{a}",
        "{a(x:9223372036854775808)}",
    ];
    for (index, input) in inputs.iter().enumerate() {
        workspace.write(&format!("in/{index}.graphql"), input);
    }
    workspace.run("--adapters graphql-parser,apollo-parser,async-graphql-parser,cynic-parser");
    let mut tests = Test::all_in(&workspace.path("results"));
    // Reducing a deep input is slow, so only the parser that overflows gets it.
    let deep = format!("{{a(x:{}{})}}", "[".repeat(3000), "]".repeat(3000));
    workspace.write("deep.graphql", &deep);
    workspace.succeed("run deep.graphql --no-corpus --adapters async-graphql-parser");
    tests.extend(Test::all_in(&workspace.path("results")));
    workspace.write("in/spans.graphql", "{...F@d}");
    workspace.write("in/type.graphql", "directive@d(a:[T]!)on FIELD");
    workspace.write("in/line.graphql", "\"\u{2028}\" ?");
    workspace.run("--adapters juniper,bluejay-parser,graphql-query");
    tests.extend(Test::all_in(&workspace.path("results")));
    let kinds: BTreeSet<_> = tests.iter().map(|test| test.kind.as_str()).collect();
    assert_eq!(
        Vec::from_iter(kinds).join(" "),
        "accepts-invalid bad-position bad-print crash panic rejects-valid wrong-tree"
    );

    workspace.write("tests.rs", &source_of(&Vec::from_iter(&tests)));
    let own_path = std::env::current_exe().unwrap();
    let built = own_path.parent().unwrap();
    let mut rustc = Command::new("rustc");
    rustc.env("CARGO_MANIFEST_DIR", workspace.path(""));
    rustc.args(["--test", "--edition=2021", "-L"]).arg(built);
    rustc.arg(workspace.path("tests.rs"));
    rustc.arg("-o").arg(workspace.path("tests"));
    for dependency in BTreeSet::from_iter(tests.iter().flat_map(|test| &test.dependencies)) {
        rustc.args(["--extern", &built_library(built, dependency)]);
    }
    output_of(&mut rustc);
    assert_no_complaints(&Vec::from_iter(&tests), &workspace.path("tests"));
}

fn assert_no_complaints(tests: &[&Test], program: &Path) {
    let complaints: Vec<_> = (tests.iter().filter_map(|test| test.complaint(program))).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

/// Builds the tests as a user would: in a project that has only the reports' dependency lines.
fn build_with_cargo(tests: &[&Test], profile: &str) -> PathBuf {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("report-check");
    fs::create_dir_all(project.join("src")).unwrap();
    let dependencies = BTreeSet::from_iter(
        tests
            .iter()
            .flat_map(|test| &test.dependencies)
            .map(String::as_str),
    );
    let manifest = format!(
        "[package]\nname = \"reports\"\nedition = \"2021\"\n[workspace]\n\
         [profile.dev]\ndebug = false\n[dependencies]\n{}\n",
        Vec::from_iter(dependencies).join("\n")
    );
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.join("src/lib.rs"), source_of(tests)).unwrap();
    let lock = concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.lock");
    fs::copy(lock, project.join("Cargo.lock")).unwrap();
    let messages = output_of(
        Command::new(env!("CARGO"))
            .args([
                "test",
                "--lib",
                "--no-run",
                "--offline",
                "--profile",
                profile,
            ])
            .args([
                "--target-dir=target",
                "--message-format=json-render-diagnostics",
            ])
            .current_dir(&project),
    );
    let program = messages.lines().find_map(|line| {
        let message: Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    });
    program.unwrap()
}

/// Checks the newest run in the folder `GQLCONFORM_RESULTS`, or else a run of its own.
#[test]
#[ignore = "builds every parser again, in two profiles"]
fn every_test_fails_for_the_stated_reason() {
    let workspace = Workspace::new();
    let results = std::env::var_os("GQLCONFORM_RESULTS").map_or_else(
        || {
            workspace.succeed("run --seed 1 --cases 20000");
            workspace.path("results")
        },
        |folder| {
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("..")
                .join(folder)
        },
    );
    let tests = Test::all_in(&results);
    assert!(!tests.is_empty());
    let mut programs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for test in &tests {
        // A program can have only one allocator.
        let alone = (test.source.contains("global_allocator")).then_some(&test.module);
        programs.entry(("dev", alone)).or_default().push(test);
        if ["crash", "superlinear"].contains(&test.kind.as_str()) {
            programs.entry(("release", alone)).or_default().push(test);
        }
    }
    for ((profile, _), tests) in programs {
        assert_no_complaints(&tests, &build_with_cargo(&tests, profile));
        println!("{} fail as stated, in the {profile} profile", tests.len());
    }
}

#[test]
#[ignore = "builds the validators and the planner again"]
fn the_tests_of_every_other_suite_fail_for_the_stated_reason() {
    let (workspace, mut tests) = (Workspace::new(), Vec::new());
    for suite in ["schema", "validate", "plan", "execute"] {
        workspace.succeed(&format!(
            "run --suite {suite} --cases 0 --timeout 2s --out {suite}"
        ));
        let mut own = Test::all_in(&workspace.path(suite));
        // The tool would wait out the whole of its usual timeout.
        own.retain(|it| it.kind != "timeout");
        assert!(own.len() >= 10, "{suite}");
        for mut test in own {
            test.module += suite;
            tests.push(test);
        }
    }
    let tests = Vec::from_iter(&tests);
    assert_no_complaints(&tests, &build_with_cargo(&tests, "dev"));
    println!("{} fail as stated", tests.len());
}
