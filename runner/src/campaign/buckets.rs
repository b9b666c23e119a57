//! What judging many cases gives: counts, and a few samples of each sort of divergence.
//!
//! A bucket keeps its least samples. So a sum does not depend on how the cases were shared among
//! jobs or shards.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use graphql_fuzz::systematic::GrammarCoverage;
use graphql_fuzz::{FindingKind, Status};
use serde::{Deserialize, Serialize};

use super::Need;
use crate::case::Case;
use crate::results::format::SuiteTally;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Explored {
    pub cases: u64,
    pub excluded: u64,
    pub coverage: GrammarCoverage,
    #[serde(alias = "parsers")]
    pub subjects: BTreeMap<String, Answers>,
}

/// One subject's answers.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Answers {
    pub statuses: BTreeMap<Status, u64>,
    #[serde(default)]
    pub tally: SuiteTally,
    pub buckets: HashMap<u64, Bucket>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Bucket {
    /// Zero in a bucket that only keeps further samples of cases that another counts.
    pub count: u64,
    /// How many samples it keeps, if more than one.
    #[serde(default)]
    room: usize,
    /// In order.
    pub samples: Vec<Sample>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Sample {
    /// Samples are ranked by this, and then by their size.
    #[serde(alias = "oddness")]
    pub rank: u64,
    pub bytes: usize,
    /// One case is often the sample of many buckets and subjects.
    #[serde(flatten)]
    pub case: Arc<Case>,
    pub kind: FindingKind,
    pub symptom: u64,
    /// The case's number, which says which gates had their turn.
    pub index: u64,
    /// If it is kept for these traits, a sample with fewer makes it needless.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub need: Option<Need>,
}

impl Bucket {
    fn offer(&mut self, sample: &Sample) {
        // A case that comes again must not crowd out the others.
        if let Some(kept) = self.samples.iter_mut().find(|it| it.case == sample.case) {
            if sample < kept {
                kept.clone_from(sample);
                self.samples.sort();
            }
            return;
        }
        let (place, room) = (
            self.samples.partition_point(|kept| kept < sample),
            self.room.max(1),
        );
        if place < room {
            // A long run has tens of thousands of buckets, so none keeps room to spare.
            self.samples.truncate(room - 1);
            self.samples.reserve_exact(1);
            self.samples.insert(place, sample.clone());
        }
    }
}

impl Answers {
    /// Counts a divergence in the bucket `key`, which keeps two samples.
    pub fn count(&mut self, key: u64, sample: &Sample) {
        self.keep(key, 2, sample).count += 1;
    }

    /// Offers a sample to a bucket that has `room` for so many.
    pub fn keep(&mut self, key: u64, room: usize, sample: &Sample) -> &mut Bucket {
        let bucket = self.buckets.entry(key).or_default();
        bucket.room = bucket.room.max(room);
        bucket.offer(sample);
        bucket
    }

    pub fn add(&mut self, other: Self) {
        for (status, count) in other.statuses {
            *self.statuses.entry(status).or_default() += count;
        }
        self.tally.absorb(&other.tally);
        for (key, theirs) in other.buckets {
            let room = theirs.room.max(theirs.samples.len());
            self.buckets.entry(key).or_default().count += theirs.count;
            for sample in &theirs.samples {
                self.keep(key, room, sample);
            }
        }
    }
}

impl Explored {
    pub fn add(&mut self, mut other: Self) {
        other.share_cases();
        self.cases += other.cases;
        self.excluded += other.excluded;
        self.coverage.merge(other.coverage);
        for (name, theirs) in other.subjects {
            self.subjects.entry(name).or_default().add(theirs);
        }
    }

    /// What was read from a worker or a file has a copy of a case for each sample.
    fn share_cases(&mut self) {
        let mut distinct: HashSet<Arc<Case>> = HashSet::new();
        let buckets = (self.subjects.values_mut()).flat_map(|it| it.buckets.values_mut());
        for Sample { case, .. } in buckets.flat_map(|it| &mut it.samples) {
            match distinct.get(case) {
                Some(first) => case.clone_from(first),
                None => drop(distinct.insert(Arc::clone(case))),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use graphql_fuzz::Goal;

    use super::*;

    #[test]
    fn a_case_that_several_buckets_and_subjects_keep_is_stored_once() {
        let mut batch = Explored::default();
        for (subject, key) in [("a", 1), ("a", 2), ("b", 1)] {
            let sample = Sample {
                rank: 0,
                bytes: 3,
                case: Arc::new(Case::new("{a}".into(), Goal::Executable)),
                kind: FindingKind::RejectsValid,
                symptom: 0,
                index: 0,
                need: None,
            };
            let answers = batch.subjects.entry(subject.into()).or_default();
            answers.count(key, &sample);
        }
        let mut total = Explored::default();
        total.add(batch);
        let kept = &total.subjects["b"].buckets[&1].samples[0].case;
        assert_eq!(Arc::strong_count(kept), 3);
    }
}
