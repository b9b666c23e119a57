use gqlconform_reference::validation::Problem;

use super::reduce;
use crate::suites::Case;
use crate::suites::validate::schemas::{valid_operation, validated, with_schema};

const SCHEMA: &str = r#"
    schema { query: Root mutation: Changes }
    "The root." type Root { shop(id: ID!): Shop  version: String }
    type Changes { rename(to: String!): Shop }
    type Shop { name: String  items(filter: Filter, first: Int = 10): [Item!]! }
    type Item { title: String  price: Float }
    input Filter { range: Range  words: [String!] }
    input Range { low: Float  high: Float }
"#;

fn reduced(operation: &str, variables: &str, holds: fn(&Case) -> bool) -> Case {
    let case = Case {
        variables: Some(variables.into()),
        ..Case::new(SCHEMA, operation)
    };
    assert!(holds(&case) && is_valid(&case));
    reduce(&case, &mut |case| Some(is_valid(case) && holds(case)))
}

fn is_valid(case: &Case) -> bool {
    with_schema(case, |schema| valid_operation(schema, &case.operation)).is_ok()
}

#[test]
fn a_literal_deep_in_a_query_comes_up_to_the_root() {
    let operation = r#"query Find($id: ID!) { version shop(id: $id) { ...Stock } }
        fragment Stock on Shop { name items(filter: {words: ["x"], range: {low: 2.5}}) { title } }"#;
    let case = reduced(operation, r#"{"id": 7}"#, |case| {
        case.operation.contains("2.5")
    });
    assert_eq!(case, Case::new("type Query{a(b:Float):Int}", "{a(b:2.5)}"));
}

#[test]
fn variables_shrink_with_their_types_and_keep_their_spelling() {
    let operation = r#"mutation($to: String!, $filter: Filter) {
        rename(to: $to) { items(filter: $filter) { price } } }"#;
    let variables = r#"{"to": "x", "filter": {"words": ["y"], "range": {"high": 1E+02}}}"#;
    let case = reduced(operation, variables, |case| {
        let variables = case.variables.as_deref().unwrap_or_default();
        let names = serde_json::from_str::<serde_json::Map<_, _>>(variables).unwrap_or_default();
        let are_defined = names
            .keys()
            .all(|it| case.operation.contains(&format!("${it}:")));
        variables.contains("1E+02") && !names.is_empty() && are_defined
    });
    assert_eq!(case.variables.unwrap().split(':').nth(1), Some("1E+02}"));
    assert!(
        case.schema.len() + case.operation.len() < 50,
        "{}",
        case.schema
    );
}

#[test]
fn an_extension_is_folded_into_its_type() {
    let case = Case::new("type Query{a:Int} extend type Query@d{b:Int}", "{a b}");
    let reduced = reduce(&case, &mut |case| {
        let has_both = case.schema.matches(":Int").count() == 2 && case.schema.starts_with("type");
        Some(has_both && case.schema.contains('@') && case.operation == "{a b}")
    });
    assert!(!reduced.schema.contains("extend"), "{reduced:?}");
}

#[test]
fn a_large_schema_is_cut_down_at_once_and_nothing_of_the_users_is_left() {
    let types = (0..2000).map(|at| {
        format!(
            "type Own{at} implements OwnNode{{ownId:ID ownNext:Own{} own{at}:Int}}",
            (at + 1) % 2000
        )
    });
    let schema = types.collect::<String>()
        + "interface OwnNode{ownId:ID} enum OwnColor{OWN_RED} type Query{ownNode(own__key:String!):OwnNode} \
           extend type Own77{\"Own words.\" ownterror(ownColor:OwnColor ownSize:Int ownText:String):Int}";
    let operation = r#"query OwnQuery{ownNode(own__key:"own"){...on Own77{ownAlias:ownterror(ownColor:OWN_BLUE ownSize:77777777777 ownText:"own")}}}"#;
    let mut sizes = Vec::new();
    let case = reduce(&Case::new(schema, operation), &mut |case| {
        sizes.push(case.size());
        let breaches = with_schema(case, |it| validated(it, &case.operation)).map(|it| it.1);
        let problems = Vec::from_iter(breaches.iter().flatten().map(|it| it.problem));
        Some(
            problems == [Problem::UnknownEnumValue, Problem::IntOutOfRange]
                && case.operation.contains("error("),
        )
    });
    assert!(sizes[0] < 1000 && sizes.len() < 1000, "{sizes:?}");
    let text = format!("{} {}", case.schema, case.operation).to_lowercase();
    assert!(
        !text.contains("own") && !text.contains("77") && text.len() < 90,
        "{text}"
    );
}
