//! What differs between the planner's homes: this is `hive-router-query-planner`.

pub use hive_router_query_planner as planner;

include!("hive_planner/before_0_2.rs");
