//! A run in parts: which cases are whose, and the file that each part leaves for `merge`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Campaign, Gathered, Settings};
use crate::case::Case;
use crate::results::Store;
use crate::results::format::FORMAT;
use crate::stored;

/// Where in a results folder a shard leaves its file.
const FOLDER: &str = "shards";

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u16,
    pub count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// Whether the block of cases with this number is this shard's.
    pub fn has(self, block: u64) -> bool {
        block % u64::from(self.count) + 1 == u64::from(self.number)
    }

    /// The first takes what is not generated: files, the corpus, known issues and limits.
    pub fn is_first(self) -> bool {
        self.number == 1
    }

    pub(super) fn about_its_share_of(self, cases: u64) -> u64 {
        cases.div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(number, count)| {
                Some(Self {
                    number: number.parse().ok()?,
                    count: count.parse().ok()?,
                })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or_else(|| "expected I/N with I from 1 to N, such as 2/4".to_owned())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// `shards/<number>-of-<count>.json` in a results folder.
#[derive(Serialize, Deserialize)]
struct ShardFile<G> {
    format: u32,
    shard: Shard,
    settings: Settings,
    /// It was interrupted.
    partial: bool,
    gathered: G,
}

impl Campaign<'_> {
    pub(super) fn write_shard(&mut self, shard: Shard, store: &Store) -> Result<()> {
        self.gathered.harness_faults = self.suite.participants().harness_faults();
        self.gathered.seconds = self.clock.started.elapsed().as_secs_f64();
        let bytes = serde_json::to_vec(&ShardFile {
            format: FORMAT,
            shard,
            settings: self.plan.settings.clone(),
            partial: self.clock.is_interrupted(),
            gathered: &self.gathered,
        })?;
        self.gathered.seconds = 0.0;
        let name = format!("{}-of-{}.json", shard.number, shard.count);
        stored::write(&store.root().join(FOLDER).join(name), &bytes)
    }
}

/// Adds up shards' files, or those in results folders. Refuses anything but each shard of one run,
/// whole and once.
pub fn read_shards(given: &[PathBuf]) -> Result<(Settings, Gathered)> {
    let (mut sum, mut names) = (Gathered::default(), BTreeMap::new());
    let mut first: Option<(String, Settings, u16)> = None;
    let paths = given.iter().map(|it| shard_files_in(it));
    for path in paths.collect::<Result<Vec<_>>>()?.concat() {
        let name = path.display().to_string();
        let file: ShardFile<Value> =
            stored::read_json(&path)?.with_context(|| format!("{name} is missing"))?;
        let shard = file.shard;
        let (first_name, settings, count) =
            first.get_or_insert_with(|| (name.clone(), file.settings.clone(), shard.count));
        if shard.count != *count {
            bail!(
                "{name} is one of {} shards, but {first_name} is one of {count}",
                shard.count
            );
        }
        if let Some(difference) = difference_between(settings, &file.settings)? {
            bail!("{first_name} and {name} are not of one run: they differ in {difference}");
        }
        if file.partial {
            bail!("shard {shard} was interrupted, so {name} lacks cases; run it again");
        }
        if let Some(earlier) = names.insert(shard.number, name.clone()) {
            bail!("shard {shard} is repeated: {earlier} and {name}");
        }
        let gathered = match file.gathered.get("generated") {
            Some(_) => migrate(&file.gathered, settings),
            None => Some(file.gathered),
        };
        let gathered = gathered.and_then(|it| serde_json::from_value(it).ok());
        sum.add(gathered.with_context(|| format!("{name} is damaged: its cases cannot be read"))?);
    }
    let (_, settings, count) = first.context("no shard is given")?;
    let missing: Vec<_> = (1..=count)
        .filter(|number| !names.contains_key(number))
        .map(|number| Shard { number, count }.to_string())
        .collect();
    match &missing[..] {
        [] => Ok((settings, sum)),
        [one] => bail!("shard {one} is missing"),
        many => bail!("shards {} are missing", many.join(", ")),
    }
}

pub fn shard_files_in(given: &Path) -> Result<Vec<PathBuf>> {
    if !given.is_dir() {
        return Ok(vec![given.to_owned()]);
    }
    let entries = std::fs::read_dir(given.join(FOLDER)).into_iter().flatten();
    let mut paths: Vec<_> = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|it| it == "json"))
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

fn difference_between(ours: &Settings, theirs: &Settings) -> Result<Option<String>> {
    let (ours, theirs) = (serde_json::to_value(ours)?, serde_json::to_value(theirs)?);
    let mut fields = ours.as_object().into_iter().flatten();
    Ok(fields
        .find(|(field, value)| theirs[field] != **value)
        .map(|(field, value)| format!("{field} ({value} and {})", theirs[field])))
}

/// Release 0.1.0 gave the shards of the suites past the parser a form of their own, with engines
/// by their place and three lists of samples in a bucket.
fn migrate(old: &Value, settings: &Settings) -> Option<Value> {
    let mut subjects = serde_json::Map::new();
    for (place, ledger) in old["ledgers"].as_object()? {
        let mut buckets = serde_json::Map::new();
        for pair in ledger["buckets"].as_array()? {
            let (divergence, bucket) = (&pair[0], &pair[1]);
            let key = xxhash_rust::xxh3::xxh3_64(divergence.to_string().as_bytes());
            let ranked = ["smallest", "earliest"].map(|list| bucket[list].as_array());
            let ranked = ranked.into_iter().flatten().flatten().map(|it| &it[1]);
            let samples = ranked.chain(bucket["fixed"].as_array()?).map(|case| {
                let case: gqlconform_adapters::engine::Case =
                    Deserialize::deserialize(case).ok()?;
                let (bytes, case, kind) = (case.size(), Case::from(case), &divergence["kind"]);
                let mut sample = serde_json::to_value(case).ok()?;
                let rest =
                    json!({"rank": 0, "bytes": bytes, "kind": kind, "symptom": key, "index": 0});
                sample.as_object_mut()?.extend(rest.as_object()?.clone());
                Some(sample)
            });
            let samples: Vec<_> = samples.collect::<Option<_>>()?;
            buckets.insert(
                key.to_string(),
                json!({"count": bucket["count"], "samples": samples}),
            );
        }
        let (name, _) = settings.subjects.get(place.parse::<usize>().ok()?)?;
        let answers =
            json!({"statuses": ledger["statuses"], "tally": ledger["tally"], "buckets": buckets});
        subjects.insert(name.clone(), answers);
    }
    let mut new = serde_json::to_value(Gathered::default()).ok()?;
    new["cases"] = (old["cases"]
        .as_u64()?
        .checked_sub(old["generated"].as_u64()?)?)
    .into();
    new["excluded"] = old["excluded"].clone();
    new["harness_faults"] = old["harness_faults"].clone();
    new["explored"]["cases"] = old["generated"].clone();
    new["explored"]["subjects"] = subjects.into();
    Some(new)
}
