//! The end of a run: its results files and its summary.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use graphql_fuzz::Edition;
use graphql_fuzz::systematic::GrammarCoverage;
use xxhash_rust::xxh3::xxh3_64;

use super::reuse::Reuse;
use super::{Campaign, Outcome, SubjectInfo, Wanted, files, score};
use crate::results::files::FilesAccount;
use crate::results::finding::Finding;
use crate::results::format::{
    Changes, Coverage, FORMAT, FindingLabel, ImplInfo, ImplSummary, ResultsFile, RunEntry, Summary,
};
use crate::results::{REFERENCE, Run};

impl Campaign<'_> {
    pub(super) fn conclude(
        mut self,
        mut infos: BTreeMap<String, ImplInfo>,
        mut reuse: Reuse,
        previous: Option<Run>,
    ) -> Result<Run> {
        let (settings, participants) = (&self.plan.settings, self.suite.participants());
        let mut excluded = self.gathered.excluded + self.gathered.explored.excluded;
        let mut reused = Vec::new();
        for subject in &participants.subjects {
            if let Some(kept) = reuse.kept.get_mut(&subject.name) {
                reused.extend(kept.results.findings.drain(..).map(|it| (subject, it)));
                excluded = excluded.max(kept.excluded);
            }
        }
        let mut findings = self.findings(reused)?;
        let corpus =
            (self.suite.corpus()).filter(|_| settings.uses_corpus && self.plan.part().is_first());
        let corpus_cases = (corpus.iter().flat_map(|it| &it.rules))
            .map(|it| it.cases.len())
            .sum();

        let (mut impls, mut results) = (BTreeMap::new(), BTreeMap::new());
        for subject in &participants.subjects {
            let name = &subject.name;
            let own = findings.extract_if(.., |(other, _)| other.name == *name);
            let own: Vec<_> = own.map(|(_, finding)| finding).collect();
            let (mut summary, file) = match (reuse.kept.remove(name), infos.remove(name)) {
                (Some(kept), _) => (
                    kept.summary,
                    ResultsFile {
                        findings: own,
                        ..kept.results
                    },
                ),
                (None, info) => {
                    let info = info.expect("a subject that is not reused is active");
                    self.results_of(name, info, own, corpus_cases)
                }
            };
            summary.count_findings(&file.findings);
            // A URL may hold a password.
            let has_a_login =
                |word: &str| word.split_once("://").is_some_and(|it| it.1.contains('@'));
            summary.adapter = subject.word.clone().filter(|it| !has_a_login(it));
            summary.fingerprint = reuse.fingerprints.remove(name);
            summary.megabytes_per_second = self.gathered.ledger(name).megabytes_per_second;
            summary.since_previous = (previous.as_ref())
                .filter(|run| run.results.contains_key(name) && !self.clock.is_interrupted())
                .map(|run| self.changes(subject, run, &file.findings))
                .transpose()?;
            impls.insert(name.clone(), summary);
            results.insert(name.clone(), file);
        }

        let (gathered, clock) = (self.gathered, self.clock);
        let left_out = (participants.left_out.iter())
            .map(|word| format!("{word} could not be used, and is left out"));
        (gathered.harness_faults.into_iter()).for_each(|it| participants.note_harness_fault(it));
        let seconds = clock.started.elapsed().as_secs_f64() + gathered.seconds;
        let explored = gathered.explored;
        let summary = Summary {
            format: FORMAT,
            run: RunEntry {
                id: RunEntry::new_id(clock.started_at),
                suite: settings.suite,
                started: format!("{:.3}", clock.started_at),
                seed: settings.seed,
                edition: settings.edition,
                cases: gathered.cases + explored.cases,
                seconds: (seconds * 100.0).round() / 100.0,
                scope: self.plan.scope(),
                partial: clock.is_interrupted(),
                has_files: gathered.files.is_some(),
            },
            tool: env!("CARGO_PKG_VERSION").into(),
            keys: Some(graphql_fuzz::triage::KEY_SCHEME),
            reference: (participants.reference.clone()).unwrap_or_else(|| REFERENCE.into()),
            generated: explored.cases,
            coverage: (explored.coverage != GrammarCoverage::default())
                .then(|| coverage_of(&explored.coverage, settings.edition)),
            parser_seconds: (self.suite.time_in_subjects())
                .filter(|_| gathered.seconds == 0.0)
                .map(|time| time.as_millis() as f64 / 1e3),
            excluded,
            witnesses: participants.witnesses.clone(),
            corpus: (corpus.as_ref().map(serde_json::to_vec).transpose()?)
                .map(|bytes| format!("{:016x}", xxh3_64(&bytes))),
            previous: previous.map(|previous| previous.summary.run.id),
            harness_faults: participants
                .harness_faults()
                .into_iter()
                .chain(left_out)
                .collect(),
            no_time_for: gathered.no_time_for,
            doubts: gathered.doubts.into_iter().collect(),
            known_issues: self.known_issues,
            folders: Default::default(),
            files: gathered.files.map(|account| FilesAccount {
                caps: files::caps(&impls, &results),
                ..account
            }),
            impls,
        };
        Ok(Run { summary, results })
    }

    fn results_of(
        &mut self,
        name: &str,
        info: ImplInfo,
        findings: Vec<Finding>,
        corpus_cases: usize,
    ) -> (ImplSummary, ResultsFile) {
        let answers = (self.gathered.explored.subjects.remove(name)).unwrap_or_default();
        let ledger = self.gathered.ledger(name);
        let mut statuses = answers.statuses;
        for (&status, count) in &ledger.statuses {
            *statuses.entry(status).or_default() += count;
        }
        let mut summary = ImplSummary::of(info, statuses);
        summary.unanswered -= ledger.unasked;
        summary.files = ledger.files.take();
        // A parser has entry points and a score, where an engine has a tally.
        summary.tally = summary.info.goals.is_empty().then_some(answers.tally);
        let mut file = score::results_file(std::mem::take(&mut ledger.corpus), findings);
        file.limits = std::mem::take(&mut ledger.limits);
        let judged = file
            .rules
            .values()
            .map(|it| it.must_accept.total + it.must_reject.total);
        let is_whole = judged.sum::<u64>() as usize + file.skipped_cases.len() == corpus_cases;
        summary.score =
            score::score(&file.rules).filter(|_| is_whole && !summary.has_a_broken_driver());
        summary.scored_rules = summary.score.map(|_| file.rules.len());
        (summary, file)
    }

    /// A finding that this run did not hit is called fixed only once its own case gets the right
    /// answer. One that its case shows under another id has not appeared.
    fn changes(
        &mut self,
        subject: &SubjectInfo,
        previous: &Run,
        now: &[Finding],
    ) -> Result<Changes> {
        let before = &previous.results[&subject.name].findings;
        let (suite, stop) = (self.suite, self.clock.for_confirming(Duration::ZERO));
        let lacks = |among: &[Finding], it: &Finding| among.iter().all(|other| other.id != it.id);
        let label = |finding: &Finding| FindingLabel {
            id: finding.id.clone(),
            title: finding.title.clone(),
            class: finding.class,
        };
        let unseen = before.iter().filter(|it| lacks(now, it));
        let replayed = crate::jobs::map(self.plan.jobs, &stop, unseen, |finding| {
            let wanted = Wanted::of_finding(&subject.name, finding, &previous.summary);
            Ok((finding, wanted.replay(suite, &finding.case()?, &stop)?))
        })?;
        let is_renamed = |finding: &Finding| {
            (replayed.iter().flat_map(|(_, it)| &it.faults)).any(|fault| fault.id == finding.id)
        };
        let appeared = now.iter().filter(|it| lacks(before, it) && !is_renamed(it));
        let fixed = replayed
            .iter()
            .filter(|(_, it)| it.outcome == Outcome::Right);
        Ok(Changes {
            appeared: appeared.map(label).collect(),
            fixed: fixed.map(|(finding, _)| label(finding)).collect(),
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
