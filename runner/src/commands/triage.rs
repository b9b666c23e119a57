//! `gqlconform triage`

use anyhow::{Context, Result, bail};
use graphql_fuzz::Class;

use super::Exit;
use super::closing_table::one_line;
use super::options::ResultsFolder;
use crate::known::{KnownIssue, Registry, RegistryChoice};
use crate::results::Run;
use crate::results::finding::Finding;
use crate::results::format::{IssueStatus, State};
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
    /// The run to triage [default: the newest]
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    #[command(flatten)]
    results: ResultsFolder,
    #[command(flatten)]
    registry: RegistryChoice,
}

pub fn execute(args: &Args) -> Result<Exit> {
    let run = args.results.store().run(args.run.as_deref())?;
    let lines = if args.accept.is_empty() {
        list(&run, &args.registry.load()?)
    } else {
        accept(args, &run)?
    };
    terminal::print_lines(&lines)?;
    Ok(Exit::Clean)
}

/// By today's registry, which may have changed since the run.
fn bugs_in_state<'r>(
    run: &'r Run,
    registry: &Registry,
    state: State,
) -> Vec<(&'r str, &'r Finding)> {
    run.findings()
        .filter(|(_, finding)| {
            finding.class == Class::Bug && registry.standing(&finding.id).1 == state
        })
        .collect()
}

fn list(run: &Run, registry: &Registry) -> Vec<String> {
    let (new, regressed) = (
        bugs_in_state(run, registry, State::New),
        bugs_in_state(run, registry, State::Regressed),
    );
    let listed = |bugs: &[(&str, &Finding)]| {
        bugs.iter()
            .map(|(parser, bug)| format!("  {}", one_line(parser, bug)))
            .collect::<Vec<_>>()
    };
    let mut lines = vec![format!(
        "Run {} has {}.",
        run.summary.run.id,
        counted(new.len(), "new bug")
    )];
    lines.extend(listed(&new));
    if !new.is_empty() {
        lines.push("Accept one with `--accept ID`, or all with `--accept all`.".into());
    }
    if !regressed.is_empty() {
        lines.push("Listed as fixed, but failing again:".into());
        lines.extend(listed(&regressed));
    }
    let mended = run
        .summary
        .known_issues
        .iter()
        .filter(|issue| issue.state == State::Fixed && !issue.is_of_another_release())
        .filter_map(|issue| registry.named(&issue.id));
    let mended: Vec<_> = mended
        .filter(|issue| issue.record.status != IssueStatus::Fixed)
        .collect();
    if !mended.is_empty() {
        lines.push("No longer failing; set `status = \"fixed\"` in their issue.toml, so that a return counts as a regression:".into());
        lines.extend(
            mended
                .iter()
                .map(|issue| format!("  {}  {}", issue.id, issue.record.title)),
        );
    }
    lines
}

fn accept(args: &Args, run: &Run) -> Result<Vec<String>> {
    let folder = args.registry.folder().context(
        "the built-in registry cannot change; name a folder of yours with --known-issues DIR",
    )?;
    let registry = if folder.exists() {
        Registry::read(&folder)?
    } else {
        Registry::default()
    };
    let mut chosen = Vec::new();
    for id in &args.accept {
        chosen.extend(if id == ALL {
            bugs_in_state(run, &registry, State::New)
        } else {
            vec![not_yet_known(run, &registry, id)?]
        });
    }
    chosen.sort_by_key(|(_, finding)| &finding.id);
    chosen.dedup_by_key(|(_, finding)| &finding.id);

    stored::ensure_writable(&folder)?;
    let mut lines = Vec::new();
    for (parser, finding) in &chosen {
        let issue = KnownIssue::of_finding(
            finding,
            parser,
            &run.summary,
            args.status,
            args.upstream.clone(),
        )?;
        issue.create_in(&folder)?;
        lines.push(format!("  {}  {}", issue.id, finding.title));
    }
    lines.push(format!(
        "Added {} to {}.",
        counted(chosen.len(), "known issue"),
        folder.display()
    ));
    Ok(lines)
}

fn not_yet_known<'r>(
    run: &'r Run,
    registry: &Registry,
    id: &str,
) -> Result<(&'r str, &'r Finding)> {
    let Some((parser, finding)) = run.findings().find(|(_, finding)| finding.id.0 == id) else {
        let ids: Vec<_> = run.findings().map(|(_, finding)| &finding.id.0).collect();
        bail!(
            "run {} has no finding `{id}`{}",
            run.summary.run.id,
            did_you_mean(id, &ids)
        );
    };
    if let Some(issue) = registry.covering(&finding.id) {
        bail!("{id} is covered by the known issue {} already", issue.id);
    }
    Ok((parser, finding))
}
