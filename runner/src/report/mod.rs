//! Bug reports: Markdown to paste into a parser's tracker, with a test that shows the fault.

mod background;
mod by_tool;
mod engines;
mod failing_test;
mod javascript;
mod literal;
pub mod markdown;
mod page;
mod rust;

use anyhow::Result;
use graphql_fuzz::{Edition, Fault, Goal, Subject};

use crate::available::Parser;
use crate::results::finding::{Background, Finding};
use crate::results::format::Role;

/// A finding or a known issue. It displays as Markdown.
pub struct Report<'r> {
    pub id: &'r str,
    pub title: &'r str,
    pub parser: Addressee<'r>,
    pub edition: Edition,
    pub background: Option<Background>,
    /// Paragraphs of Markdown, for the top of the report.
    pub remarks: Vec<String>,
    pub exhibits: Vec<Exhibit>,
}

/// The parser that a report is about.
pub struct Addressee<'a> {
    pub name: &'a str,
    pub version: &'a str,
    pub role: Role,
    /// The Cargo features that its tests need.
    pub features: &'a [&'a str],
    /// Which of its APIs was judged, if it has several: "with a dynamic schema".
    pub api: Option<&'a str>,
}

/// One input, and what is wrong with the parser's answer to it.
pub struct Exhibit {
    pub finding: Finding,
    pub input: String,
    /// As [`test_of`] gives it.
    pub test: Option<String>,
}

impl Exhibit {
    pub fn of_finding(finding: &Finding, test: Option<String>) -> Result<Self> {
        Ok(Self {
            finding: finding.clone(),
            input: finding.input.to_text()?,
            test,
        })
    }
}

/// A parser, and the input on which it shows a fault.
pub struct Scene<'s> {
    pub parser: &'s Parser,
    pub subject: &'s dyn Subject,
    pub input: &'s str,
    pub goal: Goal,
}

/// The statements of a test that fails for as long as the fault stands: in JavaScript for
/// graphql-js, and otherwise in Rust. This runs the parser, so only a worker may call it.
pub fn test_of(scene: &Scene<'_>, fault: &Fault) -> Option<String> {
    match scene.parser.role {
        Role::Witness => javascript::statements(fault, scene.input),
        _ => rust::statements(scene, scene.parser.usage?, fault),
    }
}
