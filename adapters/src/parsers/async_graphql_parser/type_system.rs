//! Type-system definitions and extensions.

use async_graphql_parser::Positioned;
use async_graphql_parser::types::{
    DirectiveDefinition, DirectiveLocation, EnumValueDefinition, FieldDefinition,
    InputValueDefinition, InterfaceType, ObjectType, SchemaDefinition, ServiceDocument,
    TypeDefinition, TypeKind, TypeSystemDefinition,
};
use async_graphql_value::Name;
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;
use super::values::{const_directives, name, named, type_reference, value};

pub(super) fn definitions(tree: &mut TreeBuilder, document: &ServiceDocument) {
    for definition in &document.definitions {
        match definition {
            TypeSystemDefinition::Schema(it) => schema(tree, it),
            TypeSystemDefinition::Type(it) => type_definition(tree, it),
            TypeSystemDefinition::Directive(it) => directive_definition(tree, it),
        }
    }
}

fn description(tree: &mut TreeBuilder, description: &Option<Positioned<String>>) {
    if let Some(Positioned { pos, node }) = description {
        tree.leaf(Kind::Description, node).at(place(*pos));
    }
}

fn schema(tree: &mut TreeBuilder, Positioned { pos, node }: &Positioned<SchemaDefinition>) {
    let kind = if node.extend {
        Kind::SchemaExtension
    } else {
        Kind::SchemaDefinition
    };
    tree.node(kind, |tree| {
        const_directives(tree, &node.directives);
        for (operation, root) in [
            ("query", &node.query),
            ("mutation", &node.mutation),
            ("subscription", &node.subscription),
        ] {
            let Some(root) = root else { continue };
            tree.node(Kind::OperationTypeDefinition, |tree| {
                tree.leaf(Kind::Operation, operation);
                named(tree, Kind::NamedType, root);
            });
        }
    })
    .at(place(*pos));
}

fn type_definition(tree: &mut TreeBuilder, Positioned { pos, node }: &Positioned<TypeDefinition>) {
    let (definition, extension) = match node.kind {
        TypeKind::Scalar => (Kind::ScalarTypeDefinition, Kind::ScalarTypeExtension),
        TypeKind::Object(_) => (Kind::ObjectTypeDefinition, Kind::ObjectTypeExtension),
        TypeKind::Interface(_) => (Kind::InterfaceTypeDefinition, Kind::InterfaceTypeExtension),
        TypeKind::Union(_) => (Kind::UnionTypeDefinition, Kind::UnionTypeExtension),
        TypeKind::Enum(_) => (Kind::EnumTypeDefinition, Kind::EnumTypeExtension),
        TypeKind::InputObject(_) => (
            Kind::InputObjectTypeDefinition,
            Kind::InputObjectTypeExtension,
        ),
    };
    tree.node(if node.extend { extension } else { definition }, |tree| {
        description(tree, &node.description);
        name(tree, &node.name);
        if let TypeKind::Object(ObjectType { implements, .. })
        | TypeKind::Interface(InterfaceType { implements, .. }) = &node.kind
        {
            named_types(tree, implements);
        }
        const_directives(tree, &node.directives);
        match &node.kind {
            TypeKind::Scalar => {}
            TypeKind::Object(it) => fields(tree, &it.fields),
            TypeKind::Interface(it) => fields(tree, &it.fields),
            TypeKind::Union(it) => named_types(tree, &it.members),
            TypeKind::Enum(it) => enum_values(tree, &it.values),
            TypeKind::InputObject(it) => input_values(tree, &it.fields),
        }
    })
    .at(place(*pos));
}

fn named_types(tree: &mut TreeBuilder, names: &[Positioned<Name>]) {
    for name in names {
        named(tree, Kind::NamedType, name);
    }
}

fn fields(tree: &mut TreeBuilder, fields: &[Positioned<FieldDefinition>]) {
    for Positioned { pos, node } in fields {
        tree.node(Kind::FieldDefinition, |tree| {
            description(tree, &node.description);
            name(tree, &node.name);
            input_values(tree, &node.arguments);
            type_reference(tree, &node.ty);
            const_directives(tree, &node.directives);
        })
        .at(place(*pos));
    }
}

fn input_values(tree: &mut TreeBuilder, values: &[Positioned<InputValueDefinition>]) {
    for Positioned { pos, node } in values {
        tree.node(Kind::InputValueDefinition, |tree| {
            description(tree, &node.description);
            name(tree, &node.name);
            type_reference(tree, &node.ty);
            if let Some(default) = &node.default_value {
                value(tree, default);
            }
            const_directives(tree, &node.directives);
        })
        .at(place(*pos));
    }
}

fn enum_values(tree: &mut TreeBuilder, values: &[Positioned<EnumValueDefinition>]) {
    for Positioned { pos, node } in values {
        tree.node(Kind::EnumValueDefinition, |tree| {
            description(tree, &node.description);
            name(tree, &node.value);
            const_directives(tree, &node.directives);
        })
        .at(place(*pos));
    }
}

fn directive_definition(
    tree: &mut TreeBuilder,
    Positioned { pos, node }: &Positioned<DirectiveDefinition>,
) {
    tree.node(Kind::DirectiveDefinition, |tree| {
        description(tree, &node.description);
        name(tree, &node.name);
        input_values(tree, &node.arguments);
        if node.is_repeatable {
            tree.leaf(Kind::Repeatable, "repeatable");
        }
        for location in &node.locations {
            tree.leaf(Kind::Location, location_name(location.node))
                .at(place(location.pos));
        }
    })
    .at(place(*pos));
}

fn location_name(location: DirectiveLocation) -> &'static str {
    match location {
        DirectiveLocation::Query => "QUERY",
        DirectiveLocation::Mutation => "MUTATION",
        DirectiveLocation::Subscription => "SUBSCRIPTION",
        DirectiveLocation::Field => "FIELD",
        DirectiveLocation::FragmentDefinition => "FRAGMENT_DEFINITION",
        DirectiveLocation::FragmentSpread => "FRAGMENT_SPREAD",
        DirectiveLocation::InlineFragment => "INLINE_FRAGMENT",
        DirectiveLocation::VariableDefinition => "VARIABLE_DEFINITION",
        DirectiveLocation::Schema => "SCHEMA",
        DirectiveLocation::Scalar => "SCALAR",
        DirectiveLocation::Object => "OBJECT",
        DirectiveLocation::FieldDefinition => "FIELD_DEFINITION",
        DirectiveLocation::ArgumentDefinition => "ARGUMENT_DEFINITION",
        DirectiveLocation::Interface => "INTERFACE",
        DirectiveLocation::Union => "UNION",
        DirectiveLocation::Enum => "ENUM",
        DirectiveLocation::EnumValue => "ENUM_VALUE",
        DirectiveLocation::InputObject => "INPUT_OBJECT",
        DirectiveLocation::InputFieldDefinition => "INPUT_FIELD_DEFINITION",
    }
}
