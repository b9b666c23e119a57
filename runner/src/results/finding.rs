//! One finding, as results files and `check --json` hold it.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Class, Edition, FindingKind, Gate, Goal, Rule, Severity, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::format::State;
use crate::case::Case;
use crate::documents::Place;

/// `<parser>-<8 hex digits>`. It depends on the cause alone.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct FindingId(pub String);

impl std::fmt::Display for FindingId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub id: FindingId,
    /// A sentence with no full stop. Text in backticks is code.
    pub title: String,
    pub kind: FindingKind,
    /// It follows from `kind`. Older runs lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    pub class: Class,
    pub rule: SpecRule,
    pub spec_url: String,
    pub gate: Gate,
    /// About how many inputs showed it: only samples are reduced, and the rest go by likeness.
    pub count: u64,
    /// The minimal input. Past the parse suite, it is the operation.
    #[serde(flatten)]
    pub input: Input,
    #[serde(flatten)]
    pub setting: Setting,
    /// A long, repetitive input in short: "`{a(a:`, `[` 1,800 times, `]` 1,800 times, `)}`".
    pub recipe: Option<String>,
    /// The bytes of `input` that are at fault.
    pub mark: Option<Mark>,
    pub goal: Goal,
    /// In the parse suite, where it shows: in operations (`executable`), in schemas, or in both.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shows_in: Vec<Goal>,
    /// What the parser does with the input.
    pub status: Status,
    pub expected: String,
    pub seen: String,
    /// A unified diff from the expected tree's JSON to the parser's, or to that of its print.
    pub diff: Option<String>,
    /// What the parser printed, for `bad-print`.
    pub printed: Option<String>,
    /// What else a reader needs to see: in the plan suite, the subgraphs, the plan and both responses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    /// The witnesses that side with the reference, or `replay` for a fault that needs none.
    pub confirmed_by: Vec<String>,
    /// The id of the known issue that covers it.
    pub known_issue: Option<String>,
    /// What that issue says of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub background: Option<Background>,
    /// Never `fixed`: a run lists those under `known_issues` in its summary.
    pub state: State,
    /// Where the user's files show it.
    pub occurrences: Vec<Occurrence>,
    /// How many further places were found, past the most that are kept.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unlisted_occurrences: u64,
    /// Every parser's answer to the input, and that of `reference`.
    pub verdicts: BTreeMap<String, Verdict>,
    /// Other minimal inputs on which the subject is wrong for the same reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<Form>,
    /// The Markdown that `gqlconform report` prints. Null unless the class is `bug`.
    pub report: Option<String>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Finding {
    /// What matters most sorts first.
    pub fn rank(&self) -> impl Ord + use<> {
        let background = self.background.as_ref();
        (rank(self.class, self.kind, background), self.id.clone())
    }

    /// How many places in the user's files show it, kept or not.
    pub fn places(&self) -> u64 {
        self.occurrences.len() as u64 + self.unlisted_occurrences
    }

    pub fn case(&self) -> anyhow::Result<Case> {
        let setting = self.setting.clone();
        Ok(Case {
            input: self.input.to_text()?,
            goal: self.goal,
            schema: setting.schema,
            variables: setting.variables,
            operation_name: setting.operation_name,
        })
    }

    /// Whether `--fail-on new` fails on it: a bug that is new, or has regressed.
    pub fn is_new_bug(&self) -> bool {
        self.class == Class::Bug && self.state != State::Known
    }
}

/// Bugs come first, and the worst of them first. Of those that are equally bad, one on a supergraph
/// that no composer writes comes last.
pub fn rank(class: Class, kind: FindingKind, background: Option<&Background>) -> impl Ord + use<> {
    let is_contrived = background.is_some_and(|it| it.composable == Some(false));
    (class, kind.severity(), is_contrived, kind)
}

/// What is known of a fault beyond its cases. In its sentences, text in backticks is code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Background {
    /// What goes wrong for a user of the crate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    /// The link to the crate's own thread on it.
    pub upstream: Option<String>,
    /// The versions on which it was seen.
    pub versions: Vec<String>,
    /// For a planner: whether a composer can write a supergraph that shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub composable: Option<bool>,
}

/// Where a fault lies, in the last version on which it was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    /// The crate, if it is not the one under test.
    #[serde(rename = "crate", default, skip_serializing_if = "Option::is_none")]
    pub in_crate: Option<String>,
    /// From that crate's root.
    pub file: String,
    /// A function, or a rule of a grammar.
    pub function: String,
    pub line: Option<usize>,
}

/// A text that goes with a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    /// Such as "Subgraph a".
    pub label: String,
    pub language: Language,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    Graphql,
    Json,
}

/// Another way in which a finding's cause shows, with the id and title that it would have alone.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Form {
    pub id: FindingId,
    pub title: String,
    pub input: String,
    #[serde(flatten)]
    pub setting: Setting,
}

