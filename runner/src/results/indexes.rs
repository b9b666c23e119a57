//! The files that span runs: the list of runs, the parsers, their histories and the known issues.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gqlconform_adapters::suite::SuiteName;
use walkdir::WalkDir;

use super::finding::FindingId;
use super::format::{
    FORMAT, HistoryFile, HistoryPoint, ImplsFile, KnownIssueEntry, KnownIssuesFile, RunEntry,
    RunsFile, StateChange,
};
use super::{Run, Store};
use crate::stored::write_json;

pub(super) struct Indexes {
    data: PathBuf,
    pub runs: RunsFile,
    impls: ImplsFile,
    known_issues: KnownIssuesFile,
    histories: BTreeMap<PathBuf, HistoryFile>,
}

fn history_path(data: &Path, suite: SuiteName, parser: &str) -> PathBuf {
    data.join(match suite {
        SuiteName::Parse => format!("history/{parser}.json"),
        _ => format!("history/{suite}/{parser}.json"),
    })
}

impl Indexes {
    pub fn read(store: &Store) -> Result<Self> {
        let (data, mut histories) = (store.data(), BTreeMap::new());
        for path in json_files_in(&data.join("history"))? {
            histories.extend(store.read_index(&path)?.map(|history| (path, history)));
        }
        Ok(Self {
            runs: (store.read_index(&data.join("runs.json"))?).unwrap_or(RunsFile {
                format: FORMAT,
                runs: Vec::new(),
            }),
            impls: (store.read_index(&data.join("impls.json"))?).unwrap_or(ImplsFile {
                format: FORMAT,
                impls: BTreeMap::new(),
            }),
            known_issues: (store.read_index(&data.join("known-issues.json"))?).unwrap_or(
                KnownIssuesFile {
                    format: FORMAT,
                    issues: Vec::new(),
                },
            ),
            histories,
            data,
        })
    }

    pub fn lists(&self, id: &str) -> bool {
        self.runs.runs.iter().any(|run| run.id == id)
    }

    pub fn add(&mut self, run: &Run, known_issues: Vec<KnownIssueEntry>) {
        self.list(&run.summary.run);
        self.add_subjects(run);
        self.add_known_issues(run, known_issues);
    }

    /// Adds a run that is stored and not listed. The other indexes may have it already, and it
    /// takes the place of no later run in them.
    pub fn recover(&mut self, run: &Run) {
        let entry = &run.summary.run;
        if (self.runs.runs.first()).is_none_or(|newest| newest.started <= entry.started) {
            self.add_subjects(run);
        }
        self.list(entry);
    }

    fn list(&mut self, run: &RunEntry) {
        let runs = &mut self.runs.runs;
        let newer = runs.partition_point(|other| other.started > run.started);
        runs.insert(newer, run.clone());
    }

    fn add_subjects(&mut self, run: &Run) {
        let entry = &run.summary.run;
        for (name, subject) in &run.summary.impls {
            if entry.suite == SuiteName::Parse {
                self.impls.impls.insert(name.clone(), subject.info.clone());
            }
            let path = history_path(&self.data, entry.suite, name);
            let history = self.histories.entry(path).or_insert_with(|| HistoryFile {
                format: FORMAT,
                name: name.clone(),
                runs: Vec::new(),
            });
            if !entry.is_whole_of(entry.suite) || history.runs.iter().any(|it| it.run == entry.id) {
                continue;
            }
            let before = findings_at_newest(history);
            let findings = &run.results[name].findings;
            let now: BTreeSet<_> = findings.iter().map(|it| it.id.clone()).collect();
            let point = HistoryPoint {
                run: entry.id.clone(),
                started: entry.started.clone(),
                edition: entry.edition,
                version: subject.info.version.clone(),
                score: subject.score,
                bugs: subject.bugs,
                crashes: subject.crashes,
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
    pub fn write(&self) -> Result<()> {
        let data = &self.data;
        for (path, history) in &self.histories {
            write_json(path, history)?;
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

pub(super) fn json_files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter(|_| folder.exists()) {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        files.push(entry.into_path());
    }
    files.retain(|path| path.is_file() && path.extension().is_some_and(|end| end == "json"));
    Ok(files)
}
