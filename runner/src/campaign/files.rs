//! The user's own files: every subject on every document, and the account of how each fared.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Context, Result};
use graphql_fuzz::{FindingKind, Goal, Status};

use super::{Campaign, Examination, Gathered};
use crate::case::Case;
use crate::jobs::locked;
use crate::results::files::{FilesAccount, MOST_PLACES, Outcomes};
use crate::results::finding::{Finding, Occurrence};
use crate::results::format::{ImplSummary, ResultsFile};
use crate::terminal::counted;

/// How many places of one fault the library's survey finds in one document.
const MOST_IN_A_DOCUMENT: usize = 10;
const NO_ENTRY_POINT: &str = "it has no entry point for this kind of document";

impl Campaign<'_> {
    pub(super) fn examine_files(&mut self) -> Result<()> {
        let (suite, plan, stop) = (self.suite, self.plan, self.clock.for_files());
        if plan.documents.list.is_empty() {
            return Ok(());
        }
        let case_of = |document| Case::of_document(document, plan.schema.as_deref());
        let mut account = FilesAccount::of(&plan.documents);
        let documents = plan.documents.list.iter().collect();
        let verdicts = self.phase("reading your files", &stop, documents, |document| {
            let verdict = suite.reference_verdict(&case_of(document), document.bytes());
            Ok((document, verdict))
        })?;
        for (document, verdict) in verdicts.iter().filter(|it| it.1.status == Status::Rejected) {
            for place in document.places_at(verdict.offset.unwrap_or(0)) {
                account
                    .invalid
                    .add_at(place, verdict.message.as_deref().unwrap_or_default());
            }
        }

        let subjects: Vec<_> = self
            .active
            .iter()
            .copied()
            .filter(|it| it.sees_files)
            .collect();
        let pairs = (verdicts.iter().enumerate())
            .flat_map(|(index, _)| subjects.iter().map(move |&subject| (index, subject)));
        // Each examination is added up at once, so that a long log does not fill memory with them.
        let gathered = Mutex::new(Gathered::default());
        let mut examined =
            self.phase("your files", &stop, pairs.collect(), |(index, subject)| {
                let (document, verdict) = &verdicts[index];
                let case = case_of(document);
                let mut examination =
                    (suite.examine(&subject.name, &case, &stop)).with_context(|| {
                        format!("cannot judge {} on {}", subject.name, document.place())
                    })?;
                let is_excluded = examination.is_excluded;

                let mut gathered = locked(&gathered);
                let ledger = gathered.ledger(&subject.name);
                let outcomes = ledger.files.get_or_insert_default();
                *count_for(outcomes, &examination, &case, verdict.status) +=
                    document.copies() as u64;
                if let (Some(_), Some(why)) = (examination.excused_kind, &examination.excuse) {
                    (document.places_at(0))
                        .for_each(|it| outcomes.without_a_finding.add_at(it, why));
                }
                outcomes.capped += u64::from(is_capped(&examination));
                for diagnosis in std::mem::take(&mut examination.diagnoses) {
                    let places = document.places_at(diagnosis.origin.unwrap_or(0));
                    (ledger.record(diagnosis, 1).occurrences).extend(places.map(Occurrence::from));
                }
                ledger.record_examination(examination);
                Ok((index, is_excluded))
            })?;
        self.gathered.add(std::mem::take(&mut locked(&gathered)));

        if examined.len() < plan.documents.list.len() * subjects.len() {
            (self.gathered.doubts).insert("some of your files were not judged".into());
        }
        examined.dedup_by(|later, first| {
            first.1 |= later.0 == first.0 && later.1;
            later.0 == first.0
        });
        self.gathered.excluded += examined.iter().filter(|it| it.1).count() as u64;
        // With every subject's results reused, the documents are cases all the same.
        self.gathered.cases += if subjects.is_empty() {
            verdicts.len()
        } else {
            examined.len()
        } as u64;
        for subject in &self.active {
            let ledger = self.gathered.ledger(&subject.name);
            let outcomes = ledger.files.get_or_insert_default();
            let rest = account.documents - outcomes.counts().iter().sum::<u64>();
            let why = match subject.sees_files {
                true => "the run ended first",
                false => "it is shown your files only if --adapters names it",
            };
            outcomes
                .not_judged
                .extend((rest > 0).then(|| (why.into(), rest)));
        }
        self.gathered.files = Some(account);
        Ok(())
    }
}

