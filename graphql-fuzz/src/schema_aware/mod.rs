//! Generation that follows a schema: requests that validate against it, near misses that break
//! one [`ValidationRule`], and schemas that validate themselves.
//!
//! ```
//! use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
//! use graphql_fuzz::{Schema, ValidationRule, gen_near_miss, gen_valid_request};
//!
//! let schema = Schema::parse("type Query { user(id: ID!): User } type User { name: String }")?;
//! let mut rng = StdRng::seed_from_u64(1);
//!
//! let request = gen_valid_request(&mut rng, &schema, 5);
//! assert!(request.variables.keys().all(|name| request.document.contains(&format!("${name}"))));
//!
//! let miss = gen_near_miss(&mut rng, &schema, ValidationRule::FieldSelections).unwrap();
//! assert!(miss.document.contains("missing"));
//! // This schema has no subscriptions, so nothing can break their rule.
//! assert_eq!(gen_near_miss(&mut rng, &schema, ValidationRule::SingleRootField), None);
//! # Ok::<(), graphql_fuzz::SchemaError>(())
//! ```

mod arguments;
mod generator;
mod least_values;
mod near_misses;
mod numbering;
mod operations;
mod schema;
mod schema_design;
mod schema_text;
mod selections;
mod values;
mod variables;
mod walk;

pub use generator::{
    Request, SchemaAwareGenerator, gen_near_miss, gen_valid_request, gen_valid_schema,
};
pub use gqlconform_reference::validation::ValidationRule;
pub use numbering::SchemaError;
pub use schema::Schema;
