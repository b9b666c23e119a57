//! Keeping a parser's earlier results when its build, inputs and settings are unchanged.

use std::collections::BTreeMap;
use std::hash::Hash;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::Xxh3;

use super::{Amount, Plan};
use crate::guest::Guest;
use crate::isolation::own_program;
use crate::results::Store;
use crate::results::format::{ImplSummary, ResultsFile};
use crate::roster::{Entrant, crate_of};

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
    pub fn find(plan: &Plan, store: &Store) -> Result<Self> {
        // Under `--time`, which inputs a run gets to depends on the machine.
        let Amount::Cases(cases) = plan.amount else {
            return Ok(Self::default());
        };
        if plan.shard.is_some() || plan.feed.is_some() || plan.saved_feed.is_some() {
            return Ok(Self::default());
        }
        // What a manifest's command runs can change unseen.
        if plan.setup.guests.iter().any(Guest::has_a_manifest) {
            return Ok(Self::default());
        }
        let shared = hash_of_run(plan, cases)?;
        let fingerprints = plan
            .parsers
            .iter()
            .map(|parser| {
                (
                    parser.name.clone(),
                    fingerprint(plan, parser, shared.clone()),
                )
            })
            .collect();
        let mut reuse = Self {
            fingerprints,
            kept: BTreeMap::new(),
        };
        let _held = store.hold_runs();
        let could_match = store
            .runs()?
            .into_iter()
            .filter(|run| plan.may_reuse && !run.partial && (cases == 0 || run.seed == plan.seed));
        for run in could_match.take(RUNS_SEARCHED) {
            let earlier = store.summary(&run.id)?;
            for (name, mut summary) in earlier.impls {
                let is_same = summary.fingerprint.is_some()
                    && summary.fingerprint.as_ref() == reuse.fingerprints.get(&name);
                if is_same && earlier.harness_faults.is_empty() && !reuse.kept.contains_key(&name) {
                    summary.reused_from.get_or_insert_with(|| run.id.clone());
                    let results = store.results(&run.id, &name)?;
                    reuse.kept.insert(
                        name,
                        Kept {
                            summary,
                            results,
                            excluded: earlier.excluded,
                        },
                    );
                }
            }
        }
        Ok(reuse)
    }
}

/// The program's own bytes stand for the parsers in it, the corpus and the generators.
fn hash_of_run(plan: &Plan, cases: u64) -> Result<Xxh3> {
    let mut hasher = Xxh3::new();
    hasher.update(
        &own_program()
            .and_then(std::fs::read)
            .context("cannot read this program's own file")?,
    );
    let setup = &plan.setup;
    serde_json::to_string(&(
        &setup.authority,
        &setup.guests,
        setup.edition,
        setup.gates,
        setup.memory_bytes,
    ))?
    .hash(&mut hasher);
    (
        cases,
        (cases > 0).then_some(plan.seed),
        plan.uses_corpus,
        plan.time_limit,
        &plan.witnesses,
    )
        .hash(&mut hasher);
    plan.documents.list.hash(&mut hasher);
    Ok(hasher)
}

fn fingerprint(plan: &Plan, parser: &Entrant, mut hasher: Xxh3) -> String {
    (
        &parser.name,
        &parser.version,
        plan.turn_of(parser),
        plan.shows_files_to(parser),
    )
        .hash(&mut hasher);
    for issue in plan
        .registry
        .issues
        .iter()
        .filter(|issue| issue.record.parser == crate_of(&parser.name))
    {
        issue.record.findings.hash(&mut hasher);
        issue
            .reproducers
            .iter()
            .for_each(|case| (&case.input, case.goal).hash(&mut hasher));
    }
    format!("{:032x}", hasher.digest128())
}
