//! The command line. Each command has a file.

mod bisect;
mod canon;
mod check;
mod closing_table;
mod completions;
mod diff;
mod driver_test;
mod engines;
mod files_account;
mod generate;
mod grammar;
mod list;
mod lookup;
mod merge;
mod options;
mod planner_engine;
mod prune;
mod reduce;
mod reindex;
mod report;
mod repro;
mod run;
mod serve;
mod suite_choice;
mod triage;
mod witness;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser as _, Subcommand};
use gqlconform_process::{Stop, Stopped};

use crate::available::{AvailableParsers, Parser};
use crate::{terminal, worker};

/// Compares GraphQL parsers with the specification, and reports each fault once, with its
/// minimal input.
#[derive(clap::Parser)]
#[command(name = "gqlconform", version)]
#[command(
    after_help = "Exit codes: 0, nothing to fail on; 1, findings to fail on; 2, wrong use or the tool's own failure."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge parsers or engines on the corpus, your files and generated inputs, and write the dashboard
    Run(Box<run::Args>),
    /// Make one run of the shards that `run --shard` left
    Merge(merge::Args),
    /// Show what each parser or engine makes of some files
    Check(check::Args),
    /// Print a file's tree, or its error, as canonical JSON
    Canon(canon::Args),
    /// Generate inputs
    Gen(generate::Args),
    /// Fuzz any program with inputs from an ANTLR4 grammar
    Grammar(Box<grammar::Args>),
    /// Reduce a file to a minimal input for each fault that it shows in a parser
    Reduce(reduce::Args),
    /// List the bugs that were found, the worst first
    List(list::Args),
    /// Say whether findings or known issues still fail
    Repro(repro::Args),
    /// Print a bug report on a finding or a known issue, with a test that shows it
    Report(report::Args),
    /// Find the first release with a fault, and the first without it
    Bisect(bisect::Args),
    /// Compare two runs
    Diff(diff::Args),
    /// List new bugs, accept them as known issues, or mark issues as fixed
    Triage(triage::Args),
    /// Thin the old runs of a results folder
    Prune(prune::Args),
    /// Rebuild a results folder's list of runs, and any damaged index, from its runs
    Reindex(reindex::Args),
    /// Serve the dashboard on this machine, with "Try an input"
    Serve(serve::Args),
    /// Install graphql-js, which confirms findings (needs Node and npm)
    Witness,
    /// Build the validators and executors now, and not on first use (needs cargo)
    Engines(engines::Args),
    /// Check that a driver keeps to the protocol
    DriverTest(driver_test::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    #[command(hide = true)]
    Worker,
    #[command(hide = true)]
    PlannerEngine,
}

/// How a command that worked ends.
#[derive(Clone, Copy)]
enum Exit {
    Clean,
    Findings,
    Interrupted,
}

impl Exit {
    fn failing_if(has_findings: bool) -> Self {
        if has_findings {
            Self::Findings
        } else {
            Self::Clean
        }
    }
}

/// Runs the command that the process's arguments name. `extras` are further parsers, which
/// `--adapters` can name; workers are this same program, so they have them too.
pub fn main(extras: Vec<Parser>) -> ExitCode {
    let command = CommandLine::parse().command;
    match dispatch(command, AvailableParsers::new(extras)) {
        Ok(Exit::Clean) => ExitCode::SUCCESS,
        Ok(Exit::Findings) => ExitCode::from(1),
        Ok(Exit::Interrupted) => ExitCode::from(Stop::EXIT_CODE),
        // The signal came before there was anything to keep.
        Err(error) if error.is::<Stopped>() => ExitCode::from(Stop::EXIT_CODE),
        Err(error) => {
            terminal::note(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command, available: AvailableParsers) -> Result<Exit> {
    match command {
        Command::Run(args) => run::execute(&args, &available),
        Command::Merge(args) => merge::execute(&args, &available),
        Command::Check(args) => check::execute(&args, &available),
        Command::Canon(args) => canon::execute(&args, &available),
        Command::Gen(args) => generate::execute(&args),
        Command::Grammar(args) => grammar::execute(&args),
        Command::Reduce(args) => reduce::execute(&args, &available),
        Command::List(args) => list::execute(&args),
        Command::Repro(args) => repro::execute(&args, &available),
        Command::Report(args) => report::execute(&args, &available),
        Command::Bisect(args) => bisect::execute(&args, &available),
        Command::Diff(args) => diff::execute(&args),
        Command::Triage(args) => triage::execute(&args),
        Command::Prune(args) => prune::execute(&args),
        Command::Reindex(args) => reindex::execute(&args),
        Command::Serve(args) => serve::execute(&args, &available),
        Command::Witness => witness::execute(),
        Command::Engines(args) => engines::execute(&args),
        Command::PlannerEngine => planner_engine::execute(),
        Command::DriverTest(args) => driver_test::execute(&args),
        Command::Completions(args) => completions::execute(&args),
        Command::Worker => worker::serve(available).map(|()| Exit::Clean),
    }
}
