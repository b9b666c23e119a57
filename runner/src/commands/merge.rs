//! `gqlconform merge`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::Exit;

use super::run::{Ending, suite};
use crate::campaign::{self, Gathered, Plan, SHARDS_FOLDER, Settings, Shard, ShardFile};
use crate::roster::Roster;
use crate::stored;
use crate::worker::Setup;

#[derive(clap::Args)]
pub struct Args {
    /// The `--out` folders of the shards, or their files under `shards/`
    #[arg(value_name = "SHARD_DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The shards' `--adapters`, if one of them is not built in
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    adapters: Vec<String>,
    #[command(flatten)]
    ending: Ending,
}

pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    let mut paths = Vec::new();
    for given in &args.shards {
        paths.extend(shard_files_in(given)?);
    }
    // What a shard gathered has a form for each suite, so the settings are read first.
    let settings = check(read::<IgnoredAny>(&paths)?)?;
    if !settings.suite.is_parse() {
        let harvests = read(&paths)?.into_iter().map(|(_, file)| file.gathered);
        return suite::merge(&settings, harvests.collect(), &args.adapters, &args.ending);
    }
    let mut gathered = Gathered::default();
    for (_, file) in read(&paths)? {
        gathered.add(file.gathered);
    }
    let roster = &roster.inviting(&args.adapters, settings.timeout)?;
    let plan = plan_of(&settings, args, roster)?;
    args.ending
        .conduct(&plan, roster, |pool, store, interrupt| {
            campaign::merge(&plan, settings.scope, gathered, pool, store, interrupt)
        })
}

fn read<G: DeserializeOwned>(paths: &[PathBuf]) -> Result<Vec<(&Path, ShardFile<G>)>> {
    let files = paths.iter().map(|path| {
        let file =
            stored::read_json(path)?.with_context(|| format!("{} is missing", path.display()))?;
        Ok((path.as_path(), file))
    });
    files.collect()
}

fn shard_files_in(given: &Path) -> Result<Vec<PathBuf>> {
    if !given.is_dir() {
        return Ok(vec![given.to_owned()]);
    }
    let entries = std::fs::read_dir(given.join(SHARDS_FOLDER))
        .into_iter()
        .flatten();
    let mut paths: Vec<_> = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "json")
        })
        .collect();
    if paths.is_empty() {
        bail!(
            "{} holds no shard: it is not the --out of a `run --shard I/N`",
            given.display()
        );
    }
    paths.sort();
    Ok(paths)
}

/// Refuses anything but each shard of one run, whole and once.
fn check(files: Vec<(&Path, ShardFile<IgnoredAny>)>) -> Result<Settings> {
    let (first_path, first) = files.first().context("no shard is given")?;
    let (first_name, settings, count) = (
        first_path.display().to_string(),
        first.settings.clone(),
        first.shard.count,
    );
    let mut places = BTreeMap::new();
    for (path, file) in files {
        let name = path.display().to_string();
        if file.shard.count != count {
            bail!(
                "{name} is one of {} shards, but {first_name} is one of {count}",
                file.shard.count
            );
        }
        if let Some(difference) = difference_between(&settings, &file.settings)? {
            bail!("{first_name} and {name} are not of one run: they differ in {difference}");
        }
        if file.partial {
            bail!(
                "shard {} was interrupted, so {name} lacks cases; run it again",
                file.shard
            );
        }
        if let Some(earlier) = places.insert(file.shard.number, name.clone()) {
            bail!("shard {} is repeated: {earlier} and {name}", file.shard);
        }
    }
    let missing: Vec<_> = (1..=count)
        .filter(|number| !places.contains_key(number))
        .map(|number| Shard { number, count }.to_string())
        .collect();
    match &missing[..] {
        [] => Ok(settings),
        [one] => bail!("shard {one} is missing"),
        many => bail!("shards {} are missing", many.join(", ")),
    }
}

fn difference_between(ours: &Settings, theirs: &Settings) -> Result<Option<String>> {
    let (ours, theirs) = (serde_json::to_value(ours)?, serde_json::to_value(theirs)?);
    let mut fields = ours.as_object().into_iter().flatten();
    Ok(fields
        .find(|(field, value)| theirs[field] != **value)
        .map(|(field, value)| format!("{field} ({value} and {})", theirs[field])))
}

/// A shard's file names parsers, but only the user's own flags can make us build or start one.
fn plan_of(settings: &Settings, args: &Args, roster: &Roster) -> Result<Plan> {
    roster.select(&args.adapters)?;
    let mut parsers = Vec::new();
    for (name, version) in &settings.parsers {
        let parser = roster.find(name).with_context(|| {
            format!("the shards judged {name}; give `merge` the same --adapters")
        })?;
        if parser.version != *version {
            bail!(
                "the shards judged {name} {version}, but this machine has {}",
                parser.version
            );
        }
        parsers.push(parser.clone());
    }
    if let Some(reference) = &settings.reference {
        roster.find(reference)?;
    }
    Ok(Plan {
        parsers,
        are_parsers_named: settings.are_parsers_named,
        witnesses: roster.witnesses(),
        setup: Setup {
            parsers: roster.names(),
            guests: roster.guests(),
            authority: settings.reference.clone(),
            edition: settings.edition,
            gates: settings.gates,
            memory_bytes: settings.memory,
        },
        time_limit: settings.timeout,
        documents: Default::default(),
        uses_corpus: settings.uses_corpus,
        registry: args.ending.registry.load()?,
        seed: settings.seed,
        amount: settings.amount,
        feed: None,
        saved_feed: None,
        shard: None,
        may_reuse: false,
    })
}
