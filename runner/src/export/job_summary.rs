//! A run in Markdown, short enough for a CI job's summary.

use graphql_fuzz::Class;

use super::short_input;
use gqlconform_adapters::suite::SuiteName;

use crate::report::markdown::{cell, code, plain, prose};
use crate::results::Run;
use crate::results::files::{FilesAccount, Outcomes, Remarks};
use crate::results::finding::Finding;
use crate::results::format::State;
use crate::terminal::{counted, excerpt};

/// GitHub takes a summary of 1 MiB at most.
const MOST_LISTED: usize = 100;
const MOST_PLACES: usize = 3;

pub(super) fn render(run: &Run) -> String {
    let (summary, entry) = (&run.summary, &run.summary.run);
    let findings = |is_wanted: fn(&Finding) -> bool| -> Vec<_> {
        let wanted = run.findings().filter(|(_, finding)| is_wanted(finding));
        wanted.map(item).collect()
    };
    let new = findings(Finding::is_new_bug);
    let mut paragraphs = vec![
        format!("## gqlconform: {}", counted(new.len(), "new bug")),
        format!(
            "Run {}: {} in {:.1} s, with seed {}, by the {} edition.",
            code(&entry.id),
            counted(entry.cases, "case"),
            entry.seconds,
            entry.seed,
            entry.edition
        ),
    ];
    if entry.partial {
        paragraphs.push("**The run was interrupted.** This is what it found until then.".into());
    }
    if !summary.no_time_for.is_empty() {
        paragraphs.push(format!(
            "There was no time for {}.",
            plain(&summary.no_time_for.join(", "))
        ));
    }
    paragraphs.push(format!("This is the {} suite.", entry.suite));
    if summary.witnesses.is_empty() && entry.suite != SuiteName::Plan {
        paragraphs.push("graphql-js was not at hand, so it has confirmed nothing.".into());
    }
    paragraphs.extend(summary.files.iter().flat_map(|it| your_files(run, it)));
    paragraphs.extend(ranking(run));
    paragraphs.push(table(run));

    let mended = (summary.known_issues.iter()).filter(|issue| issue.state == State::Fixed);
    let unclear = summary.known_issues.iter().filter_map(|issue| {
        let (id, reason) = (
            format!("{}{}", issue.id, issue.whereabouts()),
            issue.reason.as_ref()?,
        );
        Some(format!("{}, {}: {}", code(&id), issue.state, prose(reason)))
    });
    let reused = summary.impls.iter().filter_map(|(name, judged)| {
        let earlier = judged.reused_from.as_ref()?;
        Some(format!("{}, from run {}", code(name), code(earlier)))
    });
    let sections = [
        (
            "This run shows too little",
            summary.doubts().map(|doubt| code(&doubt)).collect(),
        ),
        ("New and regressed bugs", new),
        (
            "Other findings in your files",
            findings(|finding| !finding.is_new_bug() && !finding.occurrences.is_empty()),
        ),
        (
            "Known issues that no longer fail",
            mended
                .map(|issue| code(&format!("{}{}", issue.id, issue.whereabouts())))
                .collect(),
        ),
        ("Known issues that need a look", unclear.collect()),
        ("Unchanged, so reused", reused.collect()),
        (
            "Faults of a driver, or of gqlconform",
            (summary.harness_faults.iter().map(|fault| code(fault))).collect(),
        ),
    ];
    for (heading, items) in sections.into_iter().filter(|(_, items)| !items.is_empty()) {
        let mut lines: Vec<_> = (items.iter().take(MOST_LISTED))
            .map(|item| format!("- {item}"))
            .collect();
        if items.len() > MOST_LISTED {
            lines.push(format!("- and {} more", items.len() - MOST_LISTED));
        }
        paragraphs.extend([format!("### {heading}"), lines.join("\n")]);
    }
    paragraphs.join("\n\n") + "\n"
}

