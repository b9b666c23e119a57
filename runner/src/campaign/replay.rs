//! Whether a fault that was seen before still stands.

use anyhow::Result;
use gqlconform_process::Stop;
use graphql_fuzz::triage::KEY_SCHEME;
use graphql_fuzz::{Class, FindingKind, Status};

use super::{Diagnosis, Examination, Suite, Try};
use crate::case::Case;
use crate::known::KnownIssue;
use crate::results::finding::{Finding, FindingId, Form};
use crate::results::format::Summary;

/// A fault that may come by chance is gone only if so many new processes each lack it so often.
const PROCESSES: usize = 10;
const TRIES_IN_A_PROCESS: usize = 10;
/// A larger reproducer is about depth or size, and not about chance.
const SMALL_CASE_BYTES: usize = 2048;

/// A fault to look for.
#[derive(Clone, Copy)]
pub struct Wanted<'w> {
    pub subject: &'w str,
    pub ids: &'w [FindingId],
    pub kind: FindingKind,
    title: &'w str,
    /// Whether `ids` may be from a release that reduced and named causes in another way.
    may_be_renamed: bool,
}

/// What has become of a fault. Of several reproducers' outcomes, the least is the issue's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Stands,
    /// The answer is still wrong, but in this other way.
    Changed(String),
    /// This other fault comes first, so there is no telling.
    Hidden(String),
    /// The subject could not be judged, for this reason.
    Unjudged(String),
    Right,
}

pub struct Replayed {
    pub examination: Examination,
    pub outcome: Outcome,
    /// How the fault shows. One that stands only now and then may have no diagnosis.
    pub faults: Vec<Diagnosis>,
}

impl<'w> Wanted<'w> {
    pub fn of_issue(subject: &'w str, issue: &'w KnownIssue) -> Self {
        Self {
            subject,
            ids: &issue.record.findings,
            kind: issue.record.kind,
            title: &issue.record.title,
            may_be_renamed: !issue.is_named_as_today(),
        }
    }

    pub fn of_finding(subject: &'w str, finding: &'w Finding, run: &Summary) -> Self {
        Self {
            subject,
            ids: std::slice::from_ref(&finding.id),
            kind: finding.kind,
            title: &finding.title,
            may_be_renamed: run.keys != Some(KEY_SCHEME),
        }
    }

    /// A death stays one fault whether it ends in a panic, an abort or a hang.
    pub fn is_alike(&self, kind: FindingKind) -> bool {
        kind == self.kind || kind.is_denial_of_service() && self.kind.is_denial_of_service()
    }

    pub fn try_once(&self, suite: &dyn Suite, case: &Case, stop: &Stop) -> Result<Replayed> {
        Ok(self.judge(suite.replay(self, case, Try::First, stop)?, case))
    }

    pub fn replay(&self, suite: &dyn Suite, case: &Case, stop: &Stop) -> Result<Replayed> {
        use FindingKind::{Crash, Nondeterministic, Panic};
        let mut replayed = self.try_once(suite, case, stop)?;
        if matches!(self.kind, Panic | Crash | Nondeterministic) && case.size() < SMALL_CASE_BYTES {
            for number in 0..PROCESSES * TRIES_IN_A_PROCESS {
                if matches!(replayed.outcome, Outcome::Stands | Outcome::Unjudged(_)) {
                    break;
                }
                let how = match number % TRIES_IN_A_PROCESS {
                    0 => Try::InANewProcess,
                    _ => Try::Again,
                };
                replayed = self.judge(suite.replay(self, case, how, stop)?, case);
            }
        }
        Ok(replayed)
    }

    /// Whether a fault under another id is the wanted one: our naming has changed, or its minimal
    /// case and title are still the same. Otherwise a second fault with a wider trigger has come.
    fn is_renamed_to(&self, found: &Diagnosis, case: &Case) -> bool {
        let is_its_form = |form: &Form| self.ids.contains(&form.id) || form.input == case.input;
        if self.may_be_renamed {
            return self.is_alike(found.kind) || found.forms.iter().any(is_its_form);
        }
        let is_as_before = found.title == self.title || self.kind.is_denial_of_service();
        self.is_alike(found.kind) && found.case == *case && is_as_before
    }

    fn judge(&self, examination: Examination, case: &Case) -> Replayed {
        let found = || examination.diagnoses.iter();
        let mut faults: Vec<_> = (found().filter(|it| self.ids.contains(&it.id)))
            .cloned()
            .collect();
        if faults.is_empty() {
            faults.extend(found().filter(|it| self.is_renamed_to(it, case)).cloned());
        }
        let is_fleeting = (examination.kinds.iter())
            .any(|&kind| self.is_alike(kind) && found().all(|it| it.kind != kind));
        let other = found().find(|it| it.class == Class::Bug || self.is_alike(it.kind));
        let outcome = match (other, examination.why_unjudged()) {
            _ if !faults.is_empty() || is_fleeting => Outcome::Stands,
            (Some(other), _) => {
                let reason = format!("{} ({})", other.title, other.id);
                match self.is_hidden_by(other.kind) {
                    true => Outcome::Hidden(reason),
                    false => Outcome::Changed(reason),
                }
            }
            // To show that it survives a case, it need not give an answer that can be judged.
            _ if self.kind.is_denial_of_service() && examination.status == Status::Accepted => {
                Outcome::Right
            }
            (None, Some(why)) => Outcome::Unjudged(why.to_owned()),
            (None, None) => Outcome::Right,
        };
        Replayed {
            examination,
            outcome,
            faults,
        }
    }

    fn is_hidden_by(&self, other: FindingKind) -> bool {
        match other {
            FindingKind::RejectsValid => true,
            FindingKind::AcceptsInvalid => self.kind == FindingKind::BadPosition,
            other => other.is_denial_of_service(),
        }
    }
}
