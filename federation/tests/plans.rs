//! Plans that are right, and the same plans broken in one place each.

use gqlconform_federation::{Effort, Flaw, Mistake, Plan, Request, Supergraph};
use gqlconform_reference::{Edition, Goal, Tree, parse};
use serde_json::{Value, json};

const SUPERGRAPH: &str = r#"
enum join__Graph { A @join__graph(name: "a", url: "") B @join__graph(name: "b", url: "") C @join__graph(name: "c", url: "") }
type Query @join__type(graph: A) @join__type(graph: B) @join__type(graph: C) {
  users: [User] @join__field(graph: A)
  cached: User @join__field(graph: A, provides: "name")
  nodes: [Node] @join__field(graph: A)
}
type Mutation @join__type(graph: A) @join__type(graph: B) {
  one: String @join__field(graph: A)
  two: String @join__field(graph: B)
}
interface Node @join__type(graph: A, key: "id") @join__type(graph: C, key: "id", isInterfaceObject: true) {
  id: ID
  note: String @join__field(graph: C)
}
type User implements Node @join__type(graph: A, key: "id") @join__type(graph: B, key: "id") @join__implements(graph: A, interface: "Node") {
  id: ID
  note: String @join__field
  name: String @join__field(graph: A, external: true) @join__field(graph: B)
  price(x: Int): String @join__field(graph: A) @join__field(graph: B, external: true)
  tax: String @join__field(graph: B, requires: "price(x: 1)")
}
type Post implements Node @join__type(graph: A, key: "id") @join__type(graph: B, key: "id") @join__implements(graph: A, interface: "Node") {
  id: ID
  note: String @join__field
  name: String @join__field(graph: B)
}"#;

fn request(document: &Tree) -> Request<'_> {
    Request {
        document,
        operation_name: None,
        variables: Some(r#"{"yes":true}"#),
    }
}

/// What is wrong with a plan, in a word or two.
fn verdict(operation: &str, node: &Value) -> &'static str {
    let document = parse(operation, Goal::Executable, Edition::default()).unwrap();
    let plan = Plan::read(
        &json!({"kind": "QueryPlan", "node": node, "variables": {"one": 1}}).to_string(),
    )
    .unwrap();
    match Supergraph::read(SUPERGRAPH)
        .unwrap()
        .judge(request(&document), &plan, Effort::Whole)
        .unwrap()
        .map(|it| it.flaw)
    {
        None => "right",
        Some(Flaw::InvalidFetch { .. }) => "invalid",
        Some(Flaw::Data {
            is_missing: true, ..
        }) => "missing",
        Some(Flaw::Data { .. }) => "wrong",
        Some(Flaw::Mistake { mistake, .. }) => match mistake {
            Mistake::UnknownType => "unknown type",
            Mistake::UnknownKey => "unknown key",
            Mistake::RequiredFieldMissing => "not sent",
            Mistake::RequiredFieldWrong => "wrongly sent",
            Mistake::NotItsField => "not its field",
        },
    }
}

/// Each break is a text of the plan's JSON, what takes its place, and the verdict that follows.
fn assert_breaks(operation: &str, node: Value, breaks: &[(&str, &str, &str)]) {
    assert_eq!(verdict(operation, &node), "right");
    for (old, new, expected) in breaks {
        assert!(node.to_string().contains(old), "{old} is not in {node}");
        let broken = serde_json::from_str(&node.to_string().replacen(old, new, 1)).unwrap();
        assert_eq!(verdict(operation, &broken), *expected, "{old} to {new}");
    }
}

fn fetch(subgraph: &str, operation: &str) -> Value {
    json!({"kind": "Fetch", "serviceName": subgraph, "operation": operation})
}

fn requires(on: &str, names: &[&str]) -> Value {
    let fields = Vec::from_iter(
        names
            .iter()
            .map(|name| json!({"kind": "Field", "name": name})),
    );
    json!([{"kind": "InlineFragment", "typeCondition": on, "selections": fields}])
}

fn entities(path: Value, subgraph: &str, selections: &str, requires: Value) -> Value {
    let mut node = fetch(
        subgraph,
        &format!(
            "query($representations:[_Any!]!){{_entities(representations:$representations){{{selections}}}}}"
        ),
    );
    node["requires"] = requires;
    json!({"kind": "Flatten", "path": path, "node": node})
}

fn sequence(nodes: &[Value]) -> Value {
    json!({"kind": "Sequence", "nodes": nodes})
}

fn names_of_users() -> Value {
    entities(
        json!([{"Field": "users"}, "@"]),
        "b",
        "...on User{name}",
        requires("User", &["id"]),
    )
}

