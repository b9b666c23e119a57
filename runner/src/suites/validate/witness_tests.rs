//! The reference and graphql-js 17 side by side, on generated cases and on what reduction makes of them.

use std::collections::BTreeMap;
use std::time::Duration;

use gqlconform_adapters::engine::{Engine, StdioEngine};
use gqlconform_adapters::witness::Witness;
use gqlconform_reference::wiring::Wiring;
use graphql_fuzz::Class;

use super::Validate;
use crate::suites::engines::reduce::reduce;
use crate::suites::execute::Execute;
use crate::suites::schema::Schemas;
use crate::suites::{Case, EngineSuite, Stage, cases_of_block};

/// What graphql-js 17 does against the spec, by the start of the title.
const DIFFERENCES: &[&str] = &[
    // It looks up no definition for a meta-field, and so compares no type.
    "Accepts one response name for `__typename` and a field of another type",
    // Its checks of a schema lack these three.
    "Accepts a directive that refers to itself",
    "Accepts a type that has a built-in scalar's name",
    "Accepts `@oneOf` on an extension",
];

fn differences(suite: &dyn EngineSuite, blocks: u64) {
    let witness = Witness::install().unwrap_or_else(|why| panic!("{why}"));
    let mut command = witness.engine_command("graphql-js-17");
    command.args((suite.wiring() == Wiring::Constant).then_some("constant"));
    let mut witness = StdioEngine::new(command);
    let (mut unlisted, mut judged) = (BTreeMap::new(), 0);
    let mut compare = |case: &Case| {
        let ours = suite.expectation(case, None).ok()?;
        let answer = witness.ask_in(suite.name(), case, Duration::from_secs(60));
        judged += 1;
        let disputed = suite.expectation(case, Some(&answer)).ok()?;
        let divergence = ours.judge(&answer);
        assert_eq!(divergence, disputed.judge(&answer));
        let is_refused_early = !case.operation.is_empty()
            && ours.excuses(&answer)
            && answer.stage.is_some_and(|it| it != Stage::Variables);
        let title = match divergence {
            _ if !answer.is_a_verdict() || is_refused_early => answer.message,
            Some(divergence) if !ours.excuses(&answer) => {
                let cause = disputed.cause(&answer, &divergence);
                assert_eq!(cause.class, Class::Disputed);
                cause.title
            }
            _ => return Some(()),
        };
        if !DIFFERENCES.iter().any(|it| title.starts_with(it)) {
            unlisted.insert(title, case.clone());
        }
        Some(())
    };
    suite.fixed_cases().iter().for_each(|it| _ = compare(it));
    for cases in (0..blocks).map(|block| cases_of_block(suite, 1, block)) {
        cases.iter().for_each(|it| _ = compare(it));
        // Most of the schemas that a reduction tries are not valid, and none of those may be judged.
        let mut tries = 0;
        reduce(&cases[0], &mut |case| {
            let is_judged = compare(case).is_some();
            tries += 1;
            (tries < 200).then_some(is_judged && tries % 3 == 1)
        });
    }
    assert!(judged > blocks * 60, "{judged}");
    assert!(unlisted.is_empty(), "{unlisted:#?}");
}

#[test]
fn schemas_differ_only_as_listed() {
    differences(&Schemas, 12);
}

#[test]
fn validation_differs_only_as_listed() {
    differences(&Validate, 12);
}

#[test]
fn execution_differs_only_as_listed() {
    differences(&Execute(Wiring::Echo), 12);
    differences(&Execute(Wiring::Constant), 3);
}

#[test]
#[ignore = "takes minutes"]
fn all_differ_only_as_listed_on_many_cases() {
    differences(&Schemas, 150);
    differences(&Validate, 150);
    differences(&Execute(Wiring::Echo), 150);
}
