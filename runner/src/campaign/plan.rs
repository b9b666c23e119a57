//! What a run is to do.

use std::fs::File;
use std::sync::Mutex;
use std::time::Duration;

use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Edition, Gate, Gates};
use serde::{Deserialize, Serialize};

use super::{Feed, Shard};
use crate::documents::Documents;
use crate::results::format::Scope;

pub struct Plan {
    pub settings: Settings,
    pub jobs: usize,
    pub documents: Documents,
    /// The user's schema, for which cases are generated and which completes those that lack one.
    pub schema: Option<String>,
    /// Cases in place of the generated ones.
    pub feed: Option<Feed>,
    /// Where to write the generated cases, as a feed.
    pub saved_feed: Option<Mutex<File>>,
    /// A shard leaves a file for `merge`, even if it is 1/1.
    pub shard: Option<Shard>,
    pub may_reuse: bool,
}

/// The part of a plan that all shards of one run have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub tool: String,
    #[serde(default)]
    pub suite: SuiteName,
    pub seed: u64,
    pub amount: Amount,
    pub edition: Edition,
    pub reference: Option<String>,
    pub gates: Gates,
    pub uses_corpus: bool,
    /// Each subject's name and version.
    #[serde(rename = "parsers")]
    pub subjects: Vec<(String, String)>,
    #[serde(rename = "are_parsers_named")]
    pub are_subjects_named: bool,
    pub timeout: Duration,
    pub memory: u64,
    /// A hash of the user's schema.
    #[serde(default)]
    pub schema: Option<u64>,
    /// In a shard, a hash of the file of its feed or grammar.
    #[serde(default)]
    pub feed: Option<u64>,
    /// Of all shards together.
    pub scope: Scope,
}

/// How many cases to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Amount {
    Cases(u64),
    /// As many as fit, for a whole run of about this long.
    Time(Duration),
}

impl Amount {
    pub fn is_a_time(self) -> bool {
        matches!(self, Self::Time(_))
    }

    /// How long a call may take before it is suspected to hang. A short run cannot spare the whole
    /// `timeout` more than once, and keeps that for confirming the hang.
    pub fn wait_for_a_call(self, timeout: Duration) -> Duration {
        match self {
            Self::Cases(_) => timeout,
            Self::Time(time) => timeout.min((time / 5).max(Duration::from_millis(500))),
        }
    }
}

impl Settings {
    /// Under another reference or fewer gates, a fault that does not show may stand all the same.
    pub fn is_judged_as_standard(&self) -> bool {
        self.reference.is_none() && Gate::ALL.iter().all(|&gate| self.gates.has(gate))
    }
}

impl Plan {
    /// A plan with no files, feed or shard.
    pub fn of(settings: Settings, jobs: usize) -> Self {
        Self {
            settings,
            jobs,
            documents: Documents::default(),
            schema: None,
            feed: None,
            saved_feed: None,
            shard: None,
            may_reuse: false,
        }
    }

    /// The part of the work that is this run's.
    pub fn part(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    pub(super) fn scope(&self) -> Scope {
        self.shard.map_or(self.settings.scope, |_| Scope::Filtered)
    }
}
