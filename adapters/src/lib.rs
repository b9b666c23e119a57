//! GraphQL parsers behind the interface that gqlconform judges.
