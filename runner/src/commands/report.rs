//! `gqlconform report`

use anyhow::{Result, bail};
use gqlconform_process::Stop;
use graphql_fuzz::{Class, visible};

use super::Exit;
use super::lookup::{Fault, Found, Lookup, SubjectChoice};
use crate::available::AvailableParsers;
use crate::campaign::{Outcome, Suite, confirm};
use crate::known::KnownIssue;
use crate::report::markdown::{code, prose};
use crate::report::{Addressee, Exhibit, Report};
use crate::results::format::Role;
use crate::results::{StoredFinding, crate_of};
use crate::terminal::{self, counted};

#[derive(clap::Args)]
#[command(after_help = "The report goes to standard output. Nothing is posted anywhere.")]
pub struct Args {
    /// The id of a finding or of a known issue
    id: String,
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    subject: SubjectChoice,
}

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let registry = args.lookup.registry.load()?;
    let found = Found::find(&args.id, &registry, &args.lookup.results.store())?;
    let fault = found.fault()?;
    let open = || args.subject.open(&fault, available, &registry);
    let markdown = match &found {
        Found::Issue(issue) => of_issue(issue, &fault, &*open()?)?,
        Found::Finding(_) if args.subject.is_made() => bail!(
            "a finding's report is that of its run; --adapter and --reference are for a known issue"
        ),
        Found::Finding(stored) => match &stored.finding.report {
            Some(report) => report.clone(),
            // Only a linked parser is at hand with no build.
            None => {
                let is_linked = stored.finding.setting.schema.is_none()
                    && available.find(&stored.parser).is_ok();
                let has_a_test =
                    fault.reference.is_none() && stored.finding.class != Class::Disputed;
                let suite = (is_linked && has_a_test).then(open).transpose()?;
                of_finding(stored, &fault, suite.as_deref())?
            }
        },
    };
    // A results file could hold any text for a report.
    let lines: Vec<_> = markdown.split('\n').map(visible).collect();
    terminal::print(&lines.join("\n"))?;
    Ok(Exit::Clean)
}

/// What has become of the fault on each reproducer, and each minimal case that shows it.
fn replay(fault: &Fault<'_>, suite: &dyn Suite) -> Result<(Vec<Outcome>, Vec<Exhibit>)> {
    let (wanted, subject) = (fault.wanted_in(suite)?, &suite.participants().subjects[0]);
    let (mut outcomes, mut exhibits, mut shown) = (Vec::new(), Vec::new(), Vec::new());
    for case in &fault.reproducers {
        let replayed = wanted.replay(suite, case, &Stop::default())?;
        outcomes.push(replayed.outcome);
        let first = replayed.faults.into_iter().next();
        if let Some(diagnosis) = first.filter(|it| !shown.contains(&it.case)) {
            shown.push(diagnosis.case.clone());
            let confirmation = confirm(suite, &subject.name, &diagnosis, &Stop::default())?;
            let confirmation = confirmation.unwrap_or_default();
            let finding =
                diagnosis.into_finding(&confirmation, subject, fault.suite, fault.edition);
            exhibits.push(Exhibit::of_finding(&finding, confirmation.test)?);
        }
    }
    Ok((outcomes, exhibits))
}

/// The facts are the run's. A test is added if the same version is at hand to write it on.
fn of_finding(
    stored: &StoredFinding,
    fault: &Fault<'_>,
    suite: Option<&dyn Suite>,
) -> Result<String> {
    let info = stored.summary.impls.get(&stored.parser).map(|it| &it.info);
    let mut parser = Addressee {
        name: crate_of(&stored.parser),
        version: info.map_or("", |info| &info.version),
        role: info.map_or(Role::Parser, |info| info.role),
        features: &[],
        api: (stored.finding.setting.schema.as_ref())
            .and_then(|_| gqlconform_adapters::EngineAdapter::named(crate_of(&stored.parser))?.api),
    };
    let mut test = None;
    if let Some(suite) = suite.filter(|it| it.participants().subjects[0].version == parser.version)
    {
        parser = suite.participants().subjects[0].addressee();
        test = replay(fault, suite)?.1.pop().and_then(|it| it.test);
    }
    let report = Report {
        id: fault.id,
        title: fault.title,
        parser,
        edition: fault.edition,
        background: stored.finding.background.clone(),
        remarks: Vec::new(),
        exhibits: vec![Exhibit::of_finding(&stored.finding, test)?],
    };
    Ok(report.to_string())
}

fn of_issue(issue: &KnownIssue, fault: &Fault<'_>, suite: &dyn Suite) -> Result<String> {
    let (record, subject) = (&issue.record, &suite.participants().subjects[0]);
    let (outcomes, exhibits) = replay(fault, suite)?;
    let failing = outcomes.iter().filter(|it| **it == Outcome::Stands).count();
    let reproducers = counted(outcomes.len(), "reproducer");
    let as_recorded = format!(
        "- **Expected:** {}\n- **Seen in {}:** {}",
        prose(&record.expected),
        code(&record.versions.join(", ")),
        prose(&record.seen)
    );
    let remarks = match outcomes.iter().min() {
        Some(Outcome::Unjudged(why)) => {
            bail!(
                "{} could not be judged on a case of {}: {why}",
                subject.name,
                issue.id
            )
        }
        Some(Outcome::Changed(other) | Outcome::Hidden(other)) => vec![
            format!(
                "**This version shows another fault in its place:** {}.",
                prose(other)
            ),
            as_recorded,
        ],
        Some(Outcome::Right) | None => vec![
            format!("**The fault is gone in this version:** of {reproducers}, none shows it."),
            as_recorded,
        ],
        Some(Outcome::Stands) if exhibits.is_empty() => {
            vec!["**The fault shows only now and then.**".into(), as_recorded]
        }
        Some(Outcome::Stands) if outcomes.len() == 1 => Vec::new(),
        Some(Outcome::Stands) => vec![format!(
            "The fault shows on {failing} of {reproducers}. Below, they are reduced to minimal inputs."
        )],
    };
    let report = Report {
        id: &issue.id,
        title: &record.title,
        parser: subject.addressee(),
        edition: record.edition,
        background: Some(issue.background()),
        remarks,
        exhibits,
    };
    Ok(report.to_string())
}
