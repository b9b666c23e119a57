//! `gqlconform reduce`

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use graphql_fuzz::{Class, FindingKind, Goal, Rule, goal_of, recipe};
use serde::Serialize;
use serde_json::json;

use super::Exit;
use super::options::{EditionChoice, GoalChoice, WorkerLimits};
use crate::documents::{self, InputLimits};
use crate::inspect::{ConfirmedFault, confirmed_faults};
use crate::results::finding::FindingId;
use crate::results::format::FORMAT;
use crate::roster::Roster;
use crate::terminal;

#[derive(clap::Args)]
#[command(
    after_help = "Each minimal input goes to standard output, after its line and title on standard error."
)]
pub struct Args {
    /// The file to reduce; - is standard input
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
    input_limits: InputLimits,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

#[derive(Serialize)]
struct Reduced {
    id: FindingId,
    title: String,
    kind: FindingKind,
    class: Class,
    rule: Rule,
    input: String,
    recipe: Option<String>,
    goal: Goal,
    /// Where the file first shows it.
    line: usize,
}

impl Reduced {
    fn of(fault: ConfirmedFault) -> Self {
        let diagnosis = fault.diagnosis;
        Self {
            class: fault.confirmation.class_of(&diagnosis),
            line: fault.line,
            recipe: recipe(&diagnosis.input),
            id: diagnosis.id,
            title: diagnosis.title,
            kind: diagnosis.kind,
            rule: diagnosis.rule,
            input: diagnosis.input,
            goal: diagnosis.goal,
        }
    }
}

pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    let roster = &roster.inviting([&args.adapter], args.worker_limits.timeout)?;
    let parser = &roster.find(&args.adapter)?.name;
    let file = documents::read_text(&args.file, args.input_limits)?;
    let path = &*file.place().path;
    let goal = args.goal.chosen().unwrap_or_else(|| goal_of(&file.text));
    let mut pool = args.worker_limits.pool(roster, args.edition.edition);
    let (examination, faults) = confirmed_faults(pool.any(), parser, &file, goal)?;
    let faults: Vec<_> = faults.into_iter().map(Reduced::of).collect();
    pool.harness_faults()
        .iter()
        .for_each(|fault| terminal::note(&format!("warning: {fault}")));
    if args.json {
        terminal::print_json(
            &json!({"format": FORMAT, "path": path, "parser": parser, "findings": faults}),
        )?;
        return Ok(Exit::Clean);
    }
    if faults.is_empty() {
        terminal::note(&format!(
            "{} shows no fault in {parser} ({}), so there is nothing to reduce.",
            path, examination.status
        ));
    }
    for fault in faults {
        let in_short = fault
            .recipe
            .map(|recipe| format!(": {recipe}"))
            .unwrap_or_default();
        terminal::note(&format!(
            "{}:{}: {} ({}, {}, {}){in_short}",
            path, fault.line, fault.title, fault.class, fault.kind, fault.id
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
