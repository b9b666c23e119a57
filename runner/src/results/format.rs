//! The files under `results/data/`. The dashboard's types are generated from these.

use std::collections::BTreeMap;

use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Class, Edition, FindingKind, Gate, Goal, Rule, Severity, Status};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::files::{FilesAccount, Outcomes};
use super::finding::{Background, Finding, FindingId, Input, Setting};

pub use crate::stored::FORMAT;

/// `runs.json`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunsFile {
    pub format: u32,
    /// Newest first.
    pub runs: Vec<RunEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunEntry {
    /// The name of its folder under `runs/`.
    pub id: String,
    /// RFC 3339, in UTC.
    pub started: String,
    #[serde(default)]
    pub suite: SuiteName,
    /// Below 2^53 unless the user chose it.
    pub seed: u64,
    pub edition: Edition,
    /// Corpus cases, known-issue reproducers, files and generated inputs together.
    pub cases: u64,
    pub seconds: f64,
    pub scope: Scope,
    /// The run was interrupted, and holds what was found until then.
    pub partial: bool,
    /// Whether it judged the user's own files.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_files: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// The whole corpus, on the default parsers, under every gate, in the default edition.
    Full,
    /// Anything else. It never takes a full run's place as the one shown first.
    Filtered,
}

/// `impls.json`: each parser as of the newest parse run that had it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ImplsFile {
    pub format: u32,
    pub impls: BTreeMap<String, ImplInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ImplInfo {
    pub version: String,
    pub role: Role,
    pub repository: String,
    pub goals: Vec<Goal>,
    /// The gates that its capabilities unlock.
    pub gates: Vec<Gate>,
    /// What its tree has no room for, in plain words.
    pub losses: Vec<String>,
    /// Whether a manifest described it, which a replay then needs too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_manifest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Parser,
    /// graphql-js: a parser that also confirms the others' findings.
    Witness,
    /// A federation query planner. It has findings, but no score.
    Planner,
    /// A validator or an executor.
    Engine,
}

/// `history/<impl>.json`, or past the parse suite `history/<suite>/<impl>.json`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HistoryFile {
    pub format: u32,
    #[serde(rename = "impl")]
    pub name: String,
    /// The full runs that were not interrupted, newest first.
    pub runs: Vec<HistoryPoint>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HistoryPoint {
    pub run: String,
    pub started: String,
    pub edition: Edition,
    pub version: String,
    pub score: Option<f64>,
    pub bugs: u64,
    pub crashes: u64,
    /// Findings that this run has and the point before it has not.
    pub appeared: Vec<FindingId>,
    /// Findings that the point before has and this run has not: fixed, or just not hit.
    pub disappeared: Vec<FindingId>,
}

/// `runs/<id>/summary.json`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    pub format: u32,
    #[serde(flatten)]
    pub run: RunEntry,
    /// The version of gqlconform.
    pub tool: String,
    /// The scheme by which its ids were made. Absent for the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keys: Option<u32>,
    /// The judge: `reference`, or an adapter's name.
    pub reference: String,
    /// How many of `cases` were generated.
    pub generated: u64,
    /// How much of the grammar they reached. Null if none was judged in this run.
    #[serde(default)]
    pub coverage: Option<Coverage>,
    /// About how much CPU time the linked parsers took to parse, print and drop.
    #[serde(default)]
    pub parser_seconds: Option<f64>,
    /// Cases that the judge could not take, which no parser was shown.
    pub excluded: u64,
    /// The witnesses that were at hand. With none, verdict and tree findings are unconfirmed.
    pub witnesses: Vec<String>,
    /// `corpus/<this>.json` holds the cases that the scores are about.
    pub corpus: Option<String>,
    /// The earlier run that `since_previous` compares with.
    pub previous: Option<String>,
    /// Faults of gqlconform's own adapters and drivers. They count against nobody.
    pub harness_faults: Vec<String>,
    /// What `--time` left undone: "40% of the corpus".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub no_time_for: Vec<String>,
    /// Why a lack of findings says nothing, beyond what the counts show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    pub known_issues: Vec<KnownIssueState>,
    /// The `--out` and `--known-issues` that it was given, for commands that follow it up.
    #[serde(default, skip_serializing_if = "Folders::is_empty")]
    pub folders: Folders,
    /// Absent in a run with no files of the user's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<FilesAccount>,
    pub impls: BTreeMap<String, ImplSummary>,
}

