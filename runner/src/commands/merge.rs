//! `gqlconform merge`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gqlconform_adapters::driver::Manifest;

use super::Exit;
use super::options::WorkerLimits;
use super::run::Ending;
use crate::available::AvailableParsers;
use crate::campaign::{Amount, Plan, read_shards, shard_files_in};
use crate::documents::ensure_apart;
use crate::suites::Selection;
use crate::versions::{Choice, Origin};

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

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let files = args
        .shards
        .iter()
        .flat_map(|it| shard_files_in(it))
        .flatten();
    let inputs: Vec<_> = files
        .chain(args.adapters.iter().map(PathBuf::from))
        .collect();
    ensure_apart(
        args.ending.exports.paths(),
        inputs.iter().map(PathBuf::as_path),
    )?;
    let (mut settings, mut gathered) = read_shards(&args.shards)?;
    let mut words = args.adapters.clone();
    // An earlier release of ours had other versions built in, on which its samples are reduced.
    for (name, version) in &mut settings.subjects {
        if Choice::recipe_of(name, settings.suite).is_ok_and(|it| it.version != version)
            && !words.iter().any(|it| Manifest::is_named_by(it))
        {
            let release = Origin::Release(version.parse()?).label(name);
            gathered.rename(name, &release);
            words.push(release.clone());
            *name = release;
        }
    }
    // `--time` was for each shard. Their samples together get all the time that they need.
    settings.amount = Amount::Cases(0);
    let names: Vec<_> = settings.subjects.iter().map(|it| it.0.clone()).collect();
    let selection = Selection {
        suite: settings.suite,
        words,
        subjects: names.clone(),
        reference: settings.reference.clone(),
        edition: settings.edition,
        gates: settings.gates,
        timeout: settings.timeout,
        first_wait: settings.timeout,
        // Release 0.1.0 wrote 0 in the suites past the parser.
        memory: Some(settings.memory)
            .filter(|&it| it > 0)
            .unwrap_or(WorkerLimits::DEFAULT_MEMORY),
    };
    let registry = args.ending.registry.load()?;
    let suite = selection.open(available, &registry).with_context(|| {
        format!(
            "the shards judged {}; give `merge` the same --adapters",
            names.join(", ")
        )
    })?;
    for subject in &suite.participants().subjects {
        let judged = settings.subjects.iter().find(|it| it.0 == subject.name);
        if let Some((name, version)) = judged.filter(|it| it.1 != subject.version) {
            bail!(
                "the shards judged {name} {version}, but this machine has {}",
                subject.version
            );
        }
    }
    let plan = Plan::of(settings, args.ending.jobs());
    args.ending
        .conduct(&*suite, &plan, Some(gathered), registry)
}
