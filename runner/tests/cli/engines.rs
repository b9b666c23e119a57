//! Finding an engine, and building it on first use.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use crate::interruption::wait_until;
use crate::sandbox::{GQLCONFORM, Outcome, Sandbox};

const RUN: &str = "run --suite validate --adapters graphql-tools --no-corpus --cases 8 --seed 1";

/// It accepts everything, and does not say what it was built from.
const OLD_ENGINE: &str = r#"
echo '{"protocol":1,"name":"graphql-tools","version":"0.0.1","suites":["validate"]}'
while IFS= read -r line; do
  id=${line#*'"id":'}
  echo '{"id":'${id%%,*}',"status":"accepted"}'
done"#;

fn write_script(sandbox: &Sandbox, name: &str, script: &str) -> String {
    sandbox.write(name, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(0o755)).unwrap();
    sandbox.path(name).display().to_string()
}

/// Runs a copy of the program in `bin/`, where no engine of this checkout is beside it.
fn run_installed(sandbox: &Sandbox, arguments: &str) -> Outcome {
    let program = sandbox.path("bin/gqlconform");
    if !program.exists() {
        fs::create_dir_all(sandbox.path("bin")).unwrap();
        // Written by this process, it could still be open in another test's child when it starts.
        let copied = Command::new("cp").arg(GQLCONFORM).arg(&program).status();
        assert!(copied.unwrap().success());
    }
    let mut command = sandbox.command_of(&program, arguments);
    command
        .env_remove("GQLCONFORM_ENGINES")
        .output()
        .unwrap()
        .into()
}

fn version_judged(sandbox: &Sandbox) -> serde_json::Value {
    sandbox.summary()["impls"]["graphql-tools"]["version"].clone()
}

#[test]
fn an_engine_is_built_on_first_use_and_a_stale_one_beside_the_runner_is_passed_over() {
    let mut sandbox = Sandbox::with_cargo();
    write_script(&sandbox, "bin/engine-graphql-tools", OLD_ENGINE);
    run_installed(&sandbox, RUN).exits(0);
    let pinned = gqlconform_adapters::EngineAdapter::named("graphql-tools").unwrap();
    assert_eq!(version_judged(&sandbox), pinned.version);

    // Neither the cache nor an engine that is up to date needs cargo.
    sandbox.set("CARGO", "absent");
    run_installed(&sandbox, "engines graphql-tools --out bin").exits(0);
    sandbox.set("GQLCONFORM_CACHE", "empty");
    assert_eq!(run_installed(&sandbox, RUN).exits(0).stderr, "");
    sandbox.set("GQLCONFORM_ENGINES", "bin");
    assert_eq!(sandbox.gqlconform(RUN).exits(0).stderr, "");
}

#[test]
fn a_stale_engine_in_a_named_folder_is_used_with_a_warning() {
    let mut sandbox = Sandbox::new();
    write_script(&sandbox, "old/engine-graphql-tools", OLD_ENGINE);
    sandbox.set("GQLCONFORM_ENGINES", "old");
    let outcome = sandbox.gqlconform(RUN).exits(0);
    assert!(outcome.stderr.contains("was not built from"), "{outcome:?}");
    assert_eq!(version_judged(&sandbox), "0.0.1");
}

#[test]
fn without_cargo_the_error_says_so() {
    let mut sandbox = Sandbox::new();
    sandbox.set("CARGO", "absent");
    sandbox.set("GQLCONFORM_CACHE", "empty");
    run_installed(&sandbox, RUN).refuses(&["graphql-tools", "needs cargo"]);
}

#[test]
fn no_cargo_outlives_a_run_that_a_signal_ends() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let mut sandbox = Sandbox::new();
        let made = Command::new("mkfifo").arg(sandbox.path("alive")).status();
        assert!(made.unwrap().success());
        // It writes more than a pipe holds, so the runner has read from it and told its watchdog.
        let script = r#"[ "$1" = -vV ] && echo host: any && exit
            printf %200000s . >&2
            : >"$SIGNS/started"; exec 3>"$SIGNS/alive"; /bin/sleep 300; echo outlived >&3"#;
        let cargo = write_script(&sandbox, "cargo", script);
        sandbox.set("CARGO", &cargo);
        sandbox.set("SIGNS", &sandbox.path("").display().to_string());
        sandbox.set("GQLCONFORM_CACHE", "empty");
        let command = "run --adapters graphql-parser@0.4.0";
        let mut runner = sandbox.command(command).spawn().unwrap();
        wait_until("cargo starts", || sandbox.path("started").exists());
        let alive = fs::File::open(sandbox.path("alive")).unwrap();
        kill_process(Pid::from_child(&runner), signal).unwrap();
        assert!(!runner.wait().unwrap().success());
        assert_eq!(std::io::read_to_string(alive).unwrap(), "");
    }
}
