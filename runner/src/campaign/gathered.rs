//! All that a run has learned so far. Parts add up, whether they come from tasks or from shards.

use std::collections::{BTreeMap, BTreeSet};

use graphql_fuzz::{Rule, Status};
use serde::{Deserialize, Serialize};

use super::{Diagnosis, Examination, Explored, Suite};
use crate::known::Registry;
use crate::results::files::{FilesAccount, Outcomes};
use crate::results::finding::{FindingId, Form, Occurrence};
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
    pub causes: BTreeMap<FindingId, Sightings>,
    pub corpus: Vec<CaseOutcome>,
    /// Skipped calls for which the subject has no entry point.
    pub unasked: u64,
    pub limits: Limits,
    pub megabytes_per_second: Option<f64>,
    pub files: Option<Outcomes>,
}

/// All that has been seen of one cause.
#[derive(Serialize, Deserialize)]
pub struct Sightings {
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
    pub fn rename(&mut self, subject: &str, name: &str) {
        let (ledger, answers) = (
            self.ledgers.remove(subject),
            self.explored.subjects.remove(subject),
        );
        self.ledgers.extend(ledger.map(|it| (name.to_owned(), it)));
        (self.explored.subjects).extend(answers.map(|it| (name.to_owned(), it)));
    }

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
    pub fn record(&mut self, diagnosis: Diagnosis, count: u64) -> &mut Sightings {
        let cause = (self.causes.entry(diagnosis.id.clone())).or_insert_with(|| Sightings {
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

    /// Makes one cause of all that panic at one place, and of one that explains another. A cause
    /// that the registry knows keeps its id.
    pub(super) fn merge_causes(&mut self, registry: &Registry, suite: &dyn Suite, subject: &str) {
        let is_new = |cause: &Sightings| registry.covering(&cause.best.id).is_none();
        let mut causes: Vec<_> = std::mem::take(&mut self.causes).into_values().collect();
        causes.sort_by(|a, b| (is_new(a), a.best.rank()).cmp(&(is_new(b), b.best.rank())));
        for at in (0..causes.len()).rev() {
            let other = causes.remove(at);
            let site = other.best.panic_site.as_ref();
            let is_at_its_site =
                |it: &Sightings| site.is_some() && it.best.panic_site.as_ref() == site;
            let explains = |it: &Sightings| {
                let needs_less = (it.best.need.zip(other.best.need))
                    .is_some_and(|(it, other)| it.is_less_than(other));
                is_new(&other)
                    && (needs_less || suite.explains(subject, &it.best.id, &other.best.id))
            };
            let Some(kept) = (causes[..at].iter().position(is_at_its_site))
                .or_else(|| causes.iter().position(explains))
            else {
                causes.insert(at, other);
                continue;
            };
            let kept = &mut causes[kept];
            kept.count += other.count;
            let mentions = self.corpus.iter_mut().flat_map(|case| &mut case.findings);
            (mentions.filter(|id| **id == other.best.id))
                .for_each(|id| id.clone_from(&kept.best.id));
            kept.occurrences.extend(other.occurrences);
            if site.is_none() {
                let mut forms = other.best.forms.clone();
                forms.push(other.best.into_form(suite.participants().suite));
                Form::merge(&mut kept.best.forms, forms);
            }
        }
        self.causes = causes
            .into_iter()
            .map(|it| (it.best.id.clone(), it))
            .collect();
    }
}
