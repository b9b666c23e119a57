//! Tests on the files in `../shared`, beside the repository.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use gqlconform_adapters::ADAPTERS;
use gqlconform_reference::Goal;
use serde::Deserialize;

use crate::comparison::{adapter, mismatches, observe, reads, reference};
use crate::trees::{BLUEJAY_SPREAD_SPAN, CYNIC_NAME_SPAN};

/// The first of the registry. A run reports the faults of any that come after.
const PARSERS_WITH_LISTED_FAULTS: usize = 8;

fn shared(relative: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared")
        .join(relative);
    assert!(path.exists(), "../shared/{relative} is absent");
    path
}

#[derive(Deserialize)]
struct Divergence {
    input: String,
    goal: Goal,
    parser: String,
    status: String,
}

#[test]
#[ignore = "reads ../shared"]
fn shared_divergences_have_their_listed_status() {
    let path = shared("cases/divergences.jsonl");
    for line in fs::read_to_string(path).unwrap().lines() {
        let case: Divergence = serde_json::from_str(line).unwrap();
        // A crash would take this process with it.
        if case.status != "crashed" {
            let seen = observe(adapter(&case.parser), &case.input, case.goal);
            assert_eq!(seen.status().to_string(), case.status, "{line}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_public_files_give_the_references_tree_but_for_known_faults() {
    let folder = shared("real");
    let mut found = BTreeSet::new();
    for file in walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
    {
        if file.path().extension().is_none_or(|it| it != "graphql") {
            continue;
        }
        let input = fs::read_to_string(file.path()).unwrap();
        let Some((goal, expected)) = reference(&input) else {
            continue;
        };
        for adapter in &ADAPTERS[..PARSERS_WITH_LISTED_FAULTS] {
            if !reads(adapter, goal) {
                continue;
            }
            let Some(actual) = observe(adapter, &input, goal).tree else {
                continue;
            };
            let mismatches = mismatches(adapter, &input, &expected, &actual);
            found.extend(mismatches.into_iter().map(|it| (adapter.name, it)));
        }
    }
    let always_repeatable = r#"Some(Repeatable("repeatable")) for None in DirectiveDefinition"#;
    let value = r#"block string uses \"\"\""#;
    let last_line_feed = format!(
        r#"Some(StringValue("{value}\n")) for Some(StringValue("{value}")) in ObjectField"#
    );
    assert_eq!(
        Vec::from_iter(found),
        [
            ("async-graphql-parser", always_repeatable.to_owned()),
            ("bluejay-parser", BLUEJAY_SPREAD_SPAN.to_owned()),
            ("cynic-parser", CYNIC_NAME_SPAN.to_owned()),
            ("graphql-query", last_line_feed),
        ]
    );
}
