//! What judging many cases gives: counts, and a few samples of each sort of divergence.

use std::collections::{BTreeMap, HashMap};

use graphql_fuzz::systematic::GrammarCoverage;
use graphql_fuzz::{Buckets, Divergence, Expectation, FindingKind, Goal, Status};
use serde::{Deserialize, Serialize};

const SAMPLES_IN_A_BUCKET: usize = 2;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Haul {
    pub cases: u64,
    pub excluded: u64,
    pub coverage: GrammarCoverage,
    pub parsers: BTreeMap<String, Catch>,
}

/// One parser's part of a haul.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Catch {
    pub statuses: BTreeMap<Status, u64>,
    pub buckets: HashMap<u64, Bucket>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Bucket {
    /// Zero in a bucket that only keeps samples for a quirk.
    pub count: u64,
    /// The least ones seen, in order. So they are the same however cases are split among jobs.
    pub samples: Vec<Sample>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Sample {
    oddness: u32,
    bytes: usize,
    pub input: String,
    pub goal: Goal,
    pub kind: FindingKind,
    pub symptom: u64,
    /// The case's number, which says which gates had their turn.
    pub index: u64,
}

impl Bucket {
    fn room(&self) -> usize {
        if self.count == 0 {
            1
        } else {
            SAMPLES_IN_A_BUCKET
        }
    }

    fn offer(&mut self, sample: &Sample) {
        // A case that comes again must not crowd out the others.
        let is_same = |kept: &&mut Sample| kept.input == sample.input && kept.goal == sample.goal;
        if let Some(kept) = self.samples.iter_mut().find(is_same) {
            if sample < kept {
                kept.clone_from(sample);
                self.samples.sort();
            }
            return;
        }
        let place = self.samples.partition_point(|kept| kept < sample);
        if place < self.room() {
            self.samples.insert(place, sample.clone());
            self.samples.truncate(self.room());
        }
    }
}

impl Haul {
    pub fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.excluded += other.excluded;
        self.coverage.merge(other.coverage);
        for (name, theirs) in other.parsers {
            let ours = self.parsers.entry(name).or_default();
            for (status, count) in theirs.statuses {
                *ours.statuses.entry(status).or_default() += count;
            }
            for (key, theirs) in theirs.buckets {
                let bucket = ours.buckets.entry(key).or_default();
                bucket.count += theirs.count;
                theirs
                    .samples
                    .iter()
                    .for_each(|sample| bucket.offer(sample));
            }
        }
    }

    pub fn buckets(&self) -> usize {
        self.parsers.values().map(|catch| catch.buckets.len()).sum()
    }
}

impl Catch {
    /// Gives the main bucket's key.
    pub(super) fn record(
        &mut self,
        index: u64,
        expected: &Expectation<'_>,
        divergence: &Divergence,
    ) -> u64 {
        let input = divergence
            .derived_input
            .as_deref()
            .unwrap_or(expected.input);
        let (fault, buckets) = (&divergence.fault, Buckets::of(&divergence.fault, input));
        let sample = Sample {
            oddness: buckets.oddness,
            bytes: input.len(),
            input: expected.input.to_owned(),
            goal: expected.goal,
            kind: fault.kind(),
            symptom: fault.symptom().to_bits(),
            index,
        };
        let main = self.buckets.entry(buckets.main).or_default();
        main.count += 1;
        main.offer(&sample);
        for key in buckets.by_quirk {
            self.buckets.entry(key).or_default().offer(&sample);
        }
        buckets.main
    }
}
