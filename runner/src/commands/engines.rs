//! `gqlconform engines`

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use gqlconform_adapters::ENGINES;

use super::Exit;
use crate::terminal;
use crate::versions::{build_engine, install_engine};

#[derive(clap::Args)]
pub struct Args {
    /// The engines to build [default: all]
    #[arg(value_name = "NAME", value_parser = PossibleValuesParser::new(ENGINES.iter().map(|it| it.name)))]
    names: Vec<String>,
    /// Copy them to this folder: the runner's own, or one for GQLCONFORM_ENGINES to name
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let is_chosen = |name| args.names.is_empty() || args.names.iter().any(|it| it == name);
    for engine in ENGINES.iter().filter(|engine| is_chosen(engine.name)) {
        let program = match &args.out {
            Some(folder) => install_engine(engine, folder)?,
            None => build_engine(engine)?,
        };
        terminal::print_lines(&[program.display().to_string()])?;
    }
    Ok(Exit::Clean)
}
