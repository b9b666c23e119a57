//! One run of any suite, from its plan to its results.
//!
//! The campaign decides what is done when: users' files, known issues, the suite's fixed work,
//! generated cases, reducing, confirming. A [`Suite`] says only what is its own.

mod buckets;
mod clock;
mod diagnosis;
mod explore;
mod feed;
mod files;
mod findings;
mod gathered;
mod known_issues;
mod plan;
mod progress;
mod reduce;
mod replay;
mod reuse;
mod score;
mod shard;
mod suite;
mod summary;

use anyhow::Result;
use gqlconform_process::Stop;

pub use buckets::{Answers, Explored, Sample};
pub use diagnosis::{Confirmation, Diagnosis, Examination, Need, REPLAY};
pub use feed::Feed;
pub use findings::confirm;
pub use gathered::{CaseOutcome, Gathered};
pub use known_issues::cover;
pub use plan::{Amount, Plan, Settings};
pub use progress::Progress;
pub use replay::{Outcome, Replayed, Wanted};
pub use shard::{Shard, read_shards, shard_files_in};
pub use suite::{
    Batch, Batches, FixedTask, Lessons, Numbered, Participants, Phase, SubjectInfo, Suite, Try,
};

use crate::jobs;
use crate::known::Registry;
use crate::results::format::{KnownIssueState, Scope};
use crate::results::{Run, Store};
use clock::Clock;
use reuse::Reuse;

struct Campaign<'c> {
    suite: &'c dyn Suite,
    plan: &'c Plan,
    /// It learns the ids that its reproducers show today.
    registry: &'c mut Registry,
    clock: Clock,
    progress: Progress,
    /// The subjects whose earlier results are not being reused.
    active: Vec<&'c SubjectInfo>,
    gathered: Gathered,
    /// What known issues' reproducers show. A shard's file leaves it out, as `merge` replays the
    /// registry that it is given.
    replayed: Gathered,
    known_issues: Vec<KnownIssueState>,
}

/// Runs the plan, or given what its `shards` gathered, ends the run that they began. After a
/// signal it still gives what was found, marked as partial.
pub fn run(
    suite: &dyn Suite,
    plan: &Plan,
    shards: Option<Gathered>,
    registry: &mut Registry,
    store: &Store,
    signals: &Stop,
) -> Result<Run> {
    let settings = &plan.settings;
    let clock = Clock::start(settings.amount, signals);
    // Read now, so that a damaged one does not fail the run at its end.
    let previous = match plan.scope() {
        Scope::Full => store.latest_whole_run(settings.suite, settings.edition)?,
        Scope::Filtered => None,
    };
    let reuse = match shards {
        None => Reuse::find(suite, plan, registry, store)?,
        Some(_) => Reuse::default(),
    };
    let subjects = suite.participants().subjects.iter();
    let active = subjects.filter(|it| !reuse.kept.contains_key(&it.name));
    let mut campaign = Campaign {
        suite,
        plan,
        registry,
        clock,
        progress: Progress::new(),
        active: active.collect(),
        gathered: Gathered::default(),
        replayed: Gathered::default(),
        known_issues: Vec::new(),
    };
    // Asked while there is time, since no summary can do without it.
    let stop = signals.after_signal(std::time::Duration::from_secs(1));
    let infos = (campaign.active.iter())
        .map(|subject| Ok((subject.name.clone(), suite.describe(&subject.name, &stop)?)))
        .collect::<Result<_>>()?;
    match shards {
        None => campaign.gather(store)?,
        Some(gathered) => {
            campaign.gathered = gathered;
            campaign.replay_known_issues()?;
        }
    }
    let replayed = std::mem::take(&mut campaign.replayed);
    campaign.gathered.add(replayed);
    campaign.reduce_samples()?;
    campaign.conclude(infos, reuse, previous)
}

impl Campaign<'_> {
    fn gather(&mut self, store: &Store) -> Result<()> {
        let (suite, plan) = (self.suite, self.plan);
        let active: Vec<_> = self.active.iter().map(|it| it.name.as_str()).collect();
        if plan.part().is_first() {
            self.examine_files()?;
            self.replay_known_issues()?;
            for Phase { name, tasks } in suite.fixed_phases(plan, &active) {
                let stop = self.clock.for_fixed_work();
                for part in self.phase(name, &stop, tasks, |task| task(&stop))? {
                    self.gathered.add(part);
                }
            }
        }
        self.explore(&active)?;
        plan.shard.map_or(Ok(()), |it| self.write_shard(it, store))
    }

    /// Does `work` on each item that there is time for, and notes how much was left undone.
    fn phase<I: Send, R: Send>(
        &mut self,
        name: &'static str,
        stop: &Stop,
        items: Vec<I>,
        work: impl Fn(I) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let (total, progress) = (items.len(), &self.progress);
        progress.begin(name, total);
        let done = jobs::map(self.plan.jobs, stop, items, |item| {
            progress.step();
            work(item)
        })?;
        if done.len() < total && !self.clock.is_interrupted() {
            let percent = (100 * (total - done.len())).div_ceil(total);
            (self.gathered.no_time_for).push(format!("{percent}% of {name}"));
        }
        Ok(done)
    }
}
