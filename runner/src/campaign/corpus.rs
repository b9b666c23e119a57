//! The fixed corpus: running it, describing it for the dashboard, and scoring a parser on it.

use std::collections::BTreeMap;

use anyhow::Result;
use gqlconform_corpus::{CASES, Case, Verdict};
use graphql_fuzz::{Class, Edition, FindingKind, Goal, Rule, Status};

use super::Campaign;
use super::ledger::CaseOutcome;
use crate::isolation::Replay;
use crate::pool::{Attempt, HangLimit, Supervisor};
use crate::results::finding::{Finding, Input};
use crate::results::format::{CaseEntry, CorpusFile, FORMAT, Role, RuleEntry, RuleTally};
use crate::worker::examine::{Depth, Examination, Examine, ExamineAll};

const CASES_IN_A_TASK: usize = 16;

fn id_of(case: &Case) -> String {
    format!("{}/{}", case.rule, case.name)
}

fn rule_of(case: &Case) -> Rule {
    case.rule
        .parse()
        .expect("the corpus's tests check its rule names")
}

fn goal_of(case: &Case) -> Goal {
    case.goal
        .parse()
        .expect("the corpus's tests check its goals")
}

fn examination_of(case: &Case, parser: &str) -> Examine {
    Examine {
        parser: parser.to_owned(),
        input: String::from_utf8_lossy(case.input).into_owned(),
        goal: goal_of(case),
        depth: Depth::Surface,
    }
}

/// One by one if a worker dies, so that each further death repeats only one examination.
fn examine_all(supervisor: &mut Supervisor, all: &ExamineAll) -> Result<Vec<Examination>> {
    match supervisor.attempt(all, &mut Replay::default(), HangLimit::Short)? {
        Attempt::Done(examinations) => Ok(examinations),
        _ => all
            .0
            .iter()
            .map(|examine| supervisor.complete(examine))
            .collect(),
    }
}

impl Campaign<'_> {
    pub(super) fn examine_corpus(&mut self) -> Result<()> {
        let parsers: Vec<_> = self
            .active
            .iter()
            .copied()
            .filter(|parser| parser.role != Role::Planner)
            .collect();
        self.progress
            .begin("Corpus", CASES.len().div_ceil(CASES_IN_A_TASK));
        let chunks = CASES
            .chunks(CASES_IN_A_TASK)
            .take_while(|_| !self.interrupt.is_signalled());
        let examined = self.pool.map(chunks, |supervisor, cases| {
            self.progress.step();
            let tasks = cases.iter().flat_map(|case| {
                parsers
                    .iter()
                    .map(|parser| examination_of(case, &parser.name))
            });
            let mut examinations =
                examine_all(supervisor, &ExamineAll(tasks.collect()))?.into_iter();
            Ok(cases
                .iter()
                .map(|_| {
                    examinations
                        .by_ref()
                        .take(parsers.len())
                        .collect::<Vec<_>>()
                })
                .collect::<Vec<_>>())
        })?;
        let examined: Vec<_> = examined.into_iter().flatten().collect();
        self.cases += examined.len() as u64;
        let is_whole = examined.len() == CASES.len();
        for (case, examinations) in CASES.iter().zip(examined) {
            self.excluded += u64::from(
                examinations
                    .iter()
                    .any(|examination| examination.is_excluded),
            );
            for (parser, examination) in parsers.iter().zip(examinations) {
                let findings = examination
                    .diagnoses
                    .iter()
                    .map(|diagnosis| diagnosis.id.clone())
                    .collect();
                let ledger = self.ledger(&parser.name);
                ledger.corpus.push(CaseOutcome {
                    id: id_of(case),
                    rule: rule_of(case),
                    is_valid: examination.is_valid,
                    findings,
                });
                ledger.record_examination(examination);
                ledger.has_whole_corpus = is_whole;
            }
        }
        Ok(())
    }
}

pub(super) fn describe(edition: Edition) -> CorpusFile {
    let entry = |case: &Case| {
        let expected = if case.verdict_in(edition.into()) == Verdict::Accept {
            Status::Accepted
        } else {
            Status::Rejected
        };
        CaseEntry {
            id: id_of(case),
            input: Input::of(case.input),
            goal: goal_of(case),
            expected,
        }
    };
    let rule_entry = |&rule: &Rule| {
        let cases = CASES
            .iter()
            .filter(|case| case.rule == <&str>::from(rule))
            .map(entry)
            .collect();
        RuleEntry {
            rule,
            section: rule.section().into(),
            url: rule.url(edition),
            cases,
        }
    };
    CorpusFile {
        format: FORMAT,
        rules: Rule::ALL.iter().map(rule_entry).collect(),
    }
}

/// Printers and positions are left out: a parser that offers none must not score higher for it.
fn fails_a_case(finding: &Finding) -> bool {
    finding.class == Class::Bug
        && !matches!(
            finding.kind,
            FindingKind::BadPrint | FindingKind::BadPosition
        )
}

pub(super) fn tally(outcomes: &[CaseOutcome], findings: &[Finding]) -> BTreeMap<Rule, RuleTally> {
    let failing: Vec<_> = findings
        .iter()
        .filter(|finding| fails_a_case(finding))
        .map(|finding| &finding.id)
        .collect();
    let mut rules: BTreeMap<Rule, RuleTally> = BTreeMap::new();
    for outcome in outcomes {
        let Some(is_valid) = outcome.is_valid else {
            continue;
        };
        let rule = rules.entry(outcome.rule).or_default();
        let tally = if is_valid {
            &mut rule.must_accept
        } else {
            &mut rule.must_reject
        };
        tally.total += 1;
        tally.passed += u64::from(!outcome.findings.iter().any(|id| failing.contains(&id)));
    }
    rules
}

/// Each rule weighs the same, however many cases it has.
pub(super) fn score(rules: &BTreeMap<Rule, RuleTally>) -> Option<f64> {
    let share = |rule: &RuleTally| {
        (rule.must_accept.passed + rule.must_reject.passed) as f64
            / (rule.must_accept.total + rule.must_reject.total) as f64
    };
    // Rounded down, so that only a parser that passes everything gets 100%.
    (!rules.is_empty())
        .then(|| (1e4 * rules.values().map(share).sum::<f64>() / rules.len() as f64).floor() / 1e4)
}
