//! What the real query planner does with each malformed shape.

use gqlconform_adapters::{ADAPTERS, PLANNER};
use graphql_fuzz::{
    Capabilities, Goal, Manner, Observation, Panic, Status, catch_panic, gen_federation_case,
};

fn observe(schema: &str) -> Observation {
    (PLANNER.subject)().observe(schema, Goal::Schema, Capabilities::NONE, &|_| ())
}

fn panic_of(schema: &str) -> Option<Panic> {
    match observe(schema).death?.manner {
        Manner::Panic(panic) => Some(panic),
        other => panic!("{schema}: {other:?}"),
    }
}

fn on_a_field(directive: &str) -> String {
    format!("type Query {{ a: Int {directive} }}")
}

#[test]
fn malformed_cost_directives_panic_at_four_places() {
    for (directive, line) in [
        ("@cost(weight: -1)", 26),
        ("@cost(weight: 1.5)", 35),
        ("@cost(weight: \"1\")", 35),
        ("@cost(weight: null)", 35),
        ("@cost", 35),
        ("@listSize(assumedSize: -1)", 91),
        ("@listSize(sizedFields: [\"{\"])", 134),
        ("@listSize(sizedFields: [\"a b\"])", 134),
    ] {
        let panic = panic_of(&on_a_field(directive)).expect(directive);
        assert!(panic.file.ends_with("/demand_control.rs"), "{panic}");
        assert_eq!(panic.line, line, "{directive}");
    }
}

#[test]
fn other_shapes_are_accepted() {
    for directive in [
        "@cost(weight: 1)",
        "@listSize(assumedSize: 1.5)",
        "@listSize(assumedSize: \"1\")",
        "@listSize(slicingArguments: 1)",
        "@listSize(slicingArguments: [1])",
    ] {
        let status = observe(&on_a_field(directive)).status();
        assert_eq!(status, Status::Accepted, "{directive}");
    }
}

#[test]
fn an_error_is_a_rejection() {
    assert_eq!(observe("type Query {").status(), Status::Rejected);
}

#[test]
fn generated_cases_get_past_the_first_checks_and_reach_each_place() {
    let cases: Vec<_> = (0..1000)
        .map(|index| gen_federation_case(1, index))
        .collect();
    let supergraphs = cases.iter().filter(|case| case.contains("join__Graph"));
    let accepted = supergraphs.filter(|case| observe(case).status() == Status::Accepted);
    assert!(accepted.count() > 150);

    let panics = cases.iter().filter_map(|case| panic_of(case));
    let in_demand_control = panics.filter(|panic| panic.file.ends_with("/demand_control.rs"));
    let lines: std::collections::BTreeSet<_> = in_demand_control.map(|it| it.line).collect();
    assert_eq!(Vec::from_iter(lines), [26, 35, 91, 134]);
}

#[test]
fn the_snippets_show_the_same_panic() {
    let entry = PLANNER.usage.entry_point(Goal::Schema).unwrap();
    assert!(entry.parse.starts_with("hive_router_query_planner::"));
    let schema = on_a_field("@cost(weight: -1)");
    let panic = catch_panic(|| (entry.dump.run)(&schema)).err();
    assert_eq!(panic.unwrap(), panic_of(&schema).unwrap());
    assert!((entry.dump.run)(&on_a_field("")).unwrap().contains("Query"));
}

#[test]
fn the_planner_is_pinned_and_is_not_among_the_parsers() {
    let pin = format!("{} = {{ version = \"={}\"", PLANNER.name, PLANNER.version);
    assert!(include_str!("../../Cargo.toml").contains(&pin));
    assert!(ADAPTERS.iter().all(|adapter| adapter.name != PLANNER.name));
}
