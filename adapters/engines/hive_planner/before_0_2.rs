use planner::ast::normalization::normalize_operation;
use planner::planner::Planner;
use planner::planner::plan_nodes::QueryPlan;
use planner::utils::cancellation::CancellationToken;

/// The calls that `hive-router` makes of the planner up to its release 0.1.2.
pub fn plan(
    planner: &Planner,
    document: &graphql_tools::parser::query::Document<'static, String>,
    name: Option<&str>,
) -> Result<QueryPlan, Box<dyn std::error::Error>> {
    let operation = normalize_operation(&planner.supergraph, document, name)?.operation;
    // The router gives the planner no operation that has nothing left to fetch.
    if operation.selection_set.is_empty() {
        let (kind, node) = ("QueryPlan", None);
        return Ok(QueryPlan { kind, node });
    }
    let never = CancellationToken::new();
    Ok(planner.plan_from_normalized_operation(&operation, Default::default(), &never)?)
}
