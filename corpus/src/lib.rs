//! Curated GraphQL conformance cases and known issues, embedded.
