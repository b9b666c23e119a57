//! What changed from one run to another. `diff --json` prints these types.

use std::collections::BTreeMap;

use graphql_fuzz::{Class, FindingKind};
use serde::Serialize;

use crate::results::Run;
use crate::results::crate_of;
use crate::results::finding::{Finding, FindingId};
use crate::results::format::{FORMAT, Scope, State};

#[derive(Serialize)]
pub struct Comparison<'c> {
    format: u32,
    pub runs: Pair<&'c str>,
    /// Findings of class `bug` in the second run that are absent from the first, or no bug there.
    pub new_bugs: usize,
    /// Why a difference may not be the parsers' doing.
    pub caveats: Vec<String>,
    pub parsers: BTreeMap<&'c str, ParserChanges<'c>>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Pair<T> {
    pub first: T,
    pub second: T,
}

impl<T> Pair<T> {
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Pair<U> {
        Pair {
            first: convert(self.first),
            second: convert(self.second),
        }
    }
}

#[derive(Serialize)]
pub struct ParserChanges<'c> {
    /// Null for a run that did not have the parser.
    pub version: Pair<Option<&'c str>>,
    pub score: Pair<Option<f64>>,
    /// Only in the second run.
    pub appeared: Vec<Label<'c>>,
    /// Only in the first, and the second ran an input that had shown it.
    pub fixed: Vec<Label<'c>>,
    /// Only in the first. The second may just not have hit it.
    pub not_seen: Vec<Label<'c>>,
    pub reclassed: Vec<Reclassed<'c>>,
}

#[derive(Serialize)]
pub struct Label<'c> {
    pub id: &'c FindingId,
    pub title: &'c str,
    pub kind: FindingKind,
    pub class: Class,
}

#[derive(Serialize)]
pub struct Reclassed<'c> {
    #[serde(flatten)]
    pub finding: Label<'c>,
    pub first_class: Class,
}

impl<'c> Label<'c> {
    fn of(finding: &'c Finding) -> Self {
        Self {
            id: &finding.id,
            title: &finding.title,
            kind: finding.kind,
            class: finding.class,
        }
    }
}

impl<'c> Comparison<'c> {
    pub fn of(runs: Pair<&'c Run>) -> Self {
        let parsers: BTreeMap<_, _> = paired_names(runs)
            .map(|names| (names.second, ParserChanges::of(names, runs)))
            .collect();
        let gained = parsers.values().flat_map(|changes| {
            let reclassed = changes.reclassed.iter().map(|change| &change.finding);
            changes.appeared.iter().chain(reclassed)
        });
        Self {
            format: FORMAT,
            runs: runs.map(|run| run.summary.run.id.as_str()),
            new_bugs: gained.filter(|found| found.class == Class::Bug).count(),
            caveats: caveats(runs),
            parsers,
        }
    }
}

/// Each parser's name in either run. Where each run has one version of a crate that the other
/// lacks, such as a release and a checkout, those two are compared.
fn paired_names(runs: Pair<&Run>) -> impl Iterator<Item = Pair<&str>> {
    let is_in_both = move |name: &String| {
        runs.first.results.contains_key(name) && runs.second.results.contains_key(name)
    };
    let names = runs.first.results.keys().chain(runs.second.results.keys());
    names.map(move |name| {
        let lone = runs.map(|run| {
            let is_lone = |other: &&String| crate_of(other) == crate_of(name) && !is_in_both(other);
            run.results.keys().filter(is_lone).collect::<Vec<_>>()
        });
        let (first, second) = match (&lone.first[..], &lone.second[..]) {
            (&[first], &[second]) if !is_in_both(name) => (first, second),
            _ => (name, name),
        };
        Pair { first, second }.map(String::as_str)
    })
}

