use gqlconform_adapters::witness::{Comparison, compare};
use graphql_fuzz::reference::parse;
use graphql_fuzz::{Edition, Goal, Observation, Options, Rejection, gen_case};

use crate::{drivers, observe};

/// Asserts that nothing unlisted shows in any edition, and that both verdicts were exercised.
fn assert_agreement(cases: &[(String, Goal)]) {
    for (name, driver) in drivers() {
        let mut accepted = 0;
        for (input, goal) in cases {
            let observation = observe(&driver, input, *goal);
            accepted += usize::from(observation.tree.is_some());
            for &edition in Edition::ALL {
                if let Comparison::Unlisted(why) =
                    compare(name, input, *goal, edition, &observation)
                {
                    panic!("{name}, {edition}, {goal}: {why}\n{input:?}");
                }
            }
        }
        assert!(
            (cases.len() / 10..cases.len() * 9 / 10).contains(&accepted),
            "{accepted} accepted"
        );
    }
}

#[test]
fn the_corpus_at_every_goal() {
    let cases: Vec<_> = gqlconform_corpus::CASES
        .iter()
        .map(|case| String::from_utf8_lossy(case.input).into_owned())
        .flat_map(|input| Goal::ALL.iter().map(move |&goal| (input.clone(), goal)))
        .collect();
    assert_agreement(&cases);
}

#[test]
fn generated_and_mutated_inputs() {
    let cases: Vec<_> = (0..3000)
        .map(|index| gen_case(7, index, &Options::default(), &[]))
        .map(|case| (String::from_utf8_lossy(&case.input).into_owned(), case.goal))
        .collect();
    assert_agreement(&cases);
}

#[test]
fn a_faulty_witness_is_caught() {
    let accepts_as = |text| Observation::accepted(parse(text, Goal::Document, Edition::Draft).ok());
    let rejects = || Observation::rejected(Rejection::new("no"));
    let deep = "{a".repeat(1500) + &"}".repeat(1500);
    for (input, observation, complaint) in [
        ("{a}", rejects(), "only the witness rejects"),
        ("{a()}", accepts_as("{a}"), "only the reference rejects"),
        ("{a}", accepts_as("{b}"), "the trees differ"),
        ("{a}", Observation::accepted(None), "no tree"),
        ("{a}", Observation::default(), "no answer"),
        // A listed difference hides no second one.
        ("{a{}}", accepts_as("{b{}}"), "the trees differ"),
        (
            "{} {a()}",
            accepts_as("{} {a}"),
            "only the reference rejects",
        ),
        ("{}", rejects(), "the list foretells"),
        (&deep, rejects(), "only the witness rejects"),
    ] {
        let comparison = compare(
            "graphql-js-17",
            input,
            Goal::Document,
            Edition::September2025,
            &observation,
        );
        assert!(
            matches!(&comparison, Comparison::Unlisted(why) if why.contains(complaint)),
            "{input}: {comparison:?}"
        );
    }
}
