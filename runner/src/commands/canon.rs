//! `gqlconform canon`

use std::path::PathBuf;

use anyhow::Result;
use graphql_fuzz::reference::parse_bytes;
use graphql_fuzz::{Place, Status, goal_of};
use serde_json::{Value, json};

use super::Exit;
use super::options::{EditionChoice, GoalChoice, WorkerLimits};
use crate::documents::{self, InputLimits};
use crate::roster::{REFERENCE, Roster};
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
pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    let roster = &roster.inviting([&args.adapter], args.worker_limits.timeout)?;
    let parser = Some(&args.adapter)
        .filter(|name| *name != REFERENCE)
        .map(|name| roster.find(name))
        .transpose()?;
    let file = documents::read_text(&args.file, args.input_limits)?;
    let (input, edition) = (file.text.clone(), args.edition.edition);
    let goal = args.goal.chosen().unwrap_or_else(|| goal_of(&input));
    let outcome: Result<String, Value> = match parser {
        None => parse_bytes(file.bytes(), goal, edition).map(|tree| tree.to_json_pretty()).map_err(|violation| {
            let position = Place::span(violation.offset..violation.offset);
            json!({"status": Status::Rejected, "message": violation.describe(), "rule": violation.rule, "position": position})
        }),
        Some(parser) => match args.worker_limits.pool(roster, edition).any().complete(&Canon { parser: parser.name.clone(), input, goal })? {
            Outcome::Tree(json) => Ok(json),
            Outcome::Error(status, rejection) => {
                let mut error = serde_json::to_value(rejection)?;
                error["status"] = json!(status);
                Err(error)
            }
        },
    };
    match outcome {
        Ok(tree) => terminal::print_json_text(&tree)?,
        Err(error) => terminal::print_json(&json!({"error": error}))?,
    }
    Ok(Exit::Clean)
}
