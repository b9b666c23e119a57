//! From causes to findings: each is confirmed, looked up in the registry, and shown to the others.

use std::time::Duration;

use anyhow::Result;
use gqlconform_process::Stop;
use graphql_fuzz::{Class, FindingKind};

use super::gathered::Sightings;
use super::{Campaign, Confirmation, Diagnosis, SubjectInfo, Suite, cover};
use crate::known::KnownIssue;
use crate::report::{Exhibit, Report};
use crate::results::files::MOST_PLACES;
use crate::results::finding::Finding;

/// `None` if the fault does not show again, in which case nobody is accused of it.
pub fn confirm(
    suite: &dyn Suite,
    subject: &str,
    diagnosis: &Diagnosis,
    stop: &Stop,
) -> Result<Option<Confirmation>> {
    let confirmation = suite.confirm(subject, diagnosis, stop)?;
    if confirmation.is_none() {
        suite.participants().note_harness_fault(format!(
            "{subject}: \"{}\" did not happen again alone, and is not reported",
            diagnosis.title
        ));
    }
    Ok(confirmation)
}

impl<'c> Campaign<'c> {
    fn take_causes(&mut self) -> Vec<(&'c SubjectInfo, Sightings)> {
        let mut causes = Vec::new();
        for &subject in &self.active {
            let ledger = self.gathered.ledger(&subject.name);
            ledger.merge_causes(self.registry, self.suite, &subject.name);
            let own = std::mem::take(&mut ledger.causes).into_values();
            causes.extend(own.map(|cause| (subject, cause)));
        }
        // New bugs go first, in case time runs out. Deaths go together, as each needs a new
        // worker, whose witnesses would have to start again.
        causes.sort_by_cached_key(|(_, Sightings { best, .. })| {
            let is_known = self.registry.covering(&best.id).is_some();
            (is_known || best.class != Class::Bug, best.kind)
        });
        causes
    }

    /// A cause that there is no time for stays, confirmed by nobody. A hang does not, as only the
    /// whole wait shows one.
    fn confirm_causes(
        &mut self,
        causes: Vec<(&'c SubjectInfo, Sightings)>,
        (name, stop): (&'static str, &Stop),
    ) -> Result<Vec<(&'c SubjectInfo, Finding)>> {
        let (suite, items) = (self.suite, causes.iter().enumerate().collect());
        let confirmed = self.phase(name, stop, items, |(at, (subject, cause))| {
            Ok((at, confirm(suite, &subject.name, &cause.best, stop)?))
        })?;
        let (mut confirmed, mut findings) = (confirmed.into_iter().peekable(), Vec::new());
        for (at, (subject, cause)) in causes.into_iter().enumerate() {
            let confirmation = match confirmed.next_if(|(done, _)| *done == at) {
                Some((_, confirmation)) => confirmation,
                None if cause.best.kind != FindingKind::Timeout => Some(Confirmation::default()),
                None => {
                    if self.registry.covering(&cause.best.id).is_none() {
                        let doubt = format!(
                            "{} may hang, which there was no time to confirm",
                            subject.name
                        );
                        self.gathered.doubts.insert(doubt);
                    }
                    None
                }
            };
            if let Some(confirmation) = confirmation {
                findings.push((subject, self.finding_of(subject, cause, confirmation)?));
            }
        }
        Ok(findings)
    }

    fn finding_of(
        &self,
        subject: &SubjectInfo,
        cause: Sightings,
        confirmation: Confirmation,
    ) -> Result<Finding> {
        let (suite, edition) = (self.plan.settings.suite, self.plan.settings.edition);
        let mut finding = Finding {
            title: (self.registry.title_for(&cause.best.id, &subject.version))
                .unwrap_or(cause.best.title.clone()),
            count: cause.count.max(1),
            background: (self.registry.covering(&cause.best.id)).map(KnownIssue::background),
            unlisted_occurrences: cause.occurrences.len().saturating_sub(MOST_PLACES) as u64,
            occurrences: (cause.occurrences.into_iter().take(MOST_PLACES)).collect(),
            ..(cause.best).into_finding(&confirmation, subject, suite, edition)
        };
        if finding.class == Class::Bug {
            let report = Report {
                id: &finding.id.0,
                title: &finding.title,
                parser: subject.addressee(),
                edition,
                background: finding.background.clone(),
                remarks: Vec::new(),
                exhibits: vec![Exhibit::of_finding(&finding, confirmation.test)?],
            };
            finding.report = Some(report.to_string());
        }
        Ok(finding)
    }

    /// The run's findings, with the `reused` ones, as today's registry and subjects see them.
    pub(super) fn findings(
        &mut self,
        reused: Vec<(&'c SubjectInfo, Finding)>,
    ) -> Result<Vec<(&'c SubjectInfo, Finding)>> {
        let (suite, stop) = (self.suite, self.clock.for_confirming(Duration::ZERO));
        let (hangs, others): (Vec<_>, Vec<_>) = (self.take_causes().into_iter())
            .partition(|(_, cause)| cause.best.kind == FindingKind::Timeout);
        let has_replayed_all = self.plan.settings.uses_corpus
            && self.plan.part().is_first()
            && self.gathered.no_time_for.is_empty();
        if !has_replayed_all {
            let found = others.iter().chain(&hangs);
            let found: Vec<_> = found.map(|(it, cause)| (&*it.name, &cause.best)).collect();
            cover(suite, self.registry, &found, self.plan.jobs, &stop)?;
        }
        for (_, finding) in &reused {
            self.registry.adopt(finding);
        }
        let mut findings = self.confirm_causes(others, ("confirming", &stop))?;
        let late = self.clock.for_confirming(self.plan.settings.timeout);
        let settled = findings.len() + reused.len();
        findings.extend(reused);
        self.add_verdicts(&mut findings, &stop)?;
        findings.extend(self.confirm_causes(hangs, ("confirming hangs", &late))?);
        self.add_verdicts(&mut findings[settled..], &late)?;

        for (subject, finding) in &mut findings {
            (finding.known_issue, finding.state) = self.registry.standing(&finding.id);
            finding.background = (self.registry.covering(&finding.id)).map(KnownIssue::background);
            self.reopen_issue_of(&subject.name, finding);
        }
        findings.sort_by_cached_key(|(_, finding)| finding.rank());
        Ok(findings)
    }

    fn add_verdicts(
        &mut self,
        findings: &mut [(&SubjectInfo, Finding)],
        stop: &Stop,
    ) -> Result<()> {
        let (suite, items) = (self.suite, findings.iter_mut().collect());
        self.phase("comparing subjects", stop, items, |(subject, finding)| {
            finding.verdicts.retain(|name, _| *name == subject.name);
            let others = suite.verdicts(&subject.name, &finding.case()?, stop)?;
            finding.verdicts.extend(others);
            Ok(())
        })
        .map(drop)
    }
}
