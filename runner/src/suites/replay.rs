//! Whether a fault that a suite saw before still stands.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Result, bail};
use graphql_fuzz::{FindingKind, Status};

use super::diagnosis::{Diagnosis, Examination, FRESH_STARTS};
use super::panel::{Outcome, Panel};
use super::wording::split_site;
use super::{Answer, Case, LineUp, SuiteName};
use crate::known::Registry;
use crate::results::finding::Finding;

pub struct Replayed {
    pub answer: Answer,
    pub fault: Option<Diagnosis>,
    /// Whether the engine's answer could be judged at all.
    is_judged: bool,
}

impl Replayed {
    pub fn is_mended(&self) -> bool {
        self.is_judged && self.fault.is_none()
    }
}

impl Panel<'_> {
    /// A fault of the same kind counts though its id differs: a new release may only word it anew.
    pub fn replay(&mut self, engine: usize, case: &Case, kind: FindingKind) -> Replayed {
        let mut replayed = self.replay_once(engine, case, kind);
        if matches!(kind, FindingKind::Panic | FindingKind::Crash) {
            for _ in 1..FRESH_STARTS {
                if replayed.is_mended() {
                    replayed = self.replay_once(engine, case, kind);
                }
            }
        }
        replayed
    }

    fn replay_once(&mut self, engine: usize, case: &Case, kind: FindingKind) -> Replayed {
        if kind.is_denial_of_service() {
            self.renew(engine);
        }
        let Examination {
            answer,
            outcome,
            fault,
        } = self
            .examine(engine, case, Some(kind))
            .unwrap_or(Examination {
                answer: Answer::bare(Status::Skipped, "the reference cannot take the case"),
                outcome: Outcome::Unasked,
                fault: None,
            });
        let is_alike = |seen: FindingKind| {
            seen == kind || seen.is_denial_of_service() && kind.is_denial_of_service()
        };
        Replayed {
            answer,
            fault: fault.filter(|fault| is_alike(fault.divergence.kind)),
            is_judged: matches!(outcome, Outcome::Right | Outcome::Wrong(_)),
        }
    }
}

/// One case, tried again.
pub struct Retrial {
    pub case: Case,
    pub answer: Answer,
    /// How the fault shows, if it does.
    pub finding: Option<Finding>,
}

/// Tries cases on the one engine that `line_up` judges.
pub fn retry(
    line_up: &LineUp,
    cases: Vec<Case>,
    kind: FindingKind,
    time_limit: Duration,
) -> Result<Vec<Retrial>> {
    let no_sites = BTreeSet::new();
    let mut panel = Panel::new(line_up, time_limit, &no_sites);
    let retry = |case: Case| {
        let replayed = panel.replay(0, &case, kind);
        if !replayed.is_judged && replayed.fault.is_none() {
            bail!(
                "{} could not be judged on the case: {}",
                line_up.engines[0].name,
                match replayed.answer.status {
                    Status::Skipped => replayed.answer.message.as_str(),
                    _ => "its parser has a fault on it",
                }
            );
        }
        Ok(Retrial {
            finding: replayed.fault.map(|fault| panel.finding(0, &fault)),
            answer: replayed.answer,
            case,
        })
    };
    cases.into_iter().map(retry).collect()
}

/// The parse suite builds a planner from each schema, and lists the panics. These are their
/// places, found by giving today's engine the known issues' reproducers.
pub(super) fn sites_known_from_parsing(
    line_up: &LineUp,
    registry: &Registry,
    time_limit: Duration,
) -> BTreeSet<String> {
    let mut sites = BTreeSet::new();
    let planners = line_up.judged().iter();
    for planner in planners.filter(|_| line_up.suite.name() == SuiteName::Plan) {
        let issues = registry.issues.iter().filter(|issue| {
            let record = &issue.record;
            (record.suite, record.kind) == (SuiteName::Parse, FindingKind::Panic)
                && record.parser == planner.name
        });
        let mut engine = (planner.start)();
        for reproducer in issues.flat_map(|issue| &issue.reproducers) {
            let case = Case::new(&reproducer.input, "{__typename}");
            let answer = engine.ask(SuiteName::Plan, &case, time_limit);
            sites.extend(split_site(&answer.message).1.map(str::to_owned));
        }
    }
    sites
}
