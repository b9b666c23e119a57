//! `gqlconform run --suite validate|plan|execute`

use anyhow::{Result, bail};
use graphql_fuzz::Edition;

use super::{Args, DEFAULT_TIME, Ending};
use crate::campaign::{Amount, Settings};
use crate::commands::Exit;
use crate::roster::REFERENCE;
use crate::suites::{self, Harvest, LineUp, Plan, SuiteName};

pub fn parse_name(text: &str) -> Result<SuiteName, String> {
    text.parse()
        .map_err(|_| "the suites are parse, validate, plan and execute".to_owned())
}

pub fn execute(args: &Args) -> Result<Exit> {
    let plan = plan_of(args)?;
    args.ending.around(
        &plan.line_up.names(),
        &plan.registry,
        None,
        |store, interrupt| Ok((suites::run(&plan, store, interrupt)?, None)),
    )
}

/// A shard's file names engines, but only the user's own `adapters` can make us start one.
pub fn merge(
    settings: &Settings,
    harvests: Vec<Harvest>,
    adapters: &[String],
    ending: &Ending,
) -> Result<Exit> {
    let suite = suites::named(settings.suite)?;
    let word_for = |name: &String| suites::word_for(suite, name, adapters, "--adapters");
    let named = settings
        .parsers
        .iter()
        .filter(|_| settings.are_parsers_named);
    let words: Vec<_> = named
        .map(|(name, _)| word_for(name))
        .collect::<Result<_>>()?;
    let reference = settings.reference.as_ref().map(word_for).transpose()?;
    let plan = Plan {
        line_up: LineUp::of(suite, &words, reference.as_deref())?,
        registry: ending.registry.load()?,
        seed: settings.seed,
        amount: settings.amount,
        shard: None,
        jobs: ending.jobs(),
        time_limit: settings.timeout,
        uses_corpus: settings.uses_corpus,
    };
    let at_hand = plan.settings().parsers;
    if at_hand != settings.parsers {
        bail!(
            "the shards judged {:?}, but this machine has {at_hand:?}",
            settings.parsers
        );
    }
    let mut sum = Harvest::default();
    harvests.into_iter().for_each(|harvest| sum.absorb(harvest));
    sum.ledgers.retain(|&engine, _| engine < at_hand.len());
    ending.around(
        &plan.line_up.names(),
        &plan.registry,
        None,
        |store, interrupt| Ok((suites::merge(&plan, sum, store, interrupt)?, None)),
    )
}

fn refuse_the_parse_suites_flags(args: &Args) -> Result<()> {
    let refusals = [
        (args.grammar.is_some(), "--grammar", "makes its own cases"),
        (
            args.save_feed.is_some(),
            "--save-feed",
            "has cases of three parts",
        ),
        (args.feed.is_some(), "--feed", "makes its own cases"),
        (!args.paths.is_empty(), "a PATH", "makes its own cases"),
        (
            !args.gates.is_empty(),
            "--gates",
            "always has all of its gates",
        ),
        (
            args.edition.edition != Edition::default(),
            "--edition",
            "judges by September2025",
        ),
        (
            !args.worker_limits.has_default_memory(),
            "--memory",
            "runs engines, which are programs of their own",
        ),
    ];
    match refusals.into_iter().find(|(is_given, ..)| *is_given) {
        Some((_, flag, why)) => bail!(
            "{flag} is for the parse suite only: the {} suite {why}",
            args.suite
        ),
        None => Ok(()),
    }
}

fn plan_of(args: &Args) -> Result<Plan> {
    refuse_the_parse_suites_flags(args)?;
    let reference = Some(args.reference.as_str()).filter(|&name| name != REFERENCE);
    Ok(Plan {
        registry: args.ending.registry.load()?,
        line_up: LineUp::of(suites::named(args.suite)?, &args.adapters, reference)?,
        seed: (args.seed).unwrap_or_else(|| graphql_fuzz::rand::random::<u32>().into()),
        amount: (args.cases).map_or(
            Amount::Time(args.time.unwrap_or(DEFAULT_TIME)),
            Amount::Cases,
        ),
        shard: args.shard,
        jobs: args.ending.jobs(),
        time_limit: args.worker_limits.timeout,
        uses_corpus: !args.no_corpus,
    })
}
