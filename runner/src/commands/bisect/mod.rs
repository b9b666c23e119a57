//! `gqlconform bisect`

mod trial;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use semver::Version;
use serde::Serialize;

use super::Exit;
use super::lookup::{Found, Lookup};
use super::options::WorkerLimits;
use crate::available::AvailableParsers;
use crate::results::crate_of;
use crate::results::format::FORMAT;
use crate::terminal::{self, counted, table};
use crate::versions::search::{Showing, find_edge};
use crate::versions::{Builder, Choice, Release};
use trial::{Trial, Tried};

#[derive(clap::Args)]
#[command(after_help = "Each release that is tried is built once, and kept in the cache.")]
pub struct Args {
    /// The id of a finding or of a known issue
    id: String,
    #[command(flatten)]
    lookup: Lookup,
    /// A release that has the fault [default: the one in which it was seen]
    #[arg(long, value_name = "VERSION")]
    from: Option<Version>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

#[derive(Serialize)]
struct Report<'r> {
    format: u32,
    id: &'r str,
    title: &'r str,
    parser: &'r str,
    /// The newest earlier release that is known to be without the fault.
    last_without: Option<&'r Version>,
    introduced_in: &'r Version,
    last_with: &'r Version,
    fixed_in: Option<&'r Version>,
    /// Releases just before `introduced_in` that could not be judged.
    unknown_before: Vec<&'r Version>,
    /// Releases just after `last_with` that could not be judged.
    unknown_after: Vec<&'r Version>,
    /// Oldest first.
    tried: Vec<Tried>,
}

/// Where the fault ends, in one direction.
struct End<'r> {
    last_failing: &'r Version,
    unknown: Vec<&'r Version>,
    first_passing: Option<&'r Version>,
}

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let registry = args.lookup.registry.load()?;
    let found = Found::find(&args.id, &registry, &args.lookup.results.store())?;
    let fault = found.fault()?;
    let recipe = &Choice::recipe_of(crate_of(fault.wanted.subject), fault.suite)?;
    let start = match &args.from {
        Some(version) => version.clone(),
        None => seen_in(&found).context("no release is recorded for it; name one with --from")?,
    };
    let builder = Builder::open()?;
    let mut releases = builder.releases(recipe)?;
    releases.retain(|release| release.version.pre.is_empty() || release.version == start);
    let Some(at) = releases.iter().position(|it| it.version == start) else {
        bail!(
            "{} has no release {start}; name one that has the fault with --from",
            recipe.name
        );
    };

    let mut trial = Trial::new(&fault, recipe, &builder, available, args.worker_limits);
    let first = trial.judge(&releases[at])?;
    if first.showing != Showing::Fails {
        bail!(
            "{} {start} does not show the fault ({}); name a release that does with --from",
            recipe.name,
            first.reason
        );
    }
    let mut tried = BTreeMap::from([(start, first)]);
    let mut judge = |release: &Release| {
        let outcome = trial.judge(release)?;
        let showing = outcome.showing;
        tried.insert(release.version.clone(), outcome);
        Ok(showing)
    };
    let earlier = end_of(releases[..=at].iter().rev().collect(), &mut judge)?;
    let later = end_of(releases[at..].iter().collect(), &mut judge)?;

    let report = Report {
        format: FORMAT,
        id: fault.id,
        title: fault.title,
        parser: recipe.name,
        last_without: earlier.first_passing,
        introduced_in: earlier.last_failing,
        last_with: later.last_failing,
        fixed_in: later.first_passing,
        unknown_before: earlier.unknown.into_iter().rev().collect(),
        unknown_after: later.unknown,
        tried: tried.into_values().collect(),
    };
    if args.json {
        terminal::print_json(&report)?;
    } else {
        terminal::print_lines(&report.lines())?;
    }
    Ok(Exit::Clean)
}

/// For a checkout, the release that it says it is.
fn seen_in(found: &Found) -> Option<Version> {
    let recorded = match found {
        Found::Issue(issue) => issue.record.versions.last()?,
        Found::Finding(stored) => &stored.summary.impls.get(&stored.parser)?.info.version,
    };
    recorded.split('+').next()?.parse().ok()
}

fn end_of<'r>(
    row: Vec<&'r Release>,
    judge: &mut impl FnMut(&Release) -> Result<Showing>,
) -> Result<End<'r>> {
    let edge = find_edge(row.len(), |position| judge(row[position]))?;
    let between = &row[edge.last_failing + 1..edge.first_passing.unwrap_or(row.len())];
    Ok(End {
        last_failing: &row[edge.last_failing].version,
        unknown: between.iter().map(|release| &release.version).collect(),
        first_passing: edge.first_passing.map(|position| &row[position].version),
    })
}

impl Report<'_> {
    fn lines(&self) -> Vec<String> {
        let row = |tried: &Tried| {
            let version = format!("  {}", self.named(&tried.version));
            vec![version, tried.showing.to_string(), tried.reason.clone()]
        };
        let rows: Vec<_> = self.tried.iter().map(row).collect();
        let mut lines = vec![format!("{}: {}", self.id, self.title), String::new()];
        lines.extend(table(&rows, 3));

        let introduced = self.named(self.introduced_in);
        let is_the_first = self.last_without.is_none() && self.unknown_before.is_empty();
        let since = if is_the_first {
            ", the first release".into()
        } else {
            doubt(&self.unknown_before)
        };
        let until = match self.fixed_in {
            Some(version) => format!("{} {}", self.parser, self.named(version)),
            None => format!("none, as {} still has it", self.named(self.last_with)),
        };
        lines.extend([
            String::new(),
            format!("First with the fault: {} {introduced}{since}.", self.parser),
            format!("First without it: {until}{}.", doubt(&self.unknown_after)),
        ]);
        lines
    }

    fn named(&self, version: &Version) -> String {
        let is_yanked = |tried: &Tried| tried.yanked && tried.version == *version;
        if self.tried.iter().any(is_yanked) {
            format!("{version} (yanked)")
        } else {
            version.to_string()
        }
    }
}

fn doubt(unknown: &[&Version]) -> String {
    match unknown {
        [] => String::new(),
        [one] => format!("; {one} could not be judged"),
        [first, .., last] => format!(
            "; {}, from {first} to {last}, could not be judged",
            counted(unknown.len(), "release")
        ),
    }
}
