//! `gqlconform reduce`

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, bail};
use gqlconform_adapters::suite::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::{Class, FindingKind, Goal, recipe};
use serde::Serialize;
use serde_json::json;

use super::options::{EditionChoice, GoalChoice, WorkerLimits};
use super::{Exit, files_account};
use crate::available::AvailableParsers;
use crate::case::Case;
use crate::documents::{Document, Reading};
use crate::inspect::{ConfirmedFault, confirmed_faults};
use crate::known::RegistryChoice;
use crate::results::finding::{FindingId, SpecRule};
use crate::results::format::FORMAT;
use crate::terminal;

#[derive(clap::Args)]
#[command(
    after_help = "Each minimal input goes to standard output, after its line and title on standard error."
)]
pub struct Args {
    /// The file or folder to reduce; - is standard input
    file: PathBuf,
    /// The parser whose faults to look for
    #[arg(long, value_name = "NAME")]
    adapter: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    goal: GoalChoice,
    #[command(flatten)]
    edition: EditionChoice,
    #[command(flatten)]
    registry: RegistryChoice,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

#[derive(Serialize)]
struct Reduced {
    id: FindingId,
    title: String,
    kind: FindingKind,
    class: Class,
    rule: SpecRule,
    input: String,
    recipe: Option<String>,
    goal: Goal,
    /// Where the files first show it.
    path: String,
    line: usize,
}

impl Reduced {
    fn of(fault: ConfirmedFault, file: &Document, title: Option<String>) -> Self {
        let diagnosis = fault.diagnosis;
        let place = file.place_at(diagnosis.origin.unwrap_or(0));
        Self {
            class: diagnosis.class,
            path: place.path.to_string(),
            line: place.line,
            recipe: recipe(&diagnosis.case.input),
            title: title.unwrap_or(diagnosis.title),
            id: diagnosis.id,
            kind: diagnosis.kind,
            rule: diagnosis.rule,
            input: diagnosis.case.input,
            goal: diagnosis.case.goal,
        }
    }
}

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let documents = args.reading.documents(std::slice::from_ref(&args.file))?;
    let path = args.file.to_string_lossy();
    let adapters = std::slice::from_ref(&args.adapter);
    let selection =
        (args.worker_limits).selection(SuiteName::Parse, adapters, args.edition.edition);
    let registry = args.registry.load()?;
    let suite = selection.open(available, &registry)?;
    let subject = &suite.participants().subjects[0];
    let (parser, version) = (&subject.name, &subject.version);
    let (mut faults, mut statuses) = (Vec::<Reduced>::new(), BTreeSet::new());
    let mut unjudged = Vec::new();
    for document in &documents.list {
        let mut case = Case::of_document(document, None);
        case.goal = args.goal.chosen().unwrap_or(case.goal);
        let (examination, found) = confirmed_faults(&*suite, parser, &case, &Stop::default())?;
        match examination.why_unjudged() {
            Some(why) => unjudged.push(format!(
                "{parser} was not judged on {}: {why}",
                document.place()
            )),
            None => drop(statuses.insert(examination.status.to_string())),
        }
        for fault in found {
            if faults.iter().all(|it| it.id != fault.diagnosis.id) {
                let title = registry.title_for(&fault.diagnosis.id, version);
                faults.push(Reduced::of(fault, document, title));
            }
        }
    }
    files_account::note_passed_over(&documents);
    for fault in suite.participants().harness_faults() {
        terminal::note(&format!("warning: {fault}"));
    }
    if statuses.is_empty() {
        bail!("{}", unjudged[0]);
    }
    unjudged.iter().for_each(|it| terminal::note(it));
    if args.json {
        terminal::print_json(
            &json!({"format": FORMAT, "path": path, "parser": parser, "findings": faults}),
        )?;
        return Ok(Exit::Clean);
    }
    if faults.is_empty() {
        terminal::note(&format!(
            "{} shows no fault in {parser} ({}), so there is nothing to reduce.",
            path,
            Vec::from_iter(statuses).join(", ")
        ));
    }
    for fault in faults {
        let in_short = fault
            .recipe
            .map(|recipe| format!(": {recipe}"))
            .unwrap_or_default();
        terminal::note(&format!(
            "{}:{}: {} ({}, {}, {}){in_short}",
            fault.path, fault.line, fault.title, fault.class, fault.kind, fault.id
        ));
        let shown = if std::io::stdout().is_terminal() {
            graphql_fuzz::visible(&fault.input)
        } else {
            fault.input
        };
        terminal::print(&(shown + "\n"))?;
    }
    Ok(Exit::Clean)
}
