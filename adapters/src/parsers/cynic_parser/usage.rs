//! The snippets for a stand-alone test.
//!
//! `Debug` shows a block description undecoded and leaves out most spans, so these walk the tree.

use cynic_parser::{Error, ExecutableDocument, TypeSystemDocument};

use crate::usage::{EntryPoint, PlaceUnit, Usage, entry_point};

const SOURCE: &str = include_str!("usage.rs");

pub(crate) const USAGE: Usage = Usage {
    features: &["pretty"],
    place_unit: PlaceUnit::StartAndEnd,
    error_place_unit: PlaceUnit::StartAndEnd,
    string_in_dump: |value| format!("String({value})"),
    entry_points: &[EXECUTABLE, SCHEMA],
};

const EXECUTABLE: EntryPoint = entry_point! {
    goal: Executable,
    parse: parse_executable,
    dump: self::dump_executable,
    places: self::executable_places,
    error_place: self::error_place,
    print: self::print_executable,
};

const SCHEMA: EntryPoint = entry_point! {
    goal: Schema,
    parse: parse_schema,
    dump: self::dump_schema,
    places: self::schema_places,
    error_place: self::error_place,
    print: self::print_schema,
};

fn error_place(error: &Error) -> Option<(usize, usize)> {
    error.span().map(|span| (span.start, span.end))
}

fn parse_executable(input: &str) -> Result<ExecutableDocument, Error> {
    cynic_parser::parse_executable_document(input)
}

fn dump_executable(document: &ExecutableDocument) -> String {
    let mut descriptions: Vec<_> = document.fragments().map(|it| it.description()).collect();
    for operation in document.operations() {
        descriptions.push(operation.description());
        descriptions.extend(operation.variable_definitions().map(|it| it.description()));
    }
    let decoded = descriptions
        .iter()
        .flatten()
        .map(|it| format!(" String({})", it.literal()));
    format!(
        "{:?}{}",
        document.definitions(),
        decoded.collect::<String>()
    )
}

fn executable_places(document: &ExecutableDocument) -> Vec<(usize, usize)> {
    use cynic_parser::executable::Selection;
    let mut sets: Vec<_> = document.operations().map(|it| it.selection_set()).collect();
    sets.extend(document.fragments().map(|it| it.selection_set()));
    let mut spans = Vec::new();
    while let Some(set) = sets.pop() {
        for selection in set {
            match selection {
                Selection::Field(it) => {
                    spans.push(it.name_span());
                    sets.push(it.selection_set());
                }
                Selection::FragmentSpread(it) => spans.push(it.fragment_name_span()),
                Selection::InlineFragment(it) => sets.push(it.selection_set()),
            }
        }
    }
    spans
        .iter()
        .map(|span| (span.start, span.end))
        .collect::<Vec<_>>()
}

fn print_executable(document: &ExecutableDocument) -> String {
    document.to_string_pretty()
}

fn parse_schema(input: &str) -> Result<TypeSystemDocument, Error> {
    cynic_parser::parse_type_system_document(input)
}

fn dump_schema(document: &TypeSystemDocument) -> String {
    use cynic_parser::type_system::{Definition, TypeDefinition};
    let (mut descriptions, mut fields, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
    let mut dump = String::new();
    for definition in document.definitions() {
        dump += &match definition {
            Definition::Schema(it) | Definition::SchemaExtension(it) => {
                descriptions.push(it.description());
                format!("{it:?}")
            }
            Definition::Directive(it) => {
                descriptions.push(it.description());
                inputs.extend(it.arguments());
                format!("{it:?}")
            }
            Definition::Type(it) | Definition::TypeExtension(it) => {
                descriptions.push(it.description());
                fields.extend(it.as_object().iter().flat_map(|it| it.fields()));
                fields.extend(it.as_interface().iter().flat_map(|it| it.fields()));
                inputs.extend(it.as_input_object().iter().flat_map(|it| it.fields()));
                let values = it.as_enum().into_iter().flat_map(|it| it.values());
                descriptions.extend(values.map(|it| it.description()));
                match it {
                    TypeDefinition::Scalar(it) => format!("{it:?}"),
                    TypeDefinition::Object(it) => format!("{it:?}"),
                    TypeDefinition::Interface(it) => format!("{it:?}"),
                    TypeDefinition::Union(it) => format!("{it:?}"),
                    TypeDefinition::Enum(it) => format!("{it:?}"),
                    TypeDefinition::InputObject(it) => format!("{it:?}"),
                }
            }
        };
    }
    inputs.extend(fields.iter().flat_map(|it| it.arguments()));
    descriptions.extend(fields.iter().map(|it| it.description()));
    descriptions.extend(inputs.iter().map(|it| it.description()));
    let decoded = descriptions
        .iter()
        .flatten()
        .map(|it| format!(" String({it})"));
    dump + &decoded.collect::<String>()
}

fn schema_places(document: &TypeSystemDocument) -> Vec<(usize, usize)> {
    document
        .definitions()
        .map(|it| (it.span().start, it.span().end))
        .collect::<Vec<_>>()
}

fn print_schema(document: &TypeSystemDocument) -> String {
    document.to_sdl_pretty()
}
