//! What a suite's run is to do.

use std::time::Duration;

use graphql_fuzz::{Edition, Gates};

use super::LineUp;
use crate::campaign::{Amount, Settings, Shard};
use crate::known::Registry;
use crate::results::format::Scope;

/// What to run.
pub struct Plan {
    pub line_up: LineUp,
    pub registry: Registry,
    pub seed: u64,
    pub amount: Amount,
    pub shard: Option<Shard>,
    pub jobs: usize,
    pub time_limit: Duration,
    pub uses_corpus: bool,
}

impl Plan {
    /// Under another reference, a fault that does not show may stand all the same.
    pub(super) fn is_judged_as_standard(&self) -> bool {
        self.line_up.reference_name() == self.line_up.suite.reference()
    }

    /// Of several shards, the first takes what is not generated.
    pub(super) fn has_the_corpus(&self) -> bool {
        self.uses_corpus && self.shard.is_none_or(Shard::is_first)
    }

    pub(super) fn scope(&self) -> Scope {
        let is_everything = self.uses_corpus && !self.line_up.are_named && self.shard.is_none();
        if is_everything && self.is_judged_as_standard() {
            Scope::Full
        } else {
            Scope::Filtered
        }
    }

    pub fn settings(&self) -> Settings {
        let (line_up, engines) = (&self.line_up, self.line_up.judged().iter());
        Settings {
            tool: env!("CARGO_PKG_VERSION").into(),
            suite: line_up.suite.name(),
            seed: self.seed,
            amount: self.amount,
            edition: Edition::default(),
            reference: line_up.reference_name().map(str::to_owned),
            gates: Gates::ALL,
            uses_corpus: self.uses_corpus,
            parsers: engines
                .map(|it| (it.name.clone(), it.version.clone()))
                .collect(),
            are_parsers_named: line_up.are_named,
            timeout: self.time_limit,
            memory: 0,
            scope: self.scope(),
        }
    }
}
