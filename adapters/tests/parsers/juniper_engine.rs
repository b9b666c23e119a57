//! The engine builds its schema without Juniper's macros. This shows that it answers as a schema made
//! with them does, above all where both are wrong, so that no finding comes from the difference.

#[path = "../../engines"]
mod engines {
    pub mod juniper;
    mod juniper_api;
}

use engines::juniper as engine;
use gqlconform_subject::engine::Engine;
use juniper::http::GraphQLResponse;
use juniper::{
    EmptyMutation, EmptySubscription, FieldResult, GraphQLInputObject, GraphQLInterface, RootNode,
    graphql_object,
};
use pollster::block_on;
use serde_json::{Value, json};

const SDL: &str = "
    type Query { node: Node, items: [Item!]!, hole: [[Int]!], echo(input: Input!): String! }
    interface Node { echo: String!, error: Int }
    type Item implements Node { echo(x: Int = 1): String!, error: Int!, nullable_error: Int, n: Int! }
    input Input { x: Int! = 1 }";

#[derive(GraphQLInterface)]
#[graphql(for = Item)]
struct Node {
    echo: String,
    error: Option<i32>,
}

#[derive(GraphQLInputObject)]
struct Input {
    #[graphql(default = 1)]
    x: i32,
}

struct Item(i32);

#[graphql_object(impl = NodeValue, rename_all = "none")]
impl Item {
    fn echo(#[graphql(default = Some(1))] x: Option<i32>) -> String {
        let echo = x.map_or(json!({}), |x| json!({"x": x}));
        format!("node.echo{echo}")
    }

    fn error(&self) -> FieldResult<i32> {
        match self.0 {
            0 => Err("the resolver raised an error".into()),
            n => Ok(n),
        }
    }

    fn nullable_error(&self) -> FieldResult<Option<i32>> {
        self.error().map(Some)
    }

    fn n(&self) -> i32 {
        self.0
    }
}

struct Query;

#[graphql_object]
impl Query {
    fn node() -> Option<NodeValue> {
        Some(Item(0).into())
    }

    fn items() -> Vec<Item> {
        vec![Item(0), Item(1)]
    }

    fn hole() -> Option<Vec<Vec<Option<i32>>>> {
        Some(vec![vec![None, Some(1)], vec![Some(1), None]])
    }

    fn echo(input: Input) -> String {
        format!("echo{}", json!({"input": {"x": input.x}}))
    }
}

/// The response, or `None` for a request error.
fn with_macros(operation: &str, variables: &str) -> Option<String> {
    let root = RootNode::new(Query, EmptyMutation::new(), EmptySubscription::new());
    let variables = serde_json::from_str(variables).unwrap();
    let result = block_on(juniper::execute(operation, None, &root, &variables, &())).ok()?;
    serde_json::to_string(&GraphQLResponse::from_result(Ok(result))).ok()
}

fn with_the_engine(operation: &str, variables: &str) -> Option<String> {
    let request = json!({"id": 1, "suite": "execute", "schema": SDL, "operation": operation, "variables": variables});
    let schema = engine::Adapter::build(SDL).unwrap();
    let answer = engine::Adapter::answer(&schema, &serde_json::from_value(request).unwrap());
    let answer: Value = serde_json::to_value(answer).unwrap();
    assert!(
        answer["status"] == "accepted" || answer["stage"] == "variables",
        "{answer}"
    );
    answer["response"].as_str().map(str::to_owned)
}

#[test]
fn the_engine_answers_as_a_schema_made_with_macros_does() {
    let by_variable = "query($v: Input!) { echo(input: $v) }";
    for (operation, variables) in [
        ("{ node { echo } }", "{}"),
        ("{ node { ... on Item { echo } } }", "{}"),
        ("{ node { error } }", "{}"),
        (
            "{ node { ... on Item { n } } node { ... on Item { error } } }",
            "{}",
        ),
        ("{ items { nullable_error nullable_error } }", "{}"),
        ("{ items { n __typename } }", "{}"),
        ("{ hole }", "{}"),
        ("{ echo(input: {}) }", "{}"),
        (by_variable, r#"{"v": {}}"#),
        (by_variable, r#"{"v": {"x": 2}}"#),
        (by_variable, r#"{"v": {"x": 2.0}}"#),
    ] {
        let expected = with_macros(operation, variables);
        assert_eq!(
            with_the_engine(operation, variables),
            expected,
            "{operation}"
        );
    }
}
