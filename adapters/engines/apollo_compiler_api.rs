//! What differs between apollo-compiler's releases, as it is in 1.

pub use apollo_compiler::resolvers::FieldError;