impl Form {
    /// Adds `more` to `forms`, which then has the least input for each id, in the order of ids.
    pub fn merge(forms: &mut Vec<Self>, more: Vec<Self>) {
        forms.extend(more);
        forms.sort_by(|a, b| {
            (&a.id, a.input.len(), &a.input).cmp(&(&b.id, b.input.len(), &b.input))
        });
        forms.dedup_by(|a, b| a.id == b.id);
    }
}

/// What a finding cites.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum SpecRule {
    Production(Rule),
    /// Past the parse suite: a section's heading, or an algorithm such as `CompleteValue()`.
    Section(String),
}

impl SpecRule {
    pub fn url(&self, edition: Edition) -> String {
        let anchor = match self {
            Self::Production(rule) => return rule.url(edition),
            Self::Section(algorithm) if algorithm.ends_with("()") => algorithm.clone(),
            Self::Section(heading) => format!("sec-{}", heading.replace(',', "").replace(' ', "-")),
        };
        format!("https://spec.graphql.org/{edition}/#{anchor}")
    }
}

impl From<Rule> for SpecRule {
    fn from(rule: Rule) -> Self {
        Self::Production(rule)
    }
}

impl std::fmt::Display for SpecRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Production(rule) => rule.fmt(f),
            Self::Section(heading) => f.pad(heading),
        }
    }
}

/// The suite of an input, and past the parse suite the rest of its case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Setting {
    #[serde(default)]
    pub suite: SuiteName,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// JSON, as text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variables: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operation_name: Option<String>,
}

impl Setting {
    pub fn of(suite: SuiteName, case: &Case) -> Self {
        Self {
            suite,
            schema: case.schema.clone(),
            variables: case.variables.clone(),
            operation_name: case.operation_name.clone(),
        }
    }

    /// Each part that is there, with its label.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let parts = [
            ("Schema", &self.schema),
            ("Variables", &self.variables),
            ("Operation name", &self.operation_name),
        ];
        parts
            .into_iter()
            .filter_map(|(label, text)| Some((label, text.as_deref()?)))
    }
}

/// Text where the bytes are UTF-8, and Base64 where they are not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Input {
    #[serde(rename = "input")]
    Text(String),
    #[serde(rename = "input_base64")]
    Base64(String),
}

impl Input {
    pub fn of(bytes: &[u8]) -> Self {
        match std::str::from_utf8(bytes) {
            Ok(text) => Self::Text(text.to_owned()),
            Err(_) => Self::Base64(BASE64_STANDARD.encode(bytes)),
        }
    }

    /// What a parser that takes `&str` is given.
    pub fn to_text(&self) -> anyhow::Result<String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::Base64(encoded) => {
                Ok(String::from_utf8_lossy(&BASE64_STANDARD.decode(encoded)?).into_owned())
            }
        }
    }
}

/// UTF-8 byte offsets. An empty range marks a place between two characters.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Mark {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Occurrence {
    pub path: String,
    pub line: usize,
}

impl From<&Place> for Occurrence {
    fn from(place: &Place) -> Self {
        Self {
            path: place.path.to_string(),
            line: place.line,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Verdict {
    pub status: Status,
    /// The error, or how it died.
    pub message: Option<String>,
    /// The ways in which it differs from the reference on this input.
    pub divergences: Vec<FindingKind>,
}

/// What `check --json` prints, and what `serve` answers to `POST /api/check`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CheckReport {
    pub format: u32,
    pub edition: graphql_fuzz::Edition,
    pub inputs: Vec<CheckedInput>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CheckedInput {
    pub path: String,
    /// Where the document starts in that file, from 1.
    #[serde(default)]
    pub line: usize,
    pub goal: Goal,
    pub reference: ReferenceVerdict,
    pub parsers: BTreeMap<String, CheckedParser>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ReferenceVerdict {
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<SpecRule>,
    /// In bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CheckedParser {
    pub version: String,
    pub status: Status,
    /// The reference's verdict on the text that this parser got, at this parser's own entry point.
    /// For a mixed document, or bytes that are not UTF-8, it can differ from `reference`.
    pub expected: Option<Status>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// An executor's response as JSON text, or a planner's plan.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub response: Option<String>,
    /// Why its answer is neither right nor wrong in this suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_judged: Option<String>,
    pub findings: Vec<CheckedFinding>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CheckedFinding {
    pub id: FindingId,
    pub title: String,
    pub kind: FindingKind,
    pub severity: Severity,
    pub class: Class,
    pub rule: SpecRule,
    pub spec_url: String,
    /// Where the input shows it, from 1.
    pub line: usize,
    pub seen: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    pub confirmed_by: Vec<String>,
    pub known_issue: Option<String>,
}
