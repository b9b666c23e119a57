//! `gqlconform engines`

use std::path::PathBuf;

use anyhow::{Context, Result};
use gqlconform_adapters::suite::SuiteName;
use gqlconform_adapters::{ENGINES, EngineAdapter, PLANNERS, ROUTER};

use super::Exit;
use crate::terminal;
use crate::versions::{Builder, Choice, Optimization, build_engine, install_engine};

#[derive(clap::Args)]
pub struct Args {
    /// The engines to build, each as NAME or NAME@VERSION [default: the validators and executors]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Copy the pinned ones to this folder: the runner's own, or one for GQLCONFORM_ENGINES to name
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let usual = ENGINES
        .iter()
        .map(|it| it.name)
        .filter(|_| args.names.is_empty());
    let words = args.names.iter().map(String::as_str).chain(usual);
    let engines = words.map(|word| {
        let engine = EngineAdapter::named(crate::results::crate_of(word)).with_context(|| {
            let names = Vec::from_iter(ENGINES.iter().chain([&ROUTER]).map(|it| it.name));
            format!(
                "there is no engine `{word}`; the engines are {}",
                names.join(", ")
            )
        })?;
        let is_a_planner = PLANNERS.iter().any(|it| it.name == engine.name);
        let suite = if is_a_planner {
            SuiteName::Plan
        } else {
            SuiteName::Validate
        };
        Ok((engine, Choice::parse(word, suite)?))
    });
    for (engine, version) in engines.collect::<Result<Vec<_>>>()? {
        let program = match (version, &args.out) {
            (Some(it), _) => {
                Builder::open()?
                    .require(&it.recipe, &it.origin, Optimization::Basic)?
                    .program
            }
            (None, Some(folder)) => install_engine(engine, folder)?,
            (None, None) => build_engine(engine)?,
        };
        terminal::print_lines(&[program.display().to_string()])?;
    }
    Ok(Exit::Clean)
}
