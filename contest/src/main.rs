//! Gives gqlconform's inputs and three rivals' to the same judge, for the same CPU time.

mod heat;
mod plot;
mod rivals;
mod standings;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use strum::VariantArray;

use heat::{Contestant, Programs};
use standings::Standings;

#[derive(Parser)]
enum Command {
    /// Hold the contest
    Run(Contest),
    /// Print apollo-smith's inputs as a feed
    ApolloSmith { seed: u64 },
    /// Print blindly mutated inputs as a feed
    BlindBytes { seed: u64 },
}

#[derive(clap::Args)]
struct Contest {
    #[command(flatten)]
    programs: Programs,
    #[arg(long, default_value_t = 5)]
    seeds: u64,
    /// CPU seconds, rising
    #[arg(long, value_delimiter = ',', default_value = "3,9,60")]
    budgets: Vec<u64>,
    /// CPU seconds for one further run of libFuzzer, or 0
    #[arg(long, default_value_t = 600)]
    long_budget: u64,
    /// Only these contestants
    #[arg(long, value_delimiter = ',')]
    only: Vec<Contestant>,
    #[arg(long, default_value = "target/contest.svg")]
    plot: PathBuf,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Run(contest) => hold(&contest),
        Command::ApolloSmith { seed } => Ok(rivals::apollo_smith(seed)?),
        Command::BlindBytes { seed } => Ok(rivals::blind_bytes(seed)?),
    }
}

fn hold(contest: &Contest) -> Result<()> {
    let contestants = if contest.only.is_empty() {
        Contestant::VARIANTS
    } else {
        &contest.only
    };
    let mut standings = Standings::default();
    for seed in 1..=contest.seeds {
        for &contestant in contestants {
            for &budget in &contest.budgets {
                standings.run(&contest.programs, contestant, seed, budget)?;
            }
        }
    }
    if contest.long_budget > 0 && contestants.contains(&Contestant::Libfuzzer) {
        standings.run(
            &contest.programs,
            Contestant::Libfuzzer,
            1,
            contest.long_budget,
        )?;
    }
    standings.print(contest.budgets.last().copied().unwrap_or_default());
    plot::draw(&standings, &contest.plot)?;
    println!("\nThe plot is in {}.", contest.plot.display());
    Ok(())
}
