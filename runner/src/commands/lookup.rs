//! What an ID on the command line names, and the subject on which to try it again.

use anyhow::{Context, Result, bail, ensure};
use gqlconform_adapters::UNLINKED;
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::Edition;

use super::options::{ResultsFolder, WorkerLimits};
use crate::available::AvailableParsers;
use crate::campaign::{Suite, Wanted};
use crate::case::Case;
use crate::known::{KnownIssue, Registry, RegistryChoice};
use crate::results::finding::FindingId;
use crate::results::{REFERENCE, Store, StoredFinding, crate_of};
use crate::suggest::did_you_mean;
use crate::suites::Selection;

/// Where ids are looked up.
#[derive(clap::Args)]
pub struct Lookup {
    #[command(flatten)]
    pub results: ResultsFolder,
    #[command(flatten)]
    pub registry: RegistryChoice,
}

pub enum Found {
    Issue(Box<KnownIssue>),
    Finding(Box<StoredFinding>),
}

/// What a stored fault is, and how it was judged.
pub struct Fault<'f> {
    pub id: &'f str,
    pub title: &'f str,
    pub suite: SuiteName,
    pub wanted: Wanted<'f>,
    pub reproducers: Vec<Case>,
    /// Cases like the reproducers on which the subject does not fail.
    pub controls: Vec<Case>,
    pub edition: Edition,
    /// Who judged it, if not our own reference.
    pub reference: Option<&'f str>,
}

impl Found {
    pub fn find(id: &str, registry: &Registry, store: &Store) -> Result<Self> {
        let issue = |issue: &KnownIssue| Self::Issue(Box::new(issue.clone()));
        if let Some(named) = registry.named(id) {
            return Ok(issue(named));
        }
        if let Some(stored) = store.finding(id)? {
            return Ok(Self::Finding(Box::new(stored)));
        }
        if let Some(covering) = registry.covering(&FindingId(id.into())) {
            return Ok(issue(covering));
        }
        let mut ids = store.recent_finding_ids()?;
        ids.extend(registry.issues.iter().map(|issue| issue.id.clone()));
        bail!(
            "`{id}` is neither a known issue nor a finding in {}{}",
            store.root().display(),
            did_you_mean(id, &ids)
        );
    }

    pub fn fault(&self) -> Result<Fault<'_>> {
        Ok(match self {
            Self::Issue(issue) => Fault {
                id: &issue.id,
                title: &issue.record.title,
                suite: issue.record.suite,
                wanted: Wanted::of_issue(&issue.record.parser, issue),
                reproducers: issue.reproducers.clone(),
                controls: issue.controls.clone(),
                edition: issue.record.edition,
                reference: None,
            },
            Self::Finding(stored) => Fault {
                id: &stored.finding.id.0,
                title: &stored.finding.title,
                suite: stored.summary.run.suite,
                wanted: Wanted::of_finding(&stored.parser, &stored.finding, &stored.summary),
                reproducers: vec![stored.finding.case()?],
                controls: Vec::new(),
                edition: stored.summary.run.edition,
                reference: Some(&*stored.summary.reference).filter(|it| *it != REFERENCE),
            },
        })
    }
}

/// Stored files name subjects, but only these flags can make us start one that is neither built
/// in nor a release.
#[derive(clap::Args)]
pub struct SubjectChoice {
    /// The version, driver or engine to try, as for `run` [default: the one that showed it]
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
    /// The judge, as for `run` [default: the one that judged it]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    #[command(flatten)]
    limits: WorkerLimits,
}

impl SubjectChoice {
    pub fn is_made(&self) -> bool {
        self.adapter.is_some() || self.reference.is_some()
    }

    /// One subject, with its judge.
    pub fn selection(&self, fault: &Fault<'_>) -> Selection {
        let subject = self.adapter.as_deref().unwrap_or(fault.wanted.subject);
        let reference = self.reference.as_deref().or(fault.reference);
        let reference = reference.filter(|name| *name != REFERENCE);
        let is_trusted = |word: &&str| {
            let version = word
                .split_once('@')
                .map(|(_, it)| semver::Version::parse(it));
            [&self.adapter, &self.reference]
                .iter()
                .any(|it| it.as_deref() == Some(word))
                || UNLINKED.iter().any(|it| it.name == *word)
                || !word.contains('/') && version.is_some_and(|it| it.is_ok())
        };
        let words = [subject].into_iter().chain(reference).filter(is_trusted);
        Selection {
            words: words.map(str::to_owned).collect(),
            reference: reference.map(str::to_owned),
            ..(self.limits).selection(fault.suite, &[subject.to_owned()], fault.edition)
        }
    }

    pub fn open(
        &self,
        fault: &Fault<'_>,
        available: &AvailableParsers,
        registry: &Registry,
    ) -> Result<Box<dyn Suite>> {
        let suite = self.selection(fault).open(available, registry);
        let seen_with = fault.wanted.subject;
        match (&self.adapter, fault.reference.filter(|_| self.reference.is_none())) {
            (Some(_), None) => suite,
            (None, None) => suite.with_context(|| {
                format!("it was seen with {seen_with}; if that is not built in, say where it is with --adapter")
            }),
            (_, Some(judge)) => suite.with_context(|| {
                format!("it was seen with {seen_with} and judged by {judge}; say where they are with --adapter and --reference")
            }),
        }
    }
}

impl<'f> Fault<'f> {
    /// The fault as it is to be looked for in the suite's one subject.
    pub fn wanted_in(&self, suite: &'f dyn Suite) -> Result<Wanted<'f>> {
        let (mut wanted, own) = (self.wanted, crate_of(self.wanted.subject));
        wanted.subject = &suite.participants().subjects[0].name;
        ensure!(
            crate_of(wanted.subject) == own,
            "{} is a fault of {own}, not of {}",
            self.id,
            wanted.subject
        );
        Ok(wanted)
    }
}
