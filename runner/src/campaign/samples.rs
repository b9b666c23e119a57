//! Reducing the samples of a haul to their causes.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Duration;

use anyhow::Result;

use super::Campaign;
use crate::worker::explore::ReduceSample;
use crate::worker::haul::{Haul, Sample};

/// How long reducing goes on after Ctrl-C.
const GRACE: Duration = Duration::from_millis(1500);

impl Campaign<'_> {
    pub(super) fn reduce_samples(&mut self, haul: &Haul) -> Result<()> {
        let mut samples: BTreeSet<(&str, &Sample)> = BTreeSet::new();
        for (parser, catch) in &haul.parsers {
            for (&status, count) in &catch.statuses {
                *self.ledger(parser).statuses.entry(status).or_default() += count;
            }
            samples.extend(
                catch
                    .buckets
                    .values()
                    .flat_map(|bucket| &bucket.samples)
                    .map(|sample| (parser.as_str(), sample)),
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
        self.pool.set_stop(self.interrupt.after_signal(GRACE));
        let diagnoses = self
            .pool
            .map(queue.iter(), |supervisor, &(_, parser, sample)| {
                self.progress.step();
                let diagnosis = supervisor.complete(&ReduceSample {
                    parser: parser.to_owned(),
                    sample: sample.clone(),
                })?;
                if diagnosis.is_none()
                    && sample.kind.is_denial_of_service()
                    && !self.interrupt.is_signalled()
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
                    .filter_map(|sample| diagnoses.get(&(parser.as_str(), sample)))
                {
                    self.ledger(parser)
                        .record(diagnosis.clone(), std::mem::take(&mut count));
                }
            }
        }
        Ok(())
    }
}
