//! The end of a suite's run: one finding for each cause, and the summary.

use std::collections::BTreeMap;

use anyhow::Result;
use graphql_fuzz::{Class, Edition, FindingKind, Gate, Goal};

use super::campaign::Campaign;
use super::crew::Crew;
use super::diagnosis::Diagnosis;
use super::line_up::{Contender, api_of};
use super::panel::{Outcome, Panel};
use super::{Case, SuiteName};
use crate::known::Registry;
use crate::report::{Addressee, Exhibit, Report};
use crate::results::Run;
use crate::results::finding::{Finding, Input, Setting, SpecRule, Verdict};
use crate::results::format::{
    Changes, FORMAT, FindingLabel, ImplInfo, ImplSummary, ResultsFile, RunEntry, State, Summary,
};
use crate::roster::REFERENCE;

/// A reduced case, and how many cases it stands for.
pub struct Sighting {
    pub engine: usize,
    pub diagnosis: Diagnosis,
    pub count: u64,
}

/// One sighting for each cause. Panics at one place are one cause, with the id that the registry knows.
fn by_cause(mut sightings: Vec<Sighting>, registry: &Registry) -> Vec<Sighting> {
    let is_new = |seen: &Sighting| registry.covering(&seen.diagnosis.id).is_none();
    sightings.sort_by_cached_key(|seen| (is_new(seen), seen.diagnosis.rank()));
    let mut causes: Vec<Sighting> = Vec::new();
    for seen in sightings {
        let is_the_same = |other: &&mut Sighting| {
            let (ours, theirs) = (&seen.diagnosis, &other.diagnosis);
            let is_one_site =
                ours.divergence.kind == FindingKind::Panic && ours.divergence == theirs.divergence;
            other.engine == seen.engine && (ours.id == theirs.id || is_one_site)
        };
        match causes.iter_mut().find(is_the_same) {
            Some(cause) => cause.count += seen.count,
            None => causes.push(seen),
        }
    }
    causes
}

impl Panel<'_> {
    /// The finding as no registry knows it, with every engine's answer to its case.
    pub fn finding(&mut self, engine: usize, diagnosis: &Diagnosis) -> Finding {
        let Diagnosis { case, cause, .. } = diagnosis;
        let (line_up, kind) = (self.line_up, diagnosis.divergence.kind);
        let verdict = |status, message: &str, divergences| Verdict {
            status,
            message: Some(message.to_owned()).filter(|message| !message.is_empty()),
            divergences,
        };
        let (mut verdicts, mut confirmed_by) = (BTreeMap::new(), Vec::new());
        let own = verdict(
            diagnosis.answer.status,
            &diagnosis.answer.message,
            vec![kind],
        );
        verdicts.insert(line_up.engines[engine].name.clone(), own);
        let needs_no_witness = kind.is_denial_of_service() || kind == FindingKind::Nondeterministic;
        if needs_no_witness {
            confirmed_by.push("replay".to_owned());
        }
        let expected = self.expect(case);
        let others = (0..line_up.engines.len()).filter(|&other| other != engine);
        for (other, expected) in others.filter_map(|other| Some((other, expected.as_ref()?))) {
            let (name, answer) = (&line_up.engines[other].name, self.answer(other, expected));
            let divergences = match self.judge(other, expected, &answer) {
                Outcome::Wrong(divergence) => vec![divergence.kind],
                Outcome::Right if !needs_no_witness => {
                    confirmed_by.push(name.clone());
                    Vec::new()
                }
                _ => Vec::new(),
            };
            verdicts.insert(
                name.clone(),
                verdict(answer.status, &answer.message, divergences),
            );
        }
        let rule = SpecRule::Section(cause.rule.to_owned());
        Finding {
            id: diagnosis.id.clone(),
            title: cause.title.clone(),
            kind,
            class: cause.class,
            spec_url: (cause.spec_url).map_or_else(|| rule.url(Edition::default()), str::to_owned),
            rule,
            gate: cause.gate,
            count: 1,
            input: Input::Text(case.operation.clone()),
            setting: Setting::of(line_up.suite.name(), case),
            recipe: None,
            mark: None,
            goal: Goal::Executable,
            status: diagnosis.answer.status,
            expected: cause.expected.clone(),
            seen: cause.seen.clone(),
            diff: cause.diff.clone(),
            printed: None,
            confirmed_by,
            known_issue: None,
            state: State::New,
            occurrences: Vec::new(),
            verdicts,
            forms: Vec::new(),
            report: None,
        }
    }
}

