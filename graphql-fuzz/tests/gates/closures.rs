use std::collections::HashSet;

use graphql_fuzz::gates::{self, Evidence};
use graphql_fuzz::*;
use graphql_parser::parse_query;

use crate::faulty::{Parsed, right};

fn parse(input: &str) -> Parsed {
    right(input, Goal::Document)
}

#[track_caller]
fn mismatch<T: std::fmt::Debug>(result: Result<T, GateFailure>) -> (String, String) {
    match result.unwrap_err().evidence {
        Evidence::Mismatch { what, diff } => (what, diff),
        other => panic!("{other:?}"),
    }
}

#[test]
fn no_panic_gives_the_value_or_the_panic_and_its_place() {
    assert_eq!(gates::no_panic("sum", || 1 + 1).unwrap(), 2);
    let failure = gates::no_panic("parse", || panic!("\x1B[2J"))
        .unwrap_err()
        .with_input("{\n");
    let line = line!() - 1;
    let Evidence::Panic(panic) = &failure.evidence else {
        panic!("{failure}")
    };
    assert!(
        panic.file.ends_with("closures.rs") && panic.line.abs_diff(line) < 4,
        "{panic}"
    );
    let text = failure.to_string();
    assert!(
        text.starts_with("parse: the no-panic gate failed: it panicked: <U+001B>[2J"),
        "{text}"
    );
    assert!(text.ends_with(r#"input:    "{\n""#), "{text}");
}

#[test]
fn a_typed_error_is_an_answer_and_a_panic_is_not() {
    assert!(
        gates::output_valid("validate", || parse("{"))
            .unwrap()
            .is_err()
    );
    assert!(
        gates::output_valid("validate", || parse("{").map_err(|_| -> () { panic!() })).is_err()
    );

    let weight = |schema: &str| schema.split([':', ')']).nth(1).unwrap().parse::<u32>();
    let malformed = "scalar T@cost(weight:-1)";
    assert_eq!(
        gates::federation_valid("cost", malformed, weight).unwrap(),
        None
    );
    let failure = gates::federation_valid("cost", malformed, |schema| {
        Ok::<_, ()>(weight(schema).unwrap())
    })
    .unwrap_err();
    assert_eq!(
        (failure.gate, failure.input.as_deref()),
        (Gate::FederationValid, Some(malformed))
    );
}

#[test]
fn determinism_compares_errors_too_but_not_the_order_of_a_hash_set() {
    let mut calls = 0;
    let counting = |_| {
        calls += 1;
        Err::<(), _>(calls)
    };
    assert!(
        mismatch(gates::determinism("parse", "{a}", counting))
            .1
            .ends_with("-Err(1)\n+Err(2)\n")
    );
    gates::determinism("parse", "{a}", |_| {
        Ok::<_, ()>((0..100).collect::<HashSet<_>>())
    })
    .unwrap();
}

#[test]
fn round_trip_catches_each_kind_of_bad_print() {
    let what = |print: fn(&Tree) -> String| {
        mismatch(gates::round_trip("print", "type T{a:T!}", parse, print)).0
    };
    assert!(
        what(|tree| reference::print(tree).replace(':', ""))
            .starts_with("the printed text is rejected")
    );
    assert_eq!(
        what(|tree| reference::print(tree).replace('!', "")),
        "the printed text means something else"
    );
    assert_eq!(
        what(|tree| reference::print(tree).replace('T', "TT")),
        "the printed text has a tree that prints differently"
    );
}

#[test]
fn round_trip_takes_a_tree_that_borrows_holds_positions_and_sorts_keys() {
    let input = String::from("{a(x:{b:1,a:2})}");
    let tree = gates::round_trip(
        "print",
        &input,
        |text| parse_query::<&str>(text.trim()),
        |tree| tree.to_string(),
    );
    assert_eq!(tree.unwrap().unwrap().definitions.len(), 1);
    assert!(
        gates::round_trip("print", "{", parse_query::<String>, ToString::to_string)
            .unwrap()
            .is_none()
    );
}

#[test]
fn run_suite_names_the_gate_that_failed() {
    let gate = |parse: &mut dyn FnMut(&str) -> Parsed, print| {
        gates::run_suite("all", "{a}", parse, print)
            .unwrap_err()
            .gate
    };
    let mut text = String::from("a");
    let mut drifting = |_: &str| {
        text.push('a');
        parse(&format!("{{{text}}}"))
    };
    assert_eq!(gate(&mut |_| panic!(), None), Gate::NoPanic);
    assert_eq!(gate(&mut drifting, None), Gate::Determinism);
    assert_eq!(gate(&mut parse, Some(|_| "{b}".into())), Gate::Print);
}

#[test]
fn the_reference_passes() {
    let generated = (0..300).map(|index| gen_case(2, index, &Options::default(), &[]).input);
    for bytes in all_seeds().into_iter().chain(generated) {
        let input = String::from_utf8_lossy(&bytes);
        gates::run_suite("reference", &input, parse, Some(reference::print)).unwrap();
        gates::federation_valid("reference", &input, parse).unwrap();
    }
}

#[cfg(unix)]
mod deep_nesting {
    use super::*;
    use crate::faulty::recurse;

    fn death<R>(parse: impl Fn(&str) -> R + Sync) -> (Stage, Manner) {
        match gates::deep_nesting_safe("deep", &gen_deeply_nested_operation(3000), parse)
            .unwrap_err()
            .evidence
        {
            Evidence::Death(death) => (death.stage, death.manner),
            Evidence::Panic(panic) => (Stage::Parse, Manner::Crash(panic.message)),
            other => panic!("{other:?}"),
        }
    }

    struct RecursesInDrop(usize);

    impl Drop for RecursesInDrop {
        fn drop(&mut self) {
            recurse(self.0);
        }
    }

    #[test]
    fn each_way_to_die_is_a_failure() {
        let depth = |input: &str| bracket_depth(input.as_bytes());
        assert_eq!(
            death(|input| recurse(depth(input))),
            (Stage::Parse, Manner::StackOverflow)
        );
        assert_eq!(
            death(|input| RecursesInDrop(depth(input))),
            (Stage::Drop, Manner::StackOverflow)
        );
        assert_eq!(
            death(|_| panic!("too deep")).1,
            Manner::Crash("too deep".into())
        );
        assert_eq!(
            death(|_| std::process::abort()).1,
            Manner::Crash("signal 6".into())
        );
        assert_eq!(death(|_| vec![1_u8; 1 << 50]).1, Manner::OutOfMemory);
    }

    #[test]
    fn a_parser_that_fits_the_stack_passes() {
        gates::deep_nesting_safe("shallow", "", |_| recurse(1000)).unwrap();
        gates::deep_nesting_safe("reference", &gen_deeply_nested_operation(100_000), parse)
            .unwrap();
    }

    #[test]
    fn much_on_standard_error_is_harmless() {
        let noise = "\x1Enoise".repeat(200_000);
        gates::deep_nesting_safe("noisy", &noise, |noise| {
            std::io::Write::write_all(&mut std::io::stderr(), noise.as_bytes())
        })
        .unwrap();
    }
}
