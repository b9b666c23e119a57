//! The snippets must show what the adapters show.

use gqlconform_adapters::usage::{EntryPoint, PlaceUnit};
use gqlconform_adapters::{ADAPTERS, Adapter};
use gqlconform_reference::{Goal, Kind, Place};
use graphql_fuzz::catch_panic;

use crate::comparison::{adapter, goal_for, observe, reads, reference};

fn entry_point(adapter: &Adapter, goal: Goal) -> &'static EntryPoint {
    adapter.usage.entry_point(goal_for(adapter, goal)).unwrap()
}

fn place(unit: PlaceUnit, (first, second): (usize, usize)) -> Place {
    match unit {
        PlaceUnit::LineAndColumn => Place::line(first, second),
        _ => Place::span(first..second),
    }
}

#[test]
fn snippets_agree_with_the_adapter_on_valid_input() {
    for adapter in ADAPTERS {
        for input in include_str!("every_kind.graphql").split("\n\n") {
            let goal = reference(input).unwrap().0;
            if !reads(adapter, goal) {
                continue;
            }
            let (seen, entry) = (observe(adapter, input, goal), entry_point(adapter, goal));
            assert_eq!(
                entry.print.as_ref().and_then(|it| (it.run)(input)),
                seen.printed
            );
            assert_eq!(
                entry.source_text.as_ref().and_then(|it| (it.run)(input)),
                seen.source_text
            );
            let dump = (entry.dump.run)(input);
            assert_eq!(dump.is_some(), seen.tree.is_some());
            let (Some(dump), Some(tree)) = (dump, seen.tree) else {
                continue;
            };
            for node in tree.nodes() {
                if matches!(node.kind(), Kind::StringValue | Kind::Description) {
                    let shown = (adapter.usage.string_in_dump)(node.text());
                    assert!(
                        dump.contains(&shown),
                        "{}: no {shown} in {dump}",
                        adapter.name
                    );
                }
            }
        }
    }
}

#[test]
fn snippets_give_the_places_that_the_adapter_gives() {
    for adapter in ADAPTERS {
        for (goal, input, kinds) in [
            (Goal::Executable, "{\r b: a }", [Kind::Field, Kind::Name]),
            (
                Goal::Schema,
                "\r\n scalar S directive @d(a: T) on FIELD",
                [Kind::ScalarTypeDefinition, Kind::NamedType],
            ),
        ] {
            if !reads(adapter, goal) {
                continue;
            }
            let entry = entry_point(adapter, goal);
            let tree = observe(adapter, input, goal).tree.unwrap();
            let mut nodes = tree.nodes().filter(|node| kinds.contains(&node.kind()));
            let pairs = (entry.places.run)(input).unwrap().into_iter();
            let places = Vec::from_iter(pairs.map(|it| place(adapter.usage.place_unit, it)));
            match nodes.find_map(|node| node.place()) {
                Some(expected) => assert!(places.contains(&expected), "{}", adapter.name),
                None => assert_eq!(places, [], "{}", adapter.name),
            }

            let broken = format!("{input} :");
            let rejection = observe(adapter, &broken, goal)
                .verdict
                .unwrap()
                .unwrap_err();
            let pair = (entry.error_place.run)(&broken).unwrap().unwrap();
            assert_eq!(
                Some(place(adapter.usage.error_place_unit, pair)),
                rejection.place,
                "{}",
                adapter.name
            );
        }
    }
}

#[test]
fn a_dump_calls_the_lazy_decoders() {
    let dump = &entry_point(adapter("cynic-parser"), Goal::Schema).dump;
    let input = "type T { f(\"\"\"\n\u{3000}a\n b\"\"\" a: I): I }";
    assert!(catch_panic(|| (dump.run)(input)).is_err());
}

#[test]
fn snippets_use_the_documented_variables_and_only_the_parsers_crate() {
    for adapter in ADAPTERS {
        let goals = adapter.usage.entry_points.iter().map(|entry| entry.goal);
        assert_eq!(Vec::from_iter(goals), (adapter.subject)().goals());
        for entry in adapter.usage.entry_points {
            let crate_path = format!("{}::", adapter.name.replace('-', "_"));
            assert!(
                entry.parse.contains(&crate_path) && entry.parse.contains("input"),
                "{}",
                entry.parse
            );
            assert!(entry.error_place.code.contains("error"));
            let optional = entry
                .print
                .iter()
                .chain(&entry.source_text)
                .map(|it| it.code);
            for code in optional.chain([entry.dump.code, entry.places.code]) {
                assert!(
                    code.contains("document") && !code.contains("crate::"),
                    "{code}"
                );
            }
        }
    }
}
