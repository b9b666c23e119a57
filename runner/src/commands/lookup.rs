//! Finding what an ID on the command line names: a known issue, or a finding.

use anyhow::{Result, bail};

use super::options::ResultsFolder;
use crate::known::{KnownIssue, RegistryChoice};
use crate::results::StoredFinding;
use crate::results::finding::FindingId;
use crate::roster::REFERENCE;
use crate::suggest::did_you_mean;
use crate::suites::SuiteName;

#[derive(clap::Args)]
pub struct Lookup {
    /// The id of a finding or of a known issue
    pub id: String,
    #[command(flatten)]
    results: ResultsFolder,
    #[command(flatten)]
    registry: RegistryChoice,
}

pub enum Found {
    Issue(Box<KnownIssue>),
    Finding(Box<StoredFinding>),
}

impl Found {
    pub fn suite(&self) -> SuiteName {
        match self {
            Self::Issue(issue) => issue.record.suite,
            Self::Finding(stored) => stored.finding.setting.suite,
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Issue(issue) => &issue.id,
            Self::Finding(stored) => &stored.finding.id.0,
        }
    }

    /// The name of the parser or engine.
    pub fn accused(&self) -> &str {
        match self {
            Self::Issue(issue) => &issue.record.parser,
            Self::Finding(stored) => &stored.parser,
        }
    }

    /// Who judged it, if not our own reference.
    pub fn authority(&self) -> Option<&str> {
        match self {
            Self::Issue(_) => None,
            Self::Finding(stored) => Some(&*stored.summary.reference).filter(|it| *it != REFERENCE),
        }
    }
}

impl Lookup {
    pub fn find(&self) -> Result<Found> {
        let (registry, store) = (self.registry.load()?, self.results.store());
        if let Some(issue) = registry.named(&self.id) {
            return Ok(Found::Issue(Box::new(issue.clone())));
        }
        if let Some(stored) = store.finding(&self.id)? {
            return Ok(Found::Finding(Box::new(stored)));
        }
        if let Some(issue) = registry.covering(&FindingId(self.id.clone())) {
            return Ok(Found::Issue(Box::new(issue.clone())));
        }
        let mut ids = store.recent_finding_ids()?;
        ids.extend(registry.issues.iter().map(|issue| issue.id.clone()));
        bail!(
            "`{}` is neither a known issue nor a finding in {}{}",
            self.id,
            store.root().display(),
            did_you_mean(&self.id, &ids)
        );
    }
}
