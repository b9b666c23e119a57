//! All that a run has learned so far. Parts add up, whether they come from tasks or from shards.

use std::collections::{BTreeMap, BTreeSet};

use graphql_fuzz::{Rule, Status};
use serde::{Deserialize, Serialize};

use super::{Diagnosis, Examination, Explored};
use crate::known::Registry;
use crate::results::files::{FilesAccount, Outcomes};
use crate::results::finding::{FindingId, Occurrence};
use crate::results::format::Limits;

#[derive(Default, Serialize, Deserialize)]
pub struct Gathered {
    pub ledgers: BTreeMap<String, Ledger>,
    /// The cases that were not generated or fed.
    pub cases: u64,
    /// Those of them that the reference could not take.
    pub excluded: u64,
    #[serde(alias = "haul")]
    pub explored: Explored,
    pub harness_faults: Vec<String>,
    #[serde(default)]
    pub no_time_for: Vec<String>,
    /// Why a lack of findings would say nothing.
    #[serde(default)]
    pub doubts: BTreeSet<String>,
    /// One part has all the user's files.
    pub files: Option<FilesAccount>,
    /// How long the slowest shard took.
    pub seconds: f64,
}

/// What is known of one subject.
#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    pub statuses: BTreeMap<Status, u64>,
    pub causes: BTreeMap<FindingId, Cause>,
    pub corpus: Vec<CaseOutcome>,
    /// Skipped calls for which the subject has no entry point.
    pub unasked: u64,
    pub limits: Limits,
    pub megabytes_per_second: Option<f64>,
    pub files: Option<Outcomes>,
}

#[derive(Serialize, Deserialize)]
pub struct Cause {
    /// The diagnosis with the least case.
    pub best: Diagnosis,
    pub count: u64,
    pub occurrences: BTreeSet<Occurrence>,
}

#[derive(Serialize, Deserialize)]
pub struct CaseOutcome {
    pub id: String,
    pub rule: Rule,
    /// `None` if the subject could not be asked.
    pub is_valid: Option<bool>,
    pub findings: Vec<FindingId>,
}

impl Gathered {
    pub fn ledger(&mut self, subject: &str) -> &mut Ledger {
        self.ledgers.entry(subject.to_owned()).or_default()
    }

    pub fn add(&mut self, other: Self) {
        for (subject, ledger) in other.ledgers {
            self.ledger(&subject).add(ledger);
        }
        self.cases += other.cases;
        self.excluded += other.excluded;
        self.explored.add(other.explored);
        self.harness_faults.extend(other.harness_faults);
        self.no_time_for.extend(other.no_time_for);
        self.doubts.extend(other.doubts);
        self.files = self.files.take().or(other.files);
        self.seconds = self.seconds.max(other.seconds);
    }
}

impl Ledger {
    pub fn record(&mut self, diagnosis: Diagnosis, count: u64) -> &mut Cause {
        let cause = (self.causes.entry(diagnosis.id.clone())).or_insert_with(|| Cause {
            best: diagnosis.clone(),
            count: 0,
            occurrences: BTreeSet::new(),
        });
        cause.count += count;
        cause.best.merge(diagnosis);
        cause
    }

    pub fn record_examination(&mut self, examination: Examination) {
        // As with generated cases, one that no subject was shown counts as excluded alone.
        if !(examination.is_excluded && examination.status == Status::Skipped) {
            *self.statuses.entry(examination.status).or_default() += 1;
            let is_unasked = examination.status == Status::Skipped && examination.message.is_none();
            self.unasked += u64::from(is_unasked);
        }
        self.record_each(examination.diagnoses);
    }

    pub fn record_each(&mut self, diagnoses: Vec<Diagnosis>) {
        for diagnosis in diagnoses {
            self.record(diagnosis, 1);
        }
    }

    fn add(&mut self, other: Self) {
        for (status, count) in other.statuses {
            *self.statuses.entry(status).or_default() += count;
        }
        for cause in other.causes.into_values() {
            (self.record(cause.best, cause.count).occurrences).extend(cause.occurrences);
        }
        self.corpus.extend(other.corpus);
        self.unasked += other.unasked;
        self.limits.depth.extend(other.limits.depth);
        self.limits.numbers.extend(other.limits.numbers);
        self.files = self.files.take().or(other.files);
        self.megabytes_per_second = self.megabytes_per_second.or(other.megabytes_per_second);
    }

    /// Makes one cause of all that panic at one place. It keeps the id that the registry knows.
    pub(super) fn merge_panics(&mut self, registry: &Registry) {
        let mut sites: BTreeMap<String, Vec<Cause>> = BTreeMap::new();
        for (id, cause) in std::mem::take(&mut self.causes) {
            match cause.best.panic_site.clone() {
                Some(site) => sites.entry(site).or_default().push(cause),
                None => drop(self.causes.insert(id, cause)),
            }
        }
        for mut alike in sites.into_values() {
            let is_new = |cause: &Cause| registry.covering(&cause.best.id).is_none();
            alike.sort_by(|a, b| (is_new(a), a.best.rank()).cmp(&(is_new(b), b.best.rank())));
            let mut kept = alike.remove(0);
            for other in alike {
                kept.count += other.count;
                kept.occurrences.extend(other.occurrences);
                let mentions = self.corpus.iter_mut().flat_map(|case| &mut case.findings);
                (mentions.filter(|id| **id == other.best.id))
                    .for_each(|id| id.clone_from(&kept.best.id));
            }
            self.causes.insert(kept.best.id.clone(), kept);
        }
    }
}
