//! What a target steps over.

use std::collections::{BTreeMap, HashSet};

use gqlconform_corpus::KNOWN_ISSUE_FILES;
use graphql_fuzz::{FindingKind, Goal};
use serde::Deserialize;

/// The known issues that are not listed as fixed. One that is, and shows again, is a finding.
#[derive(Default)]
pub struct KnownIssues {
    pub(crate) findings: HashSet<String>,
    pub(crate) panics: Vec<KnownPanic>,
}

pub(crate) struct KnownPanic {
    pub parser: String,
    pub input: String,
    pub goal: Goal,
}

/// The part of an `issue.toml` that matters here. The runner checks the rest.
#[derive(Deserialize)]
struct Record {
    parser: String,
    status: String,
    kind: String,
    findings: Vec<String>,
    reproducer: Vec<Reproducer>,
}

#[derive(Deserialize)]
struct Reproducer {
    file: String,
    #[serde(default)]
    goal: Option<Goal>,
}

impl KnownIssues {
    /// The registry in `corpus/known-issues`, as of this build.
    pub fn built_in() -> Self {
        Self::read(KNOWN_ISSUE_FILES).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Reads a registry's files, each with its relative path.
    pub fn read(files: &[(&str, &[u8])]) -> Result<Self, String> {
        let files: BTreeMap<_, _> = files.iter().copied().collect();
        let mut known = Self::default();
        for (path, bytes) in &files {
            let Some(folder) = path.strip_suffix("/issue.toml") else {
                continue;
            };
            let record: Record =
                toml::from_slice(bytes).map_err(|error| format!("{path} is damaged: {error}"))?;
            if record.status == "fixed" {
                continue;
            }
            known.findings.extend(record.findings);
            if record.kind != FindingKind::Panic.to_string() {
                continue;
            }
            for Reproducer { file, goal } in record.reproducer {
                let input = files
                    .get(format!("{folder}/{file}").as_str())
                    .ok_or_else(|| format!("{folder}/{file} is missing"))?;
                known.panics.extend(goal.map(|goal| KnownPanic {
                    parser: record.parser.clone(),
                    input: String::from_utf8_lossy(input).into_owned(),
                    goal,
                }));
            }
        }
        Ok(known)
    }
}
