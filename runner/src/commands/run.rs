//! `gqlconform run`

use std::fs::File;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use gqlconform_adapters::suite::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::{Class, Gate, Gates};
use xxhash_rust::xxh3::xxh3_64;

use super::grammar::{DEFAULT_DEPTH, Generation};
use super::options::{EditionChoice, ResultsFolder, WorkerLimits, all_cores, parse_time};
use super::suite_choice::SuiteChoice;
use super::{Exit, closing_table};
use crate::available::AvailableParsers;
use crate::campaign::{self, Amount, Feed, Gathered, Plan, Settings, Shard, Suite};
use crate::documents::{self, Reading};
use crate::export::Exports;
use crate::file_hash::hash_of_file;
use crate::known::{KnownIssue, Registry, RegistryChoice};
use crate::results::finding::Finding;
use crate::results::format::{Folders, Scope};
use crate::results::{REFERENCE, Run};
use crate::suites::Selection;
use crate::terminal;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    suite: SuiteChoice,
    /// Your own files and folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The seed of the generated inputs [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to generate [default: 0 with a PATH]
    #[arg(long, value_name = "N", conflicts_with = "time")]
    cases: Option<u64>,
    /// Generate inputs, and end the run after about this long [default: 30s with no PATH]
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
    /// The parsers or engines to judge: NAME, NAME@VERSION, NAME@path=DIR, NAME@git=URL#REV or a
    /// driver's manifest [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    adapters: Vec<String>,
    /// The judge: our own reference, or any adapter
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
    /// Judge a subject again even if its build, inputs and settings are unchanged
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
    /// How many jobs [default: one for each core]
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
    pub exports: Exports,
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
        } || run.summary.regressions_without_a_finding().count() > 0;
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

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let seed = (args.seed).unwrap_or_else(|| graphql_fuzz::rand::random::<u32>().into());
    let (schema, mut documents) = args.suite.read(&args.reading, &args.paths)?;
    if let (SuiteName::Execute | SuiteName::Plan, Some(schema)) = (args.suite.suite, &schema) {
        documents.make_up_variables(schema);
    }
    let manifests = args.adapters.iter().chain([&args.reference]).map(Path::new);
    let files = documents
        .files
        .iter()
        .chain(&args.feed)
        .chain(&args.grammar);
    documents::ensure_apart(
        args.ending.exports.paths().chain(args.save_feed.as_deref()),
        files.map(PathBuf::as_path).chain(manifests),
    )?;
    let feed = args.feed(seed)?;
    let amount = match (args.cases, args.time) {
        (Some(cases), _) => Amount::Cases(cases),
        (None, None) if args.feed.is_some() => Amount::Cases(u64::MAX),
        (None, None) if !documents.list.is_empty() && feed.is_none() => Amount::Cases(0),
        (None, time) => Amount::Time(time.unwrap_or(DEFAULT_TIME)),
    };
    let (registry, selection) = (args.ending.registry.load()?, args.selection(amount));
    let suite = selection.open(available, &registry)?;
    let subjects = suite.participants().subjects.iter();
    let mut settings = Settings {
        tool: env!("CARGO_PKG_VERSION").into(),
        suite: selection.suite,
        seed,
        amount,
        edition: selection.edition,
        reference: suite.participants().reference.clone(),
        gates: selection.gates,
        uses_corpus: !args.no_corpus,
        subjects: (subjects.map(|it| (it.name.clone(), it.version.clone()))).collect(),
        are_subjects_named: !args.adapters.is_empty(),
        timeout: selection.timeout,
        memory: selection.memory,
        schema: schema.as_ref().map(|it| xxh3_64(it.as_bytes())),
        feed: args.hash_of_feed()?,
        scope: Scope::Filtered,
    };
    let is_our_own = documents.list.is_empty() && feed.is_none() && schema.is_none();
    let is_everything = settings.uses_corpus && !settings.are_subjects_named;
    if is_our_own
        && is_everything
        && settings.is_judged_as_standard()
        && settings.edition == Default::default()
    {
        settings.scope = Scope::Full;
    }
    let create = |path: &PathBuf| {
        let file = File::create(path).map(Mutex::new);
        file.with_context(|| format!("cannot write {}", path.display()))
    };
    let plan = Plan {
        documents,
        schema,
        feed,
        saved_feed: args.save_feed.as_ref().map(create).transpose()?,
        shard: args.shard,
        may_reuse: !args.force,
        ..Plan::of(settings, args.ending.jobs())
    };
    args.ending.conduct(&*suite, &plan, None, registry)
}

impl Args {
    fn feed(&self, seed: u64) -> Result<Option<Feed>> {
        let lacks_a_schema = self.suite.lacks_a_schema();
        let Some(grammar) = &self.grammar else {
            let (limits, is_timed) = (self.reading.limits, self.time.is_some());
            let read = |path| Feed::of_file(path, lacks_a_schema, limits, is_timed);
            return self.feed.as_deref().map(read).transpose();
        };
        ensure!(
            !lacks_a_schema,
            "in this suite, a grammar's operations need a --schema"
        );
        (self.generation.feed(grammar, seed, self.grammar_depth)).map(Some)
    }

    /// It lets `merge` refuse shards of different feeds. A pipe can be read only once.
    fn hash_of_feed(&self) -> Result<Option<u64>> {
        let file = self.feed.as_ref().or(self.grammar.as_ref());
        let file = file.filter(|it| self.shard.is_some() && it.is_file());
        file.map(|it| Ok(hash_of_file(it)?.digest())).transpose()
    }

    fn selection(&self, amount: Amount) -> Selection {
        let reference = Some(self.reference.clone()).filter(|name| name != REFERENCE);
        let standard =
            (self.worker_limits).selection(self.suite.suite, &self.adapters, self.edition.edition);
        Selection {
            words: self.adapters.iter().chain(&reference).cloned().collect(),
            reference,
            gates: match self.gates[..] {
                [] => Gates::ALL,
                _ => self.gates.iter().copied().collect(),
            },
            first_wait: amount.wait_for_a_call(standard.timeout),
            ..standard
        }
    }
}

impl Ending {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(all_cores, |jobs| jobs.get().into())
    }

    /// Runs the campaign, then stores, exports and prints its run.
    pub fn conduct(
        &self,
        suite: &dyn Suite,
        plan: &Plan,
        shards: Option<Gathered>,
        mut registry: Registry,
    ) -> Result<Exit> {
        let (participants, store) = (suite.participants(), self.results.store());
        self.exports.prepare()?;
        store.prepare()?;

        let signals = Stop::on_signals()?;
        let mut run = campaign::run(suite, plan, shards, &mut registry, &store, &signals)?;
        let typed = |path: &Path| path.to_string_lossy().into_owned();
        run.summary.folders = Folders {
            out: self.results.given().map(typed),
            known_issues: self.registry.known_issues.as_deref().map(typed),
        };
        let known_issues = registry.issues.iter().map(KnownIssue::entry);
        store.add(&run, suite.corpus().as_ref(), known_issues.collect())?;

        self.exports.write(&run)?;
        terminal::print_lines(&closing_table::lines(
            &run,
            participants,
            &registry,
            &self.results,
        ))?;
        participants.ensure_none_left_out()?;
        plan.documents.ensure_all_read()?;
        if run.summary.run.partial {
            return Ok(Exit::Interrupted);
        }
        self.fail_on.exit_of(&run)
    }
}
