//! The end of a run: its results files and its summary.

use std::collections::BTreeMap;

use anyhow::Result;
use graphql_fuzz::Edition;
use graphql_fuzz::systematic::GrammarCoverage;
use xxhash_rust::xxh3::xxh3_64;

use super::ledger::Ledger;
use super::reuse::Reuse;
use super::{Campaign, corpus};
use crate::known::Case;
use crate::known::replay::Wanted;
use crate::results::Run;
use crate::results::finding::Finding;
use crate::results::format::{
    Changes, CorpusFile, Coverage, FORMAT, FindingLabel, ImplInfo, ImplSummary, KnownIssueState,
    ResultsFile, Role, RunEntry, Scope, Summary,
};
use crate::roster::REFERENCE;
use crate::worker::examine::Describe;
use crate::worker::haul::Haul;
use crate::worker::speed::MeasureSpeed;

pub(super) struct Context<'c> {
    pub previous: Option<Run>,
    pub reuse: Reuse,
    pub known_issues: Vec<KnownIssueState>,
    pub corpus: Option<&'c CorpusFile>,
    pub haul: Haul,
}

impl Campaign<'_> {
    pub(super) fn conclude(mut self, mut context: Context<'_>) -> Result<Run> {
        let plan = self.plan;
        let mut findings = self.confirm_causes()?;
        for (name, kept) in &mut context.reuse.kept {
            findings.extend(
                kept.results
                    .findings
                    .drain(..)
                    .map(|finding| (name.clone(), finding)),
            );
            self.excluded = self.excluded.max(kept.excluded);
        }
        let mut findings = self.put_in_context(findings)?;
        findings.sort_by(|(_, a), (_, b)| (a.class, a.kind, &a.id).cmp(&(b.class, b.kind, &b.id)));
        let speeds = self.measure_speeds()?;

        let (mut impls, mut results) = (BTreeMap::new(), BTreeMap::new());
        for name in plan.parsers.iter().map(|parser| &parser.name) {
            let own: Vec<_> = findings
                .extract_if(.., |(parser, _)| parser == name)
                .map(|(_, finding)| finding)
                .collect();
            let (mut summary, file) = match context.reuse.kept.remove(name) {
                Some(kept) => (
                    kept.summary,
                    ResultsFile {
                        findings: own,
                        ..kept.results
                    },
                ),
                None => {
                    let info = self.pool.any().complete(&Describe {
                        parser: name.clone(),
                    })?;
                    results_of(info, std::mem::take(self.ledger(name)), own)
                }
            };
            summary.count_findings(&file.findings);
            summary.megabytes_per_second = speeds.get(name).copied();
            summary.fingerprint = context.reuse.fingerprints.remove(name);
            let before = context
                .previous
                .as_ref()
                .and_then(|run| run.results.get(name))
                .filter(|_| !self.interrupt.is_signalled());
            summary.since_previous = before
                .map(|before| self.changes(name, &before.findings, &file.findings))
                .transpose()?;
            impls.insert(name.clone(), summary);
            results.insert(name.clone(), file);
        }
        Ok(Run {
            summary: self.summary(context, impls)?,
            results,
        })
    }

    /// Only a full run measures speed, so that all figures are on the same documents.
    fn measure_speeds(&mut self) -> Result<BTreeMap<String, f64>> {
        if self.scope != Scope::Full || self.interrupt.is_signalled() {
            return Ok(BTreeMap::new());
        }
        let parsers = self
            .plan
            .parsers
            .iter()
            .filter(|parser| parser.role == Role::Parser);
        self.pool.any().complete(&MeasureSpeed {
            parsers: parsers.map(|parser| parser.name.clone()).collect(),
        })
    }

    /// A finding that this run did not hit is called fixed only once its own input has been tried.
    fn changes(&mut self, parser: &str, before: &[Finding], now: &[Finding]) -> Result<Changes> {
        let only_in = |these: &[Finding], those: &[Finding]| -> Vec<Finding> {
            these
                .iter()
                .filter(|finding| those.iter().all(|other| other.id != finding.id))
                .cloned()
                .collect()
        };
        let label = |finding: Finding| FindingLabel {
            id: finding.id,
            title: finding.title,
            class: finding.class,
        };
        let fixed = self
            .pool
            .map(only_in(before, now).into_iter(), |supervisor, finding| {
                let case = Case {
                    input: finding.input.to_text()?,
                    goal: finding.goal,
                };
                let replayed = Wanted::of_finding(parser, &finding).replay(supervisor, &case)?;
                let is_gone = replayed.is_mended()
                    && replayed
                        .examination
                        .diagnoses
                        .iter()
                        .all(|found| found.kind != finding.kind);
                Ok(is_gone.then(|| label(finding)))
            })?;
        Ok(Changes {
            appeared: only_in(now, before).into_iter().map(label).collect(),
            fixed: fixed.into_iter().flatten().collect(),
        })
    }

    fn summary(
        self,
        context: Context<'_>,
        impls: BTreeMap<String, ImplSummary>,
    ) -> Result<Summary> {
        let plan = self.plan;
        let run = RunEntry {
            id: RunEntry::new_id(self.started_at),
            suite: Default::default(),
            started: format!("{:.3}", self.started_at),
            seed: plan.seed,
            edition: plan.setup.edition,
            cases: self.cases,
            seconds: (self.started.elapsed().as_secs_f64() * 100.0).round() / 100.0,
            scope: self.scope,
            partial: self.interrupt.is_signalled(),
        };
        Ok(Summary {
            format: FORMAT,
            run,
            tool: env!("CARGO_PKG_VERSION").into(),
            reference: plan
                .setup
                .authority
                .clone()
                .unwrap_or_else(|| REFERENCE.into()),
            generated: context.haul.cases,
            coverage: (context.haul.coverage != GrammarCoverage::default())
                .then(|| coverage_of(&context.haul.coverage, plan.setup.edition)),
            parser_seconds: Some(self.pool.time_in_parsers().as_millis() as f64 / 1e3),
            excluded: self.excluded,
            witnesses: plan.witnesses.clone(),
            corpus: context
                .corpus
                .map(serde_json::to_vec)
                .transpose()?
                .map(|bytes| format!("{:016x}", xxh3_64(&bytes))),
            previous: context.previous.map(|previous| previous.summary.run.id),
            harness_faults: self.pool.harness_faults(),
            known_issues: context.known_issues,
            impls,
        })
    }
}

