//! Judging one input as it is, for `check`, `reduce` and the dashboard's "Try an input".

use anyhow::{Context, Result};
use graphql_fuzz::reference::{Lines, parse_bytes};
use graphql_fuzz::{Edition, Goal, Status, goal_of};

use crate::campaign::confirm;
use crate::known::Registry;
use crate::pool::{Pool, Supervisor};
use crate::results::finding::{CheckedFinding, CheckedInput, CheckedParser, ReferenceVerdict};
use crate::roster::Entrant;
use crate::user_files::UserFile;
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
    text: &str,
    goal: Goal,
) -> Result<(Examination, Vec<ConfirmedFault>)> {
    let task = Examine {
        parser: parser.to_owned(),
        input: text.to_owned(),
        goal,
        depth: Depth::EveryFault,
    };
    let examination = supervisor.complete(&task)?;
    let lines = Lines::of(text.as_bytes());
    let mut faults = Vec::new();
    for diagnosis in examination.distinct_diagnoses() {
        if let Some(confirmation) = confirm(supervisor, parser, &diagnosis)? {
            let line = lines.line_at(diagnosis.origin.unwrap_or(0));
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
        file: &UserFile,
        goal: Option<Goal>,
    ) -> Result<CheckedInput> {
        let text = file.text();
        let goal = goal.unwrap_or_else(|| goal_of(&text));
        let reference = match parse_bytes(&file.bytes, goal, self.edition) {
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
                    Lines::of(&file.bytes).line_at(violation.offset),
                    violation.describe()
                )),
                rule: Some(violation.rule),
                offset: Some(violation.offset),
            },
        };
        let checked = pool.map(self.parsers.iter(), |supervisor, parser| {
            let checked = self
                .ask(supervisor, parser, &text, goal)
                .with_context(|| format!("cannot check {} with {}", file.path, parser.name));
            Ok((parser.name.clone(), checked?))
        })?;
        Ok(CheckedInput {
            path: file.path.clone(),
            goal,
            reference,
            parsers: checked.into_iter().collect(),
        })
    }

    fn ask(
        &self,
        supervisor: &mut Supervisor,
        parser: &Entrant,
        text: &str,
        goal: Goal,
    ) -> Result<CheckedParser> {
        let (examination, faults) = confirmed_faults(supervisor, &parser.name, text, goal)?;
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
