//! One run, from its plan to its results.

mod corpus;
mod feed;
mod findings;
mod generated;
mod given;
mod ledger;
mod limits;
mod progress;
mod reuse;
mod samples;
mod schedule;
mod shard;
mod summary;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use gqlconform_process::Stop;
use graphql_fuzz::{Edition, Gate};
use serde::{Deserialize, Serialize};

pub use feed::Feed;
pub use findings::confirm;
pub use limits::probe_depth;
pub use schedule::{random_case, text_of};
pub use shard::{Gathered, SHARDS_FOLDER, Settings, Shard, ShardFile};

use crate::documents::Documents;
use crate::known::Registry;
use crate::pool::Pool;
use crate::results::format::{CorpusFile, Role, Scope};
use crate::results::{Run, Store};
use crate::roster::Entrant;
use crate::worker::Setup;
use ledger::Ledger;
pub use progress::Progress;

/// What to run.
pub struct Plan {
    pub parsers: Vec<Entrant>,
    /// Whether the user named the parsers. If not, graphql-js sees only a sample of generated cases.
    pub are_parsers_named: bool,
    pub witnesses: Vec<String>,
    pub setup: Setup,
    pub time_limit: Duration,
    pub documents: Documents,
    pub uses_corpus: bool,
    pub registry: Registry,
    pub seed: u64,
    pub amount: Amount,
    /// Inputs in place of the generated ones.
    pub feed: Option<Feed>,
    /// Where to write the generated inputs, as a feed.
    pub saved_feed: Option<std::sync::Mutex<std::fs::File>>,
    /// A shard leaves a file for `merge`, even if it is 1/1.
    pub shard: Option<Shard>,
    pub may_reuse: bool,
}

/// How many inputs to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Amount {
    Cases(u64),
    /// As many as fit, for a whole run of about this long.
    Time(Duration),
}

impl Plan {
    /// The part of the work that is this run's.
    fn part(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn is_judged_as_standard(&self) -> bool {
        self.setup.authority.is_none() && Gate::ALL.iter().all(|&gate| self.setup.gates.has(gate))
    }

    /// Of all its shards together.
    fn scope_of_whole(&self) -> Scope {
        let is_everything = self.uses_corpus
            && !self.are_parsers_named
            && self.documents.list.is_empty()
            && self.feed.is_none();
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

    /// A run on the user's own inputs alone reports only what is in them.
    fn probes_limits(&self) -> bool {
        self.uses_corpus || (self.amount != Amount::Cases(0) && self.feed.is_none())
    }
}

struct Campaign<'c> {
    plan: &'c Plan,
    pool: &'c mut Pool,
    interrupt: &'c Stop,
    progress: Progress,
    started: Instant,
    started_at: jiff::Timestamp,
    scope: Scope,
    /// The latest full run, if this is one.
    previous: Option<Run>,
    /// The parsers whose earlier results are not being reused.
    active: Vec<&'c Entrant>,
    ledgers: BTreeMap<String, Ledger>,
    cases: u64,
    excluded: u64,
}

impl<'c> Campaign<'c> {
    fn new(
        plan: &'c Plan,
        scope: Scope,
        pool: &'c mut Pool,
        store: &Store,
        interrupt: &'c Stop,
    ) -> Result<Self> {
        // Read now, so that a damaged one does not fail the run at its end.
        let previous = match scope {
            Scope::Full => store.latest_whole_run(plan.setup.edition)?,
            Scope::Filtered => None,
        };
        Ok(Self {
            previous,
            plan,
            pool,
            interrupt,
            progress: Progress::new(),
            started: Instant::now(),
            started_at: jiff::Timestamp::now(),
            scope,
            active: plan.parsers.iter().collect(),
            ledgers: BTreeMap::new(),
            cases: 0,
            excluded: 0,
        })
    }

    fn ledger(&mut self, parser: &str) -> &mut Ledger {
        self.ledgers.entry(parser.to_owned()).or_default()
    }

    fn gather(&mut self) -> Result<Gathered> {
        let (plan, mut known_issues) = (self.plan, Vec::new());
        if plan.part().is_first() {
            self.examine_files()?;
            if plan.uses_corpus {
                self.examine_corpus()?;
                known_issues = self.replay_known_issues()?;
            }
            if plan.probes_limits() {
                self.probe_limits()?;
            }
        }
        Ok(Gathered {
            haul: self.explore()?,
            ledgers: std::mem::take(&mut self.ledgers),
            known_issues,
            cases: self.cases,
            excluded: self.excluded,
            harness_faults: self.pool.harness_faults(),
            seconds: self.started.elapsed().as_secs_f64(),
        })
    }

    fn finish(
        mut self,
        gathered: Gathered,
        reuse: reuse::Reuse,
    ) -> Result<(Run, Option<CorpusFile>)> {
        let (plan, haul) = (self.plan, gathered.haul);
        self.ledgers = gathered.ledgers;
        self.cases = gathered.cases + haul.cases;
        self.excluded = gathered.excluded + haul.excluded;
        self.reduce_samples(&haul)?;
        let previous = self.previous.take();
        let corpus = (plan.uses_corpus && plan.part().is_first())
            .then(|| corpus::describe(plan.setup.edition));
        let run = self.conclude(summary::Context {
            previous,
            reuse,
            known_issues: gathered.known_issues,
            corpus: corpus.as_ref(),
            haul,
        })?;
        Ok((run, corpus))
    }
}

/// Runs the plan. After Ctrl-C it still gives what was found, marked as partial.
pub fn run(
    plan: &Plan,
    pool: &mut Pool,
    store: &Store,
    interrupt: &Stop,
) -> Result<(Run, Option<CorpusFile>)> {
    let scope = match plan.shard {
        Some(_) => Scope::Filtered,
        None => plan.scope_of_whole(),
    };
    let mut campaign = Campaign::new(plan, scope, pool, store, interrupt)?;
    let reuse = reuse::Reuse::find(plan, store)?;
    campaign
        .active
        .retain(|parser| !reuse.kept.contains_key(&parser.name));
    let gathered = campaign.gather()?;
    if let Some(shard) = plan.shard {
        ShardFile::write(store, shard, Settings::of(plan), interrupt, &gathered)?;
    }
    campaign.finish(gathered, reuse)
}

/// Ends the run that shards began: reduces their samples, and confirms the causes.
pub fn merge(
    plan: &Plan,
    scope: Scope,
    mut gathered: Gathered,
    pool: &mut Pool,
    store: &Store,
    interrupt: &Stop,
) -> Result<(Run, Option<CorpusFile>)> {
    for fault in gathered.harness_faults.drain(..) {
        pool.any().note_harness_fault(fault);
    }
    let slowest_shard = gathered.seconds;
    let campaign = Campaign::new(plan, scope, pool, store, interrupt)?;
    let (mut run, corpus) = campaign.finish(gathered, reuse::Reuse::default())?;
    run.summary.run.seconds = (run.summary.run.seconds + slowest_shard).round();
    run.summary.parser_seconds = None;
    Ok((run, corpus))
}
