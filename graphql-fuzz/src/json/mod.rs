//! Generators and mutations for JSON, in which a request's variables arrive.
//!
//! ```
//! use graphql_fuzz::json;
//! use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
//!
//! let mut rng = StdRng::seed_from_u64(1);
//! let text = json::gen_json(&mut rng, 4);
//! assert!(json::validate(text.as_bytes()).is_ok());
//! assert_eq!(json::truncate_after_colon(&mut rng, br#"{":": 1}"#), br#"{":":"#);
//! ```

mod generators;
mod mutations;
mod reference;
mod tokens;

pub use generators::*;
pub use mutations::*;
pub use reference::{Problem, Violation, validate};
