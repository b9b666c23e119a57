//! `gqlconform witness`

use anyhow::Result;
use gqlconform_adapters::witness::{WITNESS_NAMES, Witness};

use super::Exit;
use crate::terminal;

pub fn execute() -> Result<Exit> {
    let witness = Witness::install()?;
    let [older, newer] = WITNESS_NAMES.map(|name| witness.version(name));
    terminal::print_lines(&[format!("graphql-js {older} and {newer} are installed.")])?;
    Ok(Exit::Clean)
}
