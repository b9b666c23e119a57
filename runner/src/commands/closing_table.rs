//! What `run` prints at its end.

use std::path::Path;

use graphql_fuzz::Class;

use crate::export::percent;
use crate::known::Registry;
use crate::results::Run;
use crate::results::finding::Finding;
use crate::results::format::{IssueStatus, State, Summary};
use crate::roster::{Roster, crate_of};
use crate::terminal::{counted, excerpt, table};

const MOST_LISTED: usize = 15;

/// `parsers` are in the order to list them. Only the parse suite has a `roster`.
pub fn lines(
    run: &Run,
    parsers: &[String],
    registry: &Registry,
    roster: Option<&Roster>,
    out: &Path,
) -> Vec<String> {
    let summary = &run.summary;
    let entry = &summary.run;
    let mut lines = vec![format!(
        "{} in {:.1} s, seed {}, edition {}",
        counted(entry.cases, "case"),
        entry.seconds,
        entry.seed,
        entry.edition
    )];
    lines.extend(summary.coverage.map(|coverage| {
        format!(
            "Grammar coverage: {} of {} paths of three nodes, and {} broken",
            coverage.paths_reached,
            coverage.paths,
            counted(coverage.rules_broken, "rule")
        )
    }));
    lines.push(String::new());
    lines.extend(by_parser(summary, parsers));
    let in_files = run
        .findings()
        .filter(|(_, finding)| !finding.occurrences.is_empty());
    lines.extend(section(
        "In your files",
        in_files.map(place_and_title).collect(),
    ));
    let new_bugs = run.findings().filter(|(_, finding)| finding.is_new_bug());
    lines.extend(section(
        "New bugs (`gqlconform triage` lists and accepts them)",
        new_bugs
            .map(|(parser, finding)| one_line(parser, finding))
            .collect(),
    ));
    let is_listed_as_open = |id: &str| {
        registry
            .named(id)
            .filter(|issue| issue.record.status != IssueStatus::Fixed)
    };
    let fixed = summary
        .known_issues
        .iter()
        .filter(|issue| issue.state == State::Fixed)
        .filter_map(|replayed| Some((replayed, is_listed_as_open(&replayed.id)?)));
    lines.extend(section(
        "Known issues that no longer fail",
        fixed
            .map(|(replayed, issue)| {
                format!(
                    "{}{}  {}",
                    issue.id,
                    replayed.whereabouts(),
                    issue.record.title
                )
            })
            .collect(),
    ));
    lines.extend(section(
        "Faults of gqlconform or of a driver, which count against nobody",
        summary.harness_faults.clone(),
    ));
    lines.push(String::new());
    lines.extend(caveats(summary, roster));
    let flag = if out == Path::new("results") {
        String::new()
    } else {
        format!(" --out {}", shell_quoted(&out.to_string_lossy()))
    };
    lines.push(format!(
        "Dashboard: open {} in a browser, or run `{} serve{flag}`.",
        out.join("index.html").display(),
        own_name()
    ));
    lines
}

fn by_parser(summary: &Summary, parsers: &[String]) -> Vec<String> {
    let header = [
        "Parser", "Version", "Score", "Bugs", "Crashes", "New", "Edition", "Limit", "Early",
        "Disputed",
    ];
    let mut rows = vec![header.map(String::from).to_vec()];
    for name in parsers {
        let parser = &summary.impls[name];
        let of_class = |class| parser.findings_by_class.get(&class).copied().unwrap_or(0);
        let score = percent(parser.score);
        let others = [
            Class::Edition,
            Class::Limit,
            Class::EarlyValidation,
            Class::Disputed,
        ]
        .map(of_class);
        let counts = [parser.bugs, parser.crashes, parser.new_bugs]
            .into_iter()
            .chain(others)
            .map(|count| count.to_string());
        rows.push(
            [name.clone(), parser.info.version.clone(), score]
                .into_iter()
                .chain(counts)
                .collect(),
        );
    }
    if !summary.run.suite.is_parse() {
        // Only a corpus gives a score. In its place stands how much each engine was shown.
        (rows[0][0], rows[0][2]) = ("Engine".into(), "Cases".into());
        for (row, name) in rows[1..].iter_mut().zip(parsers) {
            row[2] = summary.impls[name].calls().to_string();
        }
    }
    table(&rows, 2)
}

