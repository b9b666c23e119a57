//! Generated and fed cases: handing out batches, and adding up what comes back.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gqlconform_process::Stopped;

use super::{Amount, Campaign, Explored, feed};
use crate::jobs::{self, locked};
use crate::terminal::counted;

impl Campaign<'_> {
    pub(super) fn explore(&mut self, subjects: &[&str]) -> Result<()> {
        let (suite, plan, clock) = (self.suite, self.plan, &self.clock);
        let (end, steps) = match plan.settings.amount {
            Amount::Cases(cases) if subjects.is_empty() => {
                self.gathered.explored.cases = cases;
                return Ok(());
            }
            Amount::Cases(cases) => (cases, plan.part().about_its_share_of(cases)),
            Amount::Time(time) => (u64::MAX, time.as_millis() as u64),
        };
        let at_the_latest = clock.for_exploring(Duration::ZERO);
        let batches = match &plan.feed {
            Some(feed) => feed.batches(suite, plan, end, &at_the_latest),
            None => suite.generate(plan, end),
        };
        let (total, since) = (Mutex::new(Explored::default()), Instant::now());
        self.progress.begin("generated cases", steps as usize);
        jobs::map(plan.jobs, &at_the_latest, batches, |batch| {
            let needed = time_to_reduce(&locked(&total), since.elapsed(), suite.calls_to_reduce());
            let stop = clock.for_exploring(needed);
            if stop.is_due() {
                return Err(Stopped.into());
            }
            let cases = (batch.cases)();
            if let Some(file) = &plan.saved_feed {
                feed::save(&cases, &*locked(file)).context("cannot write the --save-feed file")?;
            }
            let (explored, lessons) = suite.explore(plan, subjects, cases, &stop)?;
            if let Some(generator) = batch.lessons {
                // Nobody is left to learn from the last batches.
                let _ = generator.send(lessons);
            }
            let mut total = locked(&total);
            total.add(explored);
            let position = match plan.settings.amount {
                Amount::Time(_) => clock.started.elapsed().as_millis() as u64,
                Amount::Cases(_) => total.cases,
            };
            self.progress.show(position, counted(total.cases, "case"));
            Ok(())
        })?;
        let total = std::mem::take(&mut *locked(&total));
        match &plan.feed {
            Some(feed) if !feed.has_given_a_case() && end > 0 => {
                (self.gathered.doubts).insert("the feed has no case that can be read".into());
            }
            Some(feed) if plan.settings.amount.is_a_time() && feed.is_cut_short(total.cases) => {
                (self.gathered.doubts).insert("some of the feed was not judged".into());
            }
            None if total.cases == 0 && end == u64::MAX && !clock.is_interrupted() => {
                self.gathered.no_time_for.push("any generated case".into());
            }
            _ => {}
        }
        self.gathered.explored.add(total);
        Ok(())
    }
}

/// At the pace of the calls so far. Before the first there is no telling.
fn time_to_reduce(explored: &Explored, spent: Duration, calls_to_reduce: u32) -> Duration {
    let answers = || explored.subjects.values();
    let calls: u64 = answers().flat_map(|it| it.statuses.values()).sum();
    let buckets: usize = answers().map(|it| it.buckets.len()).sum();
    match calls {
        0 => Duration::MAX,
        calls => spent.mul_f64(buckets as f64 * f64::from(calls_to_reduce) / calls as f64),
    }
}
