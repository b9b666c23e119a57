//! JUnit XML: a suite for each parser, in which a new bug fails and a known one is skipped.

use anyhow::Result;
use graphql_fuzz::{Class, visible};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::details;
use crate::results::Run;
use crate::results::finding::Finding;

pub(super) fn render(run: &Run) -> Result<String> {
    let mut report = Report::new("gqlconform");
    for (parser, file) in &run.results {
        let bugs = file.findings.iter().filter(|it| it.class == Class::Bug);
        let mut suite = TestSuite::new(legal(parser));
        for mut case in [case_of_run(run, parser)]
            .into_iter()
            .chain(bugs.map(|bug| case_of_bug(run, bug)))
        {
            case.set_classname(legal(parser));
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

/// It stands for the run, so that no suite is empty and none is green in error.
fn case_of_run(run: &Run, parser: &str) -> TestCase {
    let interruption = (run.summary.run.partial).then(|| "The run was interrupted".to_owned());
    let mut status = TestCaseStatus::success();
    let summary = &run.summary;
    let regression = (summary.regressions_without_a_finding().next())
        .map(|issue| format!("{} fails again, now and then", issue.id));
    let doubt = (summary.doubts.first().cloned()).or_else(|| summary.doubt_about(parser));
    if let Some(error) = interruption.or(regression).or(doubt) {
        status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(legal(&error));
    }
    TestCase::new("The run came to its end", status)
}

fn case_of_bug(run: &Run, bug: &Finding) -> TestCase {
    let mut status = if bug.is_new_bug() {
        TestCaseStatus::non_success(NonSuccessKind::Failure)
    } else {
        TestCaseStatus::skipped()
    };
    status.set_message(legal(&match &bug.known_issue {
        Some(issue) => format!("{} ({issue}): {}", bug.state, bug.seen),
        None => format!("{}: {}", bug.state, bug.seen),
    }));
    let places = bug.occurrences.iter();
    let places = places.map(|place| format!("In {}:{}", place.path, place.line));
    let lines = details(run, bug).into_iter().chain(places);
    status.set_description(Vec::from_iter(lines.map(|line| legal(&line))).join("\n"));
    TestCase::new(legal(&format!("{}: {}", bug.id, bug.title)), status)
}

/// XML 1.0 has no way to write most control characters, or these two.
fn legal(text: &str) -> String {
    visible(text)
        .replace('\u{FFFE}', "<U+FFFE>")
        .replace('\u{FFFF}', "<U+FFFF>")
}
