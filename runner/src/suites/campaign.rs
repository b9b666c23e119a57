//! One run of a suite, phase by phase.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use gqlconform_process::Stop;
use graphql_fuzz::FindingKind;

use super::crew::Crew;
use super::diagnosis::Diagnosis;
use super::explore::Harvest;
use super::findings::{Sighting, conclude};
use super::{BLOCK, Plan, cases_of_block, replay};
use crate::campaign::{Amount, Progress, ShardFile};
use crate::known::KnownIssue;
use crate::results::format::{IssueStatus, KnownIssueState, Scope, State};
use crate::results::{Run, Store};

/// The share of `--time` that goes to new cases. The rest is left for reducing.
const SHARE_TO_EXPLORE: f64 = 0.7;
/// How long reducing goes on after Ctrl-C.
const GRACE: Duration = Duration::from_secs(3);

/// A run so far.
pub(super) struct Campaign<'c> {
    pub plan: &'c Plan,
    pub interrupt: &'c Stop,
    pub started: Instant,
    pub started_at: jiff::Timestamp,
    pub harvest: Harvest,
    /// How many reproducers of known issues were tried.
    pub replayed: u64,
    pub known_issues: Vec<KnownIssueState>,
    /// The faults that known issues' reproducers show, which are minimal already.
    pub sightings: Vec<Sighting>,
}

/// Runs the plan. After Ctrl-C it still gives what was found, marked as partial.
pub fn run(plan: &Plan, store: &Store, interrupt: &Stop) -> Result<Run> {
    conduct(plan, store, interrupt, |campaign, crew, progress| {
        if plan.has_the_corpus() {
            campaign.examine_fixed_cases(crew, progress);
        }
        campaign.explore(crew, progress);
        plan.shard.map_or(Ok(()), |shard| {
            ShardFile::write(store, shard, plan.settings(), interrupt, &campaign.harvest)
        })
    })
}

/// Ends the run that shards began, given the sum of their harvests.
pub fn merge(plan: &Plan, harvest: Harvest, store: &Store, interrupt: &Stop) -> Result<Run> {
    conduct(plan, store, interrupt, |campaign, _, _| {
        campaign.harvest = harvest;
        Ok(())
    })
}

fn conduct(
    plan: &Plan,
    store: &Store,
    interrupt: &Stop,
    gather: impl FnOnce(&mut Campaign<'_>, &Crew<'_>, &Progress) -> Result<()>,
) -> Result<Run> {
    let previous = (plan.scope() == Scope::Full)
        .then(|| store.latest_whole_run_of(plan.line_up.suite.name()))
        .transpose()?
        .flatten();
    let mut campaign = Campaign {
        plan,
        interrupt,
        started: Instant::now(),
        started_at: jiff::Timestamp::now(),
        harvest: Harvest::default(),
        replayed: 0,
        known_issues: Vec::new(),
        sightings: Vec::new(),
    };
    let known_sites =
        replay::sites_known_from_parsing(&plan.line_up, &plan.registry, plan.time_limit);
    let (crew, progress) = (Crew::new(plan, &known_sites), Progress::new());
    if plan.has_the_corpus() {
        campaign.replay_known_issues(&crew, &progress);
    }
    gather(&mut campaign, &crew, &progress)?;
    campaign.reduce(&crew, &progress);
    conclude(campaign, &crew, previous)
}

