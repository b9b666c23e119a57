//! `gqlconform gen`

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Context, Result};
use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
use graphql_fuzz::{GENERATORS, NamedGenerator, Options, visible};

use super::Exit;
use crate::stored;
use crate::suggest::did_you_mean;
use crate::suites::parse::{random_case, text_of};
use crate::terminal::{self, Reader, counted};

/// The random inputs of `run`: every generator, with mutations.
const CASES: &str = "cases";

#[derive(clap::Args)]
pub struct Args {
    /// Which generator; `cases` is the random mix of `run`, mutations included [default: operation and schema by turns]
    #[arg(long, value_name = "NAME")]
    generator: Option<String>,
    /// The same seed gives the same inputs [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Write one file for each input into this folder, in place of printing them
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// List the generators
    #[arg(long, exclusive = true)]
    list: bool,
}

pub fn execute(args: &Args) -> Result<Exit> {
    if args.list {
        let rows = GENERATORS.iter().map(|generator| {
            vec![
                generator.name.to_owned(),
                format!("{:?}", generator.promise).to_lowercase(),
            ]
        });
        let rows: Vec<_> = [vec![CASES.to_owned(), "mixed".to_owned()]]
            .into_iter()
            .chain(rows)
            .collect();
        terminal::print_lines(&terminal::table(&rows, 2))?;
        return Ok(Exit::Clean);
    }
    let generators = match args.generator.as_deref() {
        Some(CASES) => Vec::new(),
        Some(name) => vec![named(name)?],
        None => vec![named("operation")?, named("schema")?],
    };
    if let Some(folder) = &args.out {
        stored::ensure_writable(folder)?;
    }
    let seed = args
        .seed
        .unwrap_or_else(|| graphql_fuzz::rand::random::<u32>().into());
    let (mut rng, mut turns) = (StdRng::seed_from_u64(seed), generators.iter().cycle());
    for index in 0..args.count {
        let (name, text) = match turns.next() {
            Some(generator) => (generator.name, (generator.generate)(&mut rng)),
            None => (
                CASES,
                text_of(random_case(seed, index, &Options::default(), true)),
            ),
        };
        if let Some(folder) = &args.out {
            let file = folder.join(format!("{name}-{seed}-{index:06}.graphql"));
            stored::write(&file, text.as_bytes())?;
        } else if terminal::offer(&as_printed(text))? == Reader::Gone {
            break;
        }
    }
    if let Some(folder) = &args.out {
        terminal::note(&format!(
            "Wrote {} to {}, seed {seed}.",
            counted(args.count, "file"),
            folder.display()
        ));
    }
    Ok(Exit::Clean)
}

pub fn as_printed(text: String) -> String {
    if std::io::stdout().is_terminal() {
        text.split('\n').map(|line| visible(line) + "\n").collect()
    } else {
        text + "\n"
    }
}

/// By the name of its function, with or without `gen_`.
fn named(name: &str) -> Result<&'static NamedGenerator> {
    let snake_case = name.replace('-', "_");
    let wanted = snake_case.strip_prefix("gen_").unwrap_or(&snake_case);
    GENERATORS
        .iter()
        .find(|generator| generator.name == wanted)
        .with_context(|| {
            let names: Vec<_> = GENERATORS
                .iter()
                .map(|generator| generator.name)
                .chain([CASES])
                .collect();
            format!(
                "unknown generator `{name}`{}; `gqlconform gen --list` shows them all",
                did_you_mean(wanted, &names)
            )
        })
}
