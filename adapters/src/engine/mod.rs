//! Engines: validators, planners and executors, each in a process of its own. See `docs/suites.md`.

mod conformance;
mod http;
#[cfg(feature = "planner")]
mod planner;
mod protocol;
mod restarting;
mod stdio;

use std::time::Duration;

use gqlconform_process::{Silence, Stop};

pub use http::{HttpEngine, ask_a_router};
#[cfg(feature = "planner")]
pub use planner::serve_planner;
pub use protocol::{Answer, Case, Hello, Stage};
pub use stdio::StdioEngine;

use crate::driver::manifest::{Manifest, Protocol, Transport};
pub use crate::released::Suite as SuiteName;
use crate::suite;

const LONGEST_RESPONSE: u64 = 64 << 20;

/// An engine behind some transport. Its process starts on first use, starts again after a death,
/// and ends on drop.
pub trait Engine: Send {
    /// Once `stop` is due every wait gives up, and a process that is busy is killed. The engine
    /// works again under the next stop that it is given.
    fn set_stop(&mut self, _stop: Stop) {}

    /// What the engine says of itself, or why it did not start.
    fn hello(&mut self) -> Result<Hello, String>;

    /// The answers to the first of the cases: up to a death, a fault of the transport, or an answer
    /// after which `must_stop` holds. There is one at least, unless the engine's stop is due. Each
    /// has `limit` to itself. Waking an engine for every case would double its cost.
    fn ask_many(
        &mut self,
        suite: SuiteName,
        cases: &[&Case],
        limit: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Vec<Answer>;

    /// A death is an answer too. A fault of the transport has the status `skipped`, as has a stop.
    fn ask(&mut self, suite: SuiteName, case: &Case, limit: Duration) -> Answer {
        self.ask_in(suite.name(), case, limit)
    }

    /// [`Self::ask_many`], in any suite.
    #[doc(hidden)]
    fn ask_many_in(
        &mut self,
        suite: suite::SuiteName,
        cases: &[&Case],
        limit: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Vec<Answer> {
        match SuiteName::named(suite) {
            Some(suite) => self.ask_many(suite, cases, limit, must_stop),
            None => vec![restarting::driver_fault(format!(
                "it lacks the suite `{suite}`"
            ))],
        }
    }

    /// [`Self::ask`], in any suite.
    #[doc(hidden)]
    fn ask_in(&mut self, suite: suite::SuiteName, case: &Case, limit: Duration) -> Answer {
        let answer = self.ask_many_in(suite, &[case], limit, &|| false).pop();
        answer.unwrap_or_else(|| Silence::Stopped.into())
    }
}

/// The engine that a manifest describes.
pub fn of_manifest(manifest: &Manifest) -> Box<dyn Engine> {
    match manifest.transport {
        _ if manifest.protocol == Protocol::GraphqlConformance => {
            Box::new(conformance::engine(manifest))
        }
        Transport::Stdio => Box::new(StdioEngine::new(manifest.to_command())),
        Transport::Http => Box::new(HttpEngine::new(manifest.clone())),
    }
}
