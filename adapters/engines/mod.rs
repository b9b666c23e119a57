//! One module for each validator or executor, whose `Adapter` implements `Engine`. The planner's is
//! mounted by `src/engine/planner.rs`.
//!
//! None is linked in: each is built on first use as a program of its own, so that the runner's build
//! does not grow, and no engine's features reach a parser under test. This file is for the linters.
#![allow(dead_code, reason = "only an engine's own program uses its module")]

mod apollo_compiler;
mod apollo_compiler_api;
mod async_graphql;
mod bluejay_validator;
mod graphql_tools;
mod juniper;
mod juniper_api;
