//! The built gqlconform dashboard, embedded.
