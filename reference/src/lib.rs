//! A GraphQL parser transcribed from the specification, and the canonical tree.
