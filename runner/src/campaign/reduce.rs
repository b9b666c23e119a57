//! Reducing the buckets' samples to their causes.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Mutex;

use anyhow::Result;

use super::{Campaign, Gathered, Sample};
use crate::jobs::locked;
use crate::results::finding::FindingId;

impl Campaign<'_> {
    pub(super) fn reduce_samples(&mut self) -> Result<()> {
        let (suite, stop) = (self.suite, self.clock.for_reducing());
        let answers = std::mem::take(&mut self.gathered.explored.subjects);
        let mut samples: BTreeSet<(&str, &Sample)> = (answers.iter())
            .flat_map(|(subject, answers)| {
                let samples = answers.buckets.values().flat_map(|it| &it.samples);
                samples.map(|sample| (subject.as_str(), sample))
            })
            .collect();
        let needs = samples
            .iter()
            .filter_map(|(subject, it)| Some((*subject, it.symptom, it.need?)));
        let needs: Vec<_> = needs.collect();
        samples.retain(|&(subject, sample)| {
            let alike = needs
                .iter()
                .filter(|it| (it.0, it.1) == (subject, sample.symptom));
            sample
                .need
                .is_none_or(|own| alike.into_iter().all(|it| !it.2.is_less_than(own)))
        });

        let mut causes: BTreeMap<(&str, &Sample), Option<FindingId>> = BTreeMap::new();
        let (mut seen, mut queue) = (HashSet::new(), Vec::new());
        for &(subject, sample) in &samples {
            let mut known = self.gathered.ledger(subject).causes.values();
            match known.find(|cause| cause.best.explains == Some(sample.symptom)) {
                Some(cause) => drop(causes.insert((subject, sample), Some(cause.best.id.clone()))),
                None => queue.push((!seen.insert((subject, sample.symptom)), subject, sample)),
            }
        }
        // One sample of each symptom goes first, in case there is no time for the rest.
        queue.sort_unstable();
        // Thousands of samples have a few causes, so each diagnosis is merged as it comes.
        let found = Mutex::new(Gathered::default());
        causes.extend(
            self.phase("reducing", &stop, queue, |(_, subject, sample)| {
                let diagnosis = suite.reduce(subject, sample, &stop)?;
                if diagnosis.is_none() && sample.kind.is_denial_of_service() {
                    suite.participants().note_harness_fault(format!(
                        "{subject}: a {} in case {} did not happen again, and is not reported",
                        sample.kind, sample.index
                    ));
                }
                let record = |it| locked(&found).ledger(subject).record(it, 0).best.id.clone();
                Ok(((subject, sample), diagnosis.map(record)))
            })?,
        );
        self.gathered.add(std::mem::take(&mut locked(&found)));

        for (subject, answers) in &answers {
            let sightings = &mut self.gathered.ledger(subject).causes;
            for bucket in answers.buckets.values() {
                // A bucket's whole count goes to the cause of its first sample.
                let cause_of = |sample| causes.get(&(subject.as_str(), sample))?.as_ref();
                let first = bucket.samples.iter().find_map(cause_of);
                if let Some(cause) = first.and_then(|id| sightings.get_mut(id)) {
                    cause.count += bucket.count;
                }
            }
        }
        let looked_at: HashSet<_> = causes.keys().map(|it| (it.0, it.1.symptom)).collect();
        for &(subject, sample) in &samples {
            if !looked_at.contains(&(subject, sample.symptom)) {
                let doubt =
                    format!("{subject} showed a divergence that there was no time to reduce");
                self.gathered.doubts.insert(doubt);
            }
        }
        self.gathered.explored.subjects = answers;
        Ok(())
    }
}
