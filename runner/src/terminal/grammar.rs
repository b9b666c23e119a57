//! The report of `gqlconform grammar`, as text.

use anyhow::Result;
use gqlconform_grammar::fuzz::report::{
    Coverage, Failure, FailureKind, OutcomeWithOutput, Reduction, Report, Status,
};

use super::{counted, excerpt, message_excerpt, note, print_json, print_lines};

const MOST_MISSES_SHOWN: usize = 10;

pub fn print(report: &Report, as_json: bool) -> Result<()> {
    if as_json {
        return print_json(report);
    } else if !report.programs.is_empty() {
        return print_lines(&lines(report));
    }
    // Standard output holds the inputs.
    let (count, seed) = (counted(report.iterations, "input"), report.seed);
    note(&match &report.folder {
        Some(folder) => format!("Wrote {count} to {folder}, seed {seed}."),
        None => format!("Printed {count}, seed {seed}."),
    });
    for line in coverage_lines(&report.coverage) {
        note(&line);
    }
    Ok(())
}

fn lines(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for failure in &report.failures {
        lines.extend(failure_lines(failure));
        lines.push(String::new());
    }
    let count_of = |kind| -> u64 {
        let failures = report
            .failures
            .iter()
            .filter(|failure| failure.kind == kind);
        failures.map(|failure| failure.count).sum()
    };
    let mut tally = counted(count_of(FailureKind::Failure), "failure");
    if report.programs.len() > 1 {
        let disagreements = counted(count_of(FailureKind::Disagreement), "disagreement");
        tally = format!("{disagreements}, {tally} of all programs");
    }
    lines.push(format!(
        "{} {}, seed {}: {tally}.",
        if report.partial {
            "Stopped after"
        } else {
            "Ran"
        },
        counted(report.iterations, "input"),
        report.seed
    ));
    lines.extend(coverage_lines(&report.coverage));
    if let Some(folder) = &report.folder {
        let causes = counted(report.failures.len(), "cause");
        lines.push(format!("Kept {causes} in {folder}"));
    }
    lines
}

fn failure_lines(failure: &Failure) -> Vec<String> {
    let title = match (failure.kind, &failure.outcomes[..]) {
        (_, [only]) => summary(only),
        (FailureKind::Disagreement, _) => "the programs disagree".to_owned(),
        (FailureKind::Failure, _) => "all programs fail".to_owned(),
    };
    let input = match failure.input.as_str() {
        "" => "(empty)".to_owned(),
        input => excerpt(input),
    };
    let mut lines = vec![
        format!(
            "{} ({}): {title}",
            failure.folder,
            counted(failure.count, "input")
        ),
        format!("  input: {input}"),
    ];
    if failure.outcomes.len() > 1 {
        lines.extend(
            failure
                .outcomes
                .iter()
                .map(|each| format!("  {}: {}", excerpt(&each.outcome.program), summary(each))),
        );
    }
    match failure.reduction {
        Reduction::Finished => {}
        Reduction::Unfinished => lines.push("  Its reduction was stopped early.".to_owned()),
        Reduction::NotRepeated => {
            lines.push("  It did not fail so a second time, and is not reduced.".to_owned());
        }
    }
    if failure.cut_short > 0 {
        lines.push(format!(
            "  {} got less than the whole --timeout, as the program had hung before.",
            counted(failure.cut_short, "input")
        ));
    }
    lines
}

fn summary(run: &OutcomeWithOutput) -> String {
    let message = &run.outcome.message;
    let (status, detail) = match &run.outcome.status {
        Status::Exited { code: 0 } => ("exit 0".to_owned(), &run.stdout),
        Status::Exited { code } => (format!("exit {code}"), message),
        Status::Signalled { signal } => (signal.clone(), message),
        Status::TimedOut => ("timed out".to_owned(), message),
    };
    match message_excerpt(detail).as_str() {
        "" => status,
        detail => format!("{status}: {detail}"),
    }
}

fn coverage_lines(coverage: &Coverage) -> Vec<String> {
    let mut lines = vec![format!(
        "Coverage: {} of {}, {} of {}.",
        indicatif::HumanCount(coverage.rules_taken as u64),
        counted(coverage.rules, "rule"),
        indicatif::HumanCount(coverage.alternatives_taken as u64),
        counted(coverage.alternatives, "alternative")
    )];
    lines.extend(
        coverage
            .missed
            .iter()
            .take(MOST_MISSES_SHOWN)
            .map(|missed| {
                format!(
                    "  {}:{}: alternative {} in `{}` {}",
                    missed.file, missed.line, missed.alternative, missed.rule, missed.reason
                )
            }),
    );
    if let more @ 1.. = coverage.missed.len().saturating_sub(MOST_MISSES_SHOWN) {
        lines.push(format!("  and {more} more, which --json lists"));
    }
    lines
}
