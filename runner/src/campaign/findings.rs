//! From causes to findings: each is replayed, shown to the witnesses, and looked up in the registry.

use anyhow::Result;
use graphql_fuzz::recipe;

use super::ledger::Sightings;
use super::{Campaign, Plan};
use crate::pool::{Supervisor, UnlessStopped};
use crate::report;
use crate::results::finding::{Finding, Input};
use crate::results::format::{Role, State};
use crate::roster::Entrant;
use crate::worker::confirm::{Confirm, Confirmation, Verdicts};
use crate::worker::diagnosis::Diagnosis;

const MOST_OCCURRENCES: usize = 100;

/// `None` if the fault does not show again, in which case nobody is accused of it.
pub fn confirm(
    supervisor: &mut Supervisor,
    parser: &str,
    diagnosis: &Diagnosis,
) -> Result<Option<Confirmation>> {
    let Diagnosis {
        input,
        goal,
        kind,
        seen,
        ..
    } = diagnosis.clone();
    let task = Confirm {
        parser: parser.to_owned(),
        id: diagnosis.id.clone(),
        input,
        goal,
        kind,
        seen,
    };
    let confirmation = if kind.is_denial_of_service() {
        supervisor.complete_alone(&task)
    } else {
        supervisor.complete(&task)
    };
    let Some(confirmation) = confirmation.unless_stopped()? else {
        // There was no time to wait for it. It stays, confirmed by nobody.
        return Ok(Some(Confirmation::default()));
    };
    if confirmation.is_none() {
        supervisor.note_harness_fault(format!(
            "{parser}: \"{}\" did not happen again alone, and is not reported",
            diagnosis.title
        ));
    }
    Ok(confirmation)
}

impl Campaign<'_> {
    /// Each active parser's confirmed findings, with the parser's name.
    pub(super) fn confirm_causes(&mut self) -> Result<Vec<(String, Finding)>> {
        let plan = self.plan;
        let mut causes = Vec::new();
        for parser in self.active.clone() {
            let ledger = self.ledger(&parser.name);
            ledger.merge_panics(&plan.registry);
            causes.extend(
                std::mem::take(&mut ledger.causes)
                    .into_values()
                    .map(|sightings| (parser, sightings)),
            );
        }
        // Those that need a fresh worker go together, so that the witnesses start only once.
        causes.sort_by_key(|(_, sightings)| sightings.best.kind);
        self.progress.begin("Confirming", causes.len());
        let findings = self
            .pool
            .map(causes.into_iter(), |supervisor, (parser, sightings)| {
                self.progress.step();
                let confirmation = confirm(supervisor, &parser.name, &sightings.best)?;
                Ok(confirmation.map(|confirmation| {
                    (
                        parser.name.clone(),
                        finding_of(parser, sightings, confirmation, plan),
                    )
                }))
            })?;
        Ok(findings.into_iter().flatten().collect())
    }

    /// Adds what depends on the other parsers of this run and on today's registry.
    pub(super) fn put_in_context(
        &mut self,
        findings: Vec<(String, Finding)>,
    ) -> Result<Vec<(String, Finding)>> {
        let plan = self.plan;
        self.pool.set_stop(gqlconform_process::Stop::default());
        self.pool
            .map(findings.into_iter(), |supervisor, (parser, mut finding)| {
                let others = plan
                    .parsers
                    .iter()
                    .filter(|other| other.role != Role::Planner || other.name == parser);
                let parsers = others.map(|other| other.name.clone()).collect();
                finding.verdicts = supervisor.complete(&Verdicts {
                    parsers,
                    input: finding.input.to_text()?,
                    goal: finding.goal,
                })?;
                (finding.known_issue, finding.state) = plan.registry.standing(&finding.id);
                Ok((parser, finding))
            })
    }
}

fn finding_of(
    parser: &Entrant,
    sightings: Sightings,
    confirmation: Confirmation,
    plan: &Plan,
) -> Finding {
    let Sightings {
        best,
        count,
        occurrences,
    } = sightings;
    Finding {
        class: confirmation.class_of(&best),
        report: report::of_bug(parser, plan.setup.edition, &best, &confirmation),
        id: best.id,
        title: best.title,
        kind: best.kind,
        rule: best.rule.into(),
        spec_url: best.rule.url(plan.setup.edition),
        gate: best.gate,
        count: count.max(1),
        recipe: recipe(&best.input),
        input: Input::Text(best.input),
        setting: Default::default(),
        mark: best.mark,
        goal: best.goal,
        status: best.status,
        expected: best.expected,
        seen: best.seen,
        diff: confirmation.diff,
        printed: best.printed,
        confirmed_by: confirmation.confirmed_by,
        known_issue: None,
        state: State::New,
        occurrences: occurrences.into_iter().take(MOST_OCCURRENCES).collect(),
        verdicts: Default::default(),
        forms: best.forms,
    }
}
