//! `gqlconform serve`

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::Exit;
use super::options::{ResultsFolder, WorkerLimits};
use crate::documents::{Document, InputLimits};
use crate::inspect::Inspector;
use crate::known::RegistryChoice;
use crate::results::finding::CheckReport;
use crate::results::format::FORMAT;
use crate::roster::Roster;
use crate::serve::{CheckRequest, serve};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    results: ResultsFolder,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8000)]
    port: u16,
    /// The parsers for "Try an input", as for `run` [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    adapters: Vec<String>,
    #[command(flatten)]
    registry: RegistryChoice,
    #[command(flatten)]
    input_limits: InputLimits,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    let roster = &roster.inviting(&args.adapters, args.worker_limits.timeout)?;
    let (parsers, registry) = (
        roster.select_parsers(&args.adapters)?,
        args.registry.load()?,
    );
    let mut pools = HashMap::new();
    serve(
        &args.results.out,
        args.port,
        |CheckRequest {
             input,
             goal,
             edition,
         },
         stop| {
            let file = Document::of_text("input", input);
            if let Err(why) = args.input_limits.check(file.bytes()) {
                bail!("the input {why}");
            }
            let pool = pools
                .entry(edition)
                .or_insert_with(|| args.worker_limits.pool(roster, edition));
            pool.set_stop(stop);
            let checked = Inspector {
                parsers: &parsers,
                edition,
                registry: &registry,
            }
            .inspect(pool, &file, goal)?;
            Ok(CheckReport {
                format: FORMAT,
                edition,
                inputs: vec![checked],
            })
        },
    )?;
    Ok(Exit::Clean)
}
