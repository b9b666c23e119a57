//! The real JSON readers, in every gate that they unlock.

use gqlconform_adapters::json::JSON_READERS;
use graphql_fuzz::json::{Gate, GateOutcome};

#[test]
fn the_json_readers_have_no_bug_and_the_same_six_limits() {
    let skipped: [&[Gate]; 3] = [&[], &[Gate::Sequences], &[Gate::Streaming, Gate::Sequences]];
    assert_eq!(JSON_READERS.len(), skipped.len());
    for (reader, skipped) in JSON_READERS.iter().zip(skipped) {
        let report = (reader.suite)().with_cases(1000).run().unwrap();
        let not_passed = report
            .gates
            .iter()
            .filter(|it| !matches!(it.1, GateOutcome::Passed { .. }));
        assert_eq!(
            Vec::from_iter(not_passed.map(|it| *it.0)),
            skipped,
            "{report}"
        );
        let titles: Vec<_> = report.limits.iter().map(|limit| &*limit.title).collect();
        let expected = [
            "Gives a number that is not the nearest double",
            "Rounds an integer beyond 2^53",
            "Refuses a byte order mark",
            "Refuses a lone surrogate",
            "Refuses a very large or very small number",
            "Refuses deep nesting",
        ];
        assert_eq!(titles, expected, "{}", reader.entry);
        assert_eq!(report.limits[0].input, b"3e23");
        assert_eq!(report.limits[5].input.len(), 2 * 128);
    }
}

/// Without `float_roundtrip` a double may change each time that it is printed and read.
#[test]
fn serde_json_alone_shows_the_limit_of_precision() {
    let read: f64 = serde_json::from_str("3e23").unwrap();
    assert_eq!(read.to_bits().abs_diff(3e23_f64.to_bits()), 1);
}
