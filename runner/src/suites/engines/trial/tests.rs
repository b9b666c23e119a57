use graphql_fuzz::Status;

use super::*;
use crate::suites::validate::Validate;
use crate::suites::{Answer, Case, Cause, EngineSuite};

/// The keys and titles of a validator that wrongly accepts what `is_missed` picks, and nothing else.
fn names(is_missed: impl Fn(Trigger) -> bool) -> Vec<(String, String)> {
    let (accepted, cases) = (Answer::bare(Status::Accepted, ""), Validate.catalogue());
    let expect = |at: usize| Validate.expectation(&cases[at], None).unwrap();
    let (mut passed, mut failures) = (Vec::new(), Vec::new());
    for at in 0..cases.len() {
        let (right, kind) = (expect(at), FindingKind::AcceptsInvalid);
        let trigger = right.trigger().unwrap();
        match right.judge(&accepted).filter(|_| is_missed(trigger)) {
            Some(divergence) => {
                let Cause { class, key, .. } = right.cause(&accepted, &divergence);
                let (symptom, tells) = right.symptom(&accepted).unwrap();
                failures.push((
                    at,
                    Failure {
                        trigger,
                        kind,
                        class,
                        symptom,
                        key,
                        tells,
                    },
                ));
            }
            None => passed.push(trigger),
        }
    }
    let trials = Trials::new(passed, failures);
    let name = |group: &Group| {
        let right = expect(group.cases[0].0);
        let cause = right.cause(&accepted, &right.judge(&accepted).unwrap());
        right.name(
            &accepted,
            &cause,
            &trials.needs(group.failure.trigger, right.trigger().unwrap()),
        )
    };
    trials.groups.iter().map(name).collect()
}

#[track_caller]
fn assert_named(is_missed: impl Fn(Trigger) -> bool, expected: &[(&str, &str)]) {
    let names = names(is_missed);
    assert_eq!(
        Vec::from_iter(names.iter().map(|it| (&*it.0, &*it.1))),
        expected
    );
}

const REPEAT: &str = "an argument that is given twice";

#[test]
fn a_problem_that_is_missed_everywhere_goes_by_its_own_key() {
    assert_named(
        |it| it.problem == Some(REPEAT),
        &[(REPEAT, "Accepts an argument that is given twice")],
    );
}

#[test]
fn one_that_is_missed_in_one_place_is_named_by_that_too() {
    assert_named(
        |it| it.problem == Some(REPEAT) && it.traits.has(Trait::CustomDirective),
        &[(
            "an argument that is given twice [custom-directive directive]",
            "Accepts an argument that is given twice, in a request with a custom directive",
        )],
    );
}

#[test]
fn a_place_or_a_rule_that_is_never_checked_is_one_cause() {
    assert_named(
        |it| it.traits.has(Trait::NestedSpread),
        &[(
            "any problem [condition fragment nested-spread spread]",
            "Accepts what is not valid, in a request with a spread within a named fragment",
        )],
    );
    assert_named(
        |it| it.rule == Some("Values of Correct Type"),
        &[(
            "values-of-correct-type []",
            "Accepts what breaks the rule Values of Correct Type",
        )],
    );
}

#[test]
fn two_faults_stay_two_where_a_plainer_case_passes() {
    let is_in_either = |it: Traits| it.has(Trait::OnVariable) || it.has(Trait::Mutation);
    let names = names(|it| it.problem == Some(REPEAT) && is_in_either(it.traits));
    assert_eq!(names.len(), 2, "{names:?}");
}

#[test]
fn only_what_the_operation_touches_is_a_trait() {
    let schema = "type Query{a(x:[ID]):Int u:U!} union U=Query";
    let case = Case::new(schema, "query($v:ID){b:a(x:[$v])}");
    let trigger = Validate
        .expectation(&case, None)
        .unwrap()
        .trigger()
        .unwrap();
    assert_eq!(
        trigger.traits.key(),
        "alias argument id-input list list-input nested-variable variable"
    );
}

#[test]
fn a_case_with_other_traits_joins_a_group_only_where_traits_cannot_tell() {
    let having = |traits: &[Trait]| Trigger {
        is_valid: true,
        family: None,
        rule: None,
        problem: None,
        traits: Traits::of(traits),
    };
    let failure = |traits: &[Trait], key: &str, tells| Failure {
        trigger: having(traits),
        kind: FindingKind::WrongResponse,
        class: Class::Bug,
        symptom: Symptom {
            key: String::new(),
            has_consequences: false,
        },
        key: key.into(),
        tells,
    };
    let joins = |passed: &[Trait], key, tells| {
        let known = vec![(0, failure(&[Trait::LeftOut], "known", tells))];
        let trials = Trials::new(vec![having(&[]), having(passed)], known);
        (trials.group_of(&failure(&[Trait::NotApplied], key, tells))).is_some()
    };
    assert!(!joins(&[], "known", Tells::Little));
    assert!(joins(&[], "known", Tells::Trigger));
    assert!(!joins(&[], "other", Tells::Trigger));
    assert!(joins(&[Trait::LeftOut], "known", Tells::Little));
}
