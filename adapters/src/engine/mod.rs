//! Engines: validators, planners and executors, each in a process of its own. See `docs/suites.md`.

#[cfg(feature = "planner")]
mod http;
mod planner;
mod protocol;
mod stdio;

use std::time::Duration;

#[cfg(feature = "planner")]
pub use http::HttpEngine;
pub use planner::serve_planner;
pub use protocol::{Answer, Case, Hello, Stage};
pub use stdio::StdioEngine;

pub use crate::driver::manifest::Suite as SuiteName;
use crate::driver::manifest::{Manifest, Transport};

const START_LIMIT: Duration = Duration::from_secs(30);
const LONGEST_RESPONSE: u64 = 64 << 20;

/// An engine behind some transport. Its process starts on first use, starts again after a death,
/// and ends on drop.
pub trait Engine: Send {
    /// What the engine says of itself, or why it did not start.
    fn hello(&mut self) -> Result<Hello, String>;

    /// A death is an answer too. A fault of the transport has the status `skipped`.
    fn ask(&mut self, suite: SuiteName, case: &Case, limit: Duration) -> Answer;
}

/// The engine that a manifest describes.
pub fn of_manifest(manifest: &Manifest) -> Box<dyn Engine> {
    match manifest.transport {
        Transport::Stdio => Box::new(StdioEngine::new(manifest.to_command())),
        Transport::Http => Box::new(HttpEngine::new(manifest.clone())),
    }
}