fn coverage_of(reached: &GrammarCoverage, edition: Edition) -> Coverage {
    let all = GrammarCoverage::all_paths(edition);
    Coverage {
        paths: all.len() as u64,
        paths_reached: all.intersection(&reached.paths).count() as u64,
        rules_broken: reached.broken_rules.len() as u64,
    }
}

fn results_of(
    info: ImplInfo,
    ledger: Ledger,
    findings: Vec<Finding>,
) -> (ImplSummary, ResultsFile) {
    let rules = corpus::tally(&ledger.corpus, &findings);
    let mut summary = ImplSummary::of(info, ledger.statuses);
    summary.unanswered -= ledger.unasked;
    let is_whole = ledger.has_whole_corpus && !summary.has_a_broken_driver();
    summary.score = corpus::score(&rules).filter(|_| is_whole);
    let (mut divergent_cases, mut skipped_cases) = (BTreeMap::new(), Vec::new());
    for mut case in ledger.corpus {
        case.findings
            .retain(|id| findings.iter().any(|finding| finding.id == *id));
        if case.is_valid.is_none() {
            skipped_cases.push(case.id);
        } else if !case.findings.is_empty() {
            divergent_cases.insert(case.id, case.findings);
        }
    }
    (
        summary,
        ResultsFile {
            format: FORMAT,
            findings,
            rules,
            divergent_cases,
            skipped_cases,
            limits: ledger.limits,
        },
    )
}
