//! `gqlconform driver-test`

mod check;
mod engine;
mod parser;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::suite::SuiteName;
use serde::Serialize;

use super::Exit;
use super::options::parse_time;
use crate::external::parsers_manifest;
use crate::results::format::FORMAT;
use crate::terminal::{self, counted};
use check::{Check, Outcome};

#[derive(clap::Args)]
#[command(
    after_help = "This checks the driver, and not the parser or engine behind it. The exit code is 1 if a check fails."
)]
pub struct Args {
    /// The driver's manifest
    manifest: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// The time for one request; the hello gets three times as much
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    timeout: Duration,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    name: String,
    passed: bool,
    checks: Vec<Check>,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let manifest = Manifest::read(&args.manifest)?;
    let mut checks = Vec::new();
    if manifest.all_suites.contains(&SuiteName::Parse) {
        checks = parser::run(&parsers_manifest(&args.manifest)?, args.timeout);
    }
    if manifest
        .all_suites
        .iter()
        .any(|&suite| suite != SuiteName::Parse)
    {
        checks.extend(engine::run(&manifest, args.timeout));
    }
    let has_failed = |check: &&Check| check.outcome == Outcome::Failed;
    let failures = checks.iter().filter(has_failed).count();
    let report = Report {
        format: FORMAT,
        name: manifest.name,
        passed: failures == 0,
        checks,
    };
    if args.json {
        terminal::print_json(&report)?;
    } else {
        let row = |check: &Check| {
            let outcome = format!("  {}", check.outcome);
            vec![outcome, check.name.into(), check.detail.clone()]
        };
        let mut lines = terminal::table(&report.checks.iter().map(row).collect::<Vec<_>>(), 3);
        let conclusion = match failures {
            0 => format!("{} keeps to the protocol.", report.name),
            _ => format!("{} fails {}.", report.name, counted(failures, "check")),
        };
        lines.extend([String::new(), conclusion]);
        terminal::print_lines(&lines)?;
    }
    Ok(Exit::failing_if(failures > 0))
}