fn your_files(run: &Run, account: &FilesAccount) -> Vec<String> {
    let mut facts = vec![format!("- {}", account.headline())];
    let mut add = |heading: &str, remarks: &Remarks, most: usize| {
        facts.push(format!("- {}: {}", plain(heading), remarks.count));
        let shown = &remarks.listed[..most.min(remarks.listed.len())];
        facts.extend(
            (shown.iter()).map(|it| format!("  - {} {}", code(&it.place()), prose(&it.message))),
        );
        let more = remarks.count - shown.len() as u64;
        facts.extend((most > 0 && more > 0).then(|| format!("  - and {more} more")));
    };
    add(run.summary.invalid_heading(), &account.invalid, MOST_LISTED);
    for group in &account.passed_over {
        let most = if group.may_be_graphql { MOST_LISTED } else { 0 };
        add(
            &format!("Passed over, {}", group.reason),
            &group.remarks,
            most,
        );
    }
    for (name, judged) in &run.summary.impls {
        let remarks = judged.files.iter().map(|it| &it.without_a_finding);
        for remarks in remarks.filter(|it| it.count > 0) {
            let heading = format!("{}, in {name}", Outcomes::WITHOUT_A_FINDING);
            add(&heading, remarks, MOST_LISTED);
        }
    }

    let mut rows = vec![
        format!(
            "| {} | {} |",
            run.summary.subject_heading(),
            Outcomes::HEADINGS.join(" | ")
        ),
        format!("|---|{}", "--:|".repeat(Outcomes::HEADINGS.len())),
    ];
    for (name, judged) in &run.summary.impls {
        let Some(outcomes) = &judged.files else {
            continue;
        };
        let counts = outcomes.counts().map(|count| count.to_string()).join(" | ");
        let reasons = outcomes.not_judged.iter();
        let reasons: String = reasons
            .map(|(why, count)| format!(" ({count}: {})", cell(why)))
            .collect();
        rows.push(format!("| {} | {counts}{reasons} |", cell(name)));
    }
    let caps = account.caps.iter().map(|it| plain(it));
    let paragraphs = ["### Your files".into(), facts.join("\n"), rows.join("\n")];
    paragraphs
        .into_iter()
        .chain(caps)
        .chain(["### The whole run".into()])
        .collect()
}

fn ranking(run: &Run) -> Option<String> {
    let line = |row: &Vec<String>| {
        format!(
            "| {} |",
            Vec::from_iter(row.iter().map(|it| cell(it))).join(" | ")
        )
    };
    let mut lines: Vec<_> = run.summary.ranking_table().iter().map(line).collect();
    (run.summary.impls.len() > 1 && !lines.is_empty()).then(|| {
        lines.insert(1, "|---|---|--:|--:|--:|".into());
        lines.join("\n")
    })
}

fn table(run: &Run) -> String {
    let mut rows = vec![
        format!(
            "| {} | Version | Score | Bugs | New | Crashes | Other findings |",
            run.summary.subject_heading()
        ),
        "|---|---|--:|--:|--:|--:|--:|".to_owned(),
    ];
    for (name, judged) in &run.summary.impls {
        let others: u64 = (judged.findings_by_class.iter())
            .filter(|(class, _)| **class != Class::Bug)
            .map(|(_, count)| count)
            .sum();
        rows.push(format!(
            "| {} | {} | {} | {} | {} | {} | {others} |",
            cell(name),
            cell(&judged.info.version),
            judged.score_in_words(),
            judged.bugs,
            judged.new_bugs,
            judged.crashes
        ));
    }
    rows.join("\n")
}

fn item((parser, finding): (&str, &Finding)) -> String {
    let standing = match finding.class {
        Class::Bug => finding.state.to_string(),
        class => class.to_string(),
    };
    let mut item = format!(
        "**{}**: {} ({standing}, {}, {})\n  - Input: {}",
        plain(parser),
        prose(&finding.title),
        finding.kind.severity(),
        code(&finding.id.0),
        (finding.recipe.as_deref()).map_or_else(|| code(&short_input(finding)), prose)
    );
    for (label, text) in finding.setting.parts() {
        item += &format!("\n  - {label}: {}", code(&excerpt(text)));
    }
    let mut places: Vec<_> = (finding.occurrences.iter().take(MOST_PLACES))
        .map(|place| code(&format!("{}:{}", place.path, place.line)))
        .collect();
    if finding.places() > MOST_PLACES as u64 {
        places.push(format!(
            "and {} more",
            finding.places() - MOST_PLACES as u64
        ));
    }
    if !places.is_empty() {
        item += &format!("\n  - In {}", places.join(", "));
    }
    item
}
