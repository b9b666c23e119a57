//! All that a run has learned of one parser so far.

use std::collections::{BTreeMap, BTreeSet};

use graphql_fuzz::{Rule, Status};
use serde::{Deserialize, Serialize};

use crate::known::Registry;
use crate::results::finding::{FindingId, Occurrence};
use crate::results::format::Limits;
use crate::worker::diagnosis::Diagnosis;
use crate::worker::examine::Examination;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    pub statuses: BTreeMap<Status, u64>,
    pub causes: BTreeMap<FindingId, Sightings>,
    pub corpus: Vec<CaseOutcome>,
    pub has_whole_corpus: bool,
    /// Skipped calls for which the parser has no entry point.
    pub unasked: u64,
    pub limits: Limits,
}

/// One cause.
#[derive(Serialize, Deserialize)]
pub struct Sightings {
    /// The diagnosis with the least input.
    pub best: Diagnosis,
    pub count: u64,
    pub occurrences: BTreeSet<Occurrence>,
}

#[derive(Serialize, Deserialize)]
pub struct CaseOutcome {
    pub id: String,
    pub rule: Rule,
    /// `None` if the parser could not be asked.
    pub is_valid: Option<bool>,
    pub findings: Vec<FindingId>,
}

impl Ledger {
    pub fn record(&mut self, diagnosis: Diagnosis, count: u64) -> &mut Sightings {
        let entry = self.causes.entry(diagnosis.id.clone());
        let sightings = entry.or_insert_with(|| Sightings {
            best: diagnosis.clone(),
            count: 0,
            occurrences: BTreeSet::new(),
        });
        sightings.count += count;
        sightings.best.merge(diagnosis);
        sightings
    }

    pub fn record_examination(&mut self, examination: Examination) {
        // As with generated cases, one that no parser was shown counts as excluded alone.
        if !(examination.is_excluded && examination.status == Status::Skipped) {
            *self.statuses.entry(examination.status).or_default() += 1;
            let is_unasked = examination.status == Status::Skipped && examination.message.is_none();
            self.unasked += u64::from(is_unasked);
        }
        for diagnosis in examination.diagnoses {
            self.record(diagnosis, 1);
        }
    }

    /// Makes one cause of all that panic at one place. It keeps the id that the registry knows.
    pub fn merge_panics(&mut self, registry: &Registry) {
        let mut sites: BTreeMap<String, Vec<Sightings>> = BTreeMap::new();
        for (id, sightings) in std::mem::take(&mut self.causes) {
            match sightings.best.panic_site.clone() {
                Some(site) => sites.entry(site).or_default().push(sightings),
                None => drop(self.causes.insert(id, sightings)),
            }
        }
        for mut alike in sites.into_values() {
            let is_new = |sightings: &Sightings| registry.covering(&sightings.best.id).is_none();
            alike.sort_by(|a, b| (is_new(a), a.best.rank()).cmp(&(is_new(b), b.best.rank())));
            let mut kept = alike.remove(0);
            for other in alike {
                kept.count += other.count;
                kept.occurrences.extend(other.occurrences);
                let mentions = self
                    .corpus
                    .iter_mut()
                    .flat_map(|case| &mut case.findings)
                    .filter(|id| **id == other.best.id);
                mentions.for_each(|id| id.clone_from(&kept.best.id));
            }
            self.causes.insert(kept.best.id.clone(), kept);
        }
    }
}
