//! `gqlconform grammar`

mod cause;
mod child;
mod hunt;
mod keep;
mod program;
mod report;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use gqlconform_grammar::{Generator, Grammar, Input, Options, Separators};
use gqlconform_process::Stop;

use self::cause::Compare;
use self::hunt::Hunt;
use self::keep::Folder;
use self::program::Program;
use self::report::Report;
use super::Exit;
use super::generate::as_printed;
use super::options::parse_time;
use crate::campaign::Feed;
use crate::stored;
use crate::suggest::did_you_mean;
use crate::terminal::{self, Reader, counted};

pub const DEFAULT_DEPTH: u32 = 500;
const DEFAULT_FOLDER: &str = "grammar-failures";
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
    /// How many inputs
    #[arg(long, value_name = "N", default_value_t = 100)]
    iterations: u64,
    /// How many parser rules may nest
    #[arg(long, alias = "max_depth", value_name = "N", default_value_t = DEFAULT_DEPTH)]
    max_depth: u32,
    /// The same seed gives the same inputs [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What several programs must agree on
    #[arg(long, value_enum, default_value = "output")]
    compare: Compare,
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

impl Generation {
    fn entry_rule(&self) -> &str {
        self.entry_rule.as_deref().unwrap_or_default()
    }

    /// An endless stream of the grammar's inputs.
    pub fn feed(&self, path: &Path, seed: u64, max_depth: u32) -> Result<Feed> {
        let (_, mut generator) = self.start(path, seed, max_depth)?;
        let first = generator.generate()?;
        let rest = std::iter::from_fn(move || {
            let warn = |problem: &_| terminal::note(&format!("warning: inputs ran out: {problem}"));
            generator.generate().inspect_err(warn).ok()
        });
        let inputs = [first].into_iter().chain(rest.fuse());
        Ok(Feed::of_texts(inputs.map(Input::into_text)))
    }

    /// Reads the grammar, and shows its warnings.
    fn start(&self, path: &Path, seed: u64, max_depth: u32) -> Result<(Grammar, Generator)> {
        let grammar = Grammar::load(path, &self.lib)?;
        let options = Options {
            seed,
            max_depth,
            separators: match self.separators {
                SeparatorsName::Plain => Separators::Plain,
                SeparatorsName::Any => Separators::Any,
            },
        };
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

pub fn execute(args: &Args) -> Result<Exit> {
    let seed = args
        .seed
        .unwrap_or_else(|| graphql_fuzz::rand::random::<u32>().into());
    let programs = args.exec.iter().map(|line| Program::parse(line));
    let programs = programs.collect::<Result<Vec<_>>>()?;
    let (grammar, mut generator) = args.generation.start(&args.grammar, seed, args.max_depth)?;
    let mut report = Report::new(args, seed, &grammar);
    let stem = args.grammar.file_stem().unwrap_or_default();
    let name = format!("{}-{seed}", stem.to_string_lossy());
    if programs.is_empty() {
        return list_inputs(args, &name, generator, report).map(|()| Exit::Clean);
    }

    let parent = args.out.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
    let folder = Folder::claim(parent, &name)?;
    let interrupt = Stop::on_signals()?;
    let mut hunt = Hunt::new(args, &programs, &folder, &interrupt);
    let search = hunt.search(&mut generator);
    if search.is_err() && hunt.inputs_run == 0 {
        return search.map(|()| Exit::Clean);
    }
    // What was found before an error is still reported.
    report.iterations = hunt.inputs_run;
    report.failures = hunt.reduce(&grammar)?;
    report.partial = search.is_err() || interrupt.is_signalled();
    report.coverage = generator.coverage().into();
    if !report.failures.is_empty() {
        report.folder = Some(folder.name());
        folder.write_report(&report)?;
    }
    if args.json {
        terminal::print_json(&report)?;
    } else {
        terminal::print_lines(&report.lines())?;
    }
    search?;
    Ok(if report.partial {
        Exit::Interrupted
    } else {
        Exit::failing_if(!report.failures.is_empty())
    })
}

fn list_inputs(
    args: &Args,
    name: &str,
    mut generator: Generator,
    mut report: Report,
) -> Result<()> {
    let mut inputs = Vec::new();
    for index in 0..args.iterations {
        let text = generator.generate()?.into_text();
        if let Some(folder) = &args.out {
            stored::write(&folder.join(format!("{name}-{index:06}")), text.as_bytes())?;
        } else if args.json {
            inputs.push(text);
        } else if terminal::offer(&as_printed(text))? == Reader::Gone {
            return Ok(());
        }
    }
    report.iterations = args.iterations;
    report.coverage = generator.coverage().into();
    report.folder = args.out.as_ref().map(|out| out.display().to_string());
    if args.json {
        report.inputs = args.out.is_none().then_some(inputs);
        return terminal::print_json(&report);
    }
    let (count, seed) = (counted(args.iterations, "input"), report.seed);
    terminal::note(&match &report.folder {
        Some(folder) => format!("Wrote {count} to {folder}, seed {seed}."),
        None => format!("Printed {count}, seed {seed}."),
    });
    for line in report.coverage.lines() {
        terminal::note(&line);
    }
    Ok(())
}
