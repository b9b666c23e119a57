//! apollo-rs names each of its parser's test files `ok-…` or `err-…`.

use std::fs;
use std::path::Path;

use gqlconform_reference::{Edition, Goal, parse_bytes};

#[test]
fn the_verdicts_of_apollo_rs_hold_in_october_2021() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/real/apollo-rs");
    let Ok(entries) = fs::read_dir(&folder) else {
        return eprintln!("skipped: {} is absent", folder.display());
    };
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
