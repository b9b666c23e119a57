//! One run, from its plan to its results.

mod corpus;
mod findings;
mod generated;
mod given;
mod ledger;
mod progress;
mod reuse;
mod summary;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use graphql_fuzz::{Edition, Gate};

pub use findings::confirm;

use crate::isolation::{Interrupt, Pool};
use crate::known::Registry;
use crate::results::format::{CorpusFile, Role, Scope};
use crate::results::{Run, Store};
use crate::roster::Entrant;
use crate::user_files::UserFile;
use crate::worker::Setup;
use ledger::Ledger;
use progress::Progress;

/// What to run.
pub struct Plan {
    pub parsers: Vec<Entrant>,
    /// Whether the user named the parsers. If not, graphql-js sees only a sample of generated cases.
    pub are_parsers_named: bool,
    pub witnesses: Vec<String>,
    pub setup: Setup,
    pub time_limit: Duration,
    pub files: Vec<UserFile>,
    pub uses_corpus: bool,
    pub registry: Registry,
    pub seed: u64,
    pub amount: Amount,
    pub may_reuse: bool,
}

/// How many inputs to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Cases(u64),
    /// As many as fit, for a whole run of about this long.
    Time(Duration),
}

impl Plan {
    fn is_judged_as_standard(&self) -> bool {
        self.setup.authority.is_none() && Gate::ALL.iter().all(|&gate| self.setup.gates.has(gate))
    }

    fn scope(&self) -> Scope {
        let is_everything = self.uses_corpus && !self.are_parsers_named && self.files.is_empty();
        if is_everything && self.is_judged_as_standard() && self.setup.edition == Edition::default()
        {
            Scope::Full
        } else {
            Scope::Filtered
        }
    }

    /// Most schemas are no supergraphs, so a planner gets users' files only when it is named.
    fn shows_files_to(&self, parser: &Entrant) -> bool {
        parser.role != Role::Planner || self.are_parsers_named
    }

    /// A run on the user's files alone reports only what is in them.
    fn probes_limits(&self) -> bool {
        self.uses_corpus || self.amount != Amount::Cases(0)
    }
}

struct Campaign<'c> {
    plan: &'c Plan,
    pool: &'c mut Pool,
    interrupt: &'c Interrupt,
    progress: Progress,
    started: Instant,
    /// The parsers whose earlier results are not being reused.
    active: Vec<&'c Entrant>,
    ledgers: BTreeMap<String, Ledger>,
    cases: u64,
    generated: u64,
    excluded: u64,
}

impl Campaign<'_> {
    fn ledger(&mut self, parser: &str) -> &mut Ledger {
        self.ledgers.entry(parser.to_owned()).or_default()
    }
}

/// Runs the plan. After Ctrl-C it still gives what was found, marked as partial.
pub fn run(
    plan: &Plan,
    pool: &mut Pool,
    store: &Store,
    interrupt: &Interrupt,
) -> Result<(Run, Option<CorpusFile>)> {
    let (started, started_at) = (Instant::now(), jiff::Timestamp::now());
    let previous = if plan.scope() == Scope::Full {
        store.latest_whole_run(plan.setup.edition)?
    } else {
        None
    };
    let reuse = reuse::Reuse::find(plan, store)?;
    let active = plan
        .parsers
        .iter()
        .filter(|parser| !reuse.kept.contains_key(&parser.name))
        .collect();
    let progress = Progress::new();
    let mut campaign = Campaign {
        plan,
        pool,
        interrupt,
        progress,
        started,
        active,
        ledgers: BTreeMap::new(),
        cases: 0,
        generated: 0,
        excluded: 0,
    };

    campaign.examine_files()?;
    let corpus = plan
        .uses_corpus
        .then(|| corpus::describe(plan.setup.edition));
    let mut known_issues = Vec::new();
    if plan.uses_corpus {
        campaign.examine_corpus()?;
        known_issues = campaign.replay_known_issues()?;
    }
    if plan.probes_limits() {
        campaign.probe_limits()?;
    }
    campaign.explore()?;
    let run = campaign.conclude(summary::Context {
        started_at,
        previous,
        reuse,
        known_issues,
        corpus: corpus.as_ref(),
    })?;
    Ok((run, corpus))
}