impl Contender {
    pub fn addressee(&self) -> Addressee<'_> {
        Addressee {
            name: &self.name,
            version: &self.version,
            role: self.role,
            features: &[],
            api: api_of(&self.name),
        }
    }

    fn info(&self, suite: SuiteName) -> ImplInfo {
        let own = match suite {
            SuiteName::Plan => &[Gate::FederationValid][..],
            SuiteName::Execute => &[Gate::Verdict, Gate::Tree],
            _ => &[Gate::Verdict],
        };
        ImplInfo {
            version: self.version.clone(),
            role: self.role,
            repository: self.repository.clone(),
            goals: Vec::new(),
            gates: [
                &[Gate::NoPanic][..],
                own,
                &[Gate::Determinism, Gate::Budget],
            ]
            .concat(),
            losses: Vec::new(),
            has_manifest: self.has_manifest,
        }
    }
}

fn report_of(finding: &Finding, engine: &Contender) -> Result<String> {
    let report = Report {
        id: &finding.id.0,
        title: &finding.title,
        parser: engine.addressee(),
        edition: Edition::default(),
        remarks: Vec::new(),
        exhibits: vec![Exhibit::of_finding(finding, None)?],
    };
    Ok(report.to_string())
}

/// A finding that this run did not hit is called fixed only once its own case has been tried.
fn changes(crew: &Crew<'_>, engine: usize, before: &[Finding], now: &[Finding]) -> Result<Changes> {
    let lacks = |among: &[Finding], finding: &Finding| among.iter().all(|it| it.id != finding.id);
    let label = |finding: &Finding| FindingLabel {
        id: finding.id.clone(),
        title: finding.title.clone(),
        class: finding.class,
    };
    let unseen = before.iter().filter(|finding| lacks(now, finding));
    let unseen: Vec<(&Finding, Case)> = unseen
        .map(|finding| Ok((finding, finding.setting.case(finding.input.to_text()?))))
        .collect::<Result<_>>()?;
    let fixed = crew.map(&unseen, |panel, (finding, case)| {
        (panel.replay(engine, case, finding.kind).is_mended()).then(|| label(finding))
    });
    let appeared = now.iter().filter(|finding| lacks(before, finding));
    Ok(Changes {
        appeared: appeared.map(label).collect(),
        fixed: fixed.into_iter().flatten().collect(),
    })
}

pub(super) fn conclude(
    mut campaign: Campaign<'_>,
    crew: &Crew<'_>,
    previous: Option<Run>,
) -> Result<Run> {
    let (plan, partial) = (campaign.plan, campaign.interrupt.is_signalled());
    let (line_up, suite) = (&plan.line_up, plan.line_up.suite.name());
    let causes = by_cause(campaign.sightings, &plan.registry);
    let mut findings = crew.map(&causes, |panel, seen| {
        let finding = Finding {
            count: seen.count,
            ..panel.finding(seen.engine, &seen.diagnosis)
        };
        (seen.engine, finding)
    });
    findings.sort_by(|(_, a), (_, b)| (a.class, a.kind, &a.id).cmp(&(b.class, b.kind, &b.id)));

    let (mut impls, mut results) = (BTreeMap::new(), BTreeMap::new());
    for (at, engine) in line_up.judged().iter().enumerate() {
        let own = findings.extract_if(.., |(engine, _)| *engine == at);
        let mut own: Vec<_> = own.map(|(_, finding)| finding).collect();
        for finding in &mut own {
            (finding.known_issue, finding.state) = plan.registry.standing(&finding.id);
            finding.report = (finding.class == Class::Bug)
                .then(|| report_of(finding, engine))
                .transpose()?;
        }
        let ledger = campaign.harvest.ledgers.remove(&at).unwrap_or_default();
        let mut summary = ImplSummary::of(engine.info(suite), ledger.statuses);
        summary.count_findings(&own);
        summary.tally = Some(ledger.tally);
        let before = previous
            .as_ref()
            .and_then(|run| run.results.get(&engine.name));
        summary.since_previous = (before.filter(|_| !partial))
            .map(|before| changes(crew, at, &before.findings, &own))
            .transpose()?;
        impls.insert(engine.name.clone(), summary);
        results.insert(engine.name.clone(), ResultsFile::of(own));
    }
    let run = RunEntry {
        id: RunEntry::new_id(campaign.started_at),
        started: format!("{:.3}", campaign.started_at),
        suite,
        seed: plan.seed,
        edition: Edition::default(),
        cases: campaign.harvest.cases + campaign.replayed,
        seconds: (campaign.started.elapsed().as_secs_f64() * 100.0).round() / 100.0,
        scope: plan.scope(),
        partial,
    };
    let summary = Summary {
        format: FORMAT,
        run,
        tool: env!("CARGO_PKG_VERSION").into(),
        reference: line_up.reference_name().unwrap_or(REFERENCE).into(),
        generated: campaign.harvest.generated,
        excluded: campaign.harvest.excluded,
        coverage: None,
        parser_seconds: None,
        witnesses: Vec::from_iter(line_up.reference_name().map(str::to_owned)),
        corpus: None,
        previous: previous.map(|previous| previous.summary.run.id),
        harness_faults: campaign.harvest.harness_faults.into_iter().collect(),
        known_issues: campaign.known_issues,
        impls,
    };
    Ok(Run { summary, results })
}
