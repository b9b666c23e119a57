use graphql_fuzz::reference::{Problem, parse, parse_bytes};
use graphql_fuzz::*;

fn is_valid(text: &str, goal: Goal) -> bool {
    parse(text, goal, Edition::default()).is_ok()
}

#[test]
fn every_list_is_sorted_and_distinct() {
    for list in [
        text_seeds(),
        operation_seeds(),
        schema_seeds(),
        federation_operation_seeds(),
        federation_schema_seeds(),
        VALUE_SEEDS.to_vec(),
        NAME_SEEDS.to_vec(),
    ] {
        assert!(list.len() > 5 && list.is_sorted_by(|a, b| a < b));
    }
    assert!(byte_seeds().is_sorted_by(|a, b| a < b));
    assert!(all_seeds().is_sorted_by(|a, b| a < b));
}

#[test]
fn all_seeds_are_the_text_seeds_and_the_byte_seeds() {
    let mut both: Vec<_> = text_seeds().into_iter().map(str::as_bytes).collect();
    both.extend(BYTE_SEEDS);
    both.sort();
    assert!(both.len() >= 600);
    assert!(all_seeds() == both);
}

#[test]
fn operation_and_schema_seeds_are_valid() {
    for (seeds, goal) in [
        (OPERATION_SEEDS, Goal::Executable),
        (SCHEMA_SEEDS, Goal::Schema),
    ] {
        for seed in seeds {
            assert!(is_valid(seed, goal), "{seed}");
        }
    }
}

#[test]
fn value_seeds_hold_values_and_near_misses() {
    let is_value = |text| is_valid(&format!("{{a(x:{text})}}"), Goal::Executable);
    for value in ["-0", "1e999", "NaN", "null", "\"\"", "[]", "{}", "$v"] {
        assert!(VALUE_SEEDS.contains(&value) && is_value(value), "{value}");
    }
    for miss in ["1.", ".5", "1.2.3", "01", "1x", "-Infinity", "\"\\uD800\""] {
        assert!(VALUE_SEEDS.contains(&miss) && !is_value(miss), "{miss}");
    }
    assert!(VALUE_SEEDS.iter().any(|value| value.len() > 10 * 1024));
}

#[test]
fn name_seeds_hold_names_and_near_misses() {
    for name in [
        "_",
        "on",
        "__typename",
        "",
        "1a",
        "a-b",
        "a b",
        "αβγ",
        "\u{FEFF}a",
    ] {
        assert!(NAME_SEEDS.contains(&name), "{name}");
    }
    assert!(NAME_SEEDS.iter().any(|name| name.len() > 1024));
}

#[test]
fn byte_seeds_are_broken_in_each_way() {
    for seed in BYTE_SEEDS {
        let violation = parse_bytes(seed, Goal::Document, Edition::default()).unwrap_err();
        assert_eq!(violation.problem, Problem::InvalidUtf8);
    }
    for broken in [&b"\xC0\xAF"[..], b"\xE0", b"\xFF", b"\xFE", b"\xED\xA0\x80"] {
        assert!(BYTE_SEEDS.contains(&&[b"{a(x:\"", broken, b"\")}"].concat()[..]));
    }
}

#[test]
fn federation_seeds_are_valid_and_use_every_directive() {
    assert!(
        FEDERATION_SCHEMA_SEEDS
            .iter()
            .all(|seed| SCHEMA_SEEDS.contains(seed))
    );
    assert!(
        FEDERATION_OPERATION_SEEDS
            .iter()
            .all(|seed| OPERATION_SEEDS.contains(seed))
    );
    let schemas = FEDERATION_SCHEMA_SEEDS.concat();
    let directives = "@key @requires @provides @external @extends @shareable @inaccessible \
        @override @tag @link @composeDirective @interfaceObject @cost @listSize @cost(weight:-1)";
    for directive in directives.split(' ') {
        assert!(schemas.contains(directive), "{directive}");
    }
    assert!(FEDERATION_OPERATION_SEEDS.concat().contains("_entities("));
}
