//! The registry of known issues: one folder each, with an `issue.toml` and its inputs.

mod issue;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gqlconform_corpus::KNOWN_ISSUE_FILES;
use graphql_fuzz::FindingKind;

pub use issue::KnownIssue;

use crate::results::finding::{Finding, FindingId};
use crate::results::format::{IssueStatus, State};
use crate::terminal::shell_quoted;

/// Where a checkout of gqlconform keeps the registry.
const IN_A_CHECKOUT: &str = "corpus/known-issues";

#[derive(Clone, Debug, clap::Args)]
pub struct RegistryChoice {
    /// The registry of known issues [default: corpus/known-issues if it is here, or else the built-in copy]
    #[arg(long, value_name = "DIR")]
    pub known_issues: Option<PathBuf>,
}

impl RegistryChoice {
    /// `None` for the built-in copy.
    pub fn folder(&self) -> Option<PathBuf> {
        self.known_issues
            .clone()
            .or_else(|| Some(PathBuf::from(IN_A_CHECKOUT)).filter(|folder| folder.is_dir()))
    }

    /// The flag as it was given, for a command that we suggest.
    pub fn flag(&self) -> String {
        let flag =
            |it: &PathBuf| format!(" --known-issues {}", shell_quoted(&it.to_string_lossy()));
        self.known_issues.as_ref().map(flag).unwrap_or_default()
    }

    pub fn load(&self) -> Result<Registry> {
        self.folder()
            .map_or_else(Registry::built_in, |folder| Registry::read(&folder))
    }
}

#[derive(Clone, Default)]
pub struct Registry {
    /// Sorted by id.
    pub issues: Vec<KnownIssue>,
}

impl Registry {
    fn built_in() -> Result<Self> {
        let files: BTreeMap<_, _> = KNOWN_ISSUE_FILES.iter().copied().collect();
        let read = |id: &str| {
            let file = |name: &str| {
                files
                    .get(format!("{id}/{name}").as_str())
                    .map(|bytes| bytes.to_vec())
                    .context("no such file")
            };
            KnownIssue::read(id, &format!("built-in {id}"), file)
        };
        Self::of(
            files
                .keys()
                .filter_map(|path| path.strip_suffix("/issue.toml"))
                .map(read)
                .collect::<Result<_>>()?,
        )
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let unreadable = || format!("cannot read the known issues in {}", folder.display());
        let mut issues = Vec::new();
        for entry in fs::read_dir(folder).with_context(unreadable)? {
            let entry = entry.with_context(unreadable)?;
            let (path, id) = (
                entry.path(),
                entry.file_name().to_string_lossy().into_owned(),
            );
            if path.is_dir() && !id.starts_with('.') {
                issues.push(KnownIssue::read(
                    &id,
                    &path.display().to_string(),
                    |name| Ok(fs::read(path.join(name))?),
                )?);
            }
        }
        Self::of(issues)
    }

    fn of(mut issues: Vec<KnownIssue>) -> Result<Self> {
        issues.sort_by(|a, b| a.id.cmp(&b.id));
        let mut owners = BTreeMap::new();
        for issue in &issues {
            for finding in &issue.record.findings {
                if let Some(other) = owners
                    .insert(finding, &issue.id)
                    .filter(|other| **other != issue.id)
                {
                    bail!(
                        "the known issues {other} and {} both list the finding {finding}",
                        issue.id
                    );
                }
            }
        }
        Ok(Self { issues })
    }

    /// An issue that was merged into another keeps its name there, by the id that it was named for.
    pub fn named(&self, id: &str) -> Option<&KnownIssue> {
        let is_its_name = |name: &str| name.eq_ignore_ascii_case(id);
        let lists_it = |issue: &&KnownIssue| {
            (issue.record.findings.iter()).any(|it| is_its_name(&KnownIssue::name_for(it)))
        };
        (self.issues.iter().find(|it| is_its_name(&it.id)))
            .or_else(|| self.issues.iter().find(lists_it))
    }

    pub fn covering(&self, finding: &FindingId) -> Option<&KnownIssue> {
        self.issues
            .iter()
            .find(|issue| issue.record.findings.contains(finding))
    }

    /// A finding's own title says what one case shows. That of an issue which was traced to the
    /// source says what is wrong in the versions that were read, but may tell of its other findings
    /// too. A crash keeps its own, as its depth differs between builds.
    pub fn title_for(&self, finding: &FindingId, version: &str) -> Option<String> {
        let record = &self.covering(finding)?.record;
        let is_traced = record.source.is_some() && record.versions.iter().any(|it| it == version);
        (is_traced && record.findings.len() == 1 && record.kind != FindingKind::Crash)
            .then(|| record.title.clone())
    }

    /// Lets an issue cover an id that its reproducer shows, unless another does. No file changes.
    pub fn cover(&mut self, issue: &str, finding: &FindingId) {
        let is_covered = self.covering(finding).is_some();
        if let Some(issue) = self
            .issues
            .iter_mut()
            .find(|it| it.id == issue && !is_covered)
        {
            issue.record.findings.push(finding.clone());
        }
    }

    /// Takes a run's word on which issue covers one of its findings.
    pub fn adopt(&mut self, finding: &Finding) {
        if let Some(issue) = &finding.known_issue {
            self.cover(issue, &finding.id);
        }
    }

    /// The known issue's id, and the state, of a finding that a run has just seen.
    pub fn standing(&self, finding: &FindingId) -> (Option<String>, State) {
        match self.covering(finding) {
            None => (None, State::New),
            Some(issue) if issue.record.status == IssueStatus::Fixed => {
                (Some(issue.id.clone()), State::Regressed)
            }
            Some(issue) => (Some(issue.id.clone()), State::Known),
        }
    }
}
