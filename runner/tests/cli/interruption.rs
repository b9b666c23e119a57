//! Ctrl-C keeps what was found, and no end of the runner leaves a worker behind.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::json;

use crate::sandbox::{Outcome, QUICK, Sandbox, calls};

/// A run in a process group of its own, as a shell starts it. It ends with the test.
struct Job {
    sandbox: Sandbox,
    runner: Option<Child>,
}

impl Job {
    /// Returns once a parser is looping or dawdling, which the time limit allows for an hour.
    fn looping(arguments: &str) -> Self {
        let mut sandbox = Sandbox::new();
        sandbox.set("FAULTY_SIGNS", ".");
        sandbox.write("empty.graphql", "{ hero() }");
        sandbox.write("long.graphql", "{a(b: null)}".repeat(5000));
        let runner = sandbox
            .command(&format!("{arguments} --timeout 1h"))
            .process_group(0)
            .spawn()
            .unwrap();
        let job = Self {
            sandbox,
            runner: Some(runner),
        };
        wait_until("the parser loops", || job.sandbox.path("looping").exists());
        job
    }

    fn end_with(&mut self, signal: Signal) -> Outcome {
        let runner = self.runner.as_mut().unwrap();
        kill_process_group(Pid::from_child(runner), signal).unwrap();
        wait_until("the runner ends", || runner.try_wait().unwrap().is_some());
        let alive = File::open(self.sandbox.path("alive")).unwrap();
        wait_until("every worker ends", || alive.try_lock().is_ok());
        self.runner
            .take()
            .unwrap()
            .wait_with_output()
            .unwrap()
            .into()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(runner) = &mut self.runner {
            let _ = runner.kill().and_then(|()| runner.wait());
        }
    }
}

/// The deadline only turns a hang into a failure.
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !has_happened() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn ctrl_c_keeps_the_findings_so_far() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut job = Job::looping(
            "run empty.graphql null.graphql --adapters accepts-invalid,loops --time 1h --jobs 1",
        );
        job.end_with(signal).exits(130).says("partial");
        let summary = job.sandbox.summary();
        assert_eq!(summary["partial"], true);
        assert_eq!(summary["impls"]["loops"]["score"], json!(null));
        assert_eq!(
            job.sandbox.only_finding("accepts-invalid")["input"],
            "{a()}"
        );
        assert!(
            job.sandbox.findings("loops").is_empty(),
            "it never reached the time limit"
        );
    }
}

#[test]
fn ctrl_c_keeps_the_generated_cases_before_a_loop() {
    let mut job = Job::looping(&format!(
        "run --adapters loops,correct --no-corpus --seed 1 --time 1h --jobs 1 {QUICK}"
    ));
    job.end_with(Signal::INT).exits(130);
    let summary = job.sandbox.summary();
    assert!(calls(&summary, "correct") > 0);
    assert_eq!(summary["cases"], calls(&summary, "correct"));
    assert_eq!(summary["harness_faults"], json!([]));
}

#[test]
fn ctrl_c_does_not_wait_for_a_long_reduction() {
    let mut job = Job::looping("run long.graphql --adapters dawdles");
    job.end_with(Signal::INT).exits(130).says("partial");
}

#[test]
fn a_killed_runner_leaves_no_worker_and_no_half_run() {
    let mut job = Job::looping("run null.graphql --adapters loops");
    assert_eq!(job.end_with(Signal::KILL).code, None);
    assert!(job.sandbox.list("results/data/runs").is_empty());
}

#[test]
fn ctrl_c_ends_a_check_and_its_workers() {
    let outcome = Job::looping("check null.graphql --adapters loops").end_with(Signal::INT);
    assert_eq!((outcome.code, outcome.stdout.as_str()), (None, ""));
}
