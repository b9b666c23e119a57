//! Whether a fault that was seen before still stands.

use anyhow::Result;
use graphql_fuzz::{Construct, FindingKind, Status, bracket_depth};

use super::{Case, KnownIssue};
use crate::pool::Supervisor;
use crate::results::finding::{Finding, FindingId};
use crate::worker::diagnosis::Diagnosis;
use crate::worker::examine::{Depth, Examination, Examine};
use crate::worker::limits::ProbeDepth;

const TRIES_FOR_A_FLAKY_FAULT: usize = 32;
/// A crash within this many levels is no matter of depth.
const SHALLOW: usize = 32;

/// A fault to look for.
#[derive(Clone, Copy)]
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
        let mut replayed = self.replay_once(supervisor, case)?;
        if self.kind == FindingKind::Nondeterministic {
            for _ in 1..TRIES_FOR_A_FLAKY_FAULT {
                if replayed.is_mended() {
                    replayed = self.replay_once(supervisor, case)?;
                }
            }
        }
        let is_an_overflow =
            self.kind == FindingKind::Crash && bracket_depth(case.input.as_bytes()) > SHALLOW;
        if is_an_overflow && replayed.is_mended() {
            replayed.fault = self.find_deeper(supervisor, case)?;
            (replayed.examination.diagnoses).extend(replayed.fault.clone());
        }
        Ok(replayed)
    }

    /// The depth at which a stack overflows changes with the compiler and its settings, so a
    /// build that takes the reproducer may only have smaller frames.
    fn find_deeper(&self, supervisor: &mut Supervisor, case: &Case) -> Result<Option<Diagnosis>> {
        // The probes print nothing this deep, so a printer's overflow shows only here.
        if let Some(deeper) = twice_as_deep(case)
            && let Some(fault) = self.replay_once(supervisor, &deeper)?.fault
        {
            return Ok(Some(fault));
        }
        for construct in 0..Construct::ALL.len() {
            let probe = ProbeDepth {
                parser: self.parser.to_owned(),
                construct,
            };
            let (_, diagnoses) = crate::campaign::probe_depth(supervisor, &probe, false)?.unzip();
            let mut diagnoses = diagnoses.into_iter().flatten();
            if let Some(found) = diagnoses.find(|found| self.ids.contains(&found.id)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn replay_once(&self, supervisor: &mut Supervisor, case: &Case) -> Result<Replayed> {
        let task = Examine {
            parser: self.parser.to_owned(),
            input: case.input.clone(),
            goal: case.goal,
            depth: if self.kind == FindingKind::Superlinear {
                Depth::Growth
            } else {
                Depth::Surface
            },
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

/// `None` unless the case is one construct nested, as a reduced overflow is.
fn twice_as_deep(case: &Case) -> Option<Case> {
    let (brackets, goal) = (bracket_depth(case.input.as_bytes()), case.goal);
    let text_of = |construct: Construct, depth| Some(construct.nested(depth, &[goal])?.0);
    let construct = Construct::ALL.iter().copied().find(|&construct| {
        // Up to two brackets hold the nest.
        (brackets - 2..=brackets).any(|it| text_of(construct, it).as_ref() == Some(&case.input))
    })?;
    let input = text_of(construct, 2 * brackets)?;
    Some(Case { input, goal })
}
