//! Generators that walk the grammar.
//!
//! Each states its [`Promise`], which holds in the September 2025 edition. The same seed gives
//! the same text on every platform. A [`Generator`] takes [`Options`](crate::Options) for
//! another edition, or to leave features out.
//!
//! ```
//! use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
//! use graphql_fuzz::{Edition, Feature, Generator, Goal, Options, gen_operation, reference};
//!
//! let mut rng = StdRng::seed_from_u64(1);
//! let operation = gen_operation(&mut rng, 5);
//! assert!(reference::parse(&operation, Goal::Executable, Edition::September2025).is_ok());
//!
//! let options = Options::default().with_edition(Edition::October2021);
//! let schema = Generator::new(options.without(Feature::BlockStrings)).schema(&mut rng);
//! assert!(reference::parse(&schema, Goal::Schema, Edition::October2021).is_ok());
//! ```

mod dice;
mod executable;
mod generator;
mod ignored;
mod literals;
mod named;
mod names;
mod numbers;
mod operations;
mod schemas;
mod strings;
mod type_system;
mod values;
mod writer;

pub(crate) use dice::Dice;
pub use generator::Generator;
pub use literals::{gen_name, gen_valid_name, gen_value, gen_variable_value};
pub use named::{GENERATORS, NamedGenerator, Product, Promise};
pub(crate) use names::{Naming, keyword};
pub use operations::{
    gen_complex_object_argument_query, gen_deeply_nested_operation,
    gen_directive_on_variable_definition, gen_empty_selection_operation,
    gen_multi_operation_document, gen_nested_typed_inline_fragments,
    gen_nested_typeless_inline_fragments, gen_operation, gen_unused_and_duplicate_variables,
};
pub use schemas::{
    gen_all_extension_kinds_schema, gen_deeply_nested_input_schema, gen_described_schema,
    gen_schema, gen_sdl_ish, gen_specified_directives_schema,
};
pub(crate) use values::Constness;
pub(crate) use writer::Writer;
