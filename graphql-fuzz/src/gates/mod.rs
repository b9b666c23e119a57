//! Checks of one parser on one input. Each returns `Result<T, GateFailure>`.
//!
//! The first kind takes closures, and needs no trait:
//!
//! ```
//! use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
//! # use graphql_parser::parse_query;
//! # mod their_parser { pub fn parse(input: &str) -> bool { graphql_parser::parse_query::<&str>(input).is_ok() } }
//! # let seed = 1;
//!
//! let mut rng = StdRng::seed_from_u64(seed);
//! let text = graphql_fuzz::gen_operation(&mut rng, 5);
//! let bytes = graphql_fuzz::apply_mutation(&mut rng, text.as_bytes());
//! let input = String::from_utf8_lossy(&bytes);
//! graphql_fuzz::gates::no_panic("parse", || { let _ = their_parser::parse(&input); }).unwrap();
//! ```
//!
//! The second kind, such as [`verdict`], takes a [`Candidate`](crate::Candidate) and compares it
//! with the reference in the September 2025 edition. For another edition, use a
//! [`Judge`](crate::Judge).
//!
//! ```
//! use graphql_fuzz::{Candidate, Goal, Rejection, Target, gates};
//!
//! struct AcceptsAll;
//!
//! impl Target for AcceptsAll {
//!     type Ast<'a> = ();
//!
//!     fn parse(&self, _: &str, _: Goal) -> Result<(), Rejection> {
//!         Ok(())
//!     }
//! }
//!
//! let parser = Candidate::new(AcceptsAll);
//! assert!(gates::verdict("parse", "{a}", &parser).is_ok());
//! assert!(gates::verdict("parse", "{a()}", &parser).is_err());
//! ```
//!
//! Every gate catches a panic. Only [`deep_nesting_safe`] and the [`Suite`](crate::Suite) survive
//! a parser that overflows its stack.

mod capabilities;
mod closures;
mod debug_text;
mod deep_nesting;
mod failure;

pub use capabilities::*;
pub use closures::{
    determinism, federation_valid, no_panic, output_valid, round_trip, round_trip_into, run_suite,
};
pub use deep_nesting::deep_nesting_safe;
pub(crate) use failure::shown;
pub use failure::{Evidence, GateFailure};
