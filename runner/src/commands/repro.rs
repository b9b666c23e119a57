//! `gqlconform repro`

use anyhow::{Result, bail};
use gqlconform_process::Stop;
use graphql_fuzz::Status;
use serde::Serialize;

use super::Exit;
use super::lookup::{Fault, Found, Lookup, SubjectChoice};
use crate::available::AvailableParsers;
use crate::campaign::{Outcome, Replayed, Suite};
use crate::case::Case;
use crate::results::finding::Setting;
use crate::results::format::FORMAT;
use crate::results::{Store, crate_of};
use crate::suites::Selection;
use crate::terminal::{self, excerpt, message_excerpt, own_name, shell_quoted};

#[derive(clap::Args)]
#[command(
    after_help = "The exit code is 0 once every case gets the right answer, and 1 until then."
)]
pub struct Args {
    /// The ids of findings or of known issues
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    #[command(flatten)]
    lookup: Lookup,
    /// Print JSON: an object, or for several ids a list of them
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: SubjectChoice,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    id: String,
    title: String,
    parser: String,
    version: String,
    reproduces: bool,
    /// `stands`, `changed`, `hidden` or `fixed`.
    state: &'static str,
    /// The other fault, if it is `changed` or `hidden`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    cases: Vec<CaseReport>,
    /// Whether the subject is the one that comes with gqlconform.
    #[serde(skip)]
    is_built_in: bool,
    /// The command that tries what the last run judged, if that is something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    command_for_last_run: Option<String>,
}

#[derive(Serialize)]
struct CaseReport {
    input: String,
    #[serde(flatten)]
    setting: Setting,
    status: Status,
    /// How it fails; or else the subject's own error, if it gives one.
    message: String,
    reproduces: bool,
    #[serde(skip)]
    outcome: Outcome,
}

pub fn execute(args: &Args, available: &AvailableParsers) -> Result<Exit> {
    let (registry, store) = (args.lookup.registry.load()?, args.lookup.results.store());
    let found = args.ids.iter().map(|id| Found::find(id, &registry, &store));
    // Ids of one subject share its build and its processes.
    let mut opened: Vec<(Selection, Box<dyn Suite>)> = Vec::new();
    let mut reports = Vec::new();
    for found in found.collect::<Result<Vec<_>>>()? {
        let fault = found.fault()?;
        let selection = args.subject.selection(&fault);
        let place = opened.iter().position(|(own, _)| *own == selection);
        if place.is_none() {
            let suite = args.subject.open(&fault, available, &registry);
            let suite = suite.map_err(|error| match args.command_for_last_run(&fault, &store) {
                Some(command) => {
                    anyhow::anyhow!("{error:#}. For what the last run judged: {command}")
                }
                None => error,
            });
            opened.push((selection, suite?));
        }
        let suite = &*opened[place.unwrap_or(opened.len() - 1)].1;
        let is_as_recorded = matches!(found, Found::Finding(_)) && args.subject.adapter.is_none();
        reports.push(Report {
            command_for_last_run: args.command_for_last_run(&fault, &store),
            ..replay(&fault, suite, is_as_recorded)?
        });
    }
    match &reports[..] {
        [one] if args.json => terminal::print_json(one)?,
        several if args.json => terminal::print_json(&several)?,
        all => terminal::print_lines(
            &all.iter()
                .map(lines)
                .collect::<Vec<_>>()
                .join(&String::new()),
        )?,
    }
    Ok(Exit::failing_if(
        reports.iter().any(|it| it.state != "fixed"),
    ))
}

impl Args {
    fn command_for_last_run(&self, fault: &Fault<'_>, store: &Store) -> Option<String> {
        let runs = store
            .runs()
            .ok()
            .filter(|_| self.subject.adapter.is_none())?;
        let last = store
            .summary(&runs.iter().find(|it| it.suite == fault.suite)?.id)
            .ok()?;
        let word = (last.impls.iter())
            .filter(|(name, _)| crate_of(name) == crate_of(fault.wanted.subject))
            .find_map(|(_, it)| it.adapter.as_ref().filter(|it| *it != fault.wanted.subject))?;
        let (id, word) = (shell_quoted(fault.id), shell_quoted(word));
        let flags = self.lookup.results.flag() + &self.lookup.registry.flag();
        Some(format!("{} repro {id} --adapter {word}{flags}", own_name()))
    }
}