pub fn one_line(parser: &str, finding: &Finding) -> String {
    let version = if parser == crate_of(parser) {
        String::new()
    } else {
        format!(" in {parser}")
    };
    let state = if finding.state == State::Regressed {
        " (regressed)"
    } else {
        ""
    };
    let parts = finding.setting.parts();
    let setting: String = parts
        .map(|(_, text)| format!("  {}", excerpt(text)))
        .collect();
    format!(
        "{}{version}{state}  {}:  {}{setting}",
        finding.id,
        finding.title,
        excerpt(&finding.input.to_text().unwrap_or_default())
    )
}

fn place_and_title((parser, finding): (&str, &Finding)) -> String {
    let first = &finding.occurrences[0];
    let more = if finding.occurrences.len() > 1 {
        " and elsewhere"
    } else {
        ""
    };
    format!(
        "{}:{}{more}: {parser}: {} ({})",
        first.path, first.line, finding.title, finding.class
    )
}

fn section(heading: &str, items: Vec<String>) -> Vec<String> {
    if items.is_empty() {
        return Vec::new();
    }
    let more =
        (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    let listed = items
        .into_iter()
        .take(MOST_LISTED)
        .chain(more)
        .map(|item| format!("  {item}"));
    [String::new(), format!("{heading}:")]
        .into_iter()
        .chain(listed)
        .collect()
}

fn caveats(summary: &Summary, roster: Option<&Roster>) -> Vec<String> {
    let mut caveats = Vec::new();
    if summary.run.cases == 0 {
        caveats.push("Nothing was judged: there is no corpus, file or generated case.".to_owned());
    }
    if summary.run.partial {
        caveats.push("Interrupted: these results are partial.".to_owned());
    }
    if let Some(why) = roster.and_then(|it| it.missing_witness.as_ref()) {
        caveats.push(format!("Findings are unconfirmed by graphql-js: {why}"));
    }
    let guests = roster.into_iter().flat_map(|it| it.guests());
    for guest in guests.filter(|it| it.misfit().is_some()) {
        caveats.push(format!(
            "{} was judged on verdicts and panics alone.",
            guest.name
        ));
    }
    if summary.excluded > 0 {
        caveats.push(format!(
            "Excluded, as the reference could not take them: {}.",
            counted(summary.excluded, "case")
        ));
    }
    for (name, engine) in &summary.impls {
        if engine.unanswered > 0 {
            caveats.push(format!(
                "The driver or adapter of {name} failed on {} of {}.",
                engine.unanswered,
                counted(engine.calls(), "call")
            ));
        }
        if let Some(tally) = engine.tally.as_ref().filter(|tally| tally.excluded > 0) {
            let cases = counted(tally.excluded, "case");
            caveats.push(format!(
                "Excluded for {name}, as this suite is not the one to judge them: {cases}."
            ));
        }
    }
    let reused: Vec<_> = summary
        .impls
        .iter()
        .filter(|(_, parser)| parser.reused_from.is_some())
        .map(|(name, _)| name.as_str())
        .collect();
    if !reused.is_empty() {
        caveats.push(format!("Reused earlier results, as build, inputs and settings are unchanged (--force runs again): {}.", reused.join(", ")));
    }
    caveats
}

/// The program as the user called it, since it may not be on their PATH.
fn own_name() -> String {
    std::env::args_os()
        .next()
        .map_or("gqlconform".into(), |name| {
            shell_quoted(&name.to_string_lossy())
        })
}

fn shell_quoted(word: &str) -> String {
    let is_plain = word
        .chars()
        .all(|character| character.is_ascii_alphanumeric() || "/._-".contains(character));
    if is_plain {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
