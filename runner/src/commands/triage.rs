//! `gqlconform triage`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use graphql_fuzz::Class;

use super::Exit;
use super::closing_table::one_line;
use super::options::ResultsFolder;
use crate::known::{KnownIssue, Registry, RegistryChoice};
use crate::results::Run;
use crate::results::finding::{Finding, FindingId};
use crate::results::format::{IssueStatus, KnownIssueState, State};
use crate::stored;
use crate::suggest::did_you_mean;
use crate::terminal::{self, counted};

const ALL: &str = "all";

#[derive(clap::Args)]
pub struct Args {
    /// Add this finding to the registry, or with `all` every new bug
    #[arg(long, value_name = "ID|all", value_delimiter = ',')]
    accept: Vec<String>,
    /// The status to give what is accepted
    #[arg(long, value_enum, default_value = "open", requires = "accept")]
    status: IssueStatus,
    /// The link to the upstream report of what is accepted
    #[arg(long, value_name = "URL", requires = "accept")]
    upstream: Option<String>,
    /// Record these known issues as fixed, or with no ID all that a run found fixed
    #[arg(long, value_name = "ID", num_args = 0.., value_delimiter = ',', conflicts_with = "accept")]
    mark_fixed: Option<Vec<String>>,
    /// The run to triage [default: the newest of each suite]
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    #[command(flatten)]
    results: ResultsFolder,
    #[command(flatten)]
    registry: RegistryChoice,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let store = args.results.store();
    let runs = match &args.run {
        Some(id) => vec![store.run(Some(id))?],
        None => store.newest_of_each_suite()?,
    };
    let is_yet_to_be_made = args.registry.folder().is_some_and(|it| !it.exists());
    let mut registry = match is_yet_to_be_made && !args.accept.is_empty() {
        true => Registry::default(),
        false => args.registry.load()?,
    };
    (runs.iter().flat_map(Run::findings)).for_each(|(_, finding)| registry.adopt(finding));
    let lines = match &args.mark_fixed {
        Some(ids) => mark_fixed(ids, &runs, &registry, args.folder()?)?,
        None if !args.accept.is_empty() => accept(args, &runs, &registry)?,
        None => runs.iter().flat_map(|run| list(run, &registry)).collect(),
    };
    terminal::print_lines(&lines)?;
    Ok(Exit::Clean)
}

impl Args {
    fn folder(&self) -> Result<PathBuf> {
        self.registry.folder().context(
            "the built-in registry cannot change; name a folder of yours with --known-issues DIR",
        )
    }
}

/// By today's registry, which may have changed since the run.
fn bugs_in_state<'r>(
    run: &'r Run,
    registry: &Registry,
    state: State,
) -> Vec<(&'r str, &'r Finding)> {
    run.findings()
        .filter(|(_, it)| it.class == Class::Bug && registry.standing(&it.id).1 == state)
        .collect()
}

/// The issues that are listed as open, and that the run found fixed.
fn mended<'r>(run: &Run, registry: &'r Registry) -> Vec<&'r KnownIssue> {
    let is_fixed = |it: &&KnownIssueState| it.state == State::Fixed && !it.is_of_another_release();
    let fixed = run.summary.known_issues.iter().filter(is_fixed);
    let mut issues: Vec<_> = fixed.filter_map(|it| registry.named(&it.id)).collect();
    issues.retain(|issue| issue.record.status != IssueStatus::Fixed);
    issues.dedup_by_key(|issue| &issue.id);
    issues
}

fn titled(issue: &KnownIssue) -> String {
    format!("  {}  {}", issue.id, issue.record.title)
}

fn list(run: &Run, registry: &Registry) -> Vec<String> {
    let [new, regressed] =
        [State::New, State::Regressed].map(|it| bugs_in_state(run, registry, it));
    let listed = |(parser, bug): &(&str, &Finding)| format!("  {}", one_line(parser, bug));
    let (entry, bugs) = (&run.summary.run, counted(new.len(), "new bug"));
    let mut lines = vec![format!(
        "Run {} of the {} suite has {bugs}.",
        entry.id, entry.suite
    )];
    lines.extend(new.iter().map(listed));
    if !new.is_empty() {
        lines.push("Accept one with `--accept ID`, or all with `--accept all`.".into());
    }
    let seldom = run.summary.regressions_without_a_finding();
    let seldom = seldom.filter_map(|it| registry.named(&it.id)).map(titled);
    let regressed: Vec<_> = regressed.iter().map(listed).chain(seldom).collect();
    if !regressed.is_empty() {
        lines.push("Listed as fixed, but failing again:".into());
        lines.extend(regressed);
    }
    let mended = mended(run, registry);
    if !mended.is_empty() {
        lines.push("No longer failing; record that with `--mark-fixed`, so that a return counts as a regression:".into());
        lines.extend(mended.into_iter().map(titled));
    }
    lines
}

