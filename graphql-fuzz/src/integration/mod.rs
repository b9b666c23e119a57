//! The generators and mutations for other testing tools, each behind a feature.

#[cfg(feature = "arbitrary")]
mod arbitrary;
#[cfg(feature = "libfuzzer")]
pub mod libfuzzer;
#[cfg(feature = "proptest")]
pub mod strategies;

#[cfg(feature = "arbitrary")]
pub use self::arbitrary::{ArbitraryOperation, ArbitrarySchema};
