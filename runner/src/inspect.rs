//! Judging one document as it is, for `check`, `reduce` and the dashboard's "Try an input".

use anyhow::{Context, Result};
use gqlconform_process::{Stop, Stopped};
use graphql_fuzz::{Edition, Goal, Status};

use crate::campaign::{Diagnosis, Examination, SubjectInfo, Suite, confirm, cover};
use crate::case::Case;
use crate::documents::Document;
use crate::jobs;
use crate::known::Registry;
use crate::results::finding::{CheckedFinding, CheckedInput, CheckedParser};

/// A cause that showed again when it was replayed, with its class as the witness left it.
#[derive(Clone)]
pub struct ConfirmedFault {
    pub diagnosis: Diagnosis,
    pub confirmed_by: Vec<String>,
}

pub fn confirmed_faults(
    suite: &dyn Suite,
    subject: &str,
    case: &Case,
    stop: &Stop,
) -> Result<(Examination, Vec<ConfirmedFault>)> {
    let (examination, mut faults) = (suite.examine(subject, case, stop)?, Vec::new());
    for diagnosis in examination.distinct_diagnoses() {
        if let Some(confirmation) = confirm(suite, subject, diagnosis, stop)? {
            faults.push(ConfirmedFault {
                diagnosis: Diagnosis {
                    class: confirmation.class_of(diagnosis),
                    ..diagnosis.clone()
                },
                confirmed_by: confirmation.confirmed_by,
            });
        }
    }
    Ok((examination, faults))
}

pub struct Inspector {
    pub suite: Box<dyn Suite>,
    pub edition: Edition,
    pub registry: Registry,
    /// What completes each case, past the parse suite.
    pub schema: Option<String>,
    pub jobs: usize,
}

impl Inspector {
    pub fn subjects(&self) -> impl Iterator<Item = &SubjectInfo> + Send {
        (self.suite.participants().subjects.iter()).filter(|it| it.sees_files)
    }

    /// Judges the document once, and gives an entry for each copy of it. With no goal, it takes the
    /// one that the document is written for.
    pub fn inspect(
        &mut self,
        document: &Document,
        goal: Option<Goal>,
        stop: &Stop,
    ) -> Result<Vec<CheckedInput>> {
        let (suite, place) = (&*self.suite, document.place());
        let mut case = Case::of_document(document, self.schema.as_deref());
        case.goal = goal.unwrap_or(case.goal);
        let examined = jobs::map(self.jobs, stop, self.subjects(), |subject| {
            let examined = confirmed_faults(suite, &subject.name, &case, stop);
            let examined =
                examined.with_context(|| format!("cannot check {place} with {}", subject.name));
            Ok((subject.clone(), examined?))
        })?;
        let found: Vec<_> = (examined.iter())
            .flat_map(|(subject, (_, faults))| {
                faults.iter().map(|it| (&*subject.name, &it.diagnosis))
            })
            .collect();
        cover(suite, &mut self.registry, &found, self.jobs, stop)?;
        if stop.is_due() {
            return Err(Stopped.into());
        }
        let verdict = suite.reference_verdict(&case, document.bytes());
        let checked = |copy: Document| {
            let mut reference = verdict.clone();
            if let Some((message, offset)) = reference.message.as_mut().zip(reference.offset) {
                // A schema or an operation may be put together from several files.
                *message = match copy.place_at(offset) {
                    at if at.path == copy.place().path => format!("line {}: {message}", at.line),
                    at => format!("{at}: {message}"),
                };
            }
            let answers = examined.iter().map(|(subject, (examination, faults))| {
                (
                    subject.name.clone(),
                    self.answer(subject, examination, faults, &copy),
                )
            });
            CheckedInput {
                path: copy.place().path.to_string(),
                line: copy.place().line,
                goal: case.goal,
                reference,
                parsers: answers.collect(),
            }
        };
        Ok(document.each_copy().map(checked).collect())
    }

    fn answer(
        &self,
        subject: &SubjectInfo,
        examination: &Examination,
        faults: &[ConfirmedFault],
        document: &Document,
    ) -> CheckedParser {
        let findings = faults
            .iter()
            .map(|it| self.finding(subject, document, it.clone()));
        let mut findings: Vec<_> = findings.collect();
        findings.sort_by_key(|finding| (finding.line, finding.kind));
        CheckedParser {
            version: subject.version.clone(),
            status: examination.status,
            expected: examination.is_valid.map(|is_valid| match is_valid {
                true => Status::Accepted,
                false => Status::Rejected,
            }),
            message: examination.message.clone(),
            not_judged: examination.excuse.clone(),
            response: examination.response.clone(),
            findings,
        }
    }

    fn finding(
        &self,
        subject: &SubjectInfo,
        document: &Document,
        fault: ConfirmedFault,
    ) -> CheckedFinding {
        let diagnosis = fault.diagnosis;
        CheckedFinding {
            title: (self.registry.title_for(&diagnosis.id, &subject.version))
                .unwrap_or(diagnosis.title),
            class: diagnosis.class,
            known_issue: self.registry.standing(&diagnosis.id).0,
            line: document.place_at(diagnosis.origin.unwrap_or(0)).line,
            spec_url: (diagnosis.spec_url).unwrap_or_else(|| diagnosis.rule.url(self.edition)),
            confirmed_by: fault.confirmed_by,
            id: diagnosis.id,
            kind: diagnosis.kind,
            severity: diagnosis.kind.severity(),
            evidence: diagnosis.evidence,
            rule: diagnosis.rule,
            seen: diagnosis.seen,
        }
    }
}
