//! Scoring a subject on the corpus.

use std::collections::BTreeMap;

use graphql_fuzz::{Class, FindingKind, Rule};

use super::CaseOutcome;
use crate::results::finding::Finding;
use crate::results::format::{ResultsFile, RuleTally};

/// Printers and positions are left out: a parser that offers none must not score higher for it.
fn fails_a_case(finding: &Finding) -> bool {
    use FindingKind::{BadPosition, BadPrint};
    finding.class == Class::Bug && !matches!(finding.kind, BadPrint | BadPosition)
}

/// The findings, with the cases of the corpus that show them and each rule's tally.
pub fn results_file(outcomes: Vec<CaseOutcome>, findings: Vec<Finding>) -> ResultsFile {
    let mut file = ResultsFile::of(Vec::new());
    for mut case in outcomes {
        let Some(is_valid) = case.is_valid else {
            file.skipped_cases.push(case.id);
            continue;
        };
        (case.findings).retain(|id| findings.iter().any(|it| it.id == *id));
        let mut shown = findings.iter().filter(|it| case.findings.contains(&it.id));
        let rule = file.rules.entry(case.rule).or_default();
        let tally = match is_valid {
            true => &mut rule.must_accept,
            false => &mut rule.must_reject,
        };
        tally.total += 1;
        tally.passed += u64::from(!shown.any(fails_a_case));
        if !case.findings.is_empty() {
            file.divergent_cases.insert(case.id, case.findings);
        }
    }
    ResultsFile { findings, ..file }
}

/// Each rule weighs the same, however many cases it has.
pub fn score(rules: &BTreeMap<Rule, RuleTally>) -> Option<f64> {
    let share = |rule: &RuleTally| {
        (rule.must_accept.passed + rule.must_reject.passed) as f64
            / (rule.must_accept.total + rule.must_reject.total) as f64
    };
    // Rounded down, so that only a parser that passes everything gets 100%.
    (!rules.is_empty())
        .then(|| (1e4 * rules.values().map(share).sum::<f64>() / rules.len() as f64).floor() / 1e4)
}
