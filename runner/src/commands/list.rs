//! `gqlconform list`

use anyhow::{Result, bail};
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Class, FindingKind, Severity};
use serde::Serialize;

use super::Exit;
use super::lookup::Lookup;
use super::suite_choice::parse_suite;
use crate::known::Registry;
use crate::results::finding::{Background, rank};
use crate::results::format::{FORMAT, IssueStatus, State};
use crate::results::{Run, crate_of};
use crate::suggest::did_you_mean;
use crate::terminal::{self, counted, table};

#[derive(clap::Args)]
pub struct Args {
    /// Only these parsers or engines
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    adapters: Vec<String>,
    /// Only this suite
    #[arg(long, value_name = "NAME", value_parser = parse_suite)]
    suite: Option<SuiteName>,
    /// Only these: crash, wrong-answer, refuses-valid, accepts-invalid or diagnostic
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = parse_severity)]
    severity: Vec<Severity>,
    /// The run [default: for each parser or engine, the newest of each suite that has it]
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lookup: Lookup,
}

fn parse_severity(text: &str) -> Result<Severity, String> {
    let names: Vec<_> = Severity::ALL.iter().map(Severity::to_string).collect();
    (text.parse()).map_err(|_| format!("the severities are {}", names.join(", ")))
}

#[derive(Serialize)]
struct Row {
    id: String,
    parser: String,
    suite: SuiteName,
    severity: Severity,
    kind: FindingKind,
    title: String,
    state: State,
    known_issue: Option<String>,
    /// Absent for an issue of the registry.
    run: Option<String>,
    #[serde(flatten)]
    background: Option<Background>,
}

/// The bugs of some subjects, each with its suite.
#[derive(Default)]
struct Listing {
    judged: Vec<(SuiteName, String)>,
    rows: Vec<Row>,
}

impl Listing {
    /// Adds the subjects that no earlier call has.
    fn add_run(&mut self, run: &Run) {
        let suite = run.summary.run.suite;
        let is_new = |name: &str| !self.judged.contains(&(suite, name.to_owned()));
        let bugs = (run.findings()).filter(|(name, it)| it.class == Class::Bug && is_new(name));
        self.rows.extend(bugs.map(|(parser, finding)| Row {
            id: finding.id.to_string(),
            parser: parser.into(),
            suite,
            severity: finding.kind.severity(),
            kind: finding.kind,
            title: finding.title.clone(),
            state: finding.state,
            known_issue: finding.known_issue.clone(),
            run: Some(run.summary.run.id.clone()),
            background: finding.background.clone(),
        }));
        (self.judged).extend(run.results.keys().map(|name| (suite, name.clone())));
    }

    fn add_registry(&mut self, registry: &Registry) {
        for issue in &registry.issues {
            let record = &issue.record;
            self.judged.push((record.suite, record.parser.clone()));
            self.rows
                .extend((record.status != IssueStatus::Fixed).then(|| Row {
                    id: issue.id.clone(),
                    parser: record.parser.clone(),
                    suite: record.suite,
                    severity: record.kind.severity(),
                    kind: record.kind,
                    title: record.title.clone(),
                    state: State::Known,
                    known_issue: Some(issue.id.clone()),
                    run: None,
                    background: Some(issue.background()),
                }));
        }
    }
}

pub fn execute(args: &Args) -> Result<Exit> {
    let (store, mut listing) = (args.lookup.results.store(), Listing::default());
    let runs = match &args.run {
        Some(id) => vec![store.run(Some(id))?],
        None => store.newest_of_each_subject()?,
    };
    runs.iter().for_each(|run| listing.add_run(run));
    if runs.is_empty() {
        let folder = store.root().display();
        terminal::note(&format!(
            "{folder} has no runs, so these are the known issues."
        ));
        listing.add_registry(&args.lookup.registry.load()?);
    }
    let is_in_suite = |suite| args.suite.is_none_or(|it| it == suite);
    let is_named = |name: &str, word: &str| name == word || crate_of(name) == word;
    // An empty list must not pass for a clean result.
    let judged = listing.judged.iter().filter(|it| is_in_suite(it.0));
    let judged: Vec<_> = judged.map(|it| it.1.as_str()).collect();
    let of_suite = args
        .suite
        .map_or(String::new(), |it| format!(" in the {it} suite"));
    if let Some(word) =
        (args.adapters.iter()).find(|it| !judged.iter().any(|name| is_named(name, it)))
    {
        bail!(
            "`{word}` has not been judged{of_suite}{}",
            did_you_mean(word, &judged)
        );
    } else if judged.is_empty() {
        bail!("nothing has been judged{of_suite}; `gqlconform run` does that");
    }
    let mut rows = listing.rows;
    rows.retain(|row| {
        is_in_suite(row.suite)
            && (args.severity.is_empty() || args.severity.contains(&row.severity))
            && (args.adapters.is_empty()
                || args.adapters.iter().any(|it| is_named(&row.parser, it)))
    });
    rows.sort_by_cached_key(|it| {
        (
            rank(Class::Bug, it.kind, it.background.as_ref()),
            it.id.clone(),
        )
    });
    if args.json {
        terminal::print_json(&serde_json::json!({"format": FORMAT, "findings": rows}))?;
        return Ok(Exit::Clean);
    }
    let cells = |row: &Row| {
        let version = Some(&row.parser).filter(|it| *it != crate_of(it));
        let id = row.id.clone() + &version.map_or(String::new(), |it| format!(" in {it}"));
        vec![
            row.severity.to_string(),
            row.suite.to_string(),
            row.state.to_string(),
            id,
            row.title.clone(),
        ]
    };
    let header = ["Severity", "Suite", "State", "Id", "Title"]
        .map(String::from)
        .to_vec();
    let cells: Vec<_> = [header].into_iter().chain(rows.iter().map(cells)).collect();
    let mut lines = table(&cells, cells[0].len());
    lines.push(format!(
        "{}. `gqlconform report ID` describes one.",
        counted(rows.len(), "bug")
    ));
    terminal::print_lines(&lines)?;
    Ok(Exit::Clean)
}
