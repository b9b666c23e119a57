//! The fixed corpus: running it, and describing it for the dashboard.

use anyhow::Result;
use gqlconform_corpus::{CASES, Case, Verdict};
use graphql_fuzz::{Edition, Goal, Rule, Status};

use super::Parsers;
use crate::campaign::{CaseOutcome, Examination, Gathered, Phase, SubjectInfo};
use crate::isolation::Replay;
use crate::pool::{Attempt, HangLimit, Supervisor};
use crate::results::finding::Input;
use crate::results::format::{CaseEntry, CorpusFile, FORMAT, RuleEntry};
use crate::worker::examine::{Depth, Examine, ExamineAll};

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

impl Parsers {
    pub(super) fn corpus_phase<'s>(&'s self, parsers: &[&'s SubjectInfo]) -> Phase<'s> {
        let task = |cases| {
            let parsers = parsers.to_vec();
            self.task(move |supervisor, gathered| examine(supervisor, cases, &parsers, gathered))
        };
        Phase {
            name: "the corpus",
            tasks: CASES.chunks(CASES_IN_A_TASK).map(task).collect(),
        }
    }
}

fn examine(
    supervisor: &mut Supervisor,
    cases: &[Case],
    parsers: &[&SubjectInfo],
    gathered: &mut Gathered,
) -> Result<()> {
    let tasks = cases.iter().flat_map(|case| {
        parsers.iter().map(|parser| Examine {
            parser: parser.name.clone(),
            input: String::from_utf8_lossy(case.input).into_owned(),
            goal: goal_of(case),
            depth: Depth::Surface,
        })
    });
    let mut examinations = examine_all(supervisor, &ExamineAll(tasks.collect()))?.into_iter();
    for case in cases {
        let mut is_excluded = false;
        for (parser, examination) in parsers.iter().zip(&mut examinations) {
            is_excluded |= examination.is_excluded;
            let ledger = gathered.ledger(&parser.name);
            ledger.corpus.push(CaseOutcome {
                id: id_of(case),
                rule: rule_of(case),
                is_valid: examination.is_valid,
                findings: (examination.diagnoses.iter().map(|it| it.id.clone())).collect(),
            });
            ledger.record_examination(examination);
        }
        gathered.cases += 1;
        gathered.excluded += u64::from(is_excluded);
    }
    Ok(())
}

/// One by one if a worker dies, so that each further death repeats only one examination.
fn examine_all(supervisor: &mut Supervisor, all: &ExamineAll) -> Result<Vec<Examination>> {
    match supervisor.attempt(all, &mut Replay::default(), HangLimit::Short)? {
        Attempt::Done(examinations) => Ok(examinations),
        _ => all.0.iter().map(|it| supervisor.complete(it)).collect(),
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
