use gqlconform_adapters::witness::{
    Comparison, WITNESS_NAMES, compare, known_differences, listed_difference,
};
use graphql_fuzz::Edition::{self, Draft, October2021, September2025};
use graphql_fuzz::reference::parse;
use graphql_fuzz::{Goal, Status};

use crate::{drivers, observe};

#[test]
fn each_example_is_valid_in_just_the_listed_editions() {
    for known in known_differences() {
        let is_valid =
            |edition: &&Edition| parse(&known.example(), Goal::Document, **edition).is_ok();
        let valid_in: Vec<_> = Edition::ALL.iter().filter(is_valid).copied().collect();
        assert_eq!(valid_in, known.valid_in, "{}", known.id());
        assert!(
            known
                .accepted_by
                .iter()
                .all(|name| WITNESS_NAMES.contains(&name.as_str()))
        );
        let nobody_differs = [(0, 0), (Edition::ALL.len(), WITNESS_NAMES.len())];
        assert!(!nobody_differs.contains(&(valid_in.len(), known.accepted_by.len())));
    }
}

#[test]
fn each_example_differs_just_where_the_list_says() {
    for (name, driver) in drivers() {
        for known in known_differences() {
            let example = known.example();
            let observation = observe(&driver, &example, Goal::Document);
            let accepts = known.accepted_by.iter().any(|listed| listed == name);
            let status = if accepts {
                Status::Accepted
            } else {
                Status::Rejected
            };
            assert_eq!(observation.status(), status, "{name}: {}", known.id());
            for &edition in Edition::ALL {
                let expected = if accepts == known.valid_in.contains(&edition) {
                    Comparison::Same
                } else {
                    Comparison::Listed(known)
                };
                let comparison = compare(name, &example, Goal::Document, edition, &observation);
                assert_eq!(comparison, expected, "{name}, {edition}: {}", known.id());
            }
        }
    }
}

#[test]
fn only_the_cause_of_a_disagreement_is_an_excuse() {
    let [v16, v17] = WITNESS_NAMES;
    for (name, edition, input, excuse) in [
        (v17, September2025, "{a{}}", Some("empty-selection-set")),
        (v16, September2025, "{a{}}", None),
        (v17, Draft, "{a{}}", None),
        (v16, Draft, "{a{}}", Some("empty-selection-set")),
        ("apollo-parser", Draft, "{a{}}", None),
        (v17, September2025, "{} {a()}", None),
        (v17, September2025, "{a(x: {})}", None),
        (v17, September2025, "type A {}", None),
        (v17, September2025, r#"{a(x: "\uD800") {}}"#, None),
        (v17, September2025, "directive @d on NOWHERE", None),
        (
            v16,
            September2025,
            "directive @d @e on DIRECTIVE_DEFINITION",
            None,
        ),
        (v17, September2025, "directive @d(a: A @e) on FIELD", None),
        (v17, September2025, r#"{a(x: "\u{00000041}")}"#, None),
        (v17, September2025, r#"{a(x: "\\u{000000041}")}"#, None),
        (v17, September2025, r#"{a(x: """\u{000000041}""")}"#, None),
        (v17, September2025, r#"{a} # "\u{000000041}""#, None),
        (
            v17,
            September2025,
            r#"{a(x: "\\\u{000000041}")}"#,
            Some("long-variable-width-escape"),
        ),
        (v17, October2021, r#"{a(x: "\u{000000041}")}"#, None),
        (v17, October2021, r#"{a(x: "\uD83D\uDE00")}"#, None),
        (v17, October2021, r#"{a(x: "\uD800\u{41}")}"#, None),
    ] {
        let listed = listed_difference(name, input, Goal::Document, edition);
        assert_eq!(
            listed.map(|known| known.id()),
            excuse,
            "{name}, {edition}: {input}"
        );
    }
    assert_eq!(
        listed_difference(v17, "{}", Goal::Schema, September2025),
        None
    );
}
