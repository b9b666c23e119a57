//! Reading runs from a results folder, and adding one to it.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::Edition;

use super::badge::badge;
use super::finding::Finding;
use super::format::{CorpusFile, KnownIssueEntry, ResultsFile, RunEntry, RunsFile, Scope, Summary};
use super::indexes::Indexes;
use crate::results::crate_of;
use crate::stored;
use crate::suggest::did_you_mean;

/// One run's files.
#[derive(Clone, Debug)]
pub struct Run {
    pub summary: Summary,
    pub results: BTreeMap<String, ResultsFile>,
}

impl Run {
    /// Every finding, with its parser's name. What matters most comes first.
    pub fn findings(&self) -> impl Iterator<Item = (&str, &Finding)> {
        let all = (self.results.iter())
            .flat_map(|(parser, file)| file.findings.iter().map(move |it| (parser.as_str(), it)));
        let mut all: Vec<_> = all.collect();
        all.sort_by_cached_key(|(_, finding)| finding.rank());
        all.into_iter()
    }

    /// Reads the folder that holds a `summary.json`.
    pub fn read(folder: &Path) -> Result<Self> {
        let summary: Summary = read_required(&folder.join("summary.json"))?;
        let read = |name: &String| Ok((name.clone(), read_required(&results_path(folder, name))?));
        let results = summary.impls.keys().map(read).collect::<Result<_>>()?;
        Ok(Self { summary, results })
    }
}

/// A finding, as the newest run that has it stored it.
pub struct StoredFinding {
    pub finding: Finding,
    pub parser: String,
    pub summary: Summary,
}

fn read_required<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    stored::read_json(path)?.with_context(|| format!("{} is missing", path.display()))
}

fn results_path(run_folder: &Path, parser: &str) -> PathBuf {
    run_folder.join("results").join(format!("{parser}.json"))
}

impl RunEntry {
    /// Whether it is a full run of the parse suite that came to its end.
    pub fn is_whole(&self) -> bool {
        self.is_whole_of(SuiteName::Parse)
    }

    pub fn is_whole_of(&self, suite: SuiteName) -> bool {
        self.suite == suite && self.scope == Scope::Full && !self.partial
    }
}

pub struct Store {
    root: PathBuf,
}

