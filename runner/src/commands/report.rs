//! `gqlconform report`

use anyhow::{Result, bail};
use gqlconform_process::Stop;
use graphql_fuzz::{Class, Status, visible};

use super::Exit;
use super::defendant::{Defendant, Summoned};
use super::lookup::{Found, Lookup};
use super::options::WorkerLimits;
use crate::campaign::confirm;
use crate::known::replay::Wanted;
use crate::known::{Case, KnownIssue};
use crate::pool::Pool;
use crate::report::markdown::{code, prose};
use crate::report::{Addressee, Exhibit, Report};
use crate::results::StoredFinding;
use crate::results::format::Role;
use crate::roster::{REFERENCE, Roster, crate_of};
use crate::terminal::{self, counted};
use crate::worker::Setup;

#[derive(clap::Args)]
#[command(after_help = "The report goes to standard output. Nothing is posted anywhere.")]
pub struct Args {
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    defendant: Defendant,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    let found = args.lookup.find()?;
    let markdown = match &found {
        Found::Issue(issue) if !found.suite().is_parse() => {
            args.of_an_engines_issue(issue, &found)?
        }
        Found::Issue(issue) => args.of_issue(issue, &found, roster)?,
        Found::Finding(_) if args.defendant.is_chosen() => bail!(
            "a finding's report is that of its run; --adapter and --reference are for a known issue"
        ),
        Found::Finding(stored) => match &stored.finding.report {
            Some(report) => report.clone(),
            None => args.of_finding(stored, roster)?,
        },
    };
    // A results file could hold any text for a report.
    let lines: Vec<_> = markdown.split('\n').map(visible).collect();
    terminal::print(&lines.join("\n"))?;
    Ok(Exit::Clean)
}

impl Args {
    fn pool(&self, setup: Setup) -> Pool {
        Pool::new(setup, 1, self.worker_limits.timeout, Stop::default())
    }

    /// The facts are the run's. A test is added if the same version is at hand to write it on.
    fn of_finding(&self, stored: &StoredFinding, roster: &Roster) -> Result<String> {
        let StoredFinding {
            finding,
            parser: name,
            summary,
        } = stored;
        let info = summary.impls.get(name).map(|judged| &judged.info);
        let mut parser = Addressee {
            name: crate_of(name),
            version: info.map_or("", |info| &info.version),
            role: info.map_or(Role::Parser, |info| info.role),
            features: &[],
            api: crate::suites::api_of(name).filter(|_| !summary.run.suite.is_parse()),
        };
        let at_hand = roster.find(name).ok().filter(|entrant| {
            entrant.version == parser.version
                && summary.run.suite.is_parse()
                && summary.reference == REFERENCE
                && finding.class != Class::Disputed
        });
        let mut test = None;
        if let Some(entrant) = at_hand {
            parser = Addressee::of(entrant);
            let mut pool = self.pool(self.worker_limits.setup(roster, summary.run.edition));
            let case = Case {
                input: finding.input.to_text()?,
                goal: finding.goal,
            };
            let replayed = Wanted::of_finding(name, finding).replay(pool.any(), &case)?;
            if let Some(diagnosis) = replayed.fault {
                test = confirm(pool.any(), name, &diagnosis)?.and_then(|again| again.test);
            }
        }
        let report = Report {
            id: &finding.id.0,
            title: &finding.title,
            parser,
            edition: summary.run.edition,
            remarks: Vec::new(),
            exhibits: vec![Exhibit::of_finding(finding, test)?],
        };
        Ok(report.to_string())
    }

    fn of_issue(&self, issue: &KnownIssue, found: &Found, roster: &Roster) -> Result<String> {
        let Summoned {
            roster,
            parser,
            authority,
        } = (self.defendant).summon(found, roster, self.worker_limits.timeout)?;
        let parser = roster.find(&parser)?;
        let wanted = Wanted {
            parser: &parser.name,
            ..Wanted::of_issue(issue)
        };
        let mut pool = self.pool(Setup {
            authority,
            ..self.worker_limits.setup(&roster, issue.record.edition)
        });
        let mut exhibits: Vec<Exhibit> = Vec::new();
        let mut failing = 0;
        for case in &issue.reproducers {
            let replayed = wanted.replay(pool.any(), case)?;
            if replayed.examination.status == Status::Skipped {
                bail!(
                    "{} could not be asked about a reproducer of {}; `gqlconform repro` says why",
                    parser.name,
                    issue.id
                );
            }
            let Some(diagnosis) = replayed.fault else {
                continue;
            };
            failing += 1;
            if exhibits.iter().all(|shown| shown.input != diagnosis.input) {
                let confirmation = confirm(pool.any(), &parser.name, &diagnosis)?;
                exhibits.push(Exhibit::of(&diagnosis, &confirmation.unwrap_or_default()));
            }
        }

        Ok(with_remarks(
            issue,
            Addressee::of(parser),
            failing,
            exhibits,
        ))
    }

    fn of_an_engines_issue(&self, issue: &KnownIssue, found: &Found) -> Result<String> {
        let (line_up, retrials) = self.defendant.retry(found, self.worker_limits.timeout)?;
        let findings = retrials.iter().filter_map(|it| it.finding.as_ref());
        let exhibits = findings.map(|finding| Exhibit::of_finding(finding, None));
        let exhibits: Vec<_> = exhibits.collect::<Result<_>>()?;
        Ok(with_remarks(
            issue,
            line_up.engines[0].addressee(),
            exhibits.len(),
            exhibits,
        ))
    }
}

/// The report on an issue of whose reproducers so many are `failing`.
fn with_remarks(
    issue: &KnownIssue,
    parser: Addressee<'_>,
    failing: usize,
    exhibits: Vec<Exhibit>,
) -> String {
    let record = &issue.record;
    let reproducers = counted(issue.reproducers.len(), "reproducer");
    let mut remarks = match failing {
        0 => vec![
            format!("**The fault is gone in this version:** of {reproducers}, none shows it."),
            format!(
                "- **Expected:** {}\n- **Seen in {}:** {}",
                prose(&record.expected),
                code(&record.versions.join(", ")),
                prose(&record.seen)
            ),
        ],
        _ if issue.reproducers.len() == 1 => Vec::new(),
        _ => vec![format!(
            "The fault shows on {failing} of {reproducers}. Below, they are reduced to minimal inputs."
        )],
    };
    let upstream = record.upstream.iter();
    remarks.extend(upstream.map(|link| format!("**Already reported:** {}", code(link))));
    let report = Report {
        id: &issue.id,
        title: &record.title,
        parser,
        edition: record.edition,
        remarks,
        exhibits,
    };
    report.to_string()
}
