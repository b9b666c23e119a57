//! `gqlconform planner-engine`: the plan suite's engine. The planner is linked in for the parse
//! suite, so this spares building it twice.

use std::{io, thread};

use anyhow::{Result, anyhow};
use gqlconform_adapters::engine::serve_planner;
use gqlconform_subject::STACK_BYTES;
use gqlconform_subject::supervised::cap_memory_as_told;

use super::Exit;

pub fn execute() -> Result<Exit> {
    cap_memory_as_told();
    let serving = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| serve_planner(io::stdin().lock(), io::stdout().lock()))?;
    serving
        .join()
        .map_err(|_| anyhow!("the planner's engine panicked"))??;
    Ok(Exit::Clean)
}
