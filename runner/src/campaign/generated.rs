//! Generated cases: handing out batches, and gathering what comes back.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use graphql_fuzz::Options;

use super::schedule::{Batch, Lessons, Schedule};
use super::{Amount, Campaign, Plan};
use crate::isolation::{Replay, locked};
use crate::pool::{Attempt, HangLimit, Supervisor};
use crate::results::format::Role;
use crate::roster::Entrant;
use crate::terminal::counted;
use crate::worker::explore::Explore;
use crate::worker::haul::Haul;

/// graphql-js is far slower than the rest, so unless it is named it sees one case in this many.
const WITNESS_TURN: u64 = 128;
/// What reducing one bucket's samples takes, for the share of `--time` that is kept back.
const TIME_FOR_A_BUCKET: Duration = Duration::from_millis(3);
/// Most inputs that kill a worker are longer than this.
const LONG_INPUT_BYTES: usize = 1000;

impl Plan {
    /// The one generated case in how many that a parser is shown.
    pub(super) fn turn_of(&self, parser: &Entrant) -> u64 {
        if parser.role == Role::Witness && !self.are_parsers_named {
            WITNESS_TURN
        } else {
            1
        }
    }
}

impl Campaign<'_> {
    pub(super) fn explore(&mut self) -> Result<Haul> {
        let plan = self.plan;
        let (end, steps) = match plan.amount {
            Amount::Cases(cases) if self.active.is_empty() => {
                return Ok(Haul {
                    cases,
                    ..Haul::default()
                });
            }
            Amount::Cases(cases) => (cases, plan.part().about_its_share_of(cases)),
            Amount::Time(time) => (u64::MAX, time.as_millis() as u64),
        };
        let parsers: Vec<_> = self
            .active
            .iter()
            .filter(|parser| plan.feed.is_none() || parser.role != Role::Planner)
            .map(|parser| (parser.name.clone(), plan.turn_of(parser)))
            .collect();
        let (total, unread) = (Mutex::new(Haul::default()), Mutex::new(Vec::new()));
        let (started, jobs) = (self.started, self.pool.jobs() as u32);
        let exploring_since = Instant::now();
        let is_time_up = || {
            let Amount::Time(time) = plan.amount else {
                return false;
            };
            let (cases, buckets) = {
                let total = locked(&total);
                (total.cases, total.buckets() as u32)
            };
            // The probes of a slow parser can take all the time, and must not leave it unexplored.
            cases > 0
                && exploring_since.elapsed() >= time / 2
                && started.elapsed() + (TIME_FOR_A_BUCKET * buckets / jobs).min(time / 3) >= time
        };
        let should_stop = || self.interrupt.is_signalled() || is_time_up();

        let batches: Box<dyn Iterator<Item = Batch> + Send> = match &plan.feed {
            Some(feed) => Box::new(feed.batches(plan.part(), end, |error| {
                locked(&unread).push(format!("{error:#}"))
            })),
            None => {
                let options = Options::default().with_edition(plan.setup.edition);
                Box::new(Schedule::new(
                    plan.seed,
                    options,
                    plan.uses_corpus,
                    plan.part(),
                    end,
                ))
            }
        };
        self.progress.begin("Generated cases", steps as usize);
        self.pool.map(
            batches.take_while(|_| !should_stop()),
            |supervisor, batch| {
                if let Some(file) = &plan.saved_feed {
                    super::feed::save(&batch.cases, &*locked(file))
                        .context("cannot write the --save-feed file")?;
                }
                let mut task = Explore {
                    seed: plan.seed,
                    cases: batch.cases,
                    parsers: parsers.clone(),
                };
                // What comes before a death has to be judged again.
                task.cases
                    .sort_by_key(|case| case.input.len() < LONG_INPUT_BYTES);
                let lessons = explore_batch(supervisor, &task, &total, &should_stop)?;
                if let Some(strand) = batch.lessons {
                    // Nobody is left to learn from the last batches of a strand.
                    let _ = strand.send(lessons);
                }
                let cases = locked(&total).cases;
                let position = match plan.amount {
                    Amount::Time(_) => started.elapsed().as_millis() as u64,
                    Amount::Cases(_) => cases,
                };
                self.progress.show(position, counted(cases, "case"));
                Ok(())
            },
        )?;
        for error in locked(&unread).drain(..) {
            self.pool
                .any()
                .note_harness_fault(format!("an input is left out: {error}"));
        }
        Ok(std::mem::take(&mut locked(&total)))
    }
}

/// A death loses the worker's haul, so the cases before it are run again, and the rest after them.
fn explore_batch(
    supervisor: &mut Supervisor,
    batch: &Explore,
    total: &Mutex<Haul>,
    should_stop: &dyn Fn() -> bool,
) -> Result<Lessons> {
    let (mut lessons, mut replay) = (Lessons::new(), Replay::default());
    let mut pending = Vec::from_iter(Some(0..batch.cases.len()));
    while let Some(Range { start, end }) = pending.pop() {
        let task = Explore {
            seed: batch.seed,
            cases: batch.cases[start..end].to_vec(),
            parsers: batch.parsers.clone(),
        };
        let (case, is_ours) = match supervisor.attempt(&task, &mut replay, HangLimit::Short)? {
            Attempt::Done((haul, outcomes)) => {
                locked(total).merge(haul);
                let judged = outcomes.into_iter().zip(task.cases);
                lessons.extend(judged.filter_map(|(outcome, case)| Some((outcome?, case))));
                continue;
            }
            Attempt::Stopped { case } => {
                supervisor.set_stop(supervisor.stop().after_signal(Duration::from_secs(1)));
                let is_midway = (1..task.cases.len() as u64).contains(&case);
                pending = Vec::from_iter(is_midway.then(|| start..start + case as usize));
                continue;
            }
            Attempt::ParserDied { case, .. } => (start + case as usize, false),
            Attempt::WeDied { case, how } => {
                let Some(lost) = task.cases.get(case as usize) else {
                    anyhow::bail!("a worker failed outside any parser: {how}");
                };
                supervisor.note_harness_fault(format!(
                    "case {} is excluded, as a worker failed outside any parser: {how}",
                    lost.index
                ));
                locked(total).merge(Haul {
                    cases: 1,
                    excluded: 1,
                    ..Haul::default()
                });
                (start + case as usize, true)
            }
        };
        if should_stop() {
            pending.clear();
        } else {
            pending.push(case + 1..end);
        }
        pending.extend((!is_ours).then_some(case..case + 1));
        pending.push(start..case);
        pending.retain(|cases| !cases.is_empty());
    }
    Ok(lessons)
}
