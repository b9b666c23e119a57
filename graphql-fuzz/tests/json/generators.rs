use std::collections::HashSet;

use graphql_fuzz::json::{self, validate};
use serde::de::IgnoredAny;

use crate::rngs;

#[test]
fn every_generator_makes_valid_text() {
    for mut r in rngs(500) {
        let r = &mut r;
        for text in [
            json::gen_json(r, 5),
            json::gen_json(r, usize::MAX),
            json::gen_object(r, 3),
            json::gen_awkward_value(r),
            json::gen_number(r),
            json::gen_string(r),
            json::gen_key(r),
        ] {
            assert!(validate(text.as_bytes()).is_ok(), "{text}");
            assert!(serde_json::from_str::<IgnoredAny>(&text).is_ok(), "{text}");
        }
    }
}

#[test]
fn depth_is_as_asked() {
    for mut r in rngs(200) {
        assert!(validate(json::gen_json(&mut r, 2).as_bytes()).unwrap() <= 2);
    }
    for (mut r, depth) in rngs(3).zip([0, 7, 1_000_000]) {
        assert_eq!(
            validate(json::gen_deeply_nested(&mut r, depth).as_bytes()),
            Ok(depth)
        );
    }
}

#[test]
fn texts_vary_and_reach_the_awkward_parts() {
    let texts: HashSet<_> = rngs(2000).map(|mut r| json::gen_json(&mut r, 4)).collect();
    assert!(texts.len() > 1400, "{}", texts.len());
    for part in [
        "\"\":",
        "__proto__",
        "\\u0000",
        "\\/",
        "😀",
        "\\ud83d",
        "\\uDFFF",
        "E+",
        "1e999",
        "-0",
        "\r",
    ] {
        assert!(texts.iter().any(|text| text.contains(part)), "{part}");
    }
}