impl<'c> ParserChanges<'c> {
    fn of(names: Pair<&str>, runs: Pair<&'c Run>) -> Self {
        let named = Pair {
            first: (runs.first, names.first),
            second: (runs.second, names.second),
        };
        let judged = named.map(|(run, name)| run.summary.impls.get(name));
        let Pair { first, second } =
            named.map(|(run, name)| (run.results.get(name)).map_or(&[][..], |file| &file.findings));
        let twin = |finding: &Finding, among: &'c [Finding]| {
            among.iter().find(|other| other.id == finding.id)
        };
        let (fixed, not_seen): (Vec<_>, Vec<_>) = (first.iter())
            .filter(|finding| twin(finding, second).is_none())
            .partition(|finding| is_shown_fixed(names, finding, runs));
        let reclassed = second.iter().filter_map(|finding| {
            let before = twin(finding, first).filter(|before| before.class != finding.class)?;
            Some(Reclassed {
                finding: Label::of(finding),
                first_class: before.class,
            })
        });
        Self {
            version: judged.map(|judged| Some(judged?.info.version.as_str())),
            score: judged.map(|judged| judged?.score),
            appeared: (second.iter())
                .filter(|finding| twin(finding, first).is_none())
                .map(Label::of)
                .collect(),
            fixed: fixed.into_iter().map(Label::of).collect(),
            not_seen: not_seen.into_iter().map(Label::of).collect(),
            reclassed: reclassed.collect(),
        }
    }
}

/// Whether the second run tried an input that had shown the finding, and judged it alike.
fn is_shown_fixed(names: Pair<&str>, finding: &Finding, runs: Pair<&Run>) -> bool {
    let Pair { first, second } = runs.map(|run| &run.summary);
    let (Some(judged), Some(before), Some(after)) = (
        second.impls.get(names.second),
        runs.first.results.get(names.first),
        runs.second.results.get(names.second),
    ) else {
        return false;
    };
    let gates_before = first
        .impls
        .get(names.first)
        .map(|judged| &judged.info.gates);
    let is_judged_alike = first.run.edition == second.run.edition
        && first.reference == second.reference
        && (gates_before.into_iter().flatten()).all(|gate| judged.info.gates.contains(gate));

    let as_a_finding = (judged.since_previous.iter())
        .flat_map(|changes| &changes.fixed)
        .any(|fixed| fixed.id == finding.id);
    let as_a_known_issue = second.known_issues.iter().any(|issue| {
        let judged = issue.version.as_deref().unwrap_or(crate_of(names.second));
        judged == names.second
            && issue.state == State::Fixed
            && finding.known_issue.as_ref() == Some(&issue.id)
    });
    let cases: Vec<_> = (before.divergent_cases.iter())
        .filter_map(|(case, ids)| ids.contains(&finding.id).then_some(case))
        .collect();
    // A score means that the corpus ran to its end.
    let as_corpus_cases = !cases.is_empty()
        && judged.score.is_some()
        && first.corpus == second.corpus
        && cases.iter().all(|case| {
            !after.divergent_cases.contains_key(*case) && !after.skipped_cases.contains(case)
        });
    is_judged_alike && (as_a_finding || as_a_known_issue || as_corpus_cases)
}

fn caveats(runs: Pair<&Run>) -> Vec<String> {
    let Pair { first, second } = runs.map(|run| &run.summary);
    let differences = [
        (first.run.edition != second.run.edition, "editions"),
        (first.reference != second.reference, "references"),
        (first.corpus != second.corpus, "corpora"),
        (first.tool != second.tool, "versions of gqlconform"),
        (first.witnesses != second.witnesses, "witnesses"),
        (
            first.generated != second.generated
                || (first.generated > 0 && first.run.seed != second.run.seed),
            "generated inputs",
        ),
    ];
    let mut caveats: Vec<_> = (differences.into_iter())
        .filter(|(differs, _)| *differs)
        .map(|(_, what)| format!("The runs had different {what}."))
        .collect();
    for (which, summary) in [("first", first), ("second", second)] {
        if summary.run.partial {
            caveats.push(format!("The {which} run was interrupted."));
        }
        if summary.run.scope == Scope::Filtered && first.run.scope != second.run.scope {
            caveats.push(format!("The {which} run was not a full one."));
        }
    }
    caveats
}
