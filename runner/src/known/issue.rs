//! One known issue, and its folder.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail};
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::triage::KEY_SCHEME;
use graphql_fuzz::{Edition, FindingKind, Goal};
use serde::{Deserialize, Serialize};

use crate::case::Case;

use crate::results::crate_of;
use crate::results::finding::{Background, Finding, FindingId, Input, Setting, Source, SpecRule};
use crate::results::format::{FORMAT, IssueStatus, KnownIssueEntry, Summary};
use crate::stored;

const RECORD_FILE: &str = "issue.toml";

#[derive(Clone, Debug)]
pub struct KnownIssue {
    /// The name of its folder.
    pub id: String,
    pub record: Record,
    pub reproducers: Vec<Case>,
    /// Inputs like the reproducers on which the parser does not fail.
    pub controls: Vec<Case>,
}

/// `issue.toml`
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    format: u32,
    pub title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub suite: SuiteName,
    pub parser: String,
    /// The versions on which it was seen.
    pub versions: Vec<String>,
    pub status: IssueStatus,
    pub upstream: Option<String>,
    pub kind: FindingKind,
    pub rule: SpecRule,
    /// The edition by which it was judged.
    #[serde(default)]
    pub edition: Edition,
    pub expected: String,
    pub seen: String,
    effect: Option<String>,
    pub(super) source: Option<Source>,
    composable: Option<bool>,
    notes: Option<String>,
    pub findings: Vec<FindingId>,
    /// The scheme by which those ids were made. Absent for the first.
    keys: Option<u32>,
    reproducer: Vec<CaseFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    control: Vec<CaseFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    file: String,
    goal: Goal,
    /// Past the parse suite, `file` holds the operation, and these files the rest of the case.
    schema: Option<String>,
    variables: Option<String>,
    operation_name: Option<String>,
}

fn is_default(suite: &SuiteName) -> bool {
    *suite == SuiteName::default()
}

impl KnownIssue {
    /// `place` names the folder in messages, and `read` gives the bytes of a file in it.
    pub(super) fn read(
        id: &str,
        place: &str,
        read: impl Fn(&str) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let record_name = format!("{place}/{RECORD_FILE}");
        let read = |name: &str| read(name).with_context(|| format!("cannot read {place}/{name}"));
        let record: Record = stored::parse_toml(&record_name, &read(RECORD_FILE)?)?;
        if record.reproducer.is_empty() {
            bail!("{record_name} is damaged: it lists no reproducer");
        }
        if let (SuiteName::Parse, SpecRule::Section(rule)) = (record.suite, &record.rule) {
            bail!("{record_name} is damaged: the grammar has no rule `{rule}`");
        }
        let text = |file: &str| {
            if !Path::new(file)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
            {
                bail!("{record_name} is damaged: `{file}` is not a file in its own folder");
            }
            Ok(String::from_utf8_lossy(&read(file)?).into_owned())
        };
        let case = |case: &CaseFile| {
            if case.schema.is_none() != matches!(record.suite, SuiteName::Parse | SuiteName::Schema)
            {
                bail!(
                    "{record_name} is damaged: `{}` needs a `schema` in every suite but parse and schema",
                    case.file
                );
            }
            Ok(Case {
                input: text(&case.file)?,
                goal: case.goal,
                schema: case.schema.as_deref().map(text).transpose()?,
                variables: case.variables.as_deref().map(text).transpose()?,
                operation_name: case.operation_name.clone(),
            })
        };
        Ok(Self {
            id: id.to_owned(),
            reproducers: record.reproducer.iter().map(case).collect::<Result<_>>()?,
            controls: record.control.iter().map(case).collect::<Result<_>>()?,
            record,
        })
    }

    /// Whether its ids were made as today's are.
    pub fn is_named_as_today(&self) -> bool {
        self.record.keys == Some(KEY_SCHEME)
    }

    /// It names a folder, and a results file could hold any text for an id.
    pub(super) fn name_for(finding: &FindingId) -> String {
        let safe = finding
            .0
            .replace(|it: char| !it.is_ascii_alphanumeric(), "-");
        format!("KI-{}", safe.to_ascii_uppercase())
    }

