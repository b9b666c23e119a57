//! `gqlconform completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{CommandLine, Exit};
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "For example, add this to ~/.bashrc: source <(gqlconform completions bash)")]
pub struct Args {
    shell: Shell,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let all = CommandLine::command();
    // The generator would offer hidden commands too.
    let shown = all.get_subcommands().filter(|it| !it.is_hide_set());
    let mut command = clap::Command::new("gqlconform")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(shown.cloned());
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gqlconform", &mut script);
    terminal::print(&String::from_utf8(script)?)?;
    Ok(Exit::Clean)
}
