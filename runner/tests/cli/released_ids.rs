//! Users store ids, so those of the first release's registry must stay.

use std::collections::BTreeSet;

use crate::sandbox::{Sandbox, items, text};

/// Each stands for one reproducer of that registry, which today's still holds. Left out are those
/// that need Node, the plan suite's, a superlinear cost, which depends on the machine, and those that
/// a crate has since mended.
const RELEASED: &str = include_str!("released_ids.txt");

#[test]
fn every_released_id_is_a_finding_or_a_form_of_one() {
    let sandbox = Sandbox::new();
    let mut shown = BTreeSet::new();
    for suite in ["parse", "validate", "execute"] {
        let run = format!("run --suite {suite} --cases 0 --fail-on new");
        sandbox.gqlconform(&run).exits(0);
        for finding in sandbox.judged().iter().flat_map(|it| sandbox.findings(it)) {
            let forms = finding.get("forms").map_or(&[][..], items);
            let ids = forms.iter().chain([&finding]).map(|it| text(&it["id"]));
            shown.extend(ids.map(str::to_owned));
        }
    }
    let lost: Vec<_> = RELEASED.lines().filter(|id| !shown.contains(*id)).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}

/// With the number oracle off, the infinity that `1e400` becomes reaches the printer.
#[test]
fn known_issues_hold_under_fewer_gates() {
    Sandbox::new()
        .gqlconform(
            "run --cases 0 --adapters cynic-parser --gates verdict,tree,print --fail-on new",
        )
        .exits(0);
}

#[test]
fn a_printer_that_overflows_is_found_with_no_known_issue_to_show_it() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("none")).unwrap();
    sandbox
        .gqlconform("run --cases 0 --adapters cynic-parser --known-issues none")
        .exits(0);
    let findings = sandbox.findings("cynic-parser");
    let crashes = findings.iter().filter(|it| it["kind"] == "crash");
    assert_eq!(
        BTreeSet::from_iter(crashes.map(|it| text(&it["id"]))),
        ["cynic-parser-8f97e37e", "cynic-parser-c6b02774"].into()
    );
}
