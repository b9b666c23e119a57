//! Generators, mutations and gates for testing GraphQL parsers.
