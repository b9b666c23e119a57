//! Generated cases: handing out batches, and reducing the samples that come back.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Amount, Campaign, Plan};
use crate::isolation::{Attempt, Interrupt, Patience, Replay, Supervisor, locked};
use crate::results::format::Role;
use crate::roster::Entrant;
use crate::terminal::counted;
use crate::worker::explore::{Explore, Haul, ReduceSample, Sample, Source};

const BATCH_CASES: u64 = 500;
/// graphql-js is far slower than the rest, so unless it is named it sees one case in this many.
const WITNESS_TURN: u64 = 128;
/// What reducing one bucket's samples takes, for the share of `--time` that is kept back.
const TIME_FOR_A_BUCKET: Duration = Duration::from_millis(3);
/// How long reducing goes on after Ctrl-C.
const GRACE: Duration = Duration::from_secs(2);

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
    pub(super) fn explore(&mut self) -> Result<()> {
        let source = Source {
            seed: self.plan.seed,
            mutates_corpus: self.plan.uses_corpus,
        };
        let haul = match self.plan.amount {
            Amount::Cases(cases) if self.active.is_empty() => Haul {
                cases,
                ..Haul::default()
            },
            _ => self.generate(source)?,
        };
        self.cases += haul.cases;
        self.generated = haul.cases;
        self.excluded += haul.excluded;
        self.reduce_samples(source, &haul)
    }

    fn generate(&mut self, source: Source) -> Result<Haul> {
        let parsers: Vec<_> = self
            .active
            .iter()
            .map(|parser| (parser.name.clone(), self.plan.turn_of(parser)))
            .collect();
        let total = Mutex::new(Haul::default());
        let (started, jobs, amount) = (self.started, self.pool.jobs() as u32, self.plan.amount);
        let is_time_up = || {
            let Amount::Time(time) = amount else {
                return false;
            };
            let buckets: usize = locked(&total)
                .parsers
                .values()
                .map(|catch| catch.buckets.len())
                .sum();
            started.elapsed() + (TIME_FOR_A_BUCKET * buckets as u32 / jobs).min(time / 3) >= time
        };
        let (end, steps) = match amount {
            Amount::Cases(cases) => (cases, cases),
            Amount::Time(time) => (u64::MAX, time.as_millis() as u64),
        };
        self.progress.begin("Generated cases", steps as usize);
        // The first batch starts however little time is left.
        let should_stop = |case: u64| self.interrupt.is_raised() || (case > 0 && is_time_up());
        let batches = (0..end)
            .step_by(BATCH_CASES as usize)
            .take_while(|&start| !should_stop(start));
        self.pool.map(batches, |supervisor, start| {
            let task = Explore {
                source,
                cases: start..end.min(start.saturating_add(BATCH_CASES)),
                parsers: parsers.clone(),
            };
            let haul = explore_batch(supervisor, &task, &should_stop)?;
            let mut total = locked(&total);
            total.merge(haul);
            let position = if end == u64::MAX {
                started.elapsed().as_millis() as u64
            } else {
                total.cases
            };
            self.progress.show(position, counted(total.cases, "case"));
            Ok(())
        })?;
        Ok(std::mem::take(&mut locked(&total)))
    }

    fn reduce_samples(&mut self, source: Source, haul: &Haul) -> Result<()> {
        let mut samples: BTreeSet<(&str, Sample)> = BTreeSet::new();
        for (parser, catch) in &haul.parsers {
            for (&status, count) in &catch.statuses {
                *self.ledger(parser).statuses.entry(status).or_default() += count;
            }
            samples.extend(
                catch
                    .buckets
                    .values()
                    .flat_map(|bucket| &bucket.samples)
                    .map(|&sample| (parser.as_str(), sample)),
            );
        }
        // One sample of each symptom goes first, in case there is no time for the rest.
        let mut seen = HashSet::new();
        let mut queue: Vec<_> = samples
            .into_iter()
            .map(|(parser, sample)| (!seen.insert((parser, sample.symptom)), parser, sample))
            .collect();
        queue.sort_unstable();

        self.progress.begin("Reducing", queue.len());
        let interrupted_at = OnceLock::new();
        let in_time = queue
            .iter()
            .take_while(|_| !is_grace_over(self.interrupt, &interrupted_at));
        let diagnoses = self.pool.map(in_time, |supervisor, &(_, parser, sample)| {
            self.progress.step();
            let diagnosis = supervisor.complete(&ReduceSample {
                parser: parser.to_owned(),
                source,
                sample,
            })?;
            if diagnosis.is_none()
                && sample.kind.is_denial_of_service()
                && !self.interrupt.is_raised()
            {
                supervisor.note_harness_fault(format!(
                    "{parser}: a {} in case {} did not happen again, and is not reported",
                    sample.kind, sample.index
                ));
            }
            Ok(((parser, sample), diagnosis))
        })?;
        let diagnoses: BTreeMap<_, _> = diagnoses
            .into_iter()
            .filter_map(|(key, diagnosis)| Some((key, diagnosis?)))
            .collect();

        for (parser, catch) in &haul.parsers {
            for bucket in catch.buckets.values() {
                // A bucket's whole count goes to the cause of its first sample.
                let mut count = bucket.count;
                for diagnosis in bucket
                    .samples
                    .iter()
                    .filter_map(|&sample| diagnoses.get(&(parser.as_str(), sample)))
                {
                    self.ledger(parser)
                        .record(diagnosis.clone(), std::mem::take(&mut count));
                }
            }
        }
        Ok(())
    }
}

fn is_grace_over(interrupt: &Interrupt, interrupted_at: &OnceLock<Instant>) -> bool {
    interrupt.is_raised() && interrupted_at.get_or_init(Instant::now).elapsed() > GRACE
}

/// A death loses the worker's haul, so the cases before it are run again, and the rest after them.
fn explore_batch(
    supervisor: &mut Supervisor,
    batch: &Explore,
    should_stop: &dyn Fn(u64) -> bool,
) -> Result<Haul> {
    let mut haul = Haul::default();
    let mut replay = Replay::default();
    let mut pending = vec![batch.cases.clone()];
    while let Some(Range { start, end }) = pending.pop() {
        let (case, is_ours) = match supervisor.attempt(
            &Explore {
                cases: start..end,
                ..batch.clone()
            },
            &mut replay,
            Patience::Short,
        )? {
            Attempt::Done(done) => {
                haul.merge(done);
                continue;
            }
            Attempt::Abandoned { case, .. } => {
                pending = Vec::from_iter((start < case).then_some(start..case));
                continue;
            }
            Attempt::ParserDied { case, .. } => (case, false),
            Attempt::WeDied { case, how } if (start..end).contains(&case) => {
                supervisor.note_harness_fault(format!(
                    "case {case} is excluded, as a worker failed outside any parser: {how}"
                ));
                haul.merge(Haul {
                    cases: 1,
                    excluded: 1,
                    ..Haul::default()
                });
                (case, true)
            }
            Attempt::WeDied { how, .. } => {
                anyhow::bail!("a worker failed outside any parser: {how}")
            }
        };
        if should_stop(case) {
            pending.clear();
        } else {
            pending.push(case + 1..end);
        }
        pending.extend((!is_ours).then_some(case..case + 1));
        pending.push(start..case);
        pending.retain(|cases| !cases.is_empty());
    }
    Ok(haul)
}
