//! Finding what an ID on the command line names: a known issue, or a finding.

use anyhow::{Result, bail};

use super::options::ResultsFolder;
use crate::known::{KnownIssue, RegistryChoice};
use crate::results::StoredFinding;
use crate::results::finding::FindingId;
use crate::suggest::did_you_mean;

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
