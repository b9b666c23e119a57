//! `gqlconform prune`

use std::num::NonZero;

use anyhow::Result;

use super::Exit;
use super::options::ResultsFolder;
use crate::results::thinning::Thinning;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// Keep this many of the newest runs. Of older ones, one stays for each of the last 8 weeks,
    /// the last 12 months and the years before
    #[arg(long, value_name = "N", default_value = "7")]
    keep: NonZero<usize>,
    /// List the runs that would go, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    results: ResultsFolder,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let store = args.results.store();
    let thinning = Thinning::plan(&store, args.keep.get())?;
    let (removed, kept) = if args.dry_run {
        ("Would remove", "Would keep")
    } else {
        thinning.carry_out()?;
        ("Removed", "Kept")
    };
    let mut lines: Vec<_> = (thinning.dropped.iter())
        .map(|run| format!("{removed} {}", run.id))
        .collect();
    let left = thinning.kept.runs.len();
    lines.push(format!("{kept} {left} of {} runs.", left + lines.len()));
    // Whoever reads the output must not hold up a run that is ending.
    drop(thinning);
    terminal::print_lines(&lines)?;
    Ok(Exit::Clean)
}