impl Campaign<'_> {
    fn replay_known_issues(&mut self, crew: &Crew<'_>, progress: &Progress) {
        let (plan, interrupt) = (self.plan, self.interrupt);
        let engine_of = |issue: &KnownIssue| {
            let mut engines = plan.line_up.judged().iter();
            engines.position(|engine| engine.name == issue.record.parser)
        };
        let issues: Vec<_> = (plan.registry.issues.iter())
            .filter(|issue| issue.record.suite == plan.line_up.suite.name())
            .filter_map(|issue| Some((issue, engine_of(issue)?)))
            .collect();
        progress.begin("Known issues", issues.len());
        let replays = crew.map(&issues, |panel, &(issue, engine)| {
            progress.step();
            let cases = issue.reproducers_in_full().into_iter();
            (cases.take_while(|_| !interrupt.is_signalled()))
                .map(|case| panel.replay(engine, &case, issue.record.kind))
                .filter(|_| !interrupt.is_signalled())
                .collect::<Vec<_>>()
        });
        for ((issue, engine), replays) in issues.into_iter().zip(replays) {
            self.replayed += replays.len() as u64;
            let is_mended = plan.is_judged_as_standard()
                && !interrupt.is_signalled()
                && replays.iter().all(replay::Replayed::is_mended);
            let faults: Vec<_> = replays.into_iter().filter_map(|it| it.fault).collect();
            let state = match (faults.is_empty(), issue.record.status) {
                (false, IssueStatus::Fixed) => Some(State::Regressed),
                (false, _) => Some(State::Known),
                (true, _) => is_mended.then_some(State::Fixed),
            };
            let id = issue.id.clone();
            (self.known_issues).extend(state.map(|state| KnownIssueState {
                id,
                state,
                version: None,
            }));
            self.sightings
                .extend(faults.into_iter().map(|diagnosis| Sighting {
                    engine,
                    diagnosis,
                    count: 1,
                }));
        }
    }

    fn examine_fixed_cases(&mut self, crew: &Crew<'_>, progress: &Progress) {
        let (cases, interrupt) = (self.plan.line_up.suite.fixed_cases(), self.interrupt);
        progress.begin("Fixed cases", cases.len());
        let hanging: Vec<_> = (self.sightings.iter())
            .filter(|seen| seen.diagnosis.divergence.kind == FindingKind::Timeout)
            .map(|seen| seen.engine)
            .collect();
        let harvests = crew.map(&cases, |panel, case| {
            progress.step();
            hanging
                .iter()
                .for_each(|&engine| panel.expect_hangs(engine));
            let mut harvest = Harvest::default();
            if !interrupt.is_signalled() {
                harvest.examine(panel, &[(None, case.clone())], interrupt);
            }
            harvest
        });
        harvests.into_iter().for_each(|it| self.harvest.absorb(it));
    }

    fn explore(&mut self, crew: &Crew<'_>, progress: &Progress) {
        let (plan, interrupt, started) = (self.plan, self.interrupt, self.started);
        let (most, time) = match plan.amount {
            Amount::Cases(cases) => (cases, Duration::MAX),
            Amount::Time(time) => (u64::MAX, time.mul_f64(SHARE_TO_EXPLORE)),
        };
        // However slow the start was, a run by time has its first block.
        let is_over = |index: u64| {
            index >= most || interrupt.is_signalled() || index >= BLOCK && started.elapsed() >= time
        };
        progress.begin("Generated cases", 1000);
        let turn = AtomicU64::new(0);
        let harvests = crew.each(plan.jobs, |panel| {
            let mut harvest = Harvest::default();
            loop {
                let block = turn.fetch_add(1, Relaxed);
                let first = block * BLOCK;
                if is_over(first) {
                    return harvest;
                }
                if plan.shard.is_some_and(|shard| !shard.has(block)) {
                    continue;
                }
                let cases = cases_of_block(plan.line_up.suite, plan.seed, block);
                let cases: Vec<_> = (first..most).map(Some).zip(cases).collect();
                for alike in cases.chunk_by(|(_, a), (_, b)| a.schema == b.schema) {
                    harvest.examine(panel, alike, interrupt);
                }
                let done =
                    (first as f64 / most as f64).max(started.elapsed().div_duration_f64(time));
                progress.show((1000.0 * done) as u64, format!("{first} cases"));
            }
        });
        harvests.into_iter().for_each(|it| self.harvest.absorb(it));
    }

    fn reduce(&mut self, crew: &Crew<'_>, progress: &Progress) {
        let interrupt = self.interrupt;
        let buckets = self
            .harvest
            .ledgers
            .iter_mut()
            .flat_map(|(&engine, ledger)| {
                ledger
                    .buckets
                    .drain(..)
                    .map(move |(divergence, bucket)| (engine, divergence, bucket))
            });
        let buckets: Vec<_> = buckets.collect();
        let mut tasks = Vec::new();
        for (engine, divergence, bucket) in &buckets {
            let is_alike = |seen: &&mut Sighting| {
                seen.engine == *engine && seen.diagnosis.divergence == *divergence
            };
            // A death's cause follows from its divergence, so one minimal case is enough.
            let is_a_death = divergence.kind.is_denial_of_service();
            match self.sightings.iter_mut().find(is_alike) {
                Some(seen) if is_a_death => seen.count += bucket.count,
                _ => {
                    let mut samples = bucket.samples();
                    // A crash is named by its case, so a valid one is worth looking for.
                    if is_a_death && divergence.kind != FindingKind::Crash {
                        samples.truncate(2);
                    }
                    let share = bucket.count.div_ceil(samples.len() as u64);
                    let samples = samples.into_iter().enumerate();
                    tasks.extend(
                        samples.map(|(rank, case)| (rank, *engine, divergence, case, share)),
                    );
                }
            }
        }
        // Every bucket's best sample comes first, in case Ctrl-C cuts this short.
        tasks.sort_by_key(|task| task.0);
        progress.begin("Reducing", tasks.len());
        let interrupted_at = OnceLock::new();
        let must_stop = || {
            interrupt.is_signalled() && interrupted_at.get_or_init(Instant::now).elapsed() > GRACE
        };
        let diagnoses = crew.map(&tasks, |panel, &(_, engine, divergence, case, _)| {
            progress.step();
            let cannot_wait = interrupt.is_signalled() && divergence.kind == FindingKind::Timeout;
            let diagnosis: Option<Diagnosis> = (!must_stop() && !cannot_wait)
                .then(|| panel.diagnose(engine, case, divergence, &must_stop))
                .flatten();
            diagnosis.filter(|_| !must_stop())
        });
        for ((_, engine, divergence, _, count), diagnosis) in tasks.into_iter().zip(diagnoses) {
            match diagnosis {
                Some(diagnosis) => self.sightings.push(Sighting {
                    engine,
                    diagnosis,
                    count,
                }),
                None if interrupt.is_signalled() => {}
                None => self.harvest.note_harness_fault(format!(
                    "{}: a case of kind `{}` did not show it again alone, and is not reported",
                    self.plan.line_up.engines[engine].name, divergence.kind
                )),
            }
        }
    }
}
