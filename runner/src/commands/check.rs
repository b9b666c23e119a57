//! `gqlconform check`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gqlconform_process::Stop;
use graphql_fuzz::Class;

use super::options::{EditionChoice, GoalChoice, WorkerLimits, all_cores};
use super::suite_choice::SuiteChoice;
use super::{Exit, files_account};
use crate::available::AvailableParsers;
use crate::documents::{self, Reading};
use crate::inspect::Inspector;
use crate::known::RegistryChoice;
use crate::results::crate_of;
use crate::results::finding::{CheckReport, CheckedInput};
use crate::results::format::FORMAT;
use crate::suites::SuiteName;
use crate::terminal::{self, message_excerpt};

#[derive(clap::Args)]
pub struct Args {
    /// The files and folders to check; - is standard input
    #[arg(value_name = "FILE", required_unless_present = "schema")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    suite: SuiteChoice,
    /// The variables of every operation, as a JSON object
    #[arg(long, value_name = "FILE", requires = "schema")]
    variables: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalChoice,
    /// The parsers or engines to ask, as for `run` [default: all]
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

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let (edition, registry) = (args.edition.edition, args.registry.load()?);
    let (schema, mut documents) = args.suite.read(&args.reading, &args.files)?;
    // An executor is judged on a request that lacks its variables. A planner never gets one.
    if let (SuiteName::Plan, Some(schema)) = (args.suite.suite, &schema) {
        documents.make_up_variables(schema);
    }
    ensure!(
        !documents.list.is_empty(),
        "name a FILE to check; - is standard input"
    );
    let variables = args.variables()?;
    let selection = (args.worker_limits).selection(args.suite.suite, &args.adapters, edition);
    let mut inspector = Inspector {
        suite: selection.open(available, &registry)?,
        edition,
        registry,
        schema,
        jobs: all_cores().min(4),
    };
    let mut inputs = Vec::new();
    for mut document in documents.list.iter().cloned() {
        document.variables = variables.clone().or(document.variables);
        inputs.extend(inspector.inspect(&document, args.goal.chosen(), &Stop::default())?);
    }
    let files = documents.files.iter().map(|it| it.to_string_lossy());
    let order: HashMap<_, _> = files.zip(0..).collect();
    inputs.sort_by_cached_key(|input| (order.get(&*input.path), input.line));
    files_account::note_passed_over(&documents);

    let answers = || inputs.iter().flat_map(|input| input.parsers.values());
    let findings = || answers().flat_map(|answer| &answer.findings);
    let exit = Exit::failing_if(findings().any(|finding| finding.class == Class::Bug));
    let participants = inspector.suite.participants();
    if let Some(why) =
        (participants.missing_witness.as_ref()).filter(|_| findings().next().is_some())
    {
        terminal::note(&format!("Findings are unconfirmed by graphql-js: {why}"));
    }
    for fault in participants.harness_faults() {
        terminal::note(&format!("warning: {fault}"));
    }
    if args.json {
        terminal::print_json(&CheckReport {
            format: FORMAT,
            edition,
            inputs,
        })?;
    } else {
        let names: Vec<_> = inspector.subjects().map(|it| it.name.as_str()).collect();
        let lines = inputs.iter().flat_map(|input| lines(input, &names));
        terminal::print_lines(&lines.collect::<Vec<_>>())?;
    }
    participants.ensure_none_left_out()?;
    documents.ensure_all_read()?;
    Ok(exit)
}

impl Args {
    fn variables(&self) -> Result<Option<String>> {
        let Some(path) = &self.variables else {
            return Ok(None);
        };
        let file = documents::read_text(path, self.reading.limits)?;
        let variables = documents::variables_of(&file.text);
        (variables.map(Some)).with_context(|| format!("{} is no JSON object", path.display()))
    }
}

fn lines(input: &CheckedInput, names: &[&str]) -> Vec<String> {
    let label = |name: &str| format!("{} {}", crate_of(name), input.parsers[name].version);
    let width = (names.iter().map(|name| label(name).len())).fold("reference".len(), usize::max);
    let row = |who: &str, status: String, message: &str| {
        format!("  {who:<width$}  {status:<9} {}", message_excerpt(message))
    };
    let reference = &input.reference;
    let rule = reference.rule.as_ref().map(|rule| format!(" ({rule})"));
    let why = reference.message.clone().unwrap_or_default() + &rule.unwrap_or_default();
    let line = Some(input.line)
        .filter(|&line| line > 1)
        .map(|line| format!(":{line}"));
    let mut lines = vec![
        format!(
            "{}{} ({})",
            input.path,
            line.unwrap_or_default(),
            input.goal
        ),
        row("reference", reference.status.to_string(), &why),
    ];
    for &name in names {
        let answer = &input.parsers[name];
        let said = answer.message.as_ref().or(answer.response.as_ref());
        lines.push(row(
            &label(name),
            answer.status.to_string(),
            said.map_or("", |it| it),
        ));
        if let Some(expected) = answer.expected.filter(|it| *it != reference.status) {
            lines.push(format!(
                "      (as this parser takes it, the reference's verdict is: {expected})"
            ));
        }
        let excuse = answer
            .not_judged
            .iter()
            .filter(|it| Some(*it) != reference.message.as_ref());
        lines.extend(excuse.map(|why| format!("      (not judged: {why})")));
        for finding in &answer.findings {
            lines.push(format!(
                "      {}, line {}: {} ({}, {})",
                finding.class, finding.line, finding.title, finding.kind, finding.rule
            ));
        }
    }
    lines
}
