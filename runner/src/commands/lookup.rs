//! Finding what an ID on the command line names: a known issue, or a finding.

use std::time::Duration;

use anyhow::{Result, bail};

use super::options::ResultsFolder;
use crate::known::{KnownIssue, RegistryChoice};
use crate::results::StoredFinding;
use crate::results::finding::FindingId;
use crate::roster::REFERENCE;
use crate::suggest::did_you_mean;
use crate::suites::replay::{self, Retrial};
use crate::suites::{self, LineUp, SuiteName};

#[derive(clap::Args)]
pub struct Lookup {
    /// The id of a finding or of a known issue
    pub id: String,
    /// Past the parse suite: the manifests of engines that are not built in
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    engines: Vec<String>,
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
}

impl Lookup {
    /// Tries the cases of a fault past the parse suite on its engine, the first of the line-up.
    pub fn retry(&self, found: &Found, time_limit: Duration) -> Result<(LineUp, Vec<Retrial>)> {
        let (engine, kind, cases, reference) = match found {
            Found::Issue(issue) => (
                &issue.record.parser,
                issue.record.kind,
                issue.cases_in_full(),
                None,
            ),
            Found::Finding(stored) => {
                let finding = &stored.finding;
                let case = finding.setting.case(finding.input.to_text()?);
                let reference = Some(&stored.summary.reference).filter(|name| *name != REFERENCE);
                (&stored.parser, finding.kind, vec![case], reference)
            }
        };
        let suite = suites::named(found.suite())?;
        let word_for = |name: &String| suites::word_for(suite, name, &self.engines, "--engines");
        let reference = reference.map(word_for).transpose()?;
        let line_up = LineUp::of(suite, &[word_for(engine)?], reference.as_deref())?;
        let retrials = replay::retry(&line_up, cases, kind, time_limit)?;
        Ok((line_up, retrials))
    }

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
