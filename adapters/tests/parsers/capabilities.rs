use gqlconform_reference::{Goal, Kind};

use crate::comparison::{adapter, observe, reads, reference};

const DOCUMENTS: [&str; 2] = [
    "query Q($v: [T]) { # c\n b: a(x: {k: E}) @d, ...F }",
    "type T implements I { f(a: I = E): U @d } schema { query: Q }",
];

#[test]
fn each_parser_offers_what_its_crate_has() {
    for (name, expected) in [
        ("graphql-parser", [true, true, false, true, true]),
        ("apollo-parser", [true, false, true, false, false]),
        ("async-graphql-parser", [true, false, false, false, false]),
        ("cynic-parser", [true, true, false, false, false]),
        ("graphql-tools", [true, true, false, true, true]),
        ("juniper", [true, false, false, true, false]),
        ("bluejay-parser", [true, false, false, true, false]),
        ("graphql-query", [true, true, false, false, false]),
    ] {
        let it = (adapter(name).subject)().offers();
        let offers = [
            it.tree,
            it.print,
            it.lossless,
            it.borrows_input,
            it.second_entry,
        ];
        assert_eq!(offers, expected, "{name}");
    }
}

#[test]
fn printed_text_means_the_same() {
    for name in [
        "graphql-parser",
        "cynic-parser",
        "graphql-tools",
        "graphql-query",
    ] {
        for input in DOCUMENTS {
            let (goal, expected) = reference(input).unwrap();
            if !reads(adapter(name), goal) {
                continue;
            }
            let printed = observe(adapter(name), input, goal).printed.unwrap();
            assert_ne!(printed, input);
            assert_eq!(reference(&printed), Some((goal, expected)), "{name}");
        }
    }
}

#[test]
fn a_lossless_tree_gives_back_its_input() {
    for input in DOCUMENTS {
        let seen = observe(adapter("apollo-parser"), input, Goal::Document);
        assert_eq!(seen.source_text.as_deref(), Some(input));
    }
}

#[test]
fn borrowed_names_are_the_names_in_the_input() {
    for name in ["graphql-parser", "graphql-tools"] {
        for input in DOCUMENTS {
            let (goal, expected) = reference(input).unwrap();
            let names = expected
                .nodes()
                .filter(|node| matches!(node.kind(), Kind::Name | Kind::Alias | Kind::EnumValue))
                .map(|node| node.span());
            let borrowed = observe(adapter(name), input, goal).borrowed_names.unwrap();
            let slices = borrowed
                .iter()
                .map(|it| it.offset.map(|start| start..start + it.length));
            assert_eq!(Vec::from_iter(slices), Vec::from_iter(names), "{name}");
        }
    }
}

#[test]
fn a_parser_that_copies_some_names_gives_the_others() {
    let input = DOCUMENTS[0];
    for (name, expected) in [
        ("juniper", "Q v b a x d F"),
        ("bluejay-parser", "Q T a x k E d F"),
    ] {
        let seen = observe(adapter(name), input, Goal::Executable);
        let names = (seen.borrowed_names.unwrap().into_iter())
            .map(|it| &input[it.offset.unwrap()..][..it.length]);
        assert_eq!(Vec::from_iter(names).join(" "), expected, "{name}");
    }
}

#[test]
fn the_owned_entry_point_agrees_with_the_borrowed_one() {
    for name in ["graphql-parser", "graphql-tools"] {
        for input in DOCUMENTS {
            let (goal, expected) = reference(input).unwrap();
            assert_eq!(
                observe(adapter(name), input, goal).second_entry,
                Some(Ok(expected))
            );
        }
        let seen = observe(adapter(name), "{", Goal::Executable);
        assert_eq!(
            seen.second_entry.unwrap().unwrap_err(),
            seen.verdict.unwrap().unwrap_err()
        );
    }
}
