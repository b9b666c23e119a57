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
use crate::federation;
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
    /// A whole document of this kind.
    Document(Goal),
    /// A value, such as an argument takes.
    Value,
    /// One name.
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
    /// Whether its output is valid.
    pub promise: Promise,
    /// What kind of text it makes.
    pub makes: Product,
    /// Makes one text.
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
    named("federated_schema", Valid, SCHEMA, federation::gen_federated_schema),
    named("federated_operation", Valid, EXECUTABLE, |r| federation::gen_federated_operation(r, 5)),
    named("malformed_federation_cost_schema", Valid, SCHEMA, federation::gen_malformed_federation_cost_schema),
    named("entity_type", Valid, SCHEMA, federation::gen_entity_type),
    named("federated_extension_type", Valid, SCHEMA, federation::gen_federated_extension_type),
    named("federated_extends_type", Valid, SCHEMA, federation::gen_federated_extends_type),
    named("interface_object_type", Valid, SCHEMA, federation::gen_interface_object_type),
    named("field_set", Valid, Product::Fragment, |r| federation::gen_field_set(r, 4)),
    named("key_directive", Valid, Product::Fragment, federation::gen_key_directive),
    named("requires_directive", Valid, Product::Fragment, federation::gen_requires_directive),
    named("provides_directive", Valid, Product::Fragment, federation::gen_provides_directive),
    named("override_directive", Valid, Product::Fragment, federation::gen_override_directive),
    named("tag_directive", Valid, Product::Fragment, federation::gen_tag_directive),
    named("link_directive", Valid, Product::Fragment, federation::gen_link_directive),
    named("compose_directive", Valid, Product::Fragment, federation::gen_compose_directive),
    named("external_directive", Valid, Product::Fragment, federation::gen_external_directive),
    named("extends_directive", Valid, Product::Fragment, federation::gen_extends_directive),
    named("shareable_directive", Valid, Product::Fragment, federation::gen_shareable_directive),
    named("inaccessible_directive", Valid, Product::Fragment, federation::gen_inaccessible_directive),
    named("interface_object_directive", Valid, Product::Fragment, federation::gen_interface_object_directive),
    named("cost_directive", Valid, Product::Fragment, federation::gen_cost_directive),
    named("listsize_directive", Valid, Product::Fragment, federation::gen_listsize_directive),
    named("valid_schema", Valid, SCHEMA, |r| crate::gen_valid_schema(r, 12)),
];
