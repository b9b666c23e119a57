//! Type-system definitions and extensions.

use cynic_parser::type_system::{
    Definition, Description, Directive, DirectiveDefinition, EnumValueDefinition, FieldDefinition,
    InputValueDefinition, Iter, SchemaDefinition, Type, TypeDefinition,
};
use cynic_parser::{Span, TypeSystemDocument};
use gqlconform_subject::reference::Placed;
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;
use super::values::{self, leaf, name, named_type, named_value, value, wrapped_type};

pub(super) fn definitions(tree: &mut TreeBuilder, document: &TypeSystemDocument) {
    for definition in document.definitions() {
        match definition {
            Definition::Schema(it) => schema(tree, Kind::SchemaDefinition, it).at(place(it.span())),
            Definition::Type(it) => type_definition(tree, kinds(it).0, it).at(place(it.span())),
            Definition::Directive(it) => directive_definition(tree, it),
            // An extension wraps a definition, whose span is that of what follows `extend`.
            Definition::SchemaExtension(it) => _ = schema(tree, Kind::SchemaExtension, it),
            Definition::TypeExtension(it) => _ = type_definition(tree, kinds(it).1, it),
        }
    }
}

/// The kind of node as a definition, and as an extension.
fn kinds(definition: TypeDefinition<'_>) -> (Kind, Kind) {
    use Kind::*;
    match definition {
        TypeDefinition::Scalar(_) => (ScalarTypeDefinition, ScalarTypeExtension),
        TypeDefinition::Object(_) => (ObjectTypeDefinition, ObjectTypeExtension),
        TypeDefinition::Interface(_) => (InterfaceTypeDefinition, InterfaceTypeExtension),
        TypeDefinition::Union(_) => (UnionTypeDefinition, UnionTypeExtension),
        TypeDefinition::Enum(_) => (EnumTypeDefinition, EnumTypeExtension),
        TypeDefinition::InputObject(_) => (InputObjectTypeDefinition, InputObjectTypeExtension),
    }
}

fn description(tree: &mut TreeBuilder, description: Option<Description<'_>>) {
    if let Some(it) = description {
        values::description(tree, it.literal(), it.span());
    }
}

fn schema<'t>(tree: &'t mut TreeBuilder, kind: Kind, it: SchemaDefinition<'_>) -> Placed<'t> {
    tree.node(kind, |tree| {
        description(tree, it.description());
        directives(tree, it.directives());
        for root in it.root_operations() {
            tree.node(Kind::OperationTypeDefinition, |tree| {
                let keyword = root.operation_type().as_str();
                leaf(tree, Kind::Operation, keyword, root.operation_type_span());
                named_type(tree, root.named_type(), root.named_type_span());
            })
            .at(place(root.span()));
        }
    })
}

fn type_definition<'t>(
    tree: &'t mut TreeBuilder,
    kind: Kind,
    definition: TypeDefinition<'_>,
) -> Placed<'t> {
    tree.node(kind, |tree| {
        description(tree, definition.description());
        name(tree, definition.name(), name_span(definition));
        match definition {
            TypeDefinition::Object(it) => interfaces(tree, it.implements_interfaces()),
            TypeDefinition::Interface(it) => interfaces(tree, it.implements_interfaces()),
            _ => {}
        }
        directives(tree, definition.directives());
        match definition {
            TypeDefinition::Scalar(_) => {}
            TypeDefinition::Object(it) => fields(tree, it.fields()),
            TypeDefinition::Interface(it) => fields(tree, it.fields()),
            TypeDefinition::Union(it) => {
                for member in it.members() {
                    named_type(tree, member.name(), member.span());
                }
            }
            TypeDefinition::Enum(it) => enum_values(tree, it.values()),
            TypeDefinition::InputObject(it) => input_values(tree, it.fields()),
        }
    })
}

fn name_span(definition: TypeDefinition<'_>) -> Span {
    match definition {
        TypeDefinition::Scalar(it) => it.name_span(),
        TypeDefinition::Object(it) => it.name_span(),
        TypeDefinition::Interface(it) => it.name_span(),
        TypeDefinition::Union(it) => it.name_span(),
        TypeDefinition::Enum(it) => it.name_span(),
        TypeDefinition::InputObject(it) => it.name_span(),
    }
}

fn interfaces<'a>(tree: &mut TreeBuilder, names: impl Iterator<Item = &'a str>) {
    names.for_each(|name| named_type(tree, name, None));
}

fn fields<'a>(tree: &mut TreeBuilder, fields: Iter<'a, FieldDefinition<'a>>) {
    for it in fields {
        tree.node(Kind::FieldDefinition, |tree| {
            description(tree, it.description());
            name(tree, it.name(), it.name_span());
            input_values(tree, it.arguments());
            type_reference(tree, it.ty());
            directives(tree, it.directives());
        })
        .at(place(it.span()));
    }
}

fn input_values<'a>(tree: &mut TreeBuilder, values: Iter<'a, InputValueDefinition<'a>>) {
    for it in values {
        tree.node(Kind::InputValueDefinition, |tree| {
            description(tree, it.description());
            name(tree, it.name(), it.name_span());
            type_reference(tree, it.ty());
            if let Some(default) = it.default_value() {
                value(tree, default.into());
            }
            directives(tree, it.directives());
        })
        .at(place(it.span()));
    }
}

fn enum_values<'a>(tree: &mut TreeBuilder, values: Iter<'a, EnumValueDefinition<'a>>) {
    for it in values {
        tree.node(Kind::EnumValueDefinition, |tree| {
            description(tree, it.description());
            name(tree, it.value(), it.value_span());
            directives(tree, it.directives());
        })
        .at(place(it.span()));
    }
}

fn directive_definition(tree: &mut TreeBuilder, it: DirectiveDefinition<'_>) {
    tree.node(Kind::DirectiveDefinition, |tree| {
        description(tree, it.description());
        name(tree, it.name(), it.name_span());
        input_values(tree, it.arguments());
        if it.is_repeatable() {
            tree.leaf(Kind::Repeatable, "repeatable");
        }
        for location in it.locations() {
            tree.leaf(Kind::Location, location.as_str());
        }
    })
    .at(place(it.span()));
}

fn type_reference(tree: &mut TreeBuilder, it: Type<'_>) {
    wrapped_type(tree, it.wrappers(), it.name(), it.name_span()).at(place(it.span()));
}

fn directives<'a>(tree: &mut TreeBuilder, directives: Iter<'a, Directive<'a>>) {
    for directive in directives {
        tree.node(Kind::Directive, |tree| {
            name(tree, directive.name(), directive.name_span());
            for it in directive.arguments() {
                named_value(tree, Kind::Argument, it.name(), it.name_span(), it.value())
                    .at(place(it.span()));
            }
        });
    }
}
