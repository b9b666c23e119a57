//! The verdicts that other projects' tests give.

use std::fs;
use std::path::Path;

use gqlconform_reference::schema::Schema;
use gqlconform_reference::validation::{Certainty, validate};
use gqlconform_reference::{Edition, Goal, parse, parse_bytes};
use serde_json::Value;

/// It names each of its parser's test files `ok-…` or `err-…`.
#[test]
#[ignore = "reads ../shared"]
fn shared_verdicts_of_apollo_rs_hold_in_october_2021() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/real/apollo-rs");
    let entries = fs::read_dir(folder).unwrap();
    let mut checked = 0;
    let mut disagreements = Vec::new();
    for entry in entries.map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if !name.ends_with(".graphql") {
            continue;
        }
        let source = fs::read(entry.path()).unwrap();
        let violation = parse_bytes(&source, Goal::Document, Edition::October2021).err();
        if violation.is_none() != name.starts_with("ok-") {
            disagreements.push((name, violation));
        }
        checked += 1;
    }
    assert!(checked > 0);
    assert_eq!(disagreements, []);
}

/// The rows of a table of graphql-js's verdicts on which `is_valid` has another opinion.
fn disagreements(table: &str, is_valid: impl Fn(&Value) -> Option<bool>) -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/peers");
    let rows = fs::read_to_string(folder.join("graphql-js-validation").join(table)).unwrap();
    let rows = rows.lines().map(|line| serde_json::from_str(line).unwrap());
    let opinions: Vec<(bool, Value)> = rows
        .filter_map(|row| Some((is_valid(&row)?, row)))
        .collect();
    assert!(opinions.len() > 50);
    let differing = opinions
        .into_iter()
        .filter(|(ours, row)| row["valid"] != *ours);
    differing.map(|(_, row)| row).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn shared_verdicts_of_graphql_js_on_schemas_hold() {
    let is_valid = |row: &Value| {
        Some(Schema::read(row["schema"].as_str()?).is_ok_and(|it| it.errors().is_empty()))
    };
    assert_eq!(disagreements("schemas.jsonl", is_valid), [] as [Value; 0]);
}

#[test]
#[ignore = "reads ../shared"]
fn shared_verdicts_of_graphql_js_on_operations_hold() {
    let is_valid = |row: &Value| {
        let schema = Schema::read(row["schema"].as_str()?).unwrap();
        assert_eq!(schema.errors(), []);
        let document = parse(
            row["operation"].as_str()?,
            Goal::Document,
            Edition::default(),
        );
        match validate(&schema, &document.unwrap()).unwrap().first() {
            Some(breach) if breach.problem.certainty() == Certainty::Unclear => {
                println!("not judged, by {:?}: {}", breach.problem, row["operation"]);
                None
            }
            Some(_) => Some(false),
            None => Some(true),
        }
    };
    assert_eq!(
        disagreements("operations.jsonl", is_valid),
        [] as [Value; 0]
    );
}
