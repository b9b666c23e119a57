//! The plan suite: refusals and wrong plans, and the real planners on public cases.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items, text};
use crate::suites::on;

const PLANNER: &str = "hive-router-query-planner";

/// It has more than any of these tests' faults needs.
const SUPERGRAPH: &str = r#"
enum join__Graph{X@join__graph(name:"x" url:"") Y@join__graph(name:"y" url:"") Z@join__graph(name:"z" url:"")}
type Query@join__type(graph:X)@join__type(graph:Y)@join__type(graph:Z){shop:Shop@join__field(graph:X)}
type Shop@join__type(graph:X){users(first:Int):[User!]}
type User@join__type(graph:X key:"id")@join__type(graph:Y key:"id")@join__type(graph:Z key:"id"){
  id:ID! name:String@join__field(graph:Y) age:Int@join__field(graph:Z)
}"#;

fn shared(file: &str) -> Vec<Value> {
    let lines = std::fs::read_to_string(format!(
        "{}/../../shared/{file}",
        env!("CARGO_MANIFEST_DIR")
    ));
    (lines
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap()))
    .collect()
}

fn labels(finding: &Value) -> Vec<&str> {
    items(&finding["evidence"])
        .iter()
        .map(|it| text(&it["label"]))
        .collect()
}

fn finding_of(sandbox: &Sandbox, fault: &str, operation: &str) -> Value {
    sandbox.write(
        "feed",
        json!({"input": operation, "schema": SUPERGRAPH}).to_string(),
    );
    let run = format!("{} --no-corpus --feed feed", on(sandbox, fault, "plan"));
    sandbox.gqlconform(&run).exits(0);
    sandbox.only_finding(fault)
}

#[test]
fn a_refusal_is_a_bug_whose_supergraph_a_composer_writes() {
    let sandbox = Sandbox::with_witness();
    let finding = finding_of(
        &sandbox,
        "refuses",
        "{shop{users(first:1){name@skip(if:false) age}}}",
    );
    assert_eq!(
        [&finding["class"], &finding["severity"]],
        ["bug", "refuses-valid"]
    );
    assert_eq!(finding["confirmed_by"], json!(["federation-composition"]));
    assert_eq!(labels(&finding), ["Subgraph a"]);
}

#[test]
fn a_wrong_response_is_disputed_with_no_router_and_an_invalid_fetch_is_a_bug() {
    let (sandbox, operation) = (Sandbox::new(), "{shop{users(first:1){name age}}}");
    let wrong = finding_of(&sandbox, "misplans", operation);
    assert_eq!(
        [&wrong["title"], &wrong["class"]],
        ["Plans a response that lacks a value", "disputed"]
    );
    assert_eq!(
        labels(&wrong),
        [
            "Subgraph a",
            "Subgraph b",
            "Plan",
            "Response of one server",
            "Response by the plan"
        ]
    );
    assert_eq!(text(&wrong["input"]).matches('{').count(), 2, "{wrong}");

    let invalid = finding_of(&sandbox, "misspells", operation);
    assert_eq!(
        [&invalid["title"], &invalid["class"]],
        ["Plans a fetch that has a field that its type lacks", "bug"]
    );
}

#[test]
fn a_refusal_of_what_no_key_leads_to_is_not_judged() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.graphql",
        SUPERGRAPH.replace(r#"Y key:"id""#, r#"Y key:"id" resolvable:false"#),
    );
    sandbox.write("a.graphql", "{shop{users{name}}}");
    let check = sandbox
        .gqlconform("check --suite plan a.graphql --schema s.graphql")
        .exits(0);
    check
        .says("rejected")
        .says("composition does not guarantee");
}

