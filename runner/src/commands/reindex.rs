//! `gqlconform reindex`

use anyhow::Result;

use super::Exit;
use super::options::ResultsFolder;
use crate::terminal::{self, counted};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    results: ResultsFolder,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let reindexed = args.results.store().reindex()?;
    let kept = (reindexed.set_aside.iter()).map(|path| format!("Kept {}", path.display()));
    let left_out = (reindexed.left_out.iter()).map(|why| format!("Left out a run: {why:#}"));
    let listed = format!("Listed {}.", counted(reindexed.runs, "run"));
    terminal::print_lines(&Vec::from_iter(kept.chain(left_out).chain([listed])))?;
    Ok(Exit::Clean)
}
