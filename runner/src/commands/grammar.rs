//! `gqlconform grammar`

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use gqlconform_grammar::fuzz::report::Report;
use gqlconform_grammar::fuzz::{self, Compare, Observer, Program, Settings};
use gqlconform_grammar::{Generator, Grammar, Input, Options, Separators};
use gqlconform_process::Stop;

use super::Exit;
use super::generate::as_printed;
use super::options::parse_time;
use crate::campaign::{Feed, Progress};
use crate::suggest::did_you_mean;
use crate::terminal::{self, Reader, counted};

pub const DEFAULT_DEPTH: u32 = 500;
const DEFAULT_ITERATIONS: u64 = 100;
const MOST_WARNINGS_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(mut_arg("entry_rule", |arg| arg.required(true)))]
pub struct Args {
    /// An ANTLR4 grammar; of a split one, the parser grammar
    #[arg(value_name = "FILE.g4")]
    grammar: PathBuf,
    #[command(flatten)]
    generation: Generation,
    /// A program, with its arguments, that reads an input on standard input. With several, they are compared; with none, the inputs are printed
    #[arg(long, value_name = "PROGRAM")]
    exec: Vec<String>,
    /// How many inputs [default: 100, or as many as --time allows]
    #[arg(long, value_name = "N")]
    iterations: Option<u64>,
    /// The time for the whole run, reducing included
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// How many parser rules may nest
    #[arg(long, alias = "max_depth", value_name = "N", default_value_t = DEFAULT_DEPTH)]
    max_depth: u32,
    /// The same seed gives the same inputs [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What several programs must agree on
    #[arg(long, value_enum, default_value = "output")]
    compare: CompareName,
    /// The time for one run of a program
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    timeout: Duration,
    /// The time for reducing the input of one cause
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_time)]
    reduce_time: Duration,
    /// How many inputs to run at once
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZero<u8>,
    /// Where failures are kept [default: grammar-failures]; with no program, where the inputs are written
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

/// How inputs are made from the argument `grammar`, which the command has to define.
#[derive(clap::Args)]
pub struct Generation {
    /// The grammar's rule that each input is one of
    #[arg(long, alias = "entry_rule", value_name = "RULE", requires = "grammar")]
    entry_rule: Option<String>,
    /// What stands between the grammar's tokens
    #[arg(long, value_enum, default_value = "plain", requires = "grammar")]
    separators: SeparatorsName,
    /// Another folder with grammars that `import` or `tokenVocab` names
    #[arg(long, value_name = "DIR", requires = "grammar")]
    lib: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SeparatorsName {
    /// A space or nothing, unless the tokens need more
    Plain,
    /// Anything that the grammar skips, such as comments and line breaks
    Any,
}

#[derive(Clone, Copy, ValueEnum)]
enum CompareName {
    /// On whether they succeed and, if they do, on their standard output
    Output,
    /// Only on whether they succeed
    Status,
}

impl Generation {
    fn entry_rule(&self) -> &str {
        self.entry_rule.as_deref().unwrap_or_default()
    }

    /// An endless stream of the grammar's inputs.
    pub fn feed(&self, path: &Path, seed: u64, max_depth: u32) -> Result<Feed> {
        let (_, mut generator) = self.start(path, self.options(seed, max_depth))?;
        let first = generator.generate()?;
        let rest = std::iter::from_fn(move || {
            let warn = |problem: &_| terminal::note(&format!("warning: inputs ran out: {problem}"));
            generator.generate().inspect_err(warn).ok()
        });
        let inputs = [first].into_iter().chain(rest.fuse());
        Ok(Feed::of_texts(inputs.map(Input::into_text)))
    }

    fn options(&self, seed: u64, max_depth: u32) -> Options {
        Options {
            seed,
            max_depth,
            separators: match self.separators {
                SeparatorsName::Plain => Separators::Plain,
                SeparatorsName::Any => Separators::Any,
            },
        }
    }

