//! Choosing a suite and its subjects.

use std::time::Duration;

use anyhow::Result;
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Edition, Gates};

use super::engines::Engines;
use super::parse::Parsers;
use crate::available::AvailableParsers;
use crate::campaign::Suite;
use crate::known::Registry;

/// Whom to judge, and how.
#[derive(Clone, PartialEq)]
pub struct Selection {
    pub suite: SuiteName,
    /// What may be built or started beyond what is built in: versions, and manifests' paths. Only
    /// the user's flags and releases belong here, never what a stored file says.
    pub words: Vec<String>,
    /// By name, or by one of the `words`. With none, the suite's own subjects take part.
    pub subjects: Vec<String>,
    /// What judges in place of our reference, given likewise.
    pub reference: Option<String>,
    pub edition: Edition,
    pub gates: Gates,
    /// The time for one call.
    pub timeout: Duration,
    /// How long a call may take before it is suspected to hang.
    pub first_wait: Duration,
    pub memory: u64,
}

impl Selection {
    /// Builds what is not built yet, and greets each driver.
    pub fn open(
        &self,
        available: &AvailableParsers,
        registry: &Registry,
    ) -> Result<Box<dyn Suite>> {
        Ok(match super::named(self.suite) {
            Ok(own) => Box::new(Engines::open(own, self, registry)?),
            Err(_) => Box::new(Parsers::open(self, available)?),
        })
    }
}
