//! What a command says of the user's files: what they held, and how each subject fared on it.

use std::collections::BTreeMap;

use indicatif::HumanCount;

use crate::documents::Documents;
use crate::results::Run;
use crate::results::files::{FilesAccount, Outcomes, Remarks};
use crate::results::finding::Finding;
use crate::terminal::{self, counted, table};

const MOST_LISTED: usize = 10;

/// Nothing for a run with no files. `subjects` are in the order to list them.
pub fn lines(run: &Run, subjects: &[String]) -> Vec<String> {
    let Some(account) = &run.summary.files else {
        return Vec::new();
    };
    let mut lines = vec![format!("Your files: {}", account.headline())];
    lines.extend(passed_over(account));
    if account.invalid.count > 0 {
        let count = counted(account.invalid.count, "document");
        lines.push(format!("{}: {count}", run.summary.invalid_heading()));
        lines.extend(listed(&account.invalid, "  ", ":"));
    }

    let outcomes =
        (subjects.iter()).filter_map(|it| Some((it, run.summary.impls[it].files.as_ref()?)));
    let header = [run.summary.subject_heading()]
        .into_iter()
        .chain(Outcomes::HEADINGS);
    let mut rows = vec![header.map(String::from).collect()];
    rows.extend(outcomes.clone().map(|(name, outcomes)| {
        let counts = outcomes.counts().map(|count| HumanCount(count).to_string());
        [name.clone()].into_iter().chain(counts).collect()
    }));
    lines.push(String::new());
    lines.extend(table(&rows, 1));
    let mut unjudged: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (name, outcomes) in outcomes.clone() {
        for reason in &outcomes.not_judged {
            unjudged.entry(reason).or_default().push(name);
        }
    }
    lines.extend(unjudged.iter().map(|((why, count), names)| {
        let documents = counted(**count, "document");
        format!("Not judged, {documents} for {}: {why}", names.join(", "))
    }));
    for (name, outcomes) in outcomes.filter(|it| it.1.without_a_finding.count > 0) {
        lines.push(format!("{}, in {name}:", Outcomes::WITHOUT_A_FINDING));
        lines.extend(listed(&outcomes.without_a_finding, "  ", ":"));
    }

    let in_files: Vec<_> = run.findings().filter_map(place_and_title).collect();
    if !in_files.is_empty() {
        lines.extend([String::new(), "In your files:".into()]);
        lines.extend(in_files);
        lines.extend(account.caps.iter().cloned());
    }
    lines.push(String::new());
    lines
}

/// For a command that writes no results.
pub fn note_passed_over(documents: &Documents) {
    passed_over(&FilesAccount::of(documents))
        .iter()
        .for_each(|line| terminal::note(line));
}

/// A count for each reason, with the places where GraphQL may have been missed.
fn passed_over(account: &FilesAccount) -> Vec<String> {
    let mut lines =
        Vec::from_iter((!account.passed_over.is_empty()).then(|| "Passed over:".into()));
    for group in &account.passed_over {
        lines.push(format!(
            "  {}: {}",
            group.reason,
            HumanCount(group.remarks.count)
        ));
        if group.may_be_graphql || group.remarks.count == 1 {
            lines.extend(listed(&group.remarks, "    ", ""));
        }
    }
    lines
}

fn listed(remarks: &Remarks, indent: &str, after_place: &str) -> Vec<String> {
    let shown = remarks.listed.iter().take(MOST_LISTED);
    let more = remarks.count - shown.len() as u64;
    let lines = shown.map(|it| format!("{indent}{}{after_place} {}", it.place(), it.message));
    let rest = (more > 0).then(|| format!("{indent}and {} more", HumanCount(more)));
    lines.chain(rest).collect()
}

fn place_and_title((subject, finding): (&str, &Finding)) -> Option<String> {
    let first = finding.occurrences.first()?;
    let more = Some(finding.places() - 1).filter(|&more| more > 0);
    let more = more.map(|more| format!(" and {} more", HumanCount(more)));
    Some(format!(
        "  {}:{}{}: {subject}: {} ({})",
        first.path,
        first.line,
        more.unwrap_or_default(),
        finding.title,
        finding.class
    ))
}