    /// Reads the grammar, and shows its warnings.
    fn start(&self, path: &Path, options: Options) -> Result<(Grammar, Generator)> {
        let grammar = Grammar::load(path, &self.lib)?;
        let entry_rule = self.entry_rule();
        let generator = Generator::new(&grammar, entry_rule, options).map_err(|problem| {
            let rules: Vec<_> = grammar.rules().collect();
            let is_lexer = rules.iter().all(|r| r.starts_with(char::is_uppercase));
            match problem.line {
                Some(_) => anyhow!(problem),
                None if is_lexer && entry_rule.starts_with(char::is_lowercase) => {
                    anyhow!("{problem}, nor any parser rule; name the parser grammar")
                }
                None => anyhow!("{problem}{}", did_you_mean(entry_rule, &rules)),
            }
        })?;
        let warnings = grammar.warnings();
        for warning in warnings.iter().take(MOST_WARNINGS_SHOWN) {
            terminal::note(&format!("warning: {warning}"));
        }
        if let more @ 1.. = warnings.len().saturating_sub(MOST_WARNINGS_SHOWN) {
            terminal::note(&format!(
                "warning: and {more} more, which `gqlconform grammar --json` lists"
            ));
        }
        Ok((grammar, generator))
    }
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        let programs = self.exec.iter().map(|line| Program::parse(line));
        let most = self.time.map_or(DEFAULT_ITERATIONS, |_| u64::MAX);
        Ok(Settings {
            programs: programs.collect::<Result<_>>()?,
            compare: match self.compare {
                CompareName::Output => Compare::Output,
                CompareName::Status => Compare::Status,
            },
            iterations: self.iterations.unwrap_or(most),
            time: self.time,
            timeout: self.timeout,
            reduce_time: self.reduce_time,
            jobs: self.jobs,
            out: self.out.clone(),
        })
    }
}

/// Shows a run's progress, and prints the inputs or gathers them for the JSON report.
struct Screen {
    progress: Option<Progress>,
    inputs: Option<Vec<String>>,
    reader: Reader,
}

impl Observer for Screen {
    fn begin(&mut self, phase: &'static str, steps: u64) {
        (self.progress.get_or_insert_with(Progress::new)).begin(phase, steps as usize);
    }

    fn advance(&mut self, steps: u64, causes: usize) {
        if let Some(progress) = &self.progress {
            progress.show(steps, counted(causes, "cause"));
        }
    }

    fn take(&mut self, input: String) -> Result<bool> {
        match &mut self.inputs {
            Some(inputs) => inputs.push(input),
            None => self.reader = terminal::offer(&as_printed(input))?,
        }
        Ok(self.reader == Reader::Present)
    }
}

pub fn execute(args: &Args) -> Result<Exit> {
    let (settings, generation) = (args.settings()?, &args.generation);
    let seed = (args.seed).unwrap_or_else(|| graphql_fuzz::rand::random::<u32>().into());
    let options = generation.options(seed, args.max_depth);
    let (grammar, generator) = generation.start(&args.grammar, options)?;
    let (rule, programs) = (generation.entry_rule(), &settings.programs);
    let mut report = Report::new(&args.grammar, &grammar, rule, &options, programs);
    let mut screen = Screen {
        progress: None,
        inputs: (args.json && programs.is_empty() && args.out.is_none()).then(Vec::new),
        reader: Reader::Present,
    };
    // With no program there is nothing to keep, and a signal may end the process as it is.
    let stop = (!programs.is_empty()).then(Stop::on_signals).transpose()?;
    let stop = stop.unwrap_or_default();
    let ran = fuzz::run(
        (&grammar, generator),
        &settings,
        &mut report,
        &mut screen,
        &stop,
    );
    drop(screen.progress);
    report.inputs = screen.inputs;
    // What was found before an error is still reported.
    let has_a_report = ran.is_ok() || report.partial && report.iterations > 0;
    if has_a_report && screen.reader == Reader::Present {
        terminal::grammar::print(&report, args.json)?;
    }
    ran?;
    Ok(if report.partial {
        Exit::Interrupted
    } else {
        Exit::failing_if(!report.failures.is_empty())
    })
}
