//! Taking old runs out of a results folder, and out of all that mentions them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Store;
use super::format::{HistoryFile, KnownIssuesFile, RunEntry, RunsFile, StateChange, Summary};
use super::indexes::json_files_in;
use super::retention::{series, worth_keeping};
use crate::stored::write_json;

/// What is to go. All is read before anything is changed, so a damaged file costs no run. Until
/// it is dropped, no run is added to the folder.
pub struct Thinning<'s> {
    store: &'s Store,
    _lock: fs::File,
    pub kept: RunsFile,
    pub dropped: Vec<RunEntry>,
    histories: Vec<(PathBuf, HistoryFile)>,
    known_issues: Option<KnownIssuesFile>,
    unused_corpora: Vec<PathBuf>,
}

impl<'s> Thinning<'s> {
    pub fn plan(store: &'s Store, recent: usize) -> Result<Self> {
        let index = store.data().join("runs.json");
        let no_runs = || format!("{} has no runs", store.root().display());
        let lock = store.root().is_dir().then(|| store.lock());
        let lock = lock.with_context(no_runs)??;
        let stored = store.runs()?;
        let mut listed: RunsFile = store.read_index(&index)?.with_context(no_runs)?;
        store.refuse_a_foreign_page()?;
        let damaged = |why| store.with_remedy(&format!("{} is damaged: {why}", index.display()));
        // An id names a folder that may be deleted.
        let is_a_name = |id: &str| Path::new(id).file_name().is_some_and(|name| name == id);
        if let Some(run) = listed.runs.iter().find(|run| !is_a_name(&run.id)) {
            return Err(damaged(format!("`{}` is no run's id", run.id)));
        }

        let chosen = worth_keeping(&stored, recent).map_err(|why| damaged(format!("{why:#}")))?;
        let summaries = with_the_runs_they_cite(store, &listed.runs, chosen)?;
        let heirs = heirs(&listed.runs, |id| summaries.contains_key(id));

        let mut histories = Vec::new();
        for path in json_files_in(&store.data().join("history"))? {
            if let Some(mut history) = store.read_index(&path)? {
                thin_history(&mut history, |id| summaries.contains_key(id));
                histories.push((path, history));
            }
        }
        let mut known_issues: Option<KnownIssuesFile> =
            store.read_index(&store.data().join("known-issues.json"))?;
        for issue in known_issues.iter_mut().flat_map(|file| &mut file.issues) {
            issue.changes = thinned_changes(&issue.changes, &heirs);
        }
        let mut unused_corpora = json_files_in(&store.data().join("corpus"))?;
        for hash in summaries.values().flat_map(|summary| &summary.corpus) {
            unused_corpora.retain(|path| !path.ends_with(format!("{hash}.json")));
        }
        let dropped = (listed.runs)
            .extract_if(.., |run| !summaries.contains_key(&run.id))
            .collect();
        Ok(Self {
            store,
            _lock: lock,
            kept: listed,
            dropped,
            histories,
            known_issues,
            unused_corpora,
        })
    }

    /// Each run leaves whole, and the list of runs is written last. So if this is cut short, what
    /// is left are listed runs with no folder, which readers skip and the next thinning drops.
    pub fn carry_out(&self) -> Result<()> {
        let (bin, data) = (self.store.staging()?, self.store.data());
        if self.dropped.is_empty() {
            return Ok(());
        }
        for run in &self.dropped {
            let folder = self.store.run_folder(&run.id);
            if folder.exists() {
                fs::rename(&folder, bin.path().join(&run.id))
                    .with_context(|| format!("cannot remove {}", folder.display()))?;
            }
        }
        for (path, history) in &self.histories {
            write_json(path, history)?;
        }
        if let Some(known_issues) = &self.known_issues {
            write_json(&data.join("known-issues.json"), known_issues)?;
        }
        write_json(&data.join("runs.json"), &self.kept)?;
        for path in &self.unused_corpora {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        self.store.publish()
    }
}

/// The dashboard links a fixed finding to the last run that had it, and reused results to their run.
fn with_the_runs_they_cite(
    store: &Store,
    listed: &[RunEntry],
    chosen: HashSet<String>,
) -> Result<HashMap<String, Summary>> {
    let is_here = |id: &str| listed.iter().any(|run| run.id == id) && store.run_folder(id).exists();
    let mut pending: Vec<_> = chosen.into_iter().collect();
    let mut summaries = HashMap::new();
    while let Some(id) = pending.pop() {
        if summaries.contains_key(&id) || !is_here(&id) {
            continue;
        }
        let summary = store.summary(&id)?;
        for parser in summary.impls.values() {
            let has_fixes = (parser.since_previous.iter()).any(|since| !since.fixed.is_empty());
            pending.extend(summary.previous.clone().filter(|_| has_fixes));
            pending.extend(parser.reused_from.clone());
        }
        summaries.insert(id, summary);
    }
    Ok(summaries)
}

/// For each run, the first kept one of its series from it on.
fn heirs(runs: &[RunEntry], is_kept: impl Fn(&str) -> bool) -> HashMap<String, String> {
    let mut next_kept = HashMap::new();
    let mut heirs = HashMap::new();
    for run in runs {
        if is_kept(&run.id) {
            next_kept.insert(series(run), &run.id);
        }
        if let Some(&heir) = next_kept.get(&series(run)) {
            heirs.insert(run.id.clone(), heir.clone());
        }
    }
    heirs
}

/// A point holds its changes since the point before, so it takes over those of the dropped ones.
fn thin_history(history: &mut HistoryFile, is_kept: impl Fn(&str) -> bool) {
    let (mut findings, mut at_last_kept) = (BTreeSet::new(), BTreeSet::new());
    for point in history.runs.iter_mut().rev() {
        findings.retain(|id| !point.disappeared.contains(id));
        findings.extend(point.appeared.iter().cloned());
        if is_kept(&point.run) {
            point.appeared = findings.difference(&at_last_kept).cloned().collect();
            point.disappeared = at_last_kept.difference(&findings).cloned().collect();
            at_last_kept.clone_from(&findings);
        }
    }
    history.runs.retain(|point| is_kept(&point.run));
}

/// Both lists are newest first.
fn thinned_changes(changes: &[StateChange], heirs: &HashMap<String, String>) -> Vec<StateChange> {
    let mut thinned: Vec<StateChange> = Vec::new();
    for change in changes.iter().rev() {
        let Some(heir) = heirs.get(&change.run) else {
            continue;
        };
        thinned.pop_if(|earlier| earlier.run == *heir);
        if thinned.last().and_then(|earlier| earlier.state) != change.state {
            thinned.push(StateChange {
                run: heir.clone(),
                state: change.state,
            });
        }
    }
    thinned.reverse();
    thinned
}
