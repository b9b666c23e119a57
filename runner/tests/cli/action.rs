//! The script behind `action.yml`, with a stand-in for the binary.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::sandbox::{Outcome, Sandbox};

fn judge(sandbox: &Sandbox, inputs: &[(&str, &str)]) -> Outcome {
    let stand_in = "#!/bin/sh\n[ \"$1\" = run ] || exit 2\nprintf '%s\\n' \"$@\"\nexit 1\n";
    sandbox.write("stand-in", stand_in);
    fs::set_permissions(sandbox.path("stand-in"), Permissions::from_mode(0o755)).unwrap();
    let steps = concat!(env!("CARGO_MANIFEST_DIR"), "/../.github/action/steps");
    let defaults = [
        ("RUNNER_TEMP", "temp"),
        ("GITHUB_STEP_SUMMARY", "summary.md"),
        ("GQLCONFORM", "./stand-in"),
        ("INPUT_PARSER", "apollo-parser"),
        ("INPUT_PATH", "."),
        ("INPUT_FAIL_ON", "new"),
        ("INPUT_KNOWN_ISSUES", ""),
        ("INPUT_SEED", "1"),
        ("INPUT_CASES", "10"),
    ];
    let mut command = Command::new(steps);
    command.arg("judge").current_dir(sandbox.path("."));
    command.envs(defaults).envs(inputs.iter().copied());
    command.output().unwrap().into()
}

#[test]
fn findings_fail_the_step_and_a_missing_witness_does_not() {
    let outcome = judge(&Sandbox::new(), &[]).exits(1);
    assert!(!outcome.stdout.contains("--known-issues"));
    outcome.says("run\n--suite=parse\n--adapters=apollo-parser@path=.\n--fail-on=new\n--seed=1\n--cases=10\n");
}

#[test]
fn each_input_stays_one_argument() {
    let awkward = "my crates/$HOME; `echo` \"*\"";
    let inputs = [("INPUT_PATH", awkward), ("INPUT_KNOWN_ISSUES", awkward)];
    judge(&Sandbox::new(), &inputs)
        .says(&format!("\n--adapters=apollo-parser@path={awkward}\n"))
        .says(&format!("\n--known-issues={awkward}\n"));
}

#[test]
fn a_server_names_its_suite() {
    let inputs = [("INPUT_PARSER", "juniper"), ("INPUT_SUITE", "execute")];
    judge(&Sandbox::new(), &inputs).says("--suite=execute\n--adapters=juniper@path=.\n");
}

#[test]
fn the_parser_must_be_named() {
    let outcome = judge(&Sandbox::new(), &[("INPUT_PARSER", "")]).exits(2);
    assert!(outcome.stderr.contains("`parser`"), "{}", outcome.stderr);
}

#[test]
fn the_caches_key_changes_only_with_what_the_binary_is_built_from() {
    let sandbox = Sandbox::new();
    let steps = concat!(env!("CARGO_MANIFEST_DIR"), "/../.github/action/steps");
    sandbox.write(".github/action/steps", fs::read(steps).unwrap());
    let key_after_writing = |file: &str| {
        sandbox.write(file, format!("new {file}"));
        let mut command = Command::new("bash");
        command.arg(sandbox.path(".github/action/steps"));
        command.arg("locate").env("RUNNER_TEMP", "temp");
        Outcome::from(command.output().unwrap()).exits(0).stdout
    };
    let mut key = key_after_writing(".ci/rust-version");
    for file in [
        "docs/ci.md",
        "results/a.json",
        "runner/tests/a.rs",
        "site/src/data/a.ts",
    ] {
        assert_eq!(key_after_writing(file), key, "{file}");
    }
    for file in [
        "Cargo.lock",
        "runner/src/tests/a.rs",
        "site/src/lib.rs",
        "site/dist/index.html",
    ] {
        let before = std::mem::replace(&mut key, key_after_writing(file));
        assert_ne!(before, key, "{file}");
    }
}