/// As they were typed. Each is absent if it is the default.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Folders {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known_issues: Option<String>,
}

impl Folders {
    fn is_empty(&self) -> bool {
        self.out.is_none() && self.known_issues.is_none()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    /// How many paths of three nodes the edition's grammar has.
    pub paths: u64,
    /// How many of them some valid input had.
    pub paths_reached: u64,
    /// How many spec rules some invalid input broke.
    pub rules_broken: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ImplSummary {
    #[serde(flatten)]
    pub info: ImplInfo,
    /// From 0 to 1: for each spec rule, the share of its corpus cases that pass; then the
    /// mean over the rules. Null if the corpus did not run to its end, or a driver failed on it.
    pub score: Option<f64>,
    /// How many rules that mean is over. A parser that reads no schemas has fewer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scored_rules: Option<usize>,
    /// How many calls ended in each way.
    pub statuses: BTreeMap<Status, u64>,
    /// Of the skipped calls, those on which its driver or adapter failed.
    #[serde(default)]
    pub unanswered: u64,
    /// Findings of class `bug`, crashes included.
    pub bugs: u64,
    /// Of those, the panics, crashes, timeouts and memory exhaustions.
    pub crashes: u64,
    /// Of those, the ones that no open or wontfix known issue covers.
    pub new_bugs: u64,
    pub bugs_by_kind: BTreeMap<FindingKind, u64>,
    /// Absent in older runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bugs_by_severity: Option<BTreeMap<Severity, u64>>,
    /// The same, apart for operations (`executable`) and schemas, by each finding's `shows_in`. A
    /// kind of document that the parser does not read is absent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub bugs_by_goal: BTreeMap<Goal, BTreeMap<Severity, u64>>,
    pub findings_by_class: BTreeMap<Class, u64>,
    pub since_previous: Option<Changes>,
    /// Megabytes of ordinary documents parsed in a second. Compare only within a run.
    pub megabytes_per_second: Option<f64>,
    /// Stands for the build, the inputs and the settings. Null if the inputs depended on time.
    pub fingerprint: Option<String>,
    /// The run whose results were kept, because the fingerprint was the same.
    pub reused_from: Option<String>,
    /// The word of `--adapters` that named it, unless it is built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adapter: Option<String>,
    /// Absent in the parse suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tally: Option<SuiteTally>,
    /// Absent in a run with no files of the user's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<Outcomes>,
}

/// How an engine fared on a suite's cases. It says as much of the generator, so it is no score.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct SuiteTally {
    /// Cases that another suite must judge, or on which the spec allows its answer and others.
    pub excluded: u64,
    /// The rest, by the section of the spec that each is about.
    pub rules: BTreeMap<String, Tally>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Changes {
    /// Findings that the previous run did not have.
    pub appeared: Vec<FindingLabel>,
    /// Findings of the previous run whose input was replayed and no longer shows them.
    pub fixed: Vec<FindingLabel>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct FindingLabel {
    pub id: FindingId,
    pub title: String,
    pub class: Class,
}

/// How a known issue fared in one run. `known-issues.json` describes it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct KnownIssueState {
    pub id: String,
    pub state: State,
    /// Why it is `hidden` or `changed`, or `regressed` with no finding. Text in backticks is code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The version of its parser that this is about, unless that is the built-in one.
    #[serde(rename = "impl", default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The answer to each of its reproducers, in their order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reproducers: Vec<Replay>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub controls: Vec<Replay>,
}

/// What a subject did with one case of a known issue.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Replay {
    /// Whether the case shows the issue's fault.
    pub fails: bool,
    pub status: Status,
    /// The error, how it died, or its response.
    pub message: Option<String>,
}

impl KnownIssueState {
    /// " in apollo-parser@0.7.0", or nothing for the built-in version.
    pub fn whereabouts(&self) -> String {
        (self.version.as_ref()).map_or(String::new(), |name| format!(" in {name}"))
    }

