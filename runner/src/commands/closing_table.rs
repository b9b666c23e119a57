//! What `run` prints at its end.

use gqlconform_adapters::suite::SuiteName;
use gqlconform_adapters::{ROUTER, ROUTER_OF_THE_PLANNER};
use graphql_fuzz::Class;

use super::files_account;
use super::options::ResultsFolder;
use crate::campaign::Participants;
use crate::export::file_url;
use crate::known::Registry;
use crate::results::Run;
use crate::results::crate_of;
use crate::results::finding::Finding;
use crate::results::format::{ImplSummary, IssueStatus, State, Summary};
use crate::terminal::{counted, excerpt, own_name, table};
use crate::versions::built_routers;

const MOST_LISTED: usize = 15;

pub fn lines(
    run: &Run,
    participants: &Participants,
    registry: &Registry,
    results: &ResultsFolder,
) -> Vec<String> {
    let summary = &run.summary;
    let entry = &summary.run;
    let mut lines = files_account::lines(run, &participants.names());
    lines.push(format!(
        "{} in {:.1} s, seed {}, edition {}",
        counted(entry.cases, "case"),
        entry.seconds,
        entry.seed,
        entry.edition
    ));
    lines.extend(summary.coverage.map(|coverage| {
        format!(
            "Grammar coverage: {} of {} paths of three nodes, and {} broken",
            coverage.paths_reached,
            coverage.paths,
            counted(coverage.rules_broken, "rule")
        )
    }));
    lines.push(String::new());
    let ranking = table(&summary.ranking_table(), 2);
    if summary.impls.len() > 1 && !ranking.is_empty() {
        lines.extend(ranking.into_iter().chain([String::new()]));
    }
    lines.extend(by_parser(summary, &participants.names()));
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
    let unclear = summary.known_issues.iter().filter_map(|issue| {
        let (id, reason) = (&issue.id, issue.reason.as_ref()?);
        Some(format!(
            "{id}{}  {}: {reason}",
            issue.whereabouts(),
            issue.state
        ))
    });
    lines.extend(section("Known issues that need a look", unclear.collect()));
    lines.extend(section(
        "Faults of gqlconform or of a driver, which count against nobody",
        summary.harness_faults.clone(),
    ));
    lines.push(String::new());
    lines.extend(caveats(summary, participants));
    let view = if entry.has_files { "files" } else { "overview" };
    lines.push(format!(
        "Dashboard: open {}#/{view}?run={} in a browser, or run `{} serve{}`.",
        file_url(&results.out.join("index.html")),
        entry.id,
        own_name(),
        results.flag()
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
        let score = parser.score_in_words();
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
    if summary.impls.values().any(|it| it.tally.is_some()) {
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
    // Every supergraph starts alike, so the start of one tells nothing.
    let parts = (finding.setting.parts()).filter(|(_, text)| !text.contains("@join__"));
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

fn caveats(summary: &Summary, participants: &Participants) -> Vec<String> {
    let mut caveats = Vec::new();
    if summary.run.cases == 0 {
        caveats.push("Nothing was judged: there is no corpus, file or generated case.".to_owned());
    }
    if summary.run.partial {
        caveats.push("Interrupted: these results are partial.".to_owned());
    }
    if !summary.no_time_for.is_empty() {
        let undone = summary.no_time_for.join(", ");
        caveats.push(format!(
            "There was no time for {undone}; a longer --time gets to it."
        ));
    }
    caveats.extend(
        summary
            .doubts
            .iter()
            .map(|it| format!("This run shows too little: {it}.")),
    );
    if let Some(why) = &participants.missing_witness {
        caveats.push(format!("Findings are unconfirmed by graphql-js: {why}"));
    }
    let is_disputed = |it: &ImplSummary| it.findings_by_class.contains_key(&Class::Disputed);
    if summary.run.suite == SuiteName::Plan
        && summary.impls.values().any(is_disputed)
        && built_routers().is_empty()
    {
        caveats.push(format!(
            "A wrong response is disputed until a real router shows it. `{} engines {}@{ROUTER_OF_THE_PLANNER}` builds the pinned planner's, once.",
            own_name(),
            ROUTER.name
        ));
    }
    for subject in participants
        .subjects
        .iter()
        .filter(|it| it.gives_verdicts_alone)
    {
        caveats.push(format!(
            "{} was judged on verdicts and panics alone.",
            subject.name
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