fn replay(fault: &Fault<'_>, suite: &dyn Suite, is_as_recorded: bool) -> Result<Report> {
    let (wanted, subject) = (fault.wanted_in(suite)?, &suite.participants().subjects[0]);
    let mut cases = Vec::new();
    for case in fault.reproducers.iter().chain(&fault.controls) {
        let replayed = wanted.replay(suite, case, &Stop::default())?;
        if let Outcome::Unjudged(why) = replayed.outcome {
            bail!(
                "{} could not be judged on a case of {}: {why}",
                subject.name,
                fault.id
            );
        }
        cases.push(case_report(fault, case, replayed));
    }
    // A control counts only if it shows the fault itself.
    let (reproducers, controls) = cases.split_at(fault.reproducers.len());
    let counted = reproducers
        .iter()
        .chain(controls.iter().filter(|it| it.reproduces));
    let (state, reason) = match counted.map(|it| it.outcome.clone()).min() {
        Some(Outcome::Stands) => ("stands", None),
        Some(Outcome::Changed(reason)) => ("changed", Some(reason)),
        Some(Outcome::Hidden(reason)) => ("hidden", Some(reason)),
        _ if subject.is_blind_to(wanted.kind) && !is_as_recorded => bail!(
            "{} gives verdicts and panics alone, which cannot show that this {} is gone",
            subject.name,
            wanted.kind
        ),
        _ => ("fixed", None),
    };
    Ok(Report {
        format: FORMAT,
        id: fault.id.into(),
        title: fault.title.into(),
        parser: subject.name.clone(),
        version: subject.version.clone(),
        reproduces: state == "stands",
        state,
        reason,
        cases,
        is_built_in: subject.word.is_none(),
        command_for_last_run: None,
    })
}

fn case_report(fault: &Fault<'_>, case: &Case, replayed: Replayed) -> CaseReport {
    let examination = replayed.examination;
    let message = match (replayed.faults.first(), examination.message) {
        (Some(fault), _) if fault.case == *case && fault.status == examination.status => {
            fault.seen.clone()
        }
        // What a diagnosis saw is about its reduced case, which is not this one.
        (Some(fault), own)
            if fault.status != examination.status
                || own.is_none() && examination.response.is_none() =>
        {
            format!("{} That takes {}.", fault.seen, excerpt(&fault.case.input))
        }
        (Some(_), None) => examination.response.unwrap_or_default(),
        (_, own) => own.unwrap_or_default(),
    };
    CaseReport {
        input: case.input.clone(),
        setting: Setting::of(fault.suite, case),
        status: examination.status,
        message,
        reproduces: replayed.outcome == Outcome::Stands,
        outcome: replayed.outcome,
    }
}

fn lines(report: &Report) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", report.id, report.title), String::new()];
    for case in &report.cases {
        let answer = format!("{} {}", case.status, message_excerpt(&case.message));
        let (word, how) = match case.outcome {
            Outcome::Stands => ("fails", case.message.clone()),
            Outcome::Right => ("ok", answer),
            _ => ("wrong", answer),
        };
        lines.push(format!("  {word:<5}  {}", excerpt(&case.input)));
        let parts = case.setting.parts();
        lines.extend(parts.map(|(label, text)| format!("         {label}: {}", excerpt(text))));
        lines.push(format!("         {how}"));
    }
    let which = if report.is_built_in {
        ", the version that comes with gqlconform"
    } else {
        ""
    };
    let subject = format!("{} {}{which}", crate_of(&report.parser), report.version);
    let reason = report.reason.as_deref().unwrap_or_default();
    lines.push(String::new());
    lines.push(match report.state {
        "stands" => format!("The fault still stands in {subject}."),
        "fixed" => format!("The fault is gone in {subject}."),
        "hidden" => format!("Another fault hides it in {subject}: {reason}."),
        _ => format!("The fault has changed in {subject}: {reason}."),
    });
    let command = report.command_for_last_run.iter();
    lines.extend(
        command.map(|it| format!("The last run judged another version. To try that: {it}")),
    );
    lines
}
