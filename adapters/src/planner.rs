//! The `hive-router-query-planner` crate, which is held to the `federation_valid` gate: it may
//! accept or reject a schema, but not panic.
//!
//! It parses with `graphql-tools`. A panic whose file lies in that crate, and which
//! `graphql-tools` alone shows on the same input, is the parser's and not the planner's.

use graphql_fuzz::{Candidate, Goal, Rejection, Subject, Target};
use hive_router_query_planner::planner::Planner;

use crate::usage::{PlaceUnit, Usage, entry_point};

const SOURCE: &str = include_str!("planner.rs");

struct QueryPlanner;

impl Target for QueryPlanner {
    type Ast<'a> = Planner;

    fn goals(&self) -> &[Goal] {
        &[Goal::Schema]
    }

    fn parse(&self, input: &str, _: Goal) -> Result<Planner, Rejection> {
        build_planner(input).map_err(Rejection::new)
    }
}

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(Candidate::new(QueryPlanner))
}

pub(crate) const USAGE: Usage = Usage {
    features: &[],
    place_unit: PlaceUnit::LineAndColumn,
    error_place_unit: PlaceUnit::LineAndColumn,
    string_in_dump: |value| format!("{value:?}"),
    entry_points: &[entry_point! {
        goal: Schema,
        parse: build_planner,
        dump: self::dump,
        places: self::places,
        error_place: self::error_place,
    }],
};

pub(crate) fn build_planner(input: &str) -> Result<Planner, String> {
    hive_router_query_planner::utils::parsing::safe_parse_schema(input)
        .map_err(|error| error.to_string())
        .and_then(|schema| {
            hive_router_query_planner::planner::Planner::new_from_supergraph(
                &schema,
                Default::default(),
            )
            .map_err(|error| error.to_string())
        })
}

fn dump(document: &Planner) -> String {
    format!("{:?}", document.consumer_schema.document)
}

/// A planner gives no places.
fn places(_: &Planner) -> Vec<(usize, usize)> {
    Vec::<(usize, usize)>::new()
}

fn error_place(_: &impl Sized) -> Option<(usize, usize)> {
    None::<(usize, usize)>
}
