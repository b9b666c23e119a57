//! Putting a results folder right after a kill, a full disk or a bad merge.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::format::{HistoryFile, ImplsFile, KnownIssuesFile, RunsFile};
use super::indexes::{Indexes, json_files_in};
use super::{Run, Store};
use crate::stored::{self, Damaged};

const STAGING: &str = ".staging";

/// What [`Store::reindex`] did.
pub struct Reindexed {
    pub runs: usize,
    /// Where the damaged indexes are now.
    pub set_aside: Vec<PathBuf>,
    /// Why each run that cannot be read is not listed.
    pub left_out: Vec<Error>,
}

impl Store {
    /// A new folder that is deleted on drop. The caller holds the lock, so whatever else is half
    /// written here was left by a writer that was killed, and is deleted first.
    pub(super) fn staging(&self) -> Result<TempDir> {
        let is_named = |entry: &DirEntry, start: &str| {
            let name = entry.file_name().to_string_lossy();
            // `tempfile` adds six letters and digits.
            let is_random = |end: &str| end.len() == 6 && end.chars().all(char::is_alphanumeric);
            name.strip_prefix(start).is_some_and(is_random)
        };
        let within = |folder, depth| WalkDir::new(folder).min_depth(1).max_depth(depth);
        for entry in within(self.root().to_owned(), 1).into_iter().flatten() {
            if is_named(&entry, STAGING) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let folders = [self.data(), self.root().join("badges")].map(|it| within(it, 3));
        for entry in folders.into_iter().flatten().flatten() {
            if is_named(&entry, ".tmp") {
                let _ = fs::remove_file(entry.path());
            }
        }
        tempfile::Builder::new()
            .prefix(STAGING)
            .permissions(Permissions::from_mode(0o777))
            .tempdir_in(self.root())
            .with_context(|| format!("cannot write to the folder {}", self.root().display()))
    }

    /// The names of the run folders, listed or not.
    pub(super) fn stored_ids(&self) -> Vec<String> {
        let entries = fs::read_dir(self.data().join("runs")).into_iter().flatten();
        let folders = entries.flatten().filter(|entry| entry.path().is_dir());
        folders
            .flat_map(|it| it.file_name().into_string())
            .collect()
    }

    /// Adds the stored runs that `indexes` lacks, and says why any cannot be read.
    pub(super) fn recover_runs(&self, indexes: &mut Indexes) -> Vec<Error> {
        let (mut found, mut left_out) = (Vec::new(), Vec::new());
        for id in self.stored_ids().iter().filter(|id| !indexes.lists(id)) {
            match self.summary(id) {
                Ok(summary) if summary.run.id == *id => found.push(summary.run),
                Ok(other) => left_out.push(anyhow!("{id} holds the run {}", other.run.id)),
                Err(error) => left_out.push(error),
            }
        }
        found.sort_by(|a, b| (&a.started, &a.id).cmp(&(&b.started, &b.id)));
        for entry in found {
            match Run::read(&self.run_folder(&entry.id)) {
                Ok(run) => indexes.recover(&run),
                Err(error) => left_out.push(error),
            }
        }
        left_out
    }

    /// Makes the list of runs anew from the runs, and each other index that is missing or damaged.
    pub fn reindex(&self) -> Result<Reindexed> {
        let (root, data) = (self.root().display(), self.data());
        ensure!(data.join("runs").is_dir(), "{root} has no runs");
        self.refuse_a_foreign_page()?;
        let _lock = self.lock()?;
        self.staging()?;
        let mut damaged = vec![
            if_damaged::<RunsFile>(&data.join("runs.json"))?,
            if_damaged::<ImplsFile>(&data.join("impls.json"))?,
            if_damaged::<KnownIssuesFile>(&data.join("known-issues.json"))?,
        ];
        for path in json_files_in(&data.join("history"))? {
            damaged.push(if_damaged::<HistoryFile>(&path)?);
        }
        let mut set_aside = Vec::new();
        for path in damaged.into_iter().flatten() {
            let aside = path.with_extension("json.damaged");
            fs::rename(&path, &aside).with_context(|| format!("cannot move {}", path.display()))?;
            set_aside.push(aside);
        }
        let mut indexes = Indexes::read(self)?;
        indexes.runs.runs.clear();
        let left_out = self.recover_runs(&mut indexes);
        indexes.write()?;
        self.publish()?;
        Ok(Reindexed {
            runs: indexes.runs.runs.len(),
            set_aside,
            left_out,
        })
    }

    /// `None` if there is no such file. If it is damaged, the error names the remedy.
    pub(super) fn read_index<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>> {
        stored::read_json(path).map_err(|error| match error.downcast::<Damaged>() {
            Ok(damage) => self.with_remedy(&damage.0),
            Err(error) => error,
        })
    }

    pub(super) fn with_remedy(&self, damage: &str) -> Error {
        let root = self.root().to_string_lossy();
        let out = shlex::try_quote(&root).unwrap_or_default();
        anyhow!("{damage}; `gqlconform reindex --out {out}` rebuilds it from the runs")
    }
}

/// A file of a newer format is an error, as it is not ours to replace.
fn if_damaged<T: DeserializeOwned>(path: &Path) -> Result<Option<PathBuf>> {
    match stored::read_json::<T>(path) {
        Err(error) if error.is::<Damaged>() => Ok(Some(path.to_owned())),
        read => read.map(|_| None),
    }
}
