//! What changed from one run to another. `diff --json` prints these types.

use std::collections::BTreeMap;

use graphql_fuzz::{Class, FindingKind};
use serde::Serialize;

use crate::results::Run;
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
        let names = runs.first.results.keys().chain(runs.second.results.keys());
        let parsers: BTreeMap<_, _> = names
            .map(|name| (name.as_str(), ParserChanges::of(name, runs)))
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

impl<'c> ParserChanges<'c> {
    fn of(parser: &str, runs: Pair<&'c Run>) -> Self {
        let judged = runs.map(|run| run.summary.impls.get(parser));
        let Pair { first, second } =
            runs.map(|run| (run.results.get(parser)).map_or(&[][..], |file| &file.findings));
        let twin = |finding: &Finding, among: &'c [Finding]| {
            among.iter().find(|other| other.id == finding.id)
        };
        let (fixed, not_seen): (Vec<_>, Vec<_>) = (first.iter())
            .filter(|finding| twin(finding, second).is_none())
            .partition(|finding| is_shown_fixed(parser, finding, runs));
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
fn is_shown_fixed(parser: &str, finding: &Finding, runs: Pair<&Run>) -> bool {
    let Pair { first, second } = runs.map(|run| &run.summary);
    let (Some(judged), Some(before), Some(after)) = (
        second.impls.get(parser),
        runs.first.results.get(parser),
        runs.second.results.get(parser),
    ) else {
        return false;
    };
    let gates_before = first.impls.get(parser).map(|judged| &judged.info.gates);
    let is_judged_alike = first.run.edition == second.run.edition
        && first.reference == second.reference
        && (gates_before.into_iter().flatten()).all(|gate| judged.info.gates.contains(gate));

    let as_a_finding = (judged.since_previous.iter())
        .flat_map(|changes| &changes.fixed)
        .any(|fixed| fixed.id == finding.id);
    let as_a_known_issue = second.known_issues.iter().any(|issue| {
        issue.state == State::Fixed && finding.known_issue.as_ref() == Some(&issue.id)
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
