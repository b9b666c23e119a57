//! Bug reports: Markdown to paste into a parser's tracker, with a test that needs only that parser.

mod javascript;
mod literal;
pub mod markdown;
mod page;
mod rust;

use anyhow::Result;
use graphql_fuzz::{Class, Edition, Fault, FindingKind, Goal, Subject};

use crate::catalog::Parser;
use crate::results::finding::{Finding, Form, Setting, SpecRule};
use crate::results::format::Role;

/// A finding or a known issue. It displays as Markdown.
pub struct Report<'r> {
    pub id: &'r str,
    pub title: &'r str,
    pub parser: Addressee<'r>,
    pub edition: Edition,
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
    pub title: String,
    pub kind: FindingKind,
    pub class: Class,
    pub rule: SpecRule,
    /// In place of the link that `rule` has.
    pub spec_url: Option<String>,
    pub input: String,
    pub setting: Setting,
    pub expected: String,
    pub seen: String,
    pub confirmed_by: Vec<String>,
    pub diff: Option<String>,
    pub forms: Vec<Form>,
    /// As [`test_of`] gives it.
    pub test: Option<String>,
}

impl Exhibit {
    pub fn of_finding(finding: &Finding, test: Option<String>) -> Result<Self> {
        Ok(Self {
            title: finding.title.clone(),
            kind: finding.kind,
            class: finding.class,
            rule: finding.rule.clone(),
            spec_url: Some(finding.spec_url.clone()).filter(|_| finding.setting.schema.is_some()),
            setting: finding.setting.clone(),
            input: finding.input.to_text()?,
            expected: finding.expected.clone(),
            seen: finding.seen.clone(),
            confirmed_by: finding.confirmed_by.clone(),
            diff: finding.diff.clone(),
            forms: finding.forms.clone(),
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
