//! The generators by name, for command lines and for tests that cover them all.

use gqlconform_reference::Goal;
use rand::rngs::StdRng;
use strum::Display;

use super::{
    Dice, gen_all_extension_kinds_schema, gen_complex_object_argument_query,
    gen_deeply_nested_input_schema, gen_deeply_nested_operation, gen_described_schema,
    gen_directive_on_variable_definition, gen_empty_selection_operation,
    gen_multi_operation_document, gen_name, gen_nested_typed_inline_fragments,
    gen_nested_typeless_inline_fragments, gen_operation, gen_schema, gen_sdl_ish,
    gen_specified_directives_schema, gen_unused_and_duplicate_variables, gen_valid_name, gen_value,
    gen_variable_value,
};
use Promise::{Invalid, Mixed, Valid};

/// What the reference says of a generator's output, in the September 2025 edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Promise {
    /// It accepts every output.
    Valid,
    /// It rejects every output.
    Invalid,
    /// Both occur.
    Mixed,
}

/// What kind of text a generator makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Product {
    Document(Goal),
    Value,
    Name,
    /// Another part of a document, such as a directive.
    Fragment,
}

/// A generator with its depth or size argument filled in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NamedGenerator {
    /// The function's name without `gen_`.
    pub name: &'static str,
    pub promise: Promise,
    pub makes: Product,
    pub generate: fn(&mut StdRng) -> String,
}

const fn named(
    name: &'static str,
    promise: Promise,
    makes: Product,
    generate: fn(&mut StdRng) -> String,
) -> NamedGenerator {
    NamedGenerator {
        name,
        promise,
        makes,
        generate,
    }
}

const EXECUTABLE: Product = Product::Document(Goal::Executable);
const SCHEMA: Product = Product::Document(Goal::Schema);

/// Every generator.
#[rustfmt::skip]
pub const GENERATORS: &[NamedGenerator] = &[
    named("operation", Valid, EXECUTABLE, |r| gen_operation(r, 5)),
    named("multi_operation_document", Valid, EXECUTABLE, |r| gen_multi_operation_document(r, 4)),
    named("deeply_nested_operation", Valid, EXECUTABLE, |r| gen_deeply_nested_operation(Dice::new(r).between(100, 300))),
    named("nested_typed_inline_fragments", Valid, EXECUTABLE, |r| gen_nested_typed_inline_fragments(r, 8)),
    named("nested_typeless_inline_fragments", Valid, EXECUTABLE, |r| gen_nested_typeless_inline_fragments(r, 8)),
    named("complex_object_argument_query", Valid, EXECUTABLE, |r| gen_complex_object_argument_query(r, 5)),
    named("directive_on_variable_definition", Valid, EXECUTABLE, gen_directive_on_variable_definition),
    named("unused_and_duplicate_variables", Valid, EXECUTABLE, gen_unused_and_duplicate_variables),
    named("empty_selection_operation", Invalid, EXECUTABLE, gen_empty_selection_operation),
    named("schema", Valid, SCHEMA, |r| gen_schema(r, 12)),
    named("described_schema", Valid, SCHEMA, gen_described_schema),
    named("specified_directives_schema", Valid, SCHEMA, gen_specified_directives_schema),
    named("all_extension_kinds_schema", Valid, SCHEMA, gen_all_extension_kinds_schema),
    named("deeply_nested_input_schema", Valid, SCHEMA, gen_deeply_nested_input_schema),
    named("sdl_ish", Mixed, SCHEMA, gen_sdl_ish),
    named("value", Valid, Product::Value, |r| gen_value(r, 4)),
    named("variable_value", Valid, Product::Value, gen_variable_value),
    named("valid_name", Valid, Product::Name, gen_valid_name),
    named("name", Mixed, Product::Name, gen_name),
];