    /// An older release may be without a fault that came later.
    pub fn is_of_another_release(&self) -> bool {
        let version = self.version.as_deref().and_then(|it| it.split_once('@'));
        version.is_some_and(|(_, version)| semver::Version::parse(version).is_ok())
    }
}

/// Where a fault stands against the registry of known issues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum State {
    /// No known issue covers it.
    New,
    /// It is listed as open or wontfix, and still fails.
    Known,
    /// It is listed, and its reproducers get the right answer.
    Fixed,
    /// It is listed as fixed, and fails again.
    Regressed,
    /// Another fault comes first on its reproducer, so there is no telling.
    Hidden,
    /// The answer is still wrong, but in another way.
    Changed,
}

/// `known-issues.json`: the registry as of the newest run, with the issues that earlier runs
/// cite.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct KnownIssuesFile {
    pub format: u32,
    pub issues: Vec<KnownIssueEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct KnownIssueEntry {
    pub id: String,
    pub title: String,
    pub parser: String,
    pub status: IssueStatus,
    /// Older files lack it, and `severity`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<FindingKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    #[serde(flatten)]
    pub background: Background,
    pub expected: String,
    pub seen: String,
    pub findings: Vec<FindingId>,
    #[serde(default)]
    pub suite: SuiteName,
    pub reproducers: Vec<Input>,
    /// Past the parse suite, the rest of each reproducer's case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub settings: Vec<Setting>,
    /// Inputs like the reproducers on which it does not fail.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub controls: Vec<Input>,
    /// Each full run in which its state differs from the run before, newest first.
    pub changes: Vec<StateChange>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct StateChange {
    pub run: String,
    /// Null from a run on that did not replay it.
    pub state: Option<State>,
}

/// What the registry says of a known issue.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum IssueStatus {
    Open,
    Fixed,
    Wontfix,
}

/// `runs/<id>/results/<impl>.json`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ResultsFile {
    pub format: u32,
    /// Bugs first, and the worst of them first.
    pub findings: Vec<Finding>,
    pub rules: BTreeMap<Rule, RuleTally>,
    /// The corpus cases that showed a finding of any class, by case id.
    pub divergent_cases: BTreeMap<String, Vec<FindingId>>,
    /// The corpus cases that it could not be asked, by case id. They are in no tally.
    pub skipped_cases: Vec<String>,
    pub limits: Limits,
}

/// One rule's corpus cases. A case passes unless it shows a `bug` other than of print or position.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct RuleTally {
    pub must_accept: Tally,
    pub must_reject: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub passed: u64,
    pub total: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    pub depth: Vec<DepthLimit>,
    pub numbers: Vec<NumberLimit>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct DepthLimit {
    /// Such as "lists".
    pub construct: String,
    /// The most levels that it accepted.
    pub deepest: u64,
    /// What it does with one level more. Null if it took all that was tried.
    pub beyond: Option<Status>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct NumberLimit {
    /// Such as "largest integer".
    pub name: String,
    /// The last literal that it read exactly. Null if it read all that were tried.
    pub last_exact: Option<String>,
    /// What it does with the next: a status, or "changes the value".
    pub beyond: Option<String>,
}

/// `corpus/<hash>.json`: shared by all runs on the same corpus and edition.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CorpusFile {
    pub format: u32,
    /// Grouped by section.
    pub rules: Vec<RuleEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RuleEntry {
    pub rule: Rule,
    pub section: String,
    pub url: String,
    pub cases: Vec<CaseEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CaseEntry {
    /// `<rule>/<name>`
    pub id: String,
    #[serde(flatten)]
    pub input: Input,
    pub goal: Goal,
    /// The reference's verdict.
    pub expected: Status,
}
