//! `gqlconform planner-engine`: the plan suite's engine. The planner is linked in for the parse
//! suite, so this spares building it twice.

use std::{io, thread};

use anyhow::{Result, anyhow};
use gqlconform_adapters::engine::serve_planner;

use super::Exit;
use super::options::WorkerLimits;
use crate::isolation::cap_memory;
use crate::suites::MEMORY_VARIABLE;

/// As in a Tokio worker.
const STACK_BYTES: usize = 2 << 20;

pub fn execute() -> Result<Exit> {
    let given = std::env::var(MEMORY_VARIABLE)
        .ok()
        .and_then(|it| it.parse().ok());
    cap_memory(given.unwrap_or(WorkerLimits::DEFAULT_MEMORY));
    let serving = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| serve_planner(io::stdin().lock(), io::stdout().lock()))?;
    serving
        .join()
        .map_err(|_| anyhow!("the planner's engine panicked"))??;
    Ok(Exit::Clean)
}
