//! `gqlconform run`

pub(super) mod suite;

use std::fs::File;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use gqlconform_adapters::engine::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::{Class, Gate, Gates};

use super::grammar::{DEFAULT_DEPTH, Generation};
use super::options::{EditionChoice, ResultsFolder, WorkerLimits, all_cores, parse_time};
use super::{Exit, closing_table};
use crate::campaign::{self, Amount, Feed, Plan, Shard};
use crate::documents::Reading;
use crate::export::Exports;
use crate::known::{KnownIssue, Registry, RegistryChoice};
use crate::pool::Pool;
use crate::results::finding::Finding;
use crate::results::format::{CorpusFile, Role};
use crate::results::{Run, Store};
use crate::roster::{REFERENCE, Roster};
use crate::terminal;
use crate::worker::Setup;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    /// What to judge: parse, validate, plan or execute
    #[arg(long, value_name = "NAME", default_value_t, value_parser = suite::parse_name)]
    suite: SuiteName,
    /// Your own files, and folders of .graphql, .gql and .graphqls files
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The seed of the generated inputs [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to generate [default: 0 with a PATH]
    #[arg(long, value_name = "N", conflicts_with = "time")]
    cases: Option<u64>,
    /// Generate inputs for a run of about this long [default: 30s with no PATH]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Judge the inputs in this JSON Lines file, or `-`, in place of generated ones
    #[arg(long, value_name = "FILE")]
    feed: Option<PathBuf>,
    /// Write the generated inputs to this file, in the form that --feed reads
    #[arg(long, value_name = "FILE", conflicts_with = "feed")]
    save_feed: Option<PathBuf>,
    /// Generate the inputs from this ANTLR4 grammar
    #[arg(
        long,
        value_name = "FILE.g4",
        requires = "entry_rule",
        conflicts_with = "feed"
    )]
    grammar: Option<PathBuf>,
    #[command(flatten)]
    generation: Generation,
    /// How many of the grammar's parser rules may nest
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DEPTH, requires = "grammar")]
    grammar_depth: u32,
    /// Do part I of N of the run, for `gqlconform merge`
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// The parsers to judge: NAME, NAME@VERSION, NAME@path=DIR, NAME@git=URL#REV or a driver's
    /// manifest [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    adapters: Vec<String>,
    /// The judge: our own parser, or any adapter
    #[arg(long, value_name = "NAME", default_value = REFERENCE)]
    reference: String,
    /// The gates to hold them to, such as verdict,tree [default: all]. A death always counts
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parse_gate)]
    gates: Vec<Gate>,
    #[command(flatten)]
    edition: EditionChoice,

    /// Leave out the corpus and the known issues, as inputs and as seeds of mutation
    #[arg(long)]
    no_corpus: bool,
    /// Run a parser again even if its build, inputs and settings are unchanged
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    ending: Ending,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

/// The flags that `run` and `merge` share.
#[derive(clap::Args)]
pub(super) struct Ending {
    /// How many workers [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u16>>,
    #[command(flatten)]
    results: ResultsFolder,
    /// Which findings make the exit code 1
    #[arg(long, value_enum, default_value = "never")]
    fail_on: FailOn,
    #[command(flatten)]
    pub registry: RegistryChoice,
    #[command(flatten)]
    exports: Exports,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    /// A bug that no known issue covers, or one that is listed as fixed
    New,
    /// Any bug
    Bug,
    Never,
}

impl FailOn {
    fn exit_of(self, run: &Run) -> Result<Exit> {
        let mut findings = run.findings().map(|(_, finding)| finding);
        let fails = match self {
            Self::New => findings.any(Finding::is_new_bug),
            Self::Bug => findings.any(|finding| finding.class == Class::Bug),
            Self::Never => return Ok(Exit::Clean),
        };
        match run.summary.doubts().find(|_| !fails) {
            Some(doubt) => bail!("the run cannot pass --fail-on, as {doubt}"),
            None => Ok(Exit::failing_if(fails)),
        }
    }
}

fn parse_gate(text: &str) -> Result<Gate, String> {
    let names: Vec<_> = Gate::ALL.iter().map(Gate::to_string).collect();
    text.parse()
        .map_err(|_| format!("the gates are {}", names.join(", ")))
}

pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    if !args.suite.is_parse() {
        return suite::execute(args);
    }
    let words = args.adapters.iter().chain([&args.reference]);
    let roster = &roster.inviting(words, args.worker_limits.timeout)?;
    let plan = plan_of(args, roster)?;
    let exit = args
        .ending
        .conduct(&plan, roster, |pool, store, interrupt| {
            campaign::run(&plan, pool, store, interrupt)
        })?;
    plan.documents.ensure_all_read().map(|()| exit)
}

