use std::collections::HashSet;
use std::fs;
use std::path::Path;

use gqlconform_corpus::{CASES, Verdict};
use graphql_fuzz::reference::{Syntax, parse_bytes};
use graphql_fuzz::{Edition, Goal, Rule};

use crate::{assert_no_case_has, parse};

#[test]
fn the_reference_gives_each_verdict_in_each_edition() {
    for &edition in Edition::ALL {
        assert_no_case_has(
            |case| match (case.verdict_in(edition.into()), parse(case, edition)) {
                (Verdict::Accept, Err(violation)) => Some(format!("{edition}: {violation}")),
                (Verdict::Reject, Ok(_)) => Some(format!("{edition}: accepted")),
                _ => None,
            },
        );
    }
}

#[test]
fn the_widest_and_narrowest_syntax_bound_the_editions() {
    assert_no_case_has(|case| {
        let accepts = |syntax| parse_bytes(case.input, case.goal.parse().unwrap(), syntax).is_ok();
        let is_accepted = case.verdict == Verdict::Accept;
        let expected = if case.except.is_empty() {
            (is_accepted, is_accepted)
        } else {
            (true, false)
        };
        let actual = (accepts(Syntax::ANY_EDITION), accepts(Syntax::EVERY_EDITION));
        (actual != expected).then(|| format!("{actual:?}"))
    });
}

#[test]
fn what_a_narrow_goal_accepts_is_the_same_document_and_not_the_other_kind() {
    assert_no_case_has(|case| {
        let tree = parse(case, Edition::default()).ok()?;
        let at = |goal| parse_bytes(case.input, goal, Edition::default());
        let holds = at(Goal::Document) == Ok(tree)
            && (at(Goal::Executable).is_err() || at(Goal::Schema).is_err());
        (!holds).then(|| "the goals disagree".into())
    });
}

#[test]
fn every_file_is_named_after_a_rule() {
    assert_no_case_has(|case| {
        case.rule
            .parse::<Rule>()
            .err()
            .map(|_| "no such rule".into())
    });
}

#[test]
fn every_rule_has_both_verdicts() {
    for &rule in Rule::ALL {
        let edition = match rule {
            Rule::DirectiveExtension => Edition::Draft,
            // The corpus holds documents, and no document has one.
            Rule::SchemaCoordinate => continue,
            _ => Edition::September2025,
        };
        for verdict in [Verdict::Accept, Verdict::Reject] {
            let mut cases = CASES.iter().filter(|case| case.rule == <&str>::from(rule));
            assert!(
                cases.any(|case| case.verdict_in(edition.into()) == verdict),
                "{rule} has no case to {verdict:?}"
            );
        }
    }
}

#[test]
fn no_rule_counts_an_input_twice() {
    let mut seen = HashSet::new();
    assert_no_case_has(|case| {
        (!seen.insert((case.rule, case.goal, case.input))).then(|| "a repeat".into())
    });
}

#[test]
#[ignore = "reads ../shared"]
fn shared_inputs_of_known_faults_are_cases() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/cases");
    for file in ["divergences.jsonl", "history.jsonl"] {
        for line in fs::read_to_string(folder.join(file)).unwrap().lines() {
            let fault: serde_json::Value = serde_json::from_str(line).unwrap();
            let input = fault["input"].as_str().unwrap();
            // Nesting that overflows a stack is left to the deep-nesting gate.
            let is_stack_test = input.len() > 1000;
            let mut cases = CASES.iter().filter(|case| fault["goal"] == case.goal);
            assert!(
                is_stack_test || cases.any(|case| case.input == input.as_bytes()),
                "{input:?} is not a case"
            );
        }
    }
}
