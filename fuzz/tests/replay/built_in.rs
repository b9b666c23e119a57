//! The targets of the real parsers.

use std::process::Command;

use gqlconform_adapters::ADAPTERS;
use gqlconform_corpus::KNOWN_ISSUE_FILES;
use gqlconform_fuzz::parsers::{self, Plain};
use gqlconform_fuzz::{Harness, KnownIssues, MOST_DEPTH};
use graphql_fuzz::{Construct, Gates, Goal, all_seeds};

fn new_bugs(harness: &mut Harness, inputs: &[Vec<u8>]) -> Vec<String> {
    let findings = inputs.iter().filter_map(|input| harness.examine(input));
    findings.flatten().map(|found| found.to_string()).collect()
}

fn passes_its_seeds(mut harness: Harness, name: &str) {
    assert_eq!(new_bugs(&mut harness, &all_seeds()), [""; 0]);
    let tally = harness.tally();
    assert!(
        tally.accepted > 100 && tally.rejected > 100,
        "{name}: {tally:?}"
    );
}

#[test]
fn the_differential_target_passes_its_seeds() {
    passes_its_seeds(parsers::differential(), "differential");
}

#[test]
fn each_parsers_target_passes_its_seeds() {
    for &adapter in ADAPTERS {
        passes_its_seeds(parsers::alone(adapter), adapter.name);
    }
}

#[test]
fn the_scripts_have_a_target_for_each_parser() {
    let script = "source scripts/layout.sh && all_parsers";
    let listed = Command::new("bash").args(["-c", script]).output().unwrap();
    let listed = String::from_utf8(listed.stdout).unwrap();
    let names = ADAPTERS.iter().map(|adapter| adapter.name);
    assert_eq!(Vec::from_iter(listed.lines()), Vec::from_iter(names));
}

#[test]
fn a_known_issue_is_found_once_it_is_off_the_registry() {
    let adapter = parsers::named("cynic-parser");
    let input = [b"{a(x:9223372036854775808)}".to_vec()];
    let parser = [(adapter.name, (adapter.subject)())];
    let found = new_bugs(
        &mut Harness::new(parser, Gates::ALL, KnownIssues::default()),
        &input,
    );
    assert!(
        found[0].starts_with("new bug cynic-parser-e6665f27: Panics"),
        "{found:?}"
    );

    let mut harness = parsers::alone(adapter);
    assert_eq!(new_bugs(&mut harness, &input), [""; 0]);
    assert_eq!(
        (harness.tally().divergences, harness.tally().reductions),
        (1, 0)
    );
}

#[test]
fn no_known_reproducer_stops_a_target() {
    let mut harness = parsers::differential().without_reducing();
    let plain = Plain::built_in();
    let is_input = |path: &str| path.ends_with(".graphql");
    for (_, input) in KNOWN_ISSUE_FILES.iter().filter(|(path, _)| is_input(path)) {
        harness.examine(input);
        plain.parse(input);
    }
    assert!(harness.tally().divergences > 100);
}

#[test]
fn no_nesting_overflows_the_stack() {
    let (mut harness, plain) = (parsers::differential(), Plain::built_in());
    for construct in Construct::ALL {
        let nested = |depth| construct.nested(depth, &[Goal::Executable]).unwrap().0;
        assert!(harness.examine(nested(MOST_DEPTH - 1).as_bytes()).is_some());
        assert!(harness.examine(nested(MOST_DEPTH + 1).as_bytes()).is_none());
    }
    // async-graphql-parser overflows a test's own stack on this.
    let lists = format!("{{a(x:{}{})}}", "[".repeat(2040), "]".repeat(2040));
    assert!(plain.parse(lists.as_bytes()) > 0);
    assert_eq!(
        plain.parse(format!("{{a(x:{}", "[".repeat(4090)).as_bytes()),
        0
    );
}

#[test]
fn plain_calls_every_parser_on_all_but_long_inputs() {
    let plain = Plain::built_in();
    let padded = |length| format!("{:length$}", "{a}");
    assert_eq!(
        plain.parse(padded(Plain::MOST_BYTES).as_bytes()),
        // libgraphql-parser has two entry points that take an operation.
        ADAPTERS.len() + 1
    );
    assert_eq!(plain.parse(padded(Plain::MOST_BYTES + 1).as_bytes()), 0);
}
