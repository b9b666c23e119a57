//! The resolvers of `docs/wiring.md`, which every Rust executor shares, and the schema that an
//! engine with no SDL reader is built from.

mod coerce;
mod echo;
mod model;
mod reader;
mod resolve;

pub use coerce::{Misfit, Step, literal_value};
pub use model::{Field, InputValue, Model, Type, TypeRef};
pub use resolve::{Leaf, Object, Position, Value, pause};

/// Coerced arguments, or an input object's fields.
pub type Arguments = serde_json::Map<String, serde_json::Value>;