    pub fn of_finding(
        finding: &Finding,
        parser: &str,
        run: &Summary,
        status: IssueStatus,
        upstream: Option<String>,
    ) -> Result<Self> {
        let setting = &finding.setting;
        let record = Record {
            format: FORMAT,
            title: finding.title.clone(),
            suite: setting.suite,
            parser: crate_of(parser).to_owned(),
            versions: run
                .impls
                .get(parser)
                .map(|seen| seen.info.version.clone())
                .into_iter()
                .collect(),
            status,
            upstream,
            kind: finding.kind,
            rule: finding.rule.clone(),
            edition: run.run.edition,
            expected: finding.expected.clone(),
            seen: finding.seen.clone(),
            effect: None,
            source: None,
            composable: None,
            notes: None,
            findings: vec![finding.id.clone()],
            keys: run.keys,
            reproducer: vec![CaseFile {
                file: "1.graphql".into(),
                goal: finding.goal,
                schema: setting.schema.as_ref().map(|_| "1.graphqls".into()),
                variables: setting.variables.as_ref().map(|_| "1.json".into()),
                operation_name: setting.operation_name.clone(),
            }],
            control: Vec::new(),
        };
        Ok(Self {
            id: Self::name_for(&finding.id),
            record,
            reproducers: vec![finding.case()?],
            controls: Vec::new(),
        })
    }

    /// Changes the one word in its `issue.toml`, and leaves the rest as it was written.
    pub fn set_status_in(&self, registry: &Path, status: IssueStatus) -> Result<()> {
        #[derive(Deserialize)]
        struct Located {
            status: toml::Spanned<String>,
        }
        let path = registry.join(&self.id).join(RECORD_FILE);
        let name = path.display().to_string();
        let mut text = fs::read_to_string(&path).with_context(|| format!("cannot read {name}"))?;
        let located: Located = stored::parse_toml(&name, text.as_bytes())?;
        text.replace_range(located.status.span(), &format!("\"{status}\""));
        stored::write(&path, text.as_bytes())
    }

    /// Adds the issue's folder to a registry, whole or not at all. It never replaces one.
    pub fn create_in(&self, registry: &Path) -> Result<()> {
        let folder = registry.join(&self.id);
        if folder.exists() {
            bail!("{} is there already", folder.display());
        }
        let staging = tempfile::Builder::new()
            .prefix(".new")
            .permissions(Permissions::from_mode(0o777))
            .tempdir_in(registry)?;
        stored::write(
            &staging.path().join(RECORD_FILE),
            toml::to_string(&self.record)?.as_bytes(),
        )?;
        for (listed, case) in self.record.reproducer.iter().zip(&self.reproducers) {
            stored::write(&staging.path().join(&listed.file), case.input.as_bytes())?;
            let schema = listed.schema.iter().zip(&case.schema);
            for (file, text) in schema.chain(listed.variables.iter().zip(&case.variables)) {
                stored::write(&staging.path().join(file), text.as_bytes())?;
            }
        }
        fs::rename(staging.path(), &folder)
            .with_context(|| format!("cannot write {}", folder.display()))
    }

    pub fn background(&self) -> Background {
        let record = &self.record;
        Background {
            effect: record.effect.clone(),
            source: record.source.clone(),
            notes: record.notes.clone(),
            upstream: record.upstream.clone(),
            versions: record.versions.clone(),
            composable: record.composable,
        }
    }

    pub fn entry(&self) -> KnownIssueEntry {
        let record = self.record.clone();
        let inputs =
            |cases: &[Case]| Vec::from_iter(cases.iter().map(|it| Input::of(it.input.as_bytes())));
        KnownIssueEntry {
            id: self.id.clone(),
            title: record.title,
            parser: record.parser,
            status: record.status,
            kind: Some(record.kind),
            severity: Some(record.kind.severity()),
            background: self.background(),
            expected: record.expected,
            seen: record.seen,
            findings: record.findings,
            reproducers: inputs(&self.reproducers),
            controls: inputs(&self.controls),
            suite: record.suite,
            settings: (self.reproducers.iter().filter(|it| it.schema.is_some()))
                .map(|case| Setting::of(record.suite, case))
                .collect(),
            changes: Vec::new(),
        }
    }
}
