//! The engine of `hive-router-query-planner`, whose pinned release is linked in.

#[path = "../../engines/hive_planner/mod.rs"]
mod hive_planner;
#[path = "../../engines/hive_planner_api.rs"]
mod hive_planner_api;

use std::io::{self, BufRead, Write};

use gqlconform_subject::engine::serve_on;

use crate::PLANNER;

/// Answers requests until `input` ends.
pub fn serve_planner(input: impl BufRead, output: impl Write) -> io::Result<()> {
    serve_on::<hive_planner::Adapter>([PLANNER.name, PLANNER.version, ""], input, output)
}