impl Ending {
    /// Gives the campaign its workers, then stores, exports and prints its run.
    pub fn conduct(
        &self,
        plan: &Plan,
        roster: &Roster,
        campaign: impl FnOnce(&mut Pool, &Store, &Stop) -> Result<(Run, Option<CorpusFile>)>,
    ) -> Result<Exit> {
        let names: Vec<_> = plan.parsers.iter().map(|it| it.name.clone()).collect();
        self.around(&names, &plan.registry, Some(roster), |store, interrupt| {
            let setup = plan.setup.clone();
            let mut pool = Pool::new(setup, self.jobs(), plan.time_limit, interrupt.clone());
            campaign(&mut pool, store, interrupt)
        })
    }

    fn jobs(&self) -> usize {
        self.jobs.map_or_else(all_cores, |jobs| jobs.get().into())
    }

    /// What comes before and after the campaign, in every suite.
    fn around(
        &self,
        judged: &[String],
        registry: &Registry,
        roster: Option<&Roster>,
        campaign: impl FnOnce(&Store, &Stop) -> Result<(Run, Option<CorpusFile>)>,
    ) -> Result<Exit> {
        self.exports.prepare()?;
        let store = self.results.store();
        store.prepare()?;

        let (mut run, corpus) = campaign(&store, &Stop::on_signals()?)?;
        let left_out = roster.into_iter().flat_map(Roster::left_out);
        (run.summary.harness_faults)
            .extend(left_out.map(|word| format!("{word} could not be used, and is left out")));
        let known_issues = registry.issues.iter().map(KnownIssue::entry);
        store.add(&run, corpus.as_ref(), known_issues.collect())?;

        self.exports.write(&run)?;
        let lines = closing_table::lines(&run, judged, registry, roster, store.root());
        terminal::print_lines(&lines)?;
        roster.map_or(Ok(()), Roster::ensure_none_left_out)?;
        if run.summary.run.partial {
            return Ok(Exit::Interrupted);
        }
        self.fail_on.exit_of(&run)
    }
}

fn plan_of(args: &Args, roster: &Roster) -> Result<Plan> {
    let authority = Some(&args.reference)
        .filter(|name| *name != REFERENCE)
        .map(|name| roster.find(name))
        .transpose()?;
    if authority.is_some_and(|authority| authority.role == Role::Planner) {
        bail!(
            "{} is a query planner, and cannot be the reference",
            args.reference
        );
    }
    let mut parsers = roster.select(&args.adapters)?;
    parsers.retain(|parser| authority.is_none_or(|it| it.name != parser.name));
    if parsers.is_empty() {
        bail!(
            "{} is the reference, so there is no parser left to judge",
            args.reference
        );
    }
    let gates = if args.gates.is_empty() {
        Gates::ALL
    } else {
        args.gates.iter().copied().collect()
    };
    let standard = args.worker_limits.setup(roster, args.edition.edition);
    let seed = args
        .seed
        .unwrap_or_else(|| graphql_fuzz::rand::random::<u32>().into());
    let feed = match &args.grammar {
        Some(grammar) => Some(args.generation.feed(grammar, seed, args.grammar_depth)?),
        None => args.feed.as_deref().map(Feed::of_file).transpose()?,
    };
    let amount = match (args.cases, args.time) {
        (Some(cases), _) => Amount::Cases(cases),
        (None, None) if args.feed.is_some() => Amount::Cases(u64::MAX),
        (None, None) if !args.paths.is_empty() && feed.is_none() => Amount::Cases(0),
        (None, time) => Amount::Time(time.unwrap_or(DEFAULT_TIME)),
    };
    Ok(Plan {
        parsers,
        are_parsers_named: !args.adapters.is_empty(),
        witnesses: roster.witnesses(),
        setup: Setup {
            authority: authority.map(|authority| authority.name.clone()),
            gates,
            ..standard
        },
        time_limit: args.worker_limits.timeout,
        documents: args.reading.documents(&args.paths)?,
        uses_corpus: !args.no_corpus,
        registry: args.ending.registry.load()?,
        seed,
        amount,
        feed,
        saved_feed: args
            .save_feed
            .as_ref()
            .map(|path| {
                File::create(path)
                    .map(Mutex::new)
                    .with_context(|| format!("cannot write {}", path.display()))
            })
            .transpose()?,
        shard: args.shard,
        may_reuse: !args.force,
    })
}
