//! The resolvers of `docs/wiring.md`, which every Rust executor shares, and the schema that an
//! engine with no SDL reader is built from.
//!
//! This is all of the reference that an engine may use. It leaves out validation and execution,
//! by which engines are judged.

mod sdl;

pub use sdl::{Literal, Sdl};

pub use gqlconform_reference::execution::{Misfit, Step, literal_value};
pub use gqlconform_reference::schema::{About, Field, InputValue, Model, Type, TypeRef};
pub use gqlconform_reference::wiring::{Arguments, Leaf, Object, Position, Value, pause};

/// This crate's manifest and `src`, from which gqlconform builds drivers where it has no checkout.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: (&str, include_dir::Dir<'_>) = (
    include_str!("../Cargo.toml"),
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"),
);
