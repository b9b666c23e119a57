use gqlconform_adapters::ADAPTERS;
use gqlconform_reference::{Goal, Place};
use graphql_fuzz::Rejection;

use crate::comparison::{adapter, observe, reads};

fn rejection(name: &str, input: &str, goal: Goal) -> Rejection {
    observe(adapter(name), input, goal)
        .verdict
        .unwrap()
        .unwrap_err()
}

#[test]
fn a_rejection_has_the_parsers_message_and_place() {
    for (name, message, place) in [
        (
            "graphql-parser",
            "Unexpected `)[Punctuator]`; Expected",
            Place::line(2, 6),
        ),
        (
            "graphql-tools",
            "Unexpected `)[Punctuator]`; Expected",
            Place::line(2, 6),
        ),
        ("async-graphql-parser", "expected value", Place::line(2, 6)),
        ("juniper", "Unexpected \")\"", Place::line(2, 6)),
        ("bluejay-parser", "Unexpected token", Place::line(2, 6)),
        ("graphql-query", "Invalid Value", Place::line(2, 6)),
        ("apollo-parser", "expected a valid Value", Place::span(7..8)),
        (
            "cynic-parser",
            "unexpected closing paren",
            Place::span(7..8),
        ),
    ] {
        let rejection = rejection(name, "{\n a(x:) }", Goal::Executable);
        assert!(
            rejection.message.starts_with(message),
            "{name}: {rejection:?}"
        );
        assert_eq!(rejection.place, Some(place), "{name}");
    }
}

#[test]
fn a_message_holds_no_source_snippet() {
    for adapter in ADAPTERS {
        let rejection = if reads(adapter, Goal::Schema) {
            rejection(adapter.name, "type T {\n snippet: }", Goal::Schema)
        } else {
            rejection(adapter.name, "{\n snippet: }", Goal::Executable)
        };
        assert!(rejection.place.is_some(), "{}", adapter.name);
        let message = rejection.message;
        assert!(
            !message.contains("snippet") && !message.contains('\n'),
            "{message}"
        );
    }
}

#[test]
fn an_error_without_a_place_gets_none() {
    assert_eq!(
        rejection(
            "async-graphql-parser",
            "fragment F on T{a}",
            Goal::Executable
        ),
        Rejection::new("document does not contain an operation")
    );
    for name in ["cynic-parser", "bluejay-parser"] {
        assert_eq!(rejection(name, "", Goal::Schema).place, None);
    }
}
