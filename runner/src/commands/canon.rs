//! `gqlconform canon`

use std::path::PathBuf;

use anyhow::Result;
use gqlconform_adapters::suite::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::reference::parse_bytes;
use graphql_fuzz::{Place, Status, goal_of};
use serde_json::{Value, json};

use super::Exit;
use super::options::{EditionChoice, GoalChoice, WorkerLimits};
use crate::available::AvailableParsers;
use crate::campaign::Suite;
use crate::documents::{self, InputLimits};
use crate::results::REFERENCE;
use crate::suites::parse::Parsers;
use crate::terminal;
use crate::worker::canon::{Canon, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// The file to parse; - is standard input
    file: PathBuf,
    /// The parser to ask
    #[arg(long, value_name = "NAME", default_value = REFERENCE)]
    adapter: String,
    #[command(flatten)]
    goal: GoalChoice,
    #[command(flatten)]
    edition: EditionChoice,
    #[command(flatten)]
    input_limits: InputLimits,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

/// An error is an outcome like any other, so the exit code is 0 for it too.
pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let file = documents::read_text(&args.file, args.input_limits)?;
    let (input, edition) = (file.text.clone(), args.edition.edition);
    let goal = args.goal.chosen().unwrap_or_else(|| goal_of(&input));
    let outcome: Result<String, Value> = if args.adapter == REFERENCE {
        let tree = parse_bytes(file.bytes(), goal, edition);
        tree.map(|tree| tree.to_json_pretty()).map_err(|violation| {
            let (message, rule) = (violation.describe(), violation.rule);
            let position = Place::span(violation.offset..violation.offset);
            json!({"status": Status::Rejected, "message": message, "rule": rule, "position": position})
        })
    } else {
        let adapters = std::slice::from_ref(&args.adapter);
        let selection = (args.worker_limits).selection(SuiteName::Parse, adapters, edition);
        let parsers = Parsers::open(&selection, available)?;
        let parser = parsers.participants().subjects[0].name.clone();
        let task = Canon {
            parser,
            input,
            goal,
        };
        match parsers.with_worker(&Stop::default(), |it| it.complete(&task))? {
            Outcome::Tree(json) => Ok(json),
            Outcome::Error(status, rejection) => {
                let mut error = serde_json::to_value(rejection)?;
                error["status"] = json!(status);
                Err(error)
            }
        }
    };
    match outcome {
        Ok(tree) => terminal::print_json_text(&tree)?,
        Err(error) => terminal::print_json(&json!({"error": error}))?,
    }
    Ok(Exit::Clean)
}