#[test]
fn check_plans_what_lacks_variables_or_only_looks_like_introspection() {
    let sandbox = Sandbox::new();
    sandbox.write("s.graphql", SUPERGRAPH);
    let why_not_judged = |operation: &str| {
        sandbox.write("a.graphql", operation);
        let check = sandbox.gqlconform("check --suite plan --json a.graphql --schema s.graphql");
        check.exits(0).json()["inputs"][0]["parsers"][PLANNER]["not_judged"].clone()
    };
    let plain = "query($n:Int!){my__schema:shop{users(first:$n){name}}}";
    assert_eq!(why_not_judged(plain), Value::Null);
    assert!(text(&why_not_judged(r#"{__type (name:"User"){name}}"#)).contains("introspection"));
}

#[test]
fn a_minimal_case_does_without_a_required_argument() {
    let sandbox = Sandbox::new();
    let schema = SUPERGRAPH.replace("shop:Shop", "shop(id:ID!):Shop");
    let case = json!({"input": "{shop(id:1){users{name}}}", "schema": schema});
    sandbox.write("feed", case.to_string());
    let run = on(&sandbox, "misplans", "plan") + " --no-corpus --feed feed";
    sandbox.gqlconform(&run).exits(0);
    let finding = sandbox.only_finding("misplans");
    assert_eq!(finding["title"], "Plans a response that lacks a value");
}

/// How many of the audit's operations get each verdict.
fn audit(sandbox: &Sandbox, planner: &str) -> BTreeMap<String, usize> {
    let mut verdicts = BTreeMap::new();
    for suite in shared("peers/federation-audit/suites.jsonl") {
        let operations = items(&suite["operations"]);
        let requests = operations
            .iter()
            .map(|it| format!("{}\n", json!({"query": it["operation"]})));
        sandbox.write("requests.jsonl", requests.collect::<String>());
        sandbox.write("s.graphql", text(&suite["supergraph"]));
        let check = format!(
            "check --suite plan --json --adapters {planner} requests.jsonl --schema s.graphql"
        );
        for input in items(&sandbox.gqlconform(&check).exits(0).json()["inputs"]) {
            let answer = &input["parsers"][planner];
            assert_eq!(answer["findings"], json!([]), "{input}");
            let verdict = answer["not_judged"].as_str().unwrap_or("right");
            *verdicts
                .entry(verdict.split(',').next().unwrap().to_owned())
                .or_default() += 1;
        }
    }
    verdicts
}

fn as_audited() -> BTreeMap<String, usize> {
    let verdicts = [
        ("right", 129),
        ("the operation is not valid", 6),
        ("composition does not guarantee a way to some field", 3),
        (
            "a field has no value that each of its subgraphs can give",
            3,
        ),
    ];
    verdicts
        .map(|(verdict, count)| (verdict.to_owned(), count))
        .into()
}

#[test]
#[ignore = "reads ../shared"]
fn shared_plans_of_the_gateway_audit_are_right() {
    assert_eq!(audit(&Sandbox::new(), PLANNER), as_audited());
}

#[test]
#[ignore = "takes a minute"]
fn a_minute_without_the_corpus_finds_each_reported_fault_once() {
    let sandbox = Sandbox::with_witness();
    sandbox
        .gqlconform("run --suite plan --no-corpus --time 60s --seed 1")
        .exits(0);
    let found = sandbox.findings(PLANNER);
    for report in shared("cases/reports.jsonl")
        .iter()
        .filter(|it| it["area"] == "plan")
    {
        sandbox.write("feed", report.to_string());
        sandbox
            .gqlconform("run --suite plan --no-corpus --feed feed")
            .exits(0);
        // More fetches than needed is no bug.
        if text(&report["report"]).ends_with("1539") {
            assert_eq!(sandbox.findings(PLANNER).len(), 0);
            continue;
        }
        let own = sandbox.only_finding(PLANNER);
        let same = found.iter().find(|it| it["id"] == own["id"]);
        let same = same.unwrap_or_else(|| panic!("{} is missed", report["report"]));
        assert!(
            labels(same)
                .iter()
                .filter(|it| it.starts_with("Subgraph"))
                .count()
                <= 3
        );
    }
}

#[test]
#[ignore = "builds two releases of the router, each in about ten minutes"]
fn real_routers_show_every_wrong_response_that_the_interpreter_does() {
    let sandbox = Sandbox::with_cargo();
    sandbox
        .gqlconform("engines hive-router hive-router@0.1.2")
        .exits(0);
    assert_eq!(audit(&sandbox, "hive-router"), as_audited());
    let run = format!(
        "run --suite plan --seed 1 --cases 6400 --timeout 2s --adapters {PLANNER},hive-router"
    );
    sandbox.gqlconform(&run).exits(0);
    for planner in [PLANNER, "hive-router"] {
        let mut wrong = sandbox.findings(planner);
        wrong.retain(|it| it["kind"] == "wrong-response");
        assert!(!wrong.is_empty());
        assert_eq!(wrong.iter().find(|it| it["class"] != "bug"), None);
    }
}