#[test]
fn a_fetch_is_held_to_its_own_subgraph() {
    let breaks = [
        (r#""a""#, r#""b""#, "invalid"),
        (r#""a""#, r#""d""#, "invalid"),
        ("{id}}", "{id}", "invalid"),
        ("{id}", "{id name}", "not its field"),
        ("{id}", "{__typename}", "missing"),
        ("{name}", "{name:id}", "wrong"),
    ];
    assert_breaks(
        "{cached{name} users{id}}",
        fetch("a", "{cached{name} users{id}}"),
        &breaks,
    );
}

#[test]
fn an_entity_is_found_by_its_path_type_and_key() {
    let breaks = [
        ("Sequence", "Parallel", "missing"),
        (r#"{"Field":"users"}"#, r#"{"Field":"nodes"}"#, "missing"),
        ("{__typename id}", "{id}", "unknown type"),
        ("{__typename id}", "{__typename}", "missing"),
        ("{__typename id}", "{__typename id:price}", "unknown key"),
        (
            r#""typeCondition":"User""#,
            r#""typeCondition":"Post""#,
            "missing",
        ),
    ];
    assert_breaks(
        "{users{name}}",
        sequence(&[fetch("a", "{users{__typename id}}"), names_of_users()]),
        &breaks,
    );
}

#[test]
fn a_required_field_must_be_sent_with_its_own_arguments() {
    let mut first = fetch("a", "query($one:Int){users{__typename id p:price(x:$one)}}");
    first["variableUsages"] = json!(["one"]);
    let mut second = entities(
        json!([{"Field": "users"}, "@"]),
        "b",
        "...on User{tax}",
        requires("User", &["id", "price"]),
    );
    second["node"]["inputRewrites"] =
        json!([{"KeyRenamer": {"path": [{"Key": "p"}], "renameKeyTo": "price"}}]);
    let breaks = [
        (r#"["one"]"#, "[]", "wrongly sent"),
        (r#""name":"price""#, r#""name":"id""#, "not sent"),
        (r#"{"Key":"p"}"#, r#"{"Key":"q"}"#, "not sent"),
        ("inputRewrites", "outputRewrites", "not sent"),
    ];
    assert_breaks("{users{tax}}", sequence(&[first, second]), &breaks);
}

#[test]
fn an_output_rewrite_applies_to_its_types_alone() {
    let mut node = fetch(
        "a",
        "{nodes{__typename ...on User{id} ...on Post{other:id}}}",
    );
    let path = json!([{"Key": "nodes"}, {"TypenameEquals": ["Post"]}, {"Key": "other"}]);
    node["outputRewrites"] = json!([{"KeyRenamer": {"path": path, "renameKeyTo": "id"}}]);
    let breaks = [
        (r#"["Post"]"#, r#"["User"]"#, "missing"),
        (r#""renameKeyTo":"id""#, r#""renameKeyTo":"x""#, "missing"),
    ];
    assert_breaks("{nodes{id}}", node, &breaks);
}

#[test]
fn an_interface_object_knows_only_the_interfaces_name() {
    let mut notes = entities(
        json!([{"Field": "nodes"}, "@"]),
        "c",
        "...on Node{note}",
        requires("Node", &["id"]),
    );
    notes["node"]["inputRewrites"] =
        json!([{"ValueSetter": {"path": [{"Key": "__typename"}], "setValueTo": "Node"}}]);
    let breaks = [
        (
            r#""setValueTo":"Node""#,
            r#""setValueTo":"User""#,
            "unknown type",
        ),
        ("{note}", "{note __typename}", "wrong"),
    ];
    assert_breaks(
        "{nodes{__typename note}}",
        sequence(&[fetch("a", "{nodes{__typename id}}"), notes]),
        &breaks,
    );
}

#[test]
fn each_alias_of_a_batch_has_its_own_places() {
    let alias = |name: &str, on: &str| {
        let path = json!([{"Field": "nodes"}, "@", {"TypeCondition": [on]}]);
        json!({"alias": name, "representationsVariableName": name, "paths": [path], "requires": requires(on, &["id"])})
    };
    let batch = json!({
        "kind": "BatchFetch",
        "serviceName": "b",
        "operation": "query($u:[_Any!]! $p:[_Any!]!){u:_entities(representations:$u){...on User{name}} p:_entities(representations:$p){...on Post{name}}}",
        "entityBatch": {"aliases": [alias("u", "User"), alias("p", "Post")]},
    });
    let breaks = [
        (r#""alias":"p""#, r#""alias":"q""#, "missing"),
        (r#"Name":"p""#, r#"Name":"q""#, "invalid"),
        (r#"["Post"]"#, r#"["User"]"#, "missing"),
    ];
    assert_breaks(
        "{nodes{...on User{name} ...on Post{name}}}",
        sequence(&[fetch("a", "{nodes{__typename id}}"), batch]),
        &breaks,
    );
}

#[test]
fn a_condition_goes_by_the_variables_and_their_defaults() {
    let operation =
        "query($yes:Boolean! $also:Boolean=true){users{name@include(if:$yes)@include(if:$also)}}";
    let mut names = names_of_users();
    names["node"]["runIf"] = json!([{"includeIf": ["also"]}]);
    let condition = json!({"kind": "Condition", "condition": "yes", "ifClause": names});
    let breaks = [
        ("ifClause", "elseClause", "missing"),
        (r#""yes""#, r#""no""#, "missing"),
        ("includeIf", "skipIf", "missing"),
    ];
    assert_breaks(
        operation,
        sequence(&[fetch("a", "{users{__typename id}}"), condition]),
        &breaks,
    );
}

#[test]
fn a_plan_must_be_right_for_the_other_values_of_its_conditions() {
    let operation =
        "query($yes:Boolean! $no:Boolean=false){users@skip(if:$yes){id@include(if:$no)}}";
    let mut node = fetch("a", "{users{id}}");
    node["runIf"] = json!([{"skipIf": ["yes"]}]);
    assert_breaks(operation, node, &[("{id}", "{id:price}", "wrong")]);
}

#[test]
fn a_plan_must_be_right_for_every_sequence_of_types() {
    let names = ["A", "B", "C", "D", "E", "F"];
    let objects = names.map(|it| format!("type {it} @join__type(graph: A) {{ u: U x: ID y: ID }}"));
    let members = names.map(|it| format!(r#"@join__unionMember(graph: A, member: "{it}")"#));
    let sdl = format!(
        r#"enum join__Graph {{ A @join__graph(name: "a", url: "") }} type Query @join__type(graph: A) {{ u: U }}
        union U @join__type(graph: A) {} = {} {}"#,
        members.join(" "),
        names.join("|"),
        objects.join(" ")
    );
    let supergraph = Supergraph::read(&sdl).unwrap();
    let judge = |operation: &str, fetched: &str| {
        let document = parse(operation, Goal::Executable, Edition::default()).unwrap();
        let fetched = fetched.replace("u{", "u{__typename ");
        let plan = json!({"kind": "QueryPlan", "node": fetch("a", &fetched)});
        let plan = Plan::read(&plan.to_string()).unwrap();
        let verdict = supergraph.judge(request(&document), &plan, Effort::Whole);
        verdict.map(|wrong| wrong.is_some())
    };
    for (outer, inner) in names.iter().flat_map(|a| names.map(|b| (a, b))) {
        let operation = format!("{{u{{...on {outer}{{u{{...on {inner}{{x}}}}}}}}}}");
        assert_eq!(judge(&operation, &operation), Ok(false));
        assert_eq!(judge(&operation, &operation.replace('x', "x:y")), Ok(true));
    }
    let conditions = Vec::from_iter((0..11).map(|at| format!("$c{at}")));
    let many = format!(
        "query({}:Boolean=true){{u{{__typename@skip(if:{})}}}}",
        conditions.join(":Boolean=true "),
        conditions.join(") __typename@skip(if:")
    );
    assert!(
        judge(&many, "{u{}}")
            .unwrap_err()
            .0
            .contains("too many ways")
    );
}

#[test]
fn mutations_run_once_and_in_order() {
    let breaks = [
        ("Sequence", "Parallel", "wrong"),
        ("{one}", "{again:one one}", "wrong"),
    ];
    assert_breaks(
        "mutation{one two}",
        sequence(&[fetch("a", "mutation{one}"), fetch("b", "mutation{two}")]),
        &breaks,
    );
}

#[test]
fn a_field_that_no_key_leads_to_is_not_reached() {
    let reaches = |sdl: &str, operation| {
        let document = parse(operation, Goal::Executable, Edition::default()).unwrap();
        Supergraph::read(sdl).unwrap().reaches(request(&document))
    };
    let closed = SUPERGRAPH.replacen(
        r#"graph: B, key: "id""#,
        r#"graph: B, key: "id", resolvable: false"#,
        1,
    );
    assert!(Supergraph::read(SUPERGRAPH).unwrap().is_composable());
    assert!(reaches(SUPERGRAPH, "{users{tax note}}") && reaches(&closed, "{users{note}}"));
    assert!(!reaches(&closed, "{users{tax}}") && !reaches(&closed, "{nodes{...on User{name}}}"));
}

#[test]
fn pruning_keeps_what_a_field_requires() {
    let supergraph = Supergraph::read(SUPERGRAPH).unwrap();
    let pruned = supergraph.subgraphs().pruned(&["users", "tax"].into());
    let sdl = pruned.compose();
    assert!(
        sdl.contains("requires: \"price") && sdl.contains("external: true"),
        "{sdl}"
    );
    assert!(!sdl.contains("note"), "{sdl}");
}
