//! Choosing the parser or engine on which a stored fault is tried again, and its judge.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gqlconform_adapters::witness::WITNESS_NAMES;

use super::lookup::Found;
use crate::roster::{REFERENCE, Roster, crate_of};
use crate::suites::replay::{self, Retrial};
use crate::suites::{self, LineUp};

/// Stored files name parsers and engines, but only these flags can make us start one that is
/// neither built in nor a release.
#[derive(clap::Args)]
pub struct Defendant {
    /// The version, driver or engine to try, as for `run` [default: the one that showed it]
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
    /// The judge, as for `run` [default: the one that judged it]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
}

/// A roster, with the names that the parser and its judge have in it.
pub struct Summoned {
    pub roster: Roster,
    pub parser: String,
    /// `None` for our own reference.
    pub authority: Option<String>,
}

impl Defendant {
    pub fn is_chosen(&self) -> bool {
        self.adapter.is_some() || self.reference.is_some()
    }

    /// For a fault of the parse suite.
    pub fn summon(&self, found: &Found, roster: &Roster, timeout: Duration) -> Result<Summoned> {
        let (parser, judge) = self.words(found, |name, flag| {
            let version = name.split_once('@').map(|(_, version)| version);
            match (version, roster.find(name)) {
                (Some(version), _) if semver::Version::parse(version).is_ok() => Ok(()),
                (_, Ok(_)) => Ok(()),
                (Some(_), _) => bail!("it was seen with {name}; say where that is with {flag}"),
                (None, Err(why)) if WITNESS_NAMES.contains(&name) => Err(why),
                (None, _) => bail!("{name} is not built in; give its manifest with {flag}"),
            }
        })?;
        let roster = roster.inviting([parser].into_iter().chain(judge), timeout)?;
        let name_of = |word| roster.find(word).map(|entrant| entrant.name.clone());
        let (parser, authority) = (name_of(parser)?, judge.map(name_of).transpose()?);
        ensure_is_accused(found, &parser)?;
        Ok(Summoned {
            roster,
            parser,
            authority,
        })
    }

    /// Tries the cases of a fault past the parse suite on its engine, the first of the line-up.
    pub fn retry(&self, found: &Found, timeout: Duration) -> Result<(LineUp, Vec<Retrial>)> {
        let suite = suites::named(found.suite())?;
        let (engine, judge) = self.words(found, |name, flag| {
            suites::word_for(suite, name, &[], flag).map(drop)
        })?;
        let line_up = LineUp::of(suite, &[engine.to_owned()], judge)?;
        ensure_is_accused(found, &line_up.engines[0].name)?;
        let (kind, cases) = match found {
            Found::Issue(issue) => (issue.record.kind, issue.cases_in_full()),
            Found::Finding(stored) => {
                let finding = &stored.finding;
                (
                    finding.kind,
                    vec![finding.setting.case(finding.input.to_text()?)],
                )
            }
        };
        let retrials = replay::retry(&line_up, cases, kind, timeout)?;
        Ok((line_up, retrials))
    }

    /// The words for the accused and its judge: the flags', or else stored names that pass `vet`.
    fn words<'w>(
        &'w self,
        found: &'w Found,
        vet: impl Fn(&str, &str) -> Result<()>,
    ) -> Result<(&'w str, Option<&'w str>)> {
        let stored = |name: &'w str, flag| vet(name, flag).map(|()| name);
        let accused = match &self.adapter {
            Some(word) => word,
            None => stored(found.accused(), "--adapter")?,
        };
        let judge = match self.reference.as_deref() {
            Some(word) => Some(word).filter(|&word| word != REFERENCE),
            None => (found.authority().map(|name| stored(name, "--reference"))).transpose()?,
        };
        Ok((accused, judge))
    }
}

fn ensure_is_accused(found: &Found, name: &str) -> Result<()> {
    let accused = crate_of(found.accused());
    ensure!(
        crate_of(name) == accused,
        "{} is a fault of {accused}, not of {name}",
        found.id()
    );
    Ok(())
}
