//! One run of the built-in parsers, in which everything counts: generating, judging, probing
//! limits, reducing and writing the results.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gqlconform_adapters::ADAPTERS;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::Value;

pub struct Measured {
    pub cases: u64,
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub parser_seconds: f64,
    /// Known only on Linux.
    pub supervisor_megabytes: Option<u64>,
    /// Of any process of this run or an earlier one.
    pub peak_megabytes: i64,
}

pub fn cpu_seconds(who: UsageWho) -> f64 {
    let usage = getrusage(who).expect("a process can ask for its usage");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

pub fn run(flags: &[&str]) -> Measured {
    let out = tempfile::tempdir().expect("a temporary folder");
    let adapters: Vec<_> = ADAPTERS.iter().map(|adapter| adapter.name).collect();
    let (started, before) = (Instant::now(), cpu_seconds(UsageWho::RUSAGE_CHILDREN));
    let mut child = Command::new(env!("CARGO_BIN_EXE_gqlconform"))
        .args([
            "run",
            "--no-corpus",
            "--seed",
            "1",
            "--adapters",
            &adapters.join(","),
        ])
        .args(flags)
        .arg("--out")
        .arg(out.path())
        // Away from any checkout, whose known issues would take the place of the built-in ones.
        .current_dir(out.path())
        // With no Node at hand, no time goes to witnesses.
        .env("PATH", "")
        .stdout(Stdio::null())
        .spawn()
        .expect("gqlconform starts");
    let mut supervisor_megabytes = None;
    while child.try_wait().expect("it can be waited for").is_none() {
        supervisor_megabytes = peak_megabytes_of(child.id()).or(supervisor_megabytes);
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(child.wait().is_ok_and(|status| status.success()));
    let summary = only_summary_in(out.path()).expect("a run has a summary");
    let units_in_a_megabyte = if cfg!(target_os = "macos") {
        1 << 20
    } else {
        1 << 10
    };
    Measured {
        cases: summary["cases"].as_u64().expect("it counts cases"),
        wall_seconds: started.elapsed().as_secs_f64(),
        cpu_seconds: cpu_seconds(UsageWho::RUSAGE_CHILDREN) - before,
        parser_seconds: summary["parser_seconds"]
            .as_f64()
            .expect("it times parsers"),
        supervisor_megabytes,
        peak_megabytes: getrusage(UsageWho::RUSAGE_CHILDREN)
            .map_or(0, |usage| usage.max_rss() / units_in_a_megabyte),
    }
}

fn peak_megabytes_of(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}

fn only_summary_in(out: &Path) -> Option<Value> {
    let run = std::fs::read_dir(out.join("data/runs"))
        .ok()?
        .next()?
        .ok()?;
    serde_json::from_slice(&std::fs::read(run.path().join("summary.json")).ok()?).ok()
}
