//! Keeping a subject's earlier results when its build, cases and settings are unchanged.

use std::collections::BTreeMap;
use std::hash::Hash;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3;

use super::{Amount, Plan, Settings, SubjectInfo, Suite};
use crate::file_hash::hash_of_file;
use crate::isolation::own_program;
use crate::known::Registry;
use crate::results::format::{ImplSummary, ResultsFile, Scope};
use crate::results::{Store, crate_of};

const RUNS_SEARCHED: usize = 30;

#[derive(Default)]
pub struct Reuse {
    pub fingerprints: BTreeMap<String, String>,
    pub kept: BTreeMap<String, Kept>,
}

pub struct Kept {
    /// With `reused_from` set to the run that did the work.
    pub summary: ImplSummary,
    pub results: ResultsFile,
    pub excluded: u64,
}

impl Reuse {
    pub fn find(
        suite: &dyn Suite,
        plan: &Plan,
        registry: &Registry,
        store: &Store,
    ) -> Result<Self> {
        let (settings, mut reuse) = (&plan.settings, Self::default());
        // Under `--time`, which cases a run gets to depends on the machine.
        let Amount::Cases(cases) = settings.amount else {
            return Ok(reuse);
        };
        if plan.shard.is_some() || plan.feed.is_some() || plan.saved_feed.is_some() {
            return Ok(reuse);
        }
        let shared = hash_of_run(suite, plan, cases)?;
        reuse.fingerprints = (suite.participants().subjects.iter())
            .filter_map(|it| Some((it.name.clone(), fingerprint(it, registry, shared.clone())?)))
            .collect();
        let _held = store.hold_runs();
        let could_match = store.runs()?.into_iter().filter(|run| {
            let is_alike = run.suite == settings.suite && (cases == 0 || run.seed == settings.seed);
            plan.may_reuse && !run.partial && is_alike
        });
        for run in could_match.take(RUNS_SEARCHED) {
            let earlier = store.summary(&run.id)?;
            for (name, mut summary) in earlier.impls {
                let is_same = summary.fingerprint.is_some()
                    && summary.fingerprint.as_ref() == reuse.fingerprints.get(&name);
                if is_same && earlier.harness_faults.is_empty() && !reuse.kept.contains_key(&name) {
                    summary.reused_from.get_or_insert_with(|| run.id.clone());
                    let kept = Kept {
                        summary,
                        results: store.results(&run.id, &name)?,
                        excluded: earlier.excluded,
                    };
                    reuse.kept.insert(name, kept);
                }
            }
        }
        Ok(reuse)
    }
}

/// The program's own bytes stand for the subjects in it, the corpus and the generators.
fn hash_of_run(suite: &dyn Suite, plan: &Plan, cases: u64) -> Result<Xxh3> {
    let program = own_program().and_then(|it| hash_of_file(&it));
    let mut hasher = program.context("cannot read this program's own file")?;
    // Which other subjects take part changes no subject's results.
    let settings = Settings {
        seed: if cases > 0 { plan.settings.seed } else { 0 },
        subjects: Vec::new(),
        are_subjects_named: false,
        scope: Scope::Filtered,
        ..plan.settings.clone()
    };
    serde_json::to_string(&settings)?.hash(&mut hasher);
    suite.participants().witnesses.hash(&mut hasher);
    plan.documents.list.hash(&mut hasher);
    Ok(hasher)
}

fn fingerprint(subject: &SubjectInfo, registry: &Registry, mut hasher: Xxh3) -> Option<String> {
    let code = subject.fingerprint.as_ref()?;
    (&subject.name, &subject.version, code, subject.sees_files).hash(&mut hasher);
    for issue in &registry.issues {
        if issue.record.parser == crate_of(&subject.name) {
            (&issue.record.findings, &issue.reproducers).hash(&mut hasher);
            // These are in a finding's title and report.
            let told = serde_json::to_string(&(&issue.record.title, issue.background()));
            told.ok()?.hash(&mut hasher);
        }
    }
    Some(format!("{:032x}", hasher.digest128()))
}