fn mark_fixed(
    ids: &[String],
    runs: &[Run],
    registry: &Registry,
    folder: PathBuf,
) -> Result<Vec<String>> {
    let mut issues: Vec<_> = runs.iter().flat_map(|run| mended(run, registry)).collect();
    let mut chosen = Vec::new();
    for id in ids {
        let Some(issue) = registry
            .named(id)
            .or(registry.covering(&FindingId(id.clone())))
        else {
            let known: Vec<_> = registry.issues.iter().map(|it| &it.id).collect();
            bail!("there is no known issue `{id}`{}", did_you_mean(id, &known));
        };
        if issue.record.status != IssueStatus::Fixed && issues.iter().all(|it| it.id != issue.id) {
            let mut states = runs.iter().flat_map(|run| &run.summary.known_issues);
            let found = match states.find(|it| it.id == issue.id && it.state != State::Fixed) {
                Some(KnownIssueState {
                    state,
                    reason: Some(why),
                    ..
                }) => format!("found it {state}: {why}"),
                Some(_) => "found that it still fails".into(),
                None => "did not show that it is fixed".into(),
            };
            bail!("{} is not marked, as the run {found}", issue.id);
        }
        chosen.push(&issue.id);
    }
    issues.retain(|issue| ids.is_empty() || chosen.contains(&&issue.id));
    (issues.iter()).try_for_each(|issue| issue.set_status_in(&folder, IssueStatus::Fixed))?;
    let marked = counted(issues.len(), "known issue");
    let last = format!("Marked {marked} as fixed in {}.", folder.display());
    Ok(issues.into_iter().map(titled).chain([last]).collect())
}

fn accept(args: &Args, runs: &[Run], registry: &Registry) -> Result<Vec<String>> {
    let (folder, mut chosen) = (args.folder()?, Vec::new());
    for id in &args.accept {
        if id != ALL {
            chosen.push(not_yet_known(runs, registry, id)?);
            continue;
        }
        for run in runs {
            let new = bugs_in_state(run, registry, State::New).into_iter();
            chosen.extend(new.map(|(parser, finding)| (run, parser, finding)));
        }
    }
    chosen.sort_by_key(|(.., finding)| &finding.id);
    chosen.dedup_by_key(|(.., finding)| &finding.id);

    stored::ensure_writable(&folder)?;
    let mut lines = Vec::new();
    for (run, parser, finding) in &chosen {
        let upstream = args.upstream.clone();
        let issue = KnownIssue::of_finding(finding, parser, &run.summary, args.status, upstream)?;
        issue.create_in(&folder)?;
        lines.push(titled(&issue));
    }
    let added = counted(chosen.len(), "known issue");
    lines.push(format!("Added {added} to {}.", folder.display()));
    Ok(lines)
}

fn not_yet_known<'r>(
    runs: &'r [Run],
    registry: &Registry,
    id: &str,
) -> Result<(&'r Run, &'r str, &'r Finding)> {
    let all =
        || (runs.iter()).flat_map(|run| run.findings().map(move |(parser, it)| (run, parser, it)));
    let Some(found) = all().find(|(.., finding)| finding.id.0 == id) else {
        let ids: Vec<_> = all().map(|(.., finding)| &finding.id.0).collect();
        let runs: Vec<_> = runs.iter().map(|run| &*run.summary.run.id).collect();
        bail!(
            "there is no finding `{id}` in run {}{}",
            runs.join(" or "),
            did_you_mean(id, &ids)
        );
    };
    if let Some(issue) = registry.covering(&found.2.id) {
        bail!("{id} is covered by the known issue {} already", issue.id);
    }
    Ok(found)
}
