//! `gqlconform diff`

use std::path::Path;

use anyhow::{Result, bail};

use super::Exit;
use super::options::ResultsFolder;
use crate::export::comparison::{Comparison, Label, Pair, ParserChanges};
use crate::results::{Run, Store};
use crate::terminal::percent;
use crate::terminal::{self, counted};

#[derive(clap::Args)]
#[command(after_help = "The exit code is 1 if the second run has a bug that the first has not.")]
pub struct Args {
    /// A run's id, a run's folder, or a results folder for its newest run
    #[arg(value_name = "RUN")]
    first: String,
    /// The run to compare with it
    #[arg(value_name = "RUN")]
    second: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    results: ResultsFolder,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let (first, second) = (&args.find(&args.first)?, &args.find(&args.second)?);
    let suites = [first, second].map(|run| run.summary.run.suite);
    if suites[0] != suites[1] {
        bail!(
            "the first run is of the {} suite and the second of the {} suite, so they have nothing to compare",
            suites[0],
            suites[1]
        );
    }
    let comparison = Comparison::of(Pair { first, second });
    if args.json {
        terminal::print_json(&comparison)?;
    } else {
        terminal::print_lines(&lines(&comparison))?;
    }
    Ok(Exit::failing_if(comparison.new_bugs > 0))
}

impl Args {
    fn find(&self, name: &str) -> Result<Run> {
        let path = Path::new(name);
        if path.join("summary.json").exists() {
            Run::read(path)
        } else if path.join("data/runs").exists() {
            Store::at(path).run(None)
        } else if path.exists() {
            bail!(
                "{name} is neither a run's folder (with summary.json) nor a results folder (with data/runs)"
            );
        } else if name.contains('/') {
            bail!("there is no folder {name}");
        } else {
            self.results.store().run(Some(name))
        }
    }
}

fn lines(comparison: &Comparison<'_>) -> Vec<String> {
    let Pair { first, second } = comparison.runs;
    let mut lines = vec![format!("From run {first} to run {second}")];
    lines.extend(comparison.caveats.iter().cloned());
    lines.push(String::new());
    for (name, changes) in &comparison.parsers {
        lines.extend(parser_lines(name, changes));
    }
    lines.push(String::new());
    if (comparison.parsers.values())
        .any(|changes| !changes.not_seen.is_empty() && changes.version.second.is_some())
    {
        lines.push(
            "What is not seen need not be fixed: the second run did not replay it. `gqlconform repro ID` does."
                .into(),
        );
    }
    lines.push(format!(
        "The second run has {} that the first has not.",
        counted(comparison.new_bugs, "bug")
    ));
    lines
}

fn parser_lines(name: &str, changes: &ParserChanges<'_>) -> Vec<String> {
    let change = |Pair { first, second }: Pair<String>| {
        if first == second {
            first
        } else {
            format!("{first} -> {second}")
        }
    };
    let mut heading = match (changes.version.first, changes.version.second) {
        (Some(version), None) => return vec![format!("{name} {version}: only in the first run")],
        (None, Some(version)) => format!("{name} {version}: only in the second run"),
        _ => {
            let versions = changes.version.map(|it| it.unwrap_or_default().to_owned());
            format!("{name} {}", change(versions))
        }
    };
    if changes.score.first.or(changes.score.second).is_some() {
        heading += &format!(", score {}", change(changes.score.map(percent)));
    }
    let row = |what: &str, class: String, found: &Label<'_>| {
        let id = found.id.to_string();
        vec![format!("  {what}"), class, id, found.title.to_owned()]
    };
    let groups = [
        ("appeared", &changes.appeared),
        ("fixed", &changes.fixed),
        ("not seen", &changes.not_seen),
    ];
    let mut rows = Vec::new();
    for (what, findings) in groups {
        rows.extend((findings.iter()).map(|found| row(what, found.class.to_string(), found)));
    }
    rows.extend(changes.reclassed.iter().map(|moved| {
        let classes = format!("{} -> {}", moved.first_class, moved.finding.class);
        row("reclassed", classes, &moved.finding)
    }));
    if rows.is_empty() {
        heading += ": the same findings";
    }
    [vec![heading], terminal::table(&rows, 4)].concat()
}
