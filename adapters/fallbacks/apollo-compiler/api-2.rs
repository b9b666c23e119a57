//! `engines/apollo_compiler_api.rs`, for 2.

pub use apollo_compiler::resolvers::ExecutionError as FieldError;
