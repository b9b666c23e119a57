//! One command of one build, in which everything counts: every process, from its start to its end.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::Value;

/// The parsers that both builds have.
pub const PARSERS: &str = "graphql-parser,apollo-parser,async-graphql-parser,cynic-parser,\
                           graphql-tools,juniper,bluejay-parser,graphql-query";

#[derive(Clone, Copy)]
pub enum Build {
    Released,
    Current,
}

pub const BOTH: [Build; 2] = [Build::Released, Build::Current];

pub struct Cost {
    pub status: ExitStatus,
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    /// The peaks, which are known on Linux alone.
    pub supervisor_megabytes: u64,
    pub worker_megabytes: u64,
}

pub struct Run {
    pub cost: Cost,
    pub cases: u64,
    bugs: Vec<Value>,
}

impl Run {
    pub fn bug_count(&self) -> usize {
        self.bugs.len()
    }

    /// The ids of its bugs that `other` has neither as findings nor as forms of findings.
    pub fn bugs_not_in(&self, other: &Self) -> Vec<&str> {
        let is_found = |bug: &Value| {
            other.bugs.iter().any(|it| {
                let mut forms = it["forms"].as_array().into_iter().flatten().chain([it]);
                forms.any(|form| form["id"] == bug["id"])
                    || bug["known_issue"].is_string() && bug["known_issue"] == it["known_issue"]
            })
        };
        let lacking = self.bugs.iter().filter(|it| !is_found(it));
        lacking.filter_map(|it| it["id"].as_str()).collect()
    }
}

impl Build {
    /// It starts in `folder`, away from any checkout, whose known issues it would use.
    pub fn command(self, folder: &Path) -> Command {
        let mut command = Command::new(match self {
            Self::Released => std::env::var("GQLCONFORM_RELEASED").expect("`make` names it"),
            Self::Current => env!("CARGO_BIN_EXE_gqlconform").to_owned(),
        });
        command.current_dir(folder);
        command
    }

    /// With graphql-js as the witness.
    pub fn run(self, flags: &str) -> Run {
        self.run_with(flags, |_| {})
    }

    /// With no corpus and no Node, so that all the time goes to [`PARSERS`].
    pub fn run_parsers(self, flags: &str) -> Run {
        let flags = format!("--no-corpus --adapters {PARSERS} {flags}");
        self.run_with(&flags, |command| _ = command.env("PATH", ""))
    }

    fn run_with(self, flags: &str, prepare: fn(&mut Command)) -> Run {
        let out = tempfile::tempdir().expect("a temporary folder");
        let mut command = self.command(out.path());
        command.args(["run", "--seed", "1", "--out", "."]);
        prepare(command.args(shlex::split(flags).expect("its quotes are closed")));
        let cost = cost_of(&mut command);
        assert!(cost.status.success(), "{command:?}");
        let run = &files_in(&out.path().join("data/runs"))[0];
        let mut bugs = Vec::new();
        let is_json = |it: &PathBuf| it.extension().is_some_and(|it| it == "json");
        for file in files_in(&run.join("results")).into_iter().filter(is_json) {
            let results = json_of(&file);
            let findings = results["findings"].as_array().expect("a list").iter();
            bugs.extend(findings.filter(|it| it["class"] == "bug").cloned());
        }
        let cases = json_of(&run.join("summary.json"))["cases"].as_u64();
        Run {
            cost,
            cases: cases.expect("it counts cases"),
            bugs,
        }
    }
}

pub fn cpu_seconds(who: UsageWho) -> f64 {
    let usage = getrusage(who).expect("a process can ask for its usage");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

pub fn cost_of(command: &mut Command) -> Cost {
    // Node outlives a worker that crashes, and its time would be counted for nobody.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid())).expect("Linux has it");
    let (started, before) = (Instant::now(), cpu_seconds(UsageWho::RUSAGE_CHILDREN));
    let mut child = command.stdout(Stdio::null()).spawn().expect("it starts");
    let (id, mut supervisor_megabytes, mut worker_megabytes) = (child.id().to_string(), 0, 0);
    while child.try_wait().expect("it can be waited for").is_none() {
        supervisor_megabytes = supervisor_megabytes.max(peak_megabytes_of(&id).unwrap_or(0));
        for thread in files_in(Path::new(&format!("/proc/{id}/task"))) {
            let children = std::fs::read_to_string(thread.join("children")).unwrap_or_default();
            let peaks = children.split_whitespace().filter_map(peak_megabytes_of);
            worker_megabytes = peaks.fold(worker_megabytes, u64::max);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let (status, wall_seconds) = (child.wait(), started.elapsed().as_secs_f64());
    while rustix::process::wait(rustix::process::WaitOptions::empty()).is_ok() {}
    Cost {
        status: status.expect("it has ended"),
        wall_seconds,
        cpu_seconds: cpu_seconds(UsageWho::RUSAGE_CHILDREN) - before,
        supervisor_megabytes,
        worker_megabytes,
    }
}

fn peak_megabytes_of(process: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|it| it.path()).collect()
}

fn json_of(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).expect("a file of the run")).expect("JSON")
}
