use arbitrary::Unstructured;
use graphql_fuzz::rand::{Rng, SeedableRng, rngs::StdRng};
use graphql_fuzz::*;
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

use crate::faulty::right;

fn counterexample(
    strategy: strategies::Documents,
    most_steps: u32,
    fails: impl Fn(&str) -> bool,
) -> String {
    let config = Config {
        cases: 2000,
        max_shrink_iters: most_steps,
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
        .run(&strategy, |text| {
            proptest::prop_assert!(!fails(&text));
            Ok(())
        });
    match result {
        Err(TestError::Fail(_, text)) => text,
        other => panic!("{other:?}"),
    }
}

fn has_a_list(text: &str) -> bool {
    right(text, Goal::Executable)
        .unwrap()
        .nodes()
        .any(|node| node.kind() == Kind::ListValue)
}

#[test]
fn a_strategy_shrinks_by_structure_and_stays_valid() {
    assert_eq!(
        counterexample(strategies::operation(Options::default()), 1024, has_a_list),
        "{a(x:[])}"
    );
}

#[test]
fn shrinking_that_is_cut_short_still_ends_on_a_failure() {
    for most_steps in [1, 2, 5] {
        assert!(has_a_list(&counterexample(
            strategies::operation(Options::default()),
            most_steps,
            has_a_list
        )));
    }
}

#[test]
fn a_mutated_document_shrinks_to_invalid_text() {
    let text = counterexample(
        strategies::mutated(Goal::Schema, Options::default()),
        1024,
        |text| text.contains('@'),
    );
    assert_eq!(text, "@");
}

#[test]
fn any_bytes_make_arbitrary_inputs() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut distinct = std::collections::HashSet::new();
    for length in 0..100 {
        let mut bytes = vec![0; length];
        rng.fill_bytes(&mut bytes);
        let ArbitraryOperation(operation) = Unstructured::new(&bytes).arbitrary().unwrap();
        let ArbitrarySchema(schema) = Unstructured::new(&bytes).arbitrary().unwrap();
        right(&operation, Goal::Executable)
            .and(right(&schema, Goal::Schema))
            .unwrap();
        distinct.insert(
            Unstructured::new(&bytes)
                .arbitrary::<GeneratedCase>()
                .unwrap()
                .input,
        );
    }
    assert!(distinct.len() > 90);
}

#[test]
fn the_mutator_keeps_within_its_room_and_often_stays_valid() {
    let (input, mut valid) = (b"query Q($v: Int) { a(x: [1, $v]) { b } }", 0);
    for seed in 0..300 {
        let mut data = [0; 200];
        data[..input.len()].copy_from_slice(input);
        let size = libfuzzer::mutate(&mut data, input.len(), 200, seed);
        valid +=
            usize::from(right(&String::from_utf8_lossy(&data[..size]), Goal::Document).is_ok());
        let room = seed as usize % 10;
        assert!(libfuzzer::mutate(&mut data, size, room, seed) <= room);
        assert!(libfuzzer::mutate(&mut data[..room], usize::MAX, usize::MAX, seed) <= room);
        assert!(libfuzzer::cross_over(input, b"", &mut data[..room], seed) <= room);
    }
    assert!((60..240).contains(&valid), "{valid}");
}

#[test]
fn the_cross_over_takes_from_both() {
    let mixes = |seed| {
        let mut out = [0; 100];
        let size = libfuzzer::cross_over(b"{a(x:1) first}", b"{b(y:[second])}", &mut out, seed);
        let text = String::from_utf8_lossy(&out[..size]);
        text.contains("first") && text.contains("second") && right(&text, Goal::Executable).is_ok()
    };
    assert!((0..20).any(mixes));
}

#[test]
fn the_dictionary_is_in_libfuzzers_format() {
    let dictionary = libfuzzer::dictionary();
    for line in dictionary.lines() {
        let word = line
            .strip_prefix('"')
            .and_then(|line| line.strip_suffix('"'))
            .unwrap();
        assert!(
            !word.is_empty()
                && word
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && byte != b'"'),
            "{line}"
        );
    }
    for entry in [
        r#""fragment""#,
        r#""\x22\x22\x22""#,
        r#""\xEF\xBB\xBF""#,
        r#""FIELD_DEFINITION""#,
    ] {
        assert!(dictionary.lines().any(|line| line == entry), "{entry}");
    }
}
