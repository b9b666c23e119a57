//! `gqlconform check`

use std::path::PathBuf;

use anyhow::Result;
use graphql_fuzz::Class;

use super::Exit;
use super::options::{EditionChoice, GoalChoice, WorkerLimits};
use crate::documents::{Document, Reading};
use crate::inspect::Inspector;
use crate::known::RegistryChoice;
use crate::results::finding::{CheckReport, CheckedInput};
use crate::results::format::FORMAT;
use crate::roster::{Entrant, Roster, crate_of};
use crate::terminal::{self, message_excerpt};

#[derive(clap::Args)]
pub struct Args {
    /// The files to check; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalChoice,
    /// The parsers to ask, as for `run` [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    adapters: Vec<String>,
    #[command(flatten)]
    edition: EditionChoice,
    #[command(flatten)]
    registry: RegistryChoice,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    let roster = &roster.inviting(&args.adapters, args.worker_limits.timeout)?;
    let (parsers, edition) = (roster.select_parsers(&args.adapters)?, args.edition.edition);
    let documents = args.reading.documents(&args.files)?;
    let inspector = Inspector {
        parsers: &parsers,
        edition,
        registry: &args.registry.load()?,
    };
    let mut pool = args.worker_limits.pool(roster, edition);
    let inputs = (documents.list.iter())
        .flat_map(Document::each_copy)
        .map(|file| inspector.inspect(&mut pool, &file, args.goal.chosen()))
        .collect::<Result<Vec<_>>>()?;

    let findings = || {
        inputs
            .iter()
            .flat_map(|input| input.parsers.values())
            .flat_map(|parser| &parser.findings)
    };
    let exit = Exit::failing_if(findings().any(|finding| finding.class == Class::Bug));
    if let Some(why) = roster
        .missing_witness
        .as_ref()
        .filter(|_| findings().next().is_some())
    {
        terminal::note(&format!("Findings are unconfirmed by graphql-js: {why}"));
    }
    pool.harness_faults()
        .iter()
        .for_each(|fault| terminal::note(&format!("warning: {fault}")));
    if args.json {
        terminal::print_json(&CheckReport {
            format: FORMAT,
            edition,
            inputs,
        })?;
    } else {
        terminal::print_lines(
            &inputs
                .iter()
                .flat_map(|input| lines(input, &parsers))
                .collect::<Vec<_>>(),
        )?;
    }
    roster.ensure_none_left_out()?;
    documents.ensure_all_read()?;
    Ok(exit)
}

fn lines(input: &CheckedInput, parsers: &[Entrant]) -> Vec<String> {
    let width = parsers
        .iter()
        .map(|parser| crate_of(&parser.name).len() + 1 + parser.version.len())
        .fold("reference".len(), usize::max);
    let row = |who: &str, status: String, message: &str| {
        format!("  {who:<width$}  {status:<9} {}", message_excerpt(message))
    };
    let reference = &input.reference;
    let why = reference
        .message
        .as_ref()
        .zip(reference.rule)
        .map(|(message, rule)| format!("{message} ({rule})"));
    let mut lines = vec![
        format!("{} ({})", input.path, input.goal),
        row(
            "reference",
            reference.status.to_string(),
            &why.unwrap_or_default(),
        ),
    ];
    for name in parsers.iter().map(|parser| &parser.name) {
        let parser = &input.parsers[name];
        lines.push(row(
            &format!("{} {}", crate_of(name), parser.version),
            parser.status.to_string(),
            parser.message.as_deref().unwrap_or_default(),
        ));
        if let Some(expected) = parser
            .expected
            .filter(|expected| *expected != reference.status)
        {
            lines.push(format!(
                "      (as this parser takes it, the reference's verdict is: {expected})"
            ));
        }
        for finding in &parser.findings {
            lines.push(format!(
                "      {}, line {}: {} ({}, {})",
                finding.class, finding.line, finding.title, finding.kind, finding.rule
            ));
        }
    }
    lines
}
