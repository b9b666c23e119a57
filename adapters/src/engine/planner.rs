//! `hive-router-query-planner` as an engine: it builds a planner from each schema, and plans each
//! operation as the router does.

use std::io::{self, BufRead, Write};

use graphql_fuzz::{Panic, catch_panic};
use hive_router_query_planner::ast::normalization::normalize_operation;
use hive_router_query_planner::planner::Planner;
use hive_router_query_planner::utils::cancellation::CancellationToken;
use hive_router_query_planner::utils::parsing::safe_parse_operation;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Case, Stage};
use crate::PLANNER;
use crate::driver::PROTOCOL_VERSION;
use crate::planner::build_planner;

#[derive(Deserialize)]
struct Request {
    id: u64,
    #[serde(flatten)]
    case: Case,
}

/// Answers requests until `input` ends.
pub fn serve_planner(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut send = |message: Value| {
        output.write_all(format!("{message}\n").as_bytes())?;
        output.flush()
    };
    let (name, version) = (PLANNER.name, PLANNER.version);
    send(
        json!({"protocol": PROTOCOL_VERSION, "name": name, "version": version, "suites": ["plan"]}),
    )?;
    let mut latest: Option<(String, Result<Planner, Value>)> = None;
    for line in input.split(b'\n') {
        let Request { id, case } = serde_json::from_slice(&line?)?;
        latest.take_if(|(schema, _)| *schema != case.schema);
        let (_, planner) = latest.get_or_insert_with(|| {
            let planner = attempt(Stage::Schema, || build_planner(&case.schema));
            (case.schema.clone(), planner)
        });
        let planned = planner.as_ref().map_err(Value::clone);
        let mut response = planned
            .and_then(|it| plan(it, &case))
            .unwrap_or_else(|it| it);
        response["id"] = id.into();
        send(response)?;
    }
    Ok(())
}

/// The error is the response to give.
fn attempt<T, E: ToString>(stage: Stage, step: impl FnOnce() -> Result<T, E>) -> Result<T, Value> {
    let panicked = |Panic {
                        message,
                        file,
                        line,
                    }| {
        json!({"status": "panicked", "stage": stage, "message": message, "file": file, "line": line})
    };
    let rejected =
        |error: E| json!({"status": "rejected", "stage": stage, "message": error.to_string()});
    catch_panic(step).map_err(panicked)?.map_err(rejected)
}

fn plan(planner: &Planner, case: &Case) -> Result<Value, Value> {
    let document = attempt(Stage::Parse, || safe_parse_operation(&case.operation))?;
    let normalized = attempt(Stage::Plan, || {
        normalize_operation(
            &planner.supergraph,
            &document,
            case.operation_name.as_deref(),
        )
    })?;
    // The router gives the planner no operation that has nothing left to fetch.
    if normalized.operation.selection_set.is_empty() {
        return Ok(json!({"status": "accepted"}));
    }
    let plan = attempt(Stage::Plan, || {
        let never = CancellationToken::new();
        let plan = planner.plan_from_normalized_operation(
            &normalized.operation,
            Default::default(),
            &never,
        );
        plan.map(|plan| plan.to_string())
    })?;
    Ok(json!({"status": "accepted", "response": plan}))
}
