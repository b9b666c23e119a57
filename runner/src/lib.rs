//! Differential conformance runner and fuzzer for GraphQL parsers.
