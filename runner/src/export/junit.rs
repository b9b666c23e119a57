//! JUnit XML: a suite for each parser, in which a new bug fails and a known one is skipped.

use std::io;

use anyhow::Result;
use graphql_fuzz::{Class, visible};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::details;
use crate::results::Run;
use crate::results::finding::Finding;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Passed,
    Failure,
    Error,
    Skipped,
}

struct Case {
    name: String,
    outcome: Outcome,
    message: String,
    lines: Vec<String>,
}

pub(super) fn render(run: &Run) -> Result<String> {
    let suites: Vec<_> = (run.results.iter())
        .map(|(parser, file)| (parser, cases_of(run, parser, &file.findings)))
        .collect();
    let all: Vec<_> = suites.iter().flat_map(|(_, cases)| cases).collect();
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    write_group(&mut xml, "testsuites", "gqlconform", &all, |xml| {
        suites.iter().try_for_each(|(parser, cases)| {
            let cases: Vec<_> = cases.iter().collect();
            write_group(xml, "testsuite", parser, &cases, |xml| {
                (cases.iter()).try_for_each(|case| write_case(xml, parser, case))
            })
        })
    })?;
    Ok(String::from_utf8(xml.into_inner())? + "\n")
}

/// The first case stands for the run, so that no suite is empty and none is green in error.
fn cases_of(run: &Run, parser: &str, findings: &[Finding]) -> Vec<Case> {
    let interruption = (run.summary.run.partial).then(|| "The run was interrupted".to_owned());
    let error = interruption.or_else(|| run.summary.doubt_about(parser));
    let whole = Case {
        name: "The run came to its end".into(),
        outcome: error.as_ref().map_or(Outcome::Passed, |_| Outcome::Error),
        message: error.unwrap_or_default(),
        lines: Vec::new(),
    };
    let case = |bug: &Finding| {
        let places = bug.occurrences.iter();
        let places = places.map(|place| format!("In {}:{}", place.path, place.line));
        Case {
            name: format!("{}: {}", bug.id, bug.title),
            outcome: if bug.is_new_bug() {
                Outcome::Failure
            } else {
                Outcome::Skipped
            },
            message: match &bug.known_issue {
                Some(issue) => format!("{} ({issue}): {}", bug.state, bug.seen),
                None => format!("{}: {}", bug.state, bug.seen),
            },
            lines: details(bug).into_iter().chain(places).collect(),
        }
    };
    let bugs = findings.iter().filter(|found| found.class == Class::Bug);
    [whole].into_iter().chain(bugs.map(case)).collect()
}

fn write_group(
    xml: &mut Writer<Vec<u8>>,
    element: &str,
    name: &str,
    cases: &[&Case],
    content: impl FnOnce(&mut Writer<Vec<u8>>) -> io::Result<()>,
) -> io::Result<()> {
    let count = |outcome| {
        let alike = cases.iter().filter(|case| case.outcome == outcome);
        alike.count().to_string()
    };
    xml.create_element(element)
        .with_attribute(("name", &*legal(name)))
        .with_attribute(("tests", &*cases.len().to_string()))
        .with_attribute(("failures", &*count(Outcome::Failure)))
        .with_attribute(("errors", &*count(Outcome::Error)))
        .with_attribute(("skipped", &*count(Outcome::Skipped)))
        .write_inner_content(content)
        .map(drop)
}

fn write_case(xml: &mut Writer<Vec<u8>>, parser: &str, case: &Case) -> io::Result<()> {
    let element = xml
        .create_element("testcase")
        .with_attribute(("classname", &*legal(parser)))
        .with_attribute(("name", &*legal(&case.name)));
    let child = match case.outcome {
        Outcome::Passed => return element.write_empty().map(drop),
        Outcome::Failure => "failure",
        Outcome::Error => "error",
        Outcome::Skipped => "skipped",
    };
    let lines: Vec<_> = case.lines.iter().map(|line| legal(line)).collect();
    let content = |xml: &mut Writer<Vec<u8>>| {
        xml.create_element(child)
            .with_attribute(("message", &*legal(&case.message)))
            .write_text_content(BytesText::new(&lines.join("\n")))
            .map(drop)
    };
    element.write_inner_content(content).map(drop)
}

/// XML 1.0 has no way to write most control characters, or these two.
fn legal(text: &str) -> String {
    visible(text)
        .replace('\u{FFFE}', "<U+FFFE>")
        .replace('\u{FFFF}', "<U+FFFF>")
}
