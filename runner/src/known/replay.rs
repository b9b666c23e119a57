//! Whether a fault that was seen before still stands.

use anyhow::Result;
use graphql_fuzz::{FindingKind, Status};

use super::{Case, KnownIssue};
use crate::isolation::Supervisor;
use crate::results::finding::{Finding, FindingId};
use crate::worker::diagnosis::Diagnosis;
use crate::worker::examine::{Depth, Examination, Examine};

/// A fault to look for.
pub struct Wanted<'w> {
    pub parser: &'w str,
    pub ids: &'w [FindingId],
    pub kind: FindingKind,
}

pub struct Replayed {
    pub examination: Examination,
    /// How the fault shows, if it does.
    pub fault: Option<Diagnosis>,
}

impl Replayed {
    /// A parser that could not be asked has not been shown to be mended.
    pub fn is_mended(&self) -> bool {
        self.fault.is_none() && self.examination.status != Status::Skipped
    }
}

impl<'w> Wanted<'w> {
    pub fn of_issue(issue: &'w KnownIssue) -> Self {
        Self {
            parser: &issue.record.parser,
            ids: &issue.record.findings,
            kind: issue.record.kind,
        }
    }

    pub fn of_finding(parser: &'w str, finding: &'w Finding) -> Self {
        Self {
            parser,
            ids: std::slice::from_ref(&finding.id),
            kind: finding.kind,
        }
    }

    pub fn replay(&self, supervisor: &mut Supervisor, case: &Case) -> Result<Replayed> {
        let task = Examine {
            parser: self.parser.to_owned(),
            input: case.input.clone(),
            goal: case.goal,
            depth: Depth::Surface,
        };
        let examination = supervisor.complete(&task)?;
        // A panic that has moved to another file has another id, and is not mended for that.
        let has_moved = |found: &Diagnosis| {
            self.kind.is_denial_of_service()
                && found.kind.is_denial_of_service()
                && found.input == case.input
        };
        let fault = examination
            .diagnoses
            .iter()
            .find(|found| self.ids.contains(&found.id) || has_moved(found))
            .cloned();
        Ok(Replayed { examination, fault })
    }
}