impl Store {
    pub fn at(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn data(&self) -> PathBuf {
        self.root.join("data")
    }

    pub(super) fn run_folder(&self, id: &str) -> PathBuf {
        self.data().join("runs").join(id)
    }

    /// For writing. The folder itself is the lock.
    pub(super) fn lock(&self) -> Result<File> {
        let lock = File::open(&self.root).and_then(|folder| folder.lock().map(|()| folder));
        lock.with_context(|| format!("cannot lock {}", self.root.display()))
    }

    /// Until this is dropped, no listed run is pruned. Drop it before adding a run.
    pub fn hold_runs(&self) -> Option<File> {
        let folder = File::open(&self.root).ok()?;
        folder.lock_shared().ok().map(|()| folder)
    }

    /// Fails now if a run could not be added later.
    pub fn prepare(&self) -> Result<()> {
        self.refuse_a_foreign_page()?;
        stored::ensure_writable(&self.root)?;
        Indexes::read(self)?;
        stored::ensure_writable(&self.data().join("runs"))?;
        // The first run into a folder may have been killed before it wrote the list.
        if self.runs().is_err() {
            self.reindex()?;
        }
        Ok(())
    }

    /// The dashboard takes the place of `index.html`, which in another folder is somebody's page.
    pub fn refuse_a_foreign_page(&self) -> Result<()> {
        let page = self.root.join("index.html");
        let is_ours = |html: Vec<u8>| String::from_utf8_lossy(&html).contains("<title>gqlconform");
        if fs::read(&page).is_ok_and(|html| !is_ours(html)) {
            bail!(
                "{} is not a gqlconform dashboard, and would be replaced; name another folder with --out",
                page.display()
            );
        }
        Ok(())
    }

    /// Newest first, less those whose folders have been deleted.
    pub fn runs(&self) -> Result<Vec<RunEntry>> {
        let path = self.data().join("runs.json");
        let file = self.read_index::<RunsFile>(&path)?;
        if file.is_none() && !self.stored_ids().is_empty() {
            return Err(self.with_remedy(&format!("{} is missing", path.display())));
        }
        let runs = file.into_iter().flat_map(|file| file.runs);
        Ok(runs
            .filter(|run| self.run_folder(&run.id).exists())
            .collect())
    }

    pub fn summary(&self, id: &str) -> Result<Summary> {
        read_required(&self.run_folder(id).join("summary.json"))
    }

    pub fn results(&self, id: &str, parser: &str) -> Result<ResultsFile> {
        read_required(&results_path(&self.run_folder(id), parser))
    }

    /// The run with this id, or the newest.
    pub fn run(&self, id: Option<&str>) -> Result<Run> {
        let _held = self.hold_runs();
        let ids: Vec<_> = self.runs()?.into_iter().map(|run| run.id).collect();
        match id.or(ids.first().map(String::as_str)) {
            Some(id) if ids.iter().any(|known| known == id) => Run::read(&self.run_folder(id)),
            Some(id) => bail!(
                "{} has no run `{id}`{}",
                self.root.display(),
                did_you_mean(id, &ids)
            ),
            None => bail!(
                "{} has no runs yet; make one with `gqlconform run`",
                self.root.display()
            ),
        }
    }

    /// The run that a new full one is compared with.
    pub fn latest_whole_run(&self, suite: SuiteName, edition: Edition) -> Result<Option<Run>> {
        self.latest(|run| run.is_whole_of(suite) && run.edition == edition)
    }

    /// The newest first. It fails if there is no run.
    pub fn newest_of_each_suite(&self) -> Result<Vec<Run>> {
        let mut runs = vec![self.run(None)?];
        while let Some(run) =
            self.latest(|it| runs.iter().all(|run| run.summary.run.suite != it.suite))?
        {
            runs.push(run);
        }
        Ok(runs)
    }

    /// Each run that is the newest of its suite for some subject, the newest first.
    pub fn newest_of_each_subject(&self) -> Result<Vec<Run>> {
        let _held = self.hold_runs();
        let (mut seen, mut runs) = (HashSet::new(), Vec::new());
        for entry in self.runs()? {
            let (subjects, before) = (self.summary(&entry.id)?.impls.into_keys(), seen.len());
            seen.extend(subjects.map(|name| (entry.suite, name)));
            if seen.len() > before {
                runs.push(Run::read(&self.run_folder(&entry.id))?);
            }
        }
        Ok(runs)
    }

    fn latest(&self, is_wanted: impl FnMut(&RunEntry) -> bool) -> Result<Option<Run>> {
        let _held = self.hold_runs();
        let latest = self.runs()?.into_iter().find(is_wanted);
        latest
            .map(|run| Run::read(&self.run_folder(&run.id)))
            .transpose()
    }

    pub fn finding(&self, id: &str) -> Result<Option<StoredFinding>> {
        let _held = self.hold_runs();
        let Some((parser, _)) = id.rsplit_once('-').filter(|_| !id.contains('/')) else {
            return Ok(None);
        };
        for run in self.runs()? {
            let summary = self.summary(&run.id)?;
            // The built-in version sorts first.
            for name in summary.impls.keys().filter(|name| crate_of(name) == parser) {
                let mut findings = self.results(&run.id, name)?.findings.into_iter();
                if let Some(finding) =
                    findings.find(|it| it.id.0 == id || it.forms.iter().any(|form| form.id.0 == id))
                {
                    return Ok(Some(StoredFinding {
                        finding,
                        parser: name.clone(),
                        summary: summary.clone(),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// The ids in the newest few runs, to suggest in place of an unknown one.
    pub fn recent_finding_ids(&self) -> Result<Vec<String>> {
        let _held = self.hold_runs();
        let mut ids = Vec::new();
        for entry in self.runs()?.iter().take(3) {
            ids.extend(
                Run::read(&self.run_folder(&entry.id))?
                    .findings()
                    .map(|(_, finding)| finding.id.to_string()),
            );
        }
        Ok(ids)
    }

    /// Adds a run, whole or not at all, and brings the indexes and the dashboard up to date.
    pub fn add(
        &self,
        run: &Run,
        corpus: Option<&CorpusFile>,
        known_issues: Vec<KnownIssueEntry>,
    ) -> Result<()> {
        let (data, id) = (self.data(), &run.summary.run.id);
        // Other runs may be ending too, and each rewrites the indexes.
        let _lock = self.lock()?;
        let staging = self.staging()?;
        let mut indexes = Indexes::read(self)?;
        self.recover_runs(&mut indexes);
        stored::write_json(&staging.path().join("summary.json"), &run.summary)?;
        for (parser, file) in &run.results {
            stored::write_json(&results_path(staging.path(), parser), file)?;
        }
        if let Some((hash, corpus)) = run.summary.corpus.as_ref().zip(corpus) {
            stored::write(
                &data.join("corpus").join(format!("{hash}.json")),
                &serde_json::to_vec(corpus)?,
            )?;
        }
        fs::rename(staging.path(), self.run_folder(id))
            .with_context(|| format!("cannot write {}", self.run_folder(id).display()))?;
        indexes.add(run, known_issues);
        indexes.write()?;
        if run.summary.run.is_whole() {
            for (parser, summary) in &run.summary.impls {
                stored::write(
                    &self.root.join("badges").join(format!("{parser}.svg")),
                    badge(parser, summary).as_bytes(),
                )?;
            }
        }
        self.publish()
    }

    pub(super) fn publish(&self) -> Result<()> {
        gqlconform_site::publish(&self.root)
            .with_context(|| format!("cannot write the dashboard in {}", self.root.display()))
    }
}
