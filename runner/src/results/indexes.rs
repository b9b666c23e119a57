//! The files that span runs: the list of runs, the parsers, their histories and the known issues.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gqlconform_adapters::engine::SuiteName;

use super::Run;
use super::finding::FindingId;
use super::format::{
    FORMAT, HistoryFile, HistoryPoint, ImplsFile, KnownIssueEntry, KnownIssuesFile, RunsFile,
    StateChange,
};
use crate::stored::{read_json, write_json};

pub(super) struct Indexes {
    suite: SuiteName,
    runs: RunsFile,
    impls: ImplsFile,
    known_issues: KnownIssuesFile,
    histories: BTreeMap<String, HistoryFile>,
}

fn history_path(data: &Path, suite: SuiteName, parser: &str) -> PathBuf {
    data.join(match suite {
        SuiteName::Parse => format!("history/{parser}.json"),
        _ => format!("history/{suite}/{parser}.json"),
    })
}

impl Indexes {
    pub fn read(data: &Path, suite: SuiteName, parsers: &[String]) -> Result<Self> {
        let history = |name: &String| {
            let empty = HistoryFile {
                format: FORMAT,
                name: name.clone(),
                runs: Vec::new(),
            };
            Ok((
                name.clone(),
                read_json(&history_path(data, suite, name))?.unwrap_or(empty),
            ))
        };
        Ok(Self {
            suite,
            runs: read_json(&data.join("runs.json"))?.unwrap_or(RunsFile {
                format: FORMAT,
                runs: Vec::new(),
            }),
            impls: read_json(&data.join("impls.json"))?.unwrap_or(ImplsFile {
                format: FORMAT,
                impls: BTreeMap::new(),
            }),
            known_issues: read_json(&data.join("known-issues.json"))?.unwrap_or(KnownIssuesFile {
                format: FORMAT,
                issues: Vec::new(),
            }),
            histories: parsers.iter().map(history).collect::<Result<_>>()?,
        })
    }

    pub fn add(&mut self, run: &Run, known_issues: Vec<KnownIssueEntry>) {
        let summary = &run.summary;
        let newer = self
            .runs
            .runs
            .partition_point(|other| other.started > summary.run.started);
        self.runs.runs.insert(newer, summary.run.clone());
        self.impls.impls.extend(
            summary
                .impls
                .iter()
                .filter(|_| self.suite.is_parse())
                .map(|(name, parser)| (name.clone(), parser.info.clone())),
        );
        self.add_known_issues(run, known_issues);
        if !summary.run.is_whole_of(self.suite) {
            return;
        }
        for (name, history) in &mut self.histories {
            let parser = &summary.impls[name];
            let before = findings_at_newest(history);
            let now: BTreeSet<_> = run.results[name]
                .findings
                .iter()
                .map(|finding| finding.id.clone())
                .collect();
            let point = HistoryPoint {
                run: summary.run.id.clone(),
                started: summary.run.started.clone(),
                edition: summary.run.edition,
                version: parser.info.version.clone(),
                score: parser.score,
                bugs: parser.bugs,
                crashes: parser.crashes,
                appeared: now.difference(&before).cloned().collect(),
                disappeared: before.difference(&now).cloned().collect(),
            };
            history.runs.insert(0, point);
        }
    }

    fn add_known_issues(&mut self, run: &Run, registry: Vec<KnownIssueEntry>) {
        let mut issues: BTreeMap<_, _> = self
            .known_issues
            .issues
            .drain(..)
            .map(|issue| (issue.id.clone(), issue))
            .collect();
        for issue in registry {
            let changes = issues
                .remove(&issue.id)
                .map(|earlier| earlier.changes)
                .unwrap_or_default();
            issues.insert(issue.id.clone(), KnownIssueEntry { changes, ..issue });
        }
        for issue in issues
            .values_mut()
            .filter(|issue| run.summary.run.is_whole_of(issue.suite))
        {
            let state = run
                .summary
                .known_issues
                .iter()
                .find(|replayed| replayed.id == issue.id)
                .map(|replayed| replayed.state);
            if state != issue.changes.first().and_then(|change| change.state) {
                issue.changes.insert(
                    0,
                    StateChange {
                        run: run.summary.run.id.clone(),
                        state,
                    },
                );
            }
        }
        self.known_issues.issues = issues.into_values().collect();
    }

    /// The list of runs goes last: a reader sees a run only once all else is there.
    pub fn write(&self, data: &Path) -> Result<()> {
        for (name, history) in &self.histories {
            write_json(&history_path(data, self.suite, name), history)?;
        }
        write_json(&data.join("impls.json"), &self.impls)?;
        write_json(&data.join("known-issues.json"), &self.known_issues)?;
        write_json(&data.join("runs.json"), &self.runs)
    }
}

fn findings_at_newest(history: &HistoryFile) -> BTreeSet<FindingId> {
    let mut findings = BTreeSet::new();
    for point in history.runs.iter().rev() {
        findings.retain(|id| !point.disappeared.contains(id));
        findings.extend(point.appeared.iter().cloned());
    }
    findings
}
