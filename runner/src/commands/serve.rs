//! `gqlconform serve`

use std::collections::hash_map::{Entry, HashMap};

use anyhow::{Context, Result, anyhow};
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::Edition;

use super::Exit;
use super::options::{ResultsFolder, WorkerLimits, all_cores};
use crate::available::AvailableParsers;
use crate::documents::{Document, InputLimits, variables_of};
use crate::inspect::Inspector;
use crate::known::RegistryChoice;
use crate::results::finding::CheckReport;
use crate::results::format::FORMAT;
use crate::serve::{CheckRequest, serve};
use crate::suites;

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
    let open = |suite, edition| {
        let adapters = if suite == SuiteName::Parse {
            &args.adapters[..]
        } else {
            &[]
        };
        let selection = args.worker_limits.selection(suite, adapters, edition);
        anyhow::Ok(Inspector {
            suite: selection.open(available, &registry)?,
            edition,
            registry: registry.clone(),
            schema: None,
            jobs: all_cores().min(4),
        })
    };
    // Opened now, so that a wrong name or a failed build shows before the first request.
    let first = (SuiteName::Parse, Edition::default());
    let mut inspectors = HashMap::from([(first, open(first.0, first.1)?)]);
    serve(&args.results.out, args.port, |request, stop| {
        let (suite, edition, goal) = (request.setting.suite, request.edition, request.goal);
        let document = document_of(request, args.input_limits)?;
        let inspector = match inspectors.entry((suite, edition)) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(place) => place.insert(open(suite, edition)?),
        };
        Ok(CheckReport {
            format: FORMAT,
            edition,
            inputs: inspector.inspect(&document, goal, &stop)?,
        })
    })?;
    Ok(Exit::Clean)
}

fn document_of(
    CheckRequest { input, setting, .. }: CheckRequest,
    limits: InputLimits,
) -> Result<Document> {
    let mut document = Document::of_text("input", input);
    let check = |what: &str, text: &[u8]| {
        limits
            .check(text)
            .map_err(|why| anyhow!("the {what} {why}"))
    };
    check("input", document.bytes())?;
    let name = setting.suite;
    if matches!(name, SuiteName::Parse | SuiteName::Schema) {
        return Ok(document);
    }
    let schema = setting
        .schema
        .with_context(|| format!("the {name} suite needs a schema"))?;
    check("schema", schema.as_bytes())?;
    let usable = suites::named(name)?.usable_schema(&schema);
    let usable = usable.with_context(|| format!("the {name} suite cannot use the schema"))?;
    let variables = setting.variables.as_deref().map(variables_of).transpose();
    document.variables = variables.context("the variables are no JSON object")?;
    (document.schema, document.operation_name) = (Some(usable.into()), setting.operation_name);
    Ok(document)
}
