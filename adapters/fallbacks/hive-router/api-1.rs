//! The calls of `hive-router` 0.3's `pipeline/normalize.rs` and `pipeline/query_plan.rs`, under its
//! default settings.

use hive_router::executor::introspection::partition::partition_operation;
use hive_router::graphql_tools::parser::query::Document;
pub use hive_router::query_planner as planner;
use hive_router::sonic_rs;
use planner::ast::defer::ignore_defers;
use planner::ast::normalization::arguments_to_variables::arguments_to_variables;
use planner::ast::normalization::normalize_operation;
use planner::planner::Planner;
use planner::utils::cancellation::CancellationToken;
use serde_json::{Value, json};

pub fn plan(
    planner: &Planner,
    document: &Document<'static, String>,
    name: Option<&str>,
) -> Result<Value, Box<dyn std::error::Error>> {
    let supergraph = planner.supergraph();
    let mut operation = normalize_operation(supergraph, document, name)?.operation;
    ignore_defers(&mut operation);
    let mut operation = partition_operation(operation).downstream_operation;
    let made_up = arguments_to_variables(&mut operation, supergraph);
    if operation.selection_set.is_empty() {
        return Ok(json!({"kind": "QueryPlan"}));
    }
    let never = CancellationToken::new();
    let plan = planner.plan_from_normalized_operation(&operation, Default::default(), &never)?;
    let mut plan = serde_json::to_value(plan.into_executable(supergraph))?;
    for variable in made_up {
        let value = sonic_rs::to_string(&sonic_rs::Value::from(&variable.value))?;
        plan["variables"][variable.name] = serde_json::from_str(&value)?;
    }
    Ok(plan)
}
