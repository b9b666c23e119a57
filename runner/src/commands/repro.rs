//! `gqlconform repro`

use anyhow::{Result, bail};
use gqlconform_process::Stop;
use graphql_fuzz::{Edition, Status};
use serde::Serialize;

use super::Exit;
use super::defendant::{Defendant, Summoned};
use super::lookup::{Found, Lookup};
use super::options::WorkerLimits;
use crate::known::Case;
use crate::known::replay::Wanted;
use crate::pool::Pool;
use crate::results::finding::Setting;
use crate::results::format::FORMAT;
use crate::roster::{Roster, crate_of};
use crate::terminal::{self, excerpt, message_excerpt};
use crate::worker::Setup;

#[derive(clap::Args)]
#[command(after_help = "The exit code is 1 while the fault stands, and 0 once it is gone.")]
pub struct Args {
    #[command(flatten)]
    lookup: Lookup,
    #[command(flatten)]
    defendant: Defendant,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    worker_limits: WorkerLimits,
}

#[derive(Serialize)]
struct Report<'r> {
    format: u32,
    id: &'r str,
    title: &'r str,
    parser: &'r str,
    version: &'r str,
    reproduces: bool,
    cases: Vec<CaseReport>,
}

#[derive(Serialize)]
struct CaseReport {
    input: String,
    #[serde(flatten)]
    setting: Setting,
    status: Status,
    /// How it fails; or else the parser's own error, if it gives one.
    message: String,
    reproduces: bool,
}

/// What to replay, and how it was judged.
pub(super) struct Brief<'b> {
    pub id: &'b str,
    pub title: &'b str,
    pub wanted: Wanted<'b>,
    pub reproducers: Vec<Case>,
    controls: Vec<Case>,
    pub edition: Edition,
    pub authority: Option<String>,
}

pub(super) fn brief_of(found: &Found) -> Result<Brief<'_>> {
    Ok(match found {
        Found::Issue(issue) => Brief {
            id: &issue.id,
            title: &issue.record.title,
            wanted: Wanted::of_issue(issue),
            reproducers: issue.reproducers.clone(),
            controls: issue.controls.clone(),
            edition: issue.record.edition,
            authority: None,
        },
        Found::Finding(stored) => Brief {
            id: &stored.finding.id.0,
            title: &stored.finding.title,
            wanted: Wanted::of_finding(&stored.parser, &stored.finding),
            controls: Vec::new(),
            reproducers: vec![Case {
                input: stored.finding.input.to_text()?,
                goal: stored.finding.goal,
            }],
            edition: stored.summary.run.edition,
            authority: found.authority().map(str::to_owned),
        },
    })
}

pub fn execute(args: &Args, roster: &Roster) -> Result<Exit> {
    let found = args.lookup.find()?;
    if !found.suite().is_parse() {
        return on_an_engine(args, &found);
    }
    let Brief {
        id,
        title,
        wanted,
        reproducers,
        controls,
        edition,
        ..
    } = brief_of(&found)?;
    let Summoned {
        roster,
        parser,
        authority,
    } = (args.defendant).summon(&found, roster, args.worker_limits.timeout)?;
    let parser = roster.find(&parser)?;
    let wanted = Wanted {
        parser: &parser.name,
        ..wanted
    };
    let setup = Setup {
        authority,
        ..args.worker_limits.setup(&roster, edition)
    };
    let mut pool = Pool::new(setup, 1, args.worker_limits.timeout, Stop::default());

    let mut reports = Vec::new();
    for case in reproducers.into_iter().chain(controls) {
        let replayed = wanted.replay(pool.any(), &case)?;
        let examination = replayed.examination;
        if examination.status == Status::Skipped {
            bail!(
                "{} could not be asked: {}",
                parser.name,
                examination
                    .message
                    .as_deref()
                    .unwrap_or("it has no entry point for the input")
            );
        }
        let message = match (&replayed.fault, examination.message) {
            (Some(fault), _) if fault.status != examination.status => {
                format!("{} That takes {}.", fault.seen, excerpt(&fault.input))
            }
            // What a diagnosis saw is about its reduced input, which may not be this one.
            (Some(fault), own) if fault.input == case.input || own.is_none() => fault.seen.clone(),
            (_, own) => own.unwrap_or_default(),
        };
        reports.push(CaseReport {
            input: case.input,
            setting: Setting::default(),
            status: examination.status,
            message,
            reproduces: replayed.fault.is_some(),
        });
    }
    let reproduces = reports.iter().any(|case| case.reproduces);
    let is_recorded_here = matches!(found, Found::Finding(_)) && args.defendant.adapter.is_none();
    if !reproduces && !is_recorded_here && parser.is_blind_to(wanted.kind) {
        bail!(
            "{} gives verdicts and panics alone, which cannot show that this {} is gone",
            parser.name,
            wanted.kind
        );
    }
    let report = Report {
        format: FORMAT,
        id,
        title,
        parser: &parser.name,
        version: &parser.version,
        reproduces,
        cases: reports,
    };
    conclude(args, &report)
}

fn on_an_engine(args: &Args, found: &Found) -> Result<Exit> {
    let Brief { id, title, .. } = brief_of(found)?;
    let (line_up, retrials) = args.defendant.retry(found, args.worker_limits.timeout)?;
    let cases = retrials.into_iter().map(|retrial| CaseReport {
        setting: Setting::of(found.suite(), &retrial.case),
        input: retrial.case.operation,
        status: retrial.answer.status,
        reproduces: retrial.finding.is_some(),
        message: (retrial.finding).map_or(retrial.answer.message, |finding| finding.seen),
    });
    let cases: Vec<_> = cases.collect();
    let report = Report {
        format: FORMAT,
        id,
        title,
        parser: &line_up.engines[0].name,
        version: &line_up.engines[0].version,
        reproduces: cases.iter().any(|case| case.reproduces),
        cases,
    };
    conclude(args, &report)
}

fn conclude(args: &Args, report: &Report<'_>) -> Result<Exit> {
    if args.json {
        terminal::print_json(report)?
    } else {
        terminal::print_lines(&lines(report))?
    }
    Ok(Exit::failing_if(report.reproduces))
}

fn lines(report: &Report<'_>) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", report.id, report.title), String::new()];
    for case in &report.cases {
        lines.push(format!(
            "  {:<5}  {}",
            if case.reproduces { "fails" } else { "ok" },
            excerpt(&case.input)
        ));
        let parts = case.setting.parts();
        lines.extend(parts.map(|(label, text)| format!("         {label}: {}", excerpt(text))));
        let how = if case.reproduces {
            case.message.clone()
        } else {
            format!("{} {}", case.status, message_excerpt(&case.message))
        };
        lines.push(format!("         {how}"));
    }
    let verdict = if report.reproduces {
        "still stands"
    } else {
        "is gone"
    };
    lines.extend([
        String::new(),
        format!(
            "The fault {verdict} in {} {}.",
            crate_of(report.parser),
            report.version
        ),
    ]);
    lines
}
