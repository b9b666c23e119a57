use graphql_fuzz::json::{
    self, INVALID_SEEDS, Number, Problem, Step, VALID_SEEDS, Value, validate,
};
use strum::VariantArray;

use crate::rngs;

#[test]
fn each_seed_gets_its_verdict_and_each_problem_has_seeds() {
    for seed in VALID_SEEDS.iter().chain(json::AWKWARD_NUMBERS) {
        assert!(validate(seed.as_bytes()).is_ok(), "{seed}");
    }
    for &(problem, seeds) in INVALID_SEEDS {
        for seed in seeds {
            assert_eq!(
                validate(seed).map_err(|it| it.problem),
                Err(problem),
                "{}",
                seed.escape_ascii()
            );
        }
    }
    assert_eq!(
        Vec::from_iter(INVALID_SEEDS.iter().map(|it| it.0)),
        Problem::VARIANTS
    );
    assert_eq!(
        validate(b"[1, ]").unwrap_err().to_string(),
        "a trailing comma, at byte 4"
    );
}

#[test]
fn a_value_is_decoded_and_keeps_digits_and_repeats() {
    let value = Value::parse(br#"{"a":[1.0,"\ud83d\uDE00\/\b"],"\u0061":null}"#).unwrap();
    let elements = vec![
        Value::Number(Number::Text("1.0".into())),
        Value::String("😀/\x08".into()),
    ];
    assert_eq!(
        value,
        Value::Object(vec![
            ("a".into(), Value::Array(elements)),
            ("a".into(), Value::Null)
        ])
    );
    assert_eq!(
        format!("{value:#}"),
        r#"{"a":[1.0,"\ud83d\ude00/\u0008"],"a":null}"#
    );
    assert_eq!(
        Value::parse(
            ["[".repeat(100_000), "]".repeat(100_000)]
                .concat()
                .as_bytes()
        ),
        None
    );
}

#[test]
fn paths_lead_somewhere_and_nowhere() {
    let value = Value::parse(br#"{"a":[0,{"b":1}]}"#).unwrap();
    let paths: Vec<_> = rngs(200)
        .map(|mut r| json::gen_path(&mut r, &value))
        .collect();
    let found = paths
        .iter()
        .filter(|path| value.get(path).is_some())
        .count();
    assert!((100..180).contains(&found), "{found}");
    for path in [
        vec![],
        vec![Step::Key(String::new())],
        vec![Step::Key("😀".into())],
        vec![Step::Index(usize::MAX)],
    ] {
        assert!(json::awkward_paths().contains(&path));
    }
}
