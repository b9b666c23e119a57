//! `gqlconform serve`

use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Result, bail};
use gqlconform_adapters::engine::SuiteName;
use graphql_fuzz::Edition;

use super::Exit;
use super::options::{ResultsFolder, WorkerLimits, all_cores};
use crate::available::AvailableParsers;
use crate::documents::{Document, InputLimits};
use crate::inspect::Inspector;
use crate::known::RegistryChoice;
use crate::results::finding::CheckReport;
use crate::results::format::FORMAT;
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

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let registry = args.registry.load()?;
    let open = |edition| {
        let selection = (args.worker_limits).selection(SuiteName::Parse, &args.adapters, edition);
        anyhow::Ok(Inspector {
            suite: selection.open(available, &registry)?,
            edition,
            registry: registry.clone(),
            schema: None,
            jobs: all_cores().min(4),
        })
    };
    // Opened now, so that a wrong name or a failed build shows before the first request.
    let mut inspectors = HashMap::from([(Edition::default(), open(Edition::default())?)]);
    serve(
        &args.results.out,
        args.port,
        |request: CheckRequest, stop| {
            let (document, edition) = (Document::of_text("input", request.input), request.edition);
            if let Err(why) = args.input_limits.check(document.bytes()) {
                bail!("the input {why}");
            }
            let inspector = match inspectors.entry(edition) {
                Entry::Occupied(open) => open.into_mut(),
                Entry::Vacant(place) => place.insert(open(edition)?),
            };
            Ok(CheckReport {
                format: FORMAT,
                edition,
                inputs: inspector.inspect(&document, request.goal, &stop)?,
            })
        },
    )?;
    Ok(Exit::Clean)
}