/// The count that an examination belongs in, where the reference gave `verdict` on the whole case.
fn count_for<'o>(
    outcomes: &'o mut Outcomes,
    examination: &Examination,
    case: &Case,
    verdict: Status,
) -> &'o mut u64 {
    use FindingKind::*;
    let shown = || examination.kinds.iter().chain(&examination.excused_kind);
    let shows = |kinds: &[FindingKind]| shown().any(|it| kinds.contains(it));
    let excuse = (examination.excuse.as_ref()).filter(|_| examination.excused_kind.is_none());
    // Operations and types in one document are invalid at an entry point for either alone.
    let is_for_no_entry_point = case.goal == Goal::Document
        && (verdict, examination.is_valid, examination.status)
            == (Status::Accepted, Some(false), Status::Rejected);
    let why = match (excuse, examination.status) {
        // What follows a colon is particular to the document.
        (Some(excuse), _) => excuse.split(": ").next().unwrap_or_default(),
        (None, Status::Skipped) if examination.is_excluded => "the reference gave no answer",
        (None, Status::Skipped) if examination.message.is_none() => NO_ENTRY_POINT,
        (None, Status::Skipped) => "its driver or adapter failed",
        (None, status) if !matches!(status, Status::Accepted | Status::Rejected) => {
            return &mut outcomes.died;
        }
        _ if shows(&[RejectsValid]) => return &mut outcomes.wrongly_rejected,
        _ if shows(&[AcceptsInvalid]) => return &mut outcomes.wrongly_accepted,
        _ if shows(&[WrongTree, WrongResponse, Nondeterministic]) => return &mut outcomes.misread,
        _ if shows(&[Crash, OutOfMemory, Timeout, Panic]) => return &mut outcomes.died,
        _ if is_for_no_entry_point => NO_ENTRY_POINT,
        _ if case.schema.is_none()
            && examination.is_valid != Some(examination.status == Status::Accepted) =>
        {
            "the gate that it fails is off"
        }
        _ => return &mut outcomes.agreed,
    };
    outcomes.not_judged.entry(why.to_owned()).or_default()
}

fn is_capped(examination: &Examination) -> bool {
    let mut counts = BTreeMap::new();
    for diagnosis in &examination.diagnoses {
        *counts.entry(&diagnosis.id).or_insert(0) += 1;
    }
    counts
        .into_values()
        .any(|count| count >= MOST_IN_A_DOCUMENT)
}

/// A sentence for each limit that has kept a place out of the findings.
pub(super) fn caps(
    impls: &BTreeMap<String, ImplSummary>,
    results: &BTreeMap<String, ResultsFile>,
) -> Vec<String> {
    let is_capped = |summary: &ImplSummary| summary.files.as_ref().is_some_and(|it| it.capped > 0);
    let capped = impls.iter().filter(|(_, summary)| is_capped(summary));
    let capped: Vec<_> = capped.map(|(name, _)| name.as_str()).collect();
    let findings = results.values().flat_map(|file| &file.findings);
    let is_of_a_position = |it: &Finding| it.kind == FindingKind::BadPosition && it.places() > 0;
    let in_a_definition = (findings.clone().any(is_of_a_position))
        .then(|| "Only the first wrong position in a definition is listed.".to_owned());
    let cut = findings.filter(|it| it.unlisted_occurrences > 0).count();
    let in_a_document = (!capped.is_empty()).then(|| {
        format!(
            "One document gives at most {MOST_IN_A_DOCUMENT} places of one fault, so there may be more for {}.",
            capped.join(", ")
        )
    });
    let in_all = (cut > 0).then(|| {
        format!(
            "A finding keeps its first {}, which leaves some out for {}.",
            counted(MOST_PLACES, "place"),
            counted(cut, "finding")
        )
    });
    [in_a_definition, in_a_document, in_all]
        .into_iter()
        .flatten()
        .collect()
}
