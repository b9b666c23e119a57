//! `hive-router` up to 0.2, which plans as the planner's own crate does.

pub use hive_router::{graphql_tools, query_planner as planner};

include!("../../engines/hive_planner/before_0_2.rs");
