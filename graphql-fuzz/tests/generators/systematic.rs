use std::collections::{BTreeSet, HashSet};

use graphql_fuzz::reference::parse_bytes;
use graphql_fuzz::systematic::{Family, GrammarCoverage, Systematic};
use graphql_fuzz::{Edition, Feedback, Goal, Kind, Options, gen_case};

fn texts(family: Family) -> HashSet<String> {
    let cases = family.cases().into_iter();
    cases
        .map(|case| String::from_utf8(case.input).unwrap())
        .collect()
}

#[test]
fn each_family_has_what_it_is_named_for() {
    let examples: [(Family, &[&str]); 4] = [
        (
            Family::Paths,
            &[
                "{ a ( a : [ [ $ a ] ] ) }",
                "enum a { true }",
                "extend union a @ a @ a = a",
                "{ on : a }",
            ],
        ),
        (
            Family::Edits,
            &[
                "{ ... }",
                "{,...,on,a,}",
                "schema { }",
                "query ( $ a : a = $v ) { a }",
                "{ a ( a 1 : 1 ) }",
            ],
        ),
        (
            Family::Literals,
            &[
                "{a(x:[01])b}",
                "{a(x:[-.e1])b}",
                "\"\\\\\\\"\" scalar T",
                "{a(x:[\"\"\"\r\t\"\"\"])b}",
            ],
        ),
        (
            Family::Gaps,
            &[
                "querya { a }",
                "{a(x:[1\"s\"])}",
                "{ a @\u{FEFF}a }",
                "{ a }#\r",
                "",
            ],
        ),
    ];
    for (family, wanted) in examples {
        let texts = texts(family);
        for text in wanted {
            assert!(texts.contains(*text), "{family:?} lacks {text:?}");
        }
    }
}

/// The random generators and the table of productions were written apart, and check each other.
#[test]
fn the_paths_are_all_that_valid_documents_have() {
    for &edition in Edition::ALL {
        let (options, mut reached) = (
            Options::default().with_edition(edition),
            GrammarCoverage::default(),
        );
        for case in (0..20_000).map(|index| gen_case(1, index, &options, &[])) {
            reached.record(&parse_bytes(&case.input, case.goal, edition));
        }
        let all = GrammarCoverage::all_paths(edition);
        assert_eq!(
            Vec::from_iter(reached.paths.difference(&all)),
            [&[Kind::Name; 3]; 0],
            "{edition}"
        );
        assert!(reached.paths.len() > all.len() * 9 / 10);
    }
}

#[test]
fn the_sequence_holds_every_family_in_an_order_of_the_seed() {
    let sequence = |seed| {
        let systematic = Systematic::new(seed);
        let cases = (0..).map_while(|position| systematic.case(position));
        cases
            .map(|case| (case.goal, case.input))
            .collect::<Vec<_>>()
    };
    let (one, other) = (sequence(1), sequence(2));
    assert_ne!(one[..10], other[..10]);
    let families = Family::ALL.iter().flat_map(|family| family.cases());
    let all: BTreeSet<_> = families.map(|case| (case.goal, case.input)).collect();
    assert!(all == BTreeSet::from_iter(one) && all == BTreeSet::from_iter(other));
}

#[test]
fn feedback_spends_most_on_the_rare_outcome_and_keeps_the_least_input() {
    let mut feedback = Feedback::default();
    feedback.learn(1, b"{ long long long long }", Goal::Executable);
    feedback.learn(1, b"{ rare rare }", Goal::Executable);
    (0..10_000).for_each(|_| feedback.learn(2, b"scalar Common", Goal::Schema));
    let children: Vec<_> = (0..500)
        .filter_map(|index| feedback.offspring(1, index, &Options::default()))
        .collect();
    let of_rare = children
        .iter()
        .filter(|child| child.goal == Goal::Executable)
        .count();
    assert!((425..500).contains(&of_rare), "{of_rare}");
    assert!(
        children
            .iter()
            .all(|child| !String::from_utf8_lossy(&child.input).contains("long long"))
    );
}
