//! One known issue, and its folder.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail};
use graphql_fuzz::{Edition, FindingKind, Goal, Rule};
use serde::{Deserialize, Serialize};

use crate::results::finding::{Finding, FindingId, Input};
use crate::results::format::{FORMAT, IssueStatus, KnownIssueEntry, Summary};
use crate::roster::crate_of;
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

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub input: String,
    pub goal: Goal,
}

/// `issue.toml`
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    format: u32,
    pub title: String,
    pub parser: String,
    /// The versions on which it was seen.
    pub versions: Vec<String>,
    pub status: IssueStatus,
    pub upstream: Option<String>,
    pub kind: FindingKind,
    pub rule: Rule,
    /// The edition by which it was judged.
    #[serde(default)]
    pub edition: Edition,
    pub expected: String,
    pub seen: String,
    pub notes: Option<String>,
    pub findings: Vec<FindingId>,
    reproducer: Vec<CaseFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    control: Vec<CaseFile>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    file: String,
    goal: Goal,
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
        let case = |case: &CaseFile| {
            if !Path::new(&case.file)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
            {
                bail!(
                    "{record_name} is damaged: `{}` is not a file in its own folder",
                    case.file
                );
            }
            Ok(Case {
                input: String::from_utf8_lossy(&read(&case.file)?).into_owned(),
                goal: case.goal,
            })
        };
        let reproducers = record.reproducer.iter().map(case).collect::<Result<_>>()?;
        let controls = record.control.iter().map(case).collect::<Result<_>>()?;
        Ok(Self {
            id: id.to_owned(),
            record,
            reproducers,
            controls,
        })
    }

    pub fn of_finding(
        finding: &Finding,
        parser: &str,
        run: &Summary,
        status: IssueStatus,
        upstream: Option<String>,
    ) -> Result<Self> {
        let record = Record {
            format: FORMAT,
            title: finding.title.clone(),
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
            rule: finding.rule,
            edition: run.run.edition,
            expected: finding.expected.clone(),
            seen: finding.seen.clone(),
            notes: None,
            findings: vec![finding.id.clone()],
            reproducer: vec![CaseFile {
                file: "1.graphql".into(),
                goal: finding.goal,
            }],
            control: Vec::new(),
        };
        // The id names a folder, and a results file could hold any text for it.
        let safe = finding.id.0.chars().map(|character| {
            if character.is_ascii_alphanumeric() {
                character.to_ascii_uppercase()
            } else {
                '-'
            }
        });
        let reproducers = vec![Case {
            input: finding.input.to_text()?,
            goal: finding.goal,
        }];
        Ok(Self {
            id: format!("KI-{}", safe.collect::<String>()),
            record,
            reproducers,
            controls: Vec::new(),
        })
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
        }
        fs::rename(staging.path(), &folder)
            .with_context(|| format!("cannot write {}", folder.display()))
    }

    pub fn entry(&self) -> KnownIssueEntry {
        let record = self.record.clone();
        KnownIssueEntry {
            id: self.id.clone(),
            title: record.title,
            parser: record.parser,
            versions: record.versions,
            status: record.status,
            upstream: record.upstream,
            expected: record.expected,
            seen: record.seen,
            findings: record.findings,
            reproducers: self
                .reproducers
                .iter()
                .map(|case| Input::of(case.input.as_bytes()))
                .collect(),
            changes: Vec::new(),
        }
    }
}
