//! Judging one input as it is, for `check`, `reduce` and the dashboard's "Try an input".

use anyhow::{Context, Result};
use graphql_fuzz::reference::parse_bytes;
use graphql_fuzz::{Edition, Goal, Status, goal_of};

use crate::campaign::confirm;
use crate::documents::Document;
use crate::known::Registry;
use crate::pool::{Pool, Supervisor};
use crate::results::finding::{CheckedFinding, CheckedInput, CheckedParser, ReferenceVerdict};
use crate::roster::Entrant;
use crate::worker::confirm::Confirmation;
use crate::worker::diagnosis::Diagnosis;
use crate::worker::examine::{Depth, Examination, Examine};

pub struct ConfirmedFault {
    pub diagnosis: Diagnosis,
    pub confirmation: Confirmation,
    /// Where the input first shows it, from 1.
    pub line: usize,
}

/// What a parser makes of an input, and each cause in it that shows again when replayed.
pub fn confirmed_faults(
    supervisor: &mut Supervisor,
    parser: &str,
    file: &Document,
    goal: Goal,
) -> Result<(Examination, Vec<ConfirmedFault>)> {
    let task = Examine {
        parser: parser.to_owned(),
        input: file.text.clone(),
        goal,
        depth: Depth::EveryFault,
    };
    let examination = supervisor.complete(&task)?;
    let mut faults = Vec::new();
    for diagnosis in examination.distinct_diagnoses() {
        if let Some(confirmation) = confirm(supervisor, parser, &diagnosis)? {
            let line = file.place_at(diagnosis.origin.unwrap_or(0)).line;
            faults.push(ConfirmedFault {
                diagnosis,
                confirmation,
                line,
            });
        }
    }
    Ok((examination, faults))
}

pub struct Inspector<'i> {
    pub parsers: &'i [Entrant],
    pub edition: Edition,
    pub registry: &'i Registry,
}

impl Inspector<'_> {
    /// With no goal, the one that the input is written for.
    pub fn inspect(
        &self,
        pool: &mut Pool,
        file: &Document,
        goal: Option<Goal>,
    ) -> Result<CheckedInput> {
        let goal = goal.unwrap_or_else(|| goal_of(&file.text));
        let reference = match parse_bytes(file.bytes(), goal, self.edition) {
            Ok(_) => ReferenceVerdict {
                status: Status::Accepted,
                message: None,
                rule: None,
                offset: None,
            },
            Err(violation) => ReferenceVerdict {
                status: Status::Rejected,
                message: Some(format!(
                    "line {}: {}",
                    file.place_at(violation.offset).line,
                    violation.describe()
                )),
                rule: Some(violation.rule),
                offset: Some(violation.offset),
            },
        };
        let checked = pool.map(self.parsers.iter(), |supervisor, parser| {
            let checked = self
                .ask(supervisor, parser, file, goal)
                .with_context(|| format!("cannot check {} with {}", file.place(), parser.name));
            Ok((parser.name.clone(), checked?))
        })?;
        Ok(CheckedInput {
            path: file.place().path.to_string(),
            line: file.place().line,
            goal,
            reference,
            parsers: checked.into_iter().collect(),
        })
    }

    fn ask(
        &self,
        supervisor: &mut Supervisor,
        parser: &Entrant,
        file: &Document,
        goal: Goal,
    ) -> Result<CheckedParser> {
        let (examination, faults) = confirmed_faults(supervisor, &parser.name, file, goal)?;
        let checked = |ConfirmedFault {
                           diagnosis,
                           confirmation,
                           line,
                       }| CheckedFinding {
            class: confirmation.class_of(&diagnosis),
            known_issue: self.registry.standing(&diagnosis.id).0,
            line,
            spec_url: diagnosis.rule.url(self.edition),
            confirmed_by: confirmation.confirmed_by,
            id: diagnosis.id,
            title: diagnosis.title,
            kind: diagnosis.kind,
            rule: diagnosis.rule,
            seen: diagnosis.seen,
        };
        let mut findings: Vec<_> = faults.into_iter().map(checked).collect();
        findings.sort_by_key(|finding| (finding.line, finding.kind));
        Ok(CheckedParser {
            version: parser.version.clone(),
            status: examination.status,
            expected: examination.is_valid.map(|is_valid| {
                if is_valid {
                    Status::Accepted
                } else {
                    Status::Rejected
                }
            }),
            message: examination.message,
            findings,
        })
    }
}
