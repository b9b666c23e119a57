use std::collections::BTreeSet;

use graphql_fuzz::json::{self, Mutation, Promise, validate};
use serde::de::IgnoredAny;

use crate::rngs;

fn outputs(mutation: Mutation, input: &str) -> BTreeSet<String> {
    rngs(200)
        .filter_map(|mut r| mutation.apply(&mut r, input.as_bytes()))
        .map(|output| String::from_utf8_lossy(&output).into_owned())
        .collect()
}

#[test]
fn mutations_act_on_tokens_and_not_on_what_strings_hold() {
    let cases: &[(Mutation, &str, &[&str])] = &[
        (Mutation::TruncateAfterColon, r#"{":":":"}"#, &[r#"{":":"#]),
        (
            Mutation::TruncateMidKey,
            r#"{"é":"b"}"#,
            &[r#"{""#, r#"{"é"#],
        ),
        (Mutation::TruncateMidString, r#"{"a":""}"#, &[r#"{"a":""#]),
        (Mutation::TruncateMidEscape, r#""\\u""#, &[r#""\"#]),
        (Mutation::TruncateMidElement, "[12]", &["[", "[1", "[12"]),
        (Mutation::TruncateMidElement, r#"{"[":1}"#, &[]),
        (Mutation::InjectMismatchedCloser, r#"["]"]"#, &[r#"["]"}"#]),
        (Mutation::InjectTrailingComma, "[1]", &["[1,]"]),
        (Mutation::WrapInArray, r#"{"a":1}"#, &[r#"{"a":[1]}"#]),
        (
            Mutation::DeleteEntry,
            r#"{"a":1,"b":2}"#,
            &[r#"{"a":1}"#, r#"{"b":2}"#],
        ),
    ];
    for &(mutation, input, expected) in cases {
        assert_eq!(
            Vec::from_iter(outputs(mutation, input)),
            expected,
            "{mutation}"
        );
    }
    let repeats = outputs(Mutation::InjectDuplicateKey, r#"{"a":1}"#);
    assert!(repeats.contains(r#"{"a":1,"a":1}"#) && repeats.contains(r#"{"a":1,"\u0061":1}"#));
    assert!(outputs(Mutation::InjectLoneSurrogate, r#""""#).contains(r#""\uD800""#));
    assert!(
        outputs(Mutation::InjectInvalidUtf8, r#""""#)
            .iter()
            .all(|it| it.contains('\u{FFFD}'))
    );
}

#[test]
fn each_mutation_keeps_its_promise() {
    for &mutation in Mutation::ALL {
        let verdicts: BTreeSet<_> = rngs(400)
            .filter_map(|mut r| {
                let text = json::gen_json(&mut r, 3);
                Some(validate(&mutation.apply(&mut r, text.as_bytes())?).is_ok())
            })
            .collect();
        let expected: &[bool] = match mutation.promise() {
            Promise::Valid => &[true],
            Promise::Invalid => &[false],
            Promise::Mixed => &[false, true],
        };
        assert_eq!(Vec::from_iter(verdicts), expected, "{mutation}");
    }
}

/// Skipping a value, serde_json checks the grammar alone: no range, depth or surrogates.
#[test]
fn the_reference_agrees_with_serde_json_on_mutants_of_mutants() {
    for mut r in rngs(4000) {
        let mut bytes = json::gen_json(&mut r, 3).into_bytes();
        for _ in 0..4 {
            let mutant = json::apply_mutation(&mut r, &bytes);
            assert_ne!(mutant, bytes);
            bytes = mutant;
            let theirs = str::from_utf8(&bytes)
                .is_ok_and(|text| serde_json::from_str::<IgnoredAny>(text).is_ok());
            assert_eq!(validate(&bytes).is_ok(), theirs, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn mutated_variables_are_mostly_still_objects() {
    let variables = r#"{"id":1,"filter":{"tags":["a"]}}"#;
    let mutants: Vec<_> = rngs(500)
        .map(|mut r| json::mutate_variables(&mut r, variables))
        .collect();
    assert!(mutants.iter().all(|mutant| mutant != variables));
    let is_object = |text: &&String| text.starts_with('{') && validate(text.as_bytes()).is_ok();
    assert!((375..490).contains(&mutants.iter().filter(is_object).count()));
    for (mut r, odd) in rngs(3).zip(["", "\"", "}"]) {
        assert_ne!(json::mutate_variables(&mut r, odd), odd);
    }
}
