//! One contestant's run on one seed, within a budget of CPU time.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde_json::Value;
use strum::{Display, VariantArray};

use crate::rivals::DOCUMENTS;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray, clap::ValueEnum)]
pub enum Contestant {
    #[strum(to_string = "gqlconform")]
    Ours,
    #[strum(to_string = "apollo-smith")]
    ApolloSmith,
    #[strum(to_string = "blind byte mutation")]
    BlindBytes,
    #[strum(to_string = "libFuzzer")]
    Libfuzzer,
}

#[derive(clap::Args)]
pub struct Programs {
    /// A release build of the runner
    #[arg(long, default_value = "target/release/gqlconform")]
    gqlconform: PathBuf,
    /// The fuzz target `plain`
    #[arg(long)]
    libfuzzer: PathBuf,
    /// The parsers. The query planner is left out, as no rival writes supergraphs
    #[arg(long, default_value_t = parsers())]
    adapters: String,
}

pub struct Heat {
    pub cases: u64,
    /// Of making the inputs, judging them, reducing and confirming.
    pub seconds: f64,
    /// The ids of the `bug` findings.
    pub causes: BTreeSet<String>,
}

impl Programs {
    pub fn run(
        &self,
        contestant: Contestant,
        seed: u64,
        cases: u64,
        probes_limits: bool,
    ) -> Result<Heat> {
        let (folder, before) = (tempfile::tempdir()?, cpu_seconds_of_children()?);
        let mut run = Command::new(
            fs::canonicalize(&self.gqlconform).context("no runner; `make build` builds it")?,
        );
        run.args([
            "run",
            "--no-corpus",
            "--jobs",
            "1",
            "--seed",
            &seed.to_string(),
            "--cases",
            &cases.to_string(),
        ])
        .args(["--adapters", &self.adapters])
        .current_dir(folder.path())
        // With no Node at hand, no time goes to witnesses.
        .env("PATH", "")
        .stdout(Stdio::null());
        if !probes_limits {
            run.args(["--gates", GATES_ON_CASES]);
        }
        let mut rival = self.start(contestant, seed, folder.path())?;
        if let Some(feed) = rival.as_mut().and_then(|rival| rival.stdout.take()) {
            run.args(["--feed", "-"]).stdin(feed);
        }
        let status = run.status()?;
        if let Some(mut rival) = rival {
            rival.kill()?;
            rival.wait()?;
        }
        ensure!(status.success(), "the run of {contestant} failed");
        let seconds = cpu_seconds_of_children()? - before;

        let data = folder.path().join("results/data");
        let entry = &read_json(&data.join("runs.json"))?["runs"][0];
        ensure!(
            entry["cases"] == cases,
            "{contestant} stopped after {} cases",
            entry["cases"]
        );
        let run = data
            .join("runs")
            .join(entry["id"].as_str().context("a run has an id")?);
        Ok(Heat {
            cases,
            seconds,
            causes: bugs_in(&run)?,
        })
    }

    fn start(&self, contestant: Contestant, seed: u64, folder: &Path) -> Result<Option<Child>> {
        let own = |rival: &str| -> Result<Command> {
            let mut command = Command::new(std::env::current_exe()?);
            command.args([rival, &seed.to_string()]);
            Ok(command)
        };
        let mut command = match contestant {
            Contestant::Ours => return Ok(None),
            Contestant::ApolloSmith => own("apollo-smith")?,
            Contestant::BlindBytes => own("blind-bytes")?,
            Contestant::Libfuzzer => {
                fs::create_dir(folder.join("corpus"))?;
                for (number, document) in DOCUMENTS.iter().enumerate() {
                    fs::write(folder.join(format!("corpus/{number}")), document)?;
                }
                let mut command = Command::new(
                    fs::canonicalize(&self.libfuzzer)
                        .context("no `plain`; `make fuzz-build` builds it")?,
                );
                command
                    .args(["corpus", &format!("-seed={seed}")])
                    .env("GQLCONFORM_PRINT_FEED", "1");
                command
            }
        };
        Ok(Some(
            command
                .current_dir(folder)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()?,
        ))
    }
}

/// The built-in parsers, read from their registry: to depend on it would build them all again.
fn parsers() -> String {
    let rows = include_str!("../../adapters/src/parsers/mod.rs").split("adapter!(\"");
    let names: Vec<_> = rows.skip(1).flat_map(|row| row.split('"').next()).collect();
    names.join(",")
}

/// All but `deep-nesting` and `budget`, which make inputs of their own.
const GATES_ON_CASES: &str = "verdict,tree,determinism,print,offsets,ignored-tokens,stale-state,number-oracle,string-oracle,boolean-oracle,aliasing,lossless,sequences,consistency";

fn bugs_in(run: &Path) -> Result<BTreeSet<String>> {
    let mut ids = BTreeSet::new();
    let summary = read_json(&run.join("summary.json"))?;
    for (parser, _) in summary["impls"].as_object().into_iter().flatten() {
        let results = read_json(&run.join(format!("results/{parser}.json")))?;
        let findings = results["findings"].as_array().into_iter().flatten();
        let bugs = findings.filter(|finding| finding["class"] == "bug");
        ids.extend(bugs.filter_map(|bug| bug["id"].as_str()).map(String::from));
    }
    Ok(ids)
}

fn read_json(path: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

fn cpu_seconds_of_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
