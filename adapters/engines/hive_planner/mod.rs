//! Hive's query planner, from its own crate or from within its router. The plan goes out as the
//! crate serializes it.

use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite, attempt};

use super::hive_planner_api::plan;
use super::hive_planner_api::planner::planner::Planner;
use super::hive_planner_api::planner::utils::parsing::{safe_parse_operation, safe_parse_schema};

pub struct Adapter;

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Plan];
    type Schema = Planner;

    fn build(sdl: &str) -> Result<Planner, Answer> {
        let schema = attempt(Stage::Schema, || safe_parse_schema(sdl))?;
        attempt(Stage::Schema, || {
            Planner::new_from_supergraph(&schema, Default::default())
        })
    }

    fn answer(planner: &Planner, request: &Request) -> Answer {
        let name = request.operation_name.as_deref();
        let document = attempt(Stage::Parse, || safe_parse_operation(&request.operation));
        let planned =
            document.and_then(|document| attempt(Stage::Plan, || plan(planner, &document, name)));
        planned.map_or_else(|answer| answer, |plan| Answer::executed(&plan))
    }
}
