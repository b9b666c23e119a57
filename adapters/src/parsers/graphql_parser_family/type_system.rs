//! Type-system definitions and extensions.

use gqlconform_subject::{Kind, TreeBuilder};

use super::parser::schema::{
    Definition, DirectiveDefinition, Document, EnumValue, Field, InputValue, SchemaDefinition,
    Text, TypeDefinition, TypeExtension,
};
use super::reader::{Reader, place};

/// Adds a node that starts with an optional description and a name. Each `field => method` maps
/// one further field of the parser's struct.
macro_rules! definition {
    ($reader:ident, $tree:ident, $kind:ident, $node:ident, $description:expr, $($field:ident => $method:ident),*) => {
        $tree
            .node(Kind::$kind, |tree| {
                description(tree, $description);
                $reader.name(tree, &$node.name);
                $($reader.$method(tree, &$node.$field);)*
            })
            .at(place($node.position))
    };
}

fn description(tree: &mut TreeBuilder, text: &Option<String>) {
    if let Some(text) = text {
        tree.leaf(Kind::Description, text);
    }
}

impl<'a, T: Text<'a>> Reader<'a, T> {
    pub(super) fn type_system_document(
        &mut self,
        tree: &mut TreeBuilder,
        document: &Document<'a, T>,
    ) {
        tree.node(Kind::Document, |tree| {
            for definition in &document.definitions {
                match definition {
                    Definition::SchemaDefinition(it) => self.schema(tree, it),
                    Definition::TypeDefinition(it) => self.type_definition(tree, it),
                    Definition::TypeExtension(it) => self.type_extension(tree, it),
                    Definition::DirectiveDefinition(it) => self.directive_definition(tree, it),
                }
            }
        });
    }

    fn schema(&mut self, tree: &mut TreeBuilder, schema: &SchemaDefinition<'a, T>) {
        tree.node(Kind::SchemaDefinition, |tree| {
            self.directives(tree, &schema.directives);
            for (operation, root) in [
                ("query", &schema.query),
                ("mutation", &schema.mutation),
                ("subscription", &schema.subscription),
            ] {
                let Some(root) = root else { continue };
                tree.node(Kind::OperationTypeDefinition, |tree| {
                    tree.leaf(Kind::Operation, operation);
                    self.named(tree, Kind::NamedType, root);
                });
            }
        })
        .at(place(schema.position));
    }

    fn type_definition(&mut self, tree: &mut TreeBuilder, definition: &TypeDefinition<'a, T>) {
        match definition {
            TypeDefinition::Scalar(it) => definition!(
                self, tree, ScalarTypeDefinition, it, &it.description,
                directives => directives
            ),
            TypeDefinition::Object(it) => definition!(
                self, tree, ObjectTypeDefinition, it, &it.description,
                implements_interfaces => named_types, directives => directives, fields => fields
            ),
            TypeDefinition::Interface(it) => definition!(
                self, tree, InterfaceTypeDefinition, it, &it.description,
                implements_interfaces => named_types, directives => directives, fields => fields
            ),
            TypeDefinition::Union(it) => definition!(
                self, tree, UnionTypeDefinition, it, &it.description,
                directives => directives, types => named_types
            ),
            TypeDefinition::Enum(it) => definition!(
                self, tree, EnumTypeDefinition, it, &it.description,
                directives => directives, values => enum_values
            ),
            TypeDefinition::InputObject(it) => definition!(
                self, tree, InputObjectTypeDefinition, it, &it.description,
                directives => directives, fields => input_values
            ),
        }
    }

    fn type_extension(&mut self, tree: &mut TreeBuilder, extension: &TypeExtension<'a, T>) {
        match extension {
            TypeExtension::Scalar(it) => definition!(
                self, tree, ScalarTypeExtension, it, &None,
                directives => directives
            ),
            TypeExtension::Object(it) => definition!(
                self, tree, ObjectTypeExtension, it, &None,
                implements_interfaces => named_types, directives => directives, fields => fields
            ),
            TypeExtension::Interface(it) => definition!(
                self, tree, InterfaceTypeExtension, it, &None,
                implements_interfaces => named_types, directives => directives, fields => fields
            ),
            TypeExtension::Union(it) => definition!(
                self, tree, UnionTypeExtension, it, &None,
                directives => directives, types => named_types
            ),
            TypeExtension::Enum(it) => definition!(
                self, tree, EnumTypeExtension, it, &None,
                directives => directives, values => enum_values
            ),
            TypeExtension::InputObject(it) => definition!(
                self, tree, InputObjectTypeExtension, it, &None,
                directives => directives, fields => input_values
            ),
        }
    }

    fn directive_definition(
        &mut self,
        tree: &mut TreeBuilder,
        directive: &DirectiveDefinition<'a, T>,
    ) {
        tree.node(Kind::DirectiveDefinition, |tree| {
            description(tree, &directive.description);
            self.name(tree, &directive.name);
            self.input_values(tree, &directive.arguments);
            if directive.repeatable {
                tree.leaf(Kind::Repeatable, "repeatable");
            }
            for location in &directive.locations {
                tree.leaf(Kind::Location, location.as_str());
            }
        })
        .at(place(directive.position));
    }

    fn named_types(&mut self, tree: &mut TreeBuilder, names: &[T::Value]) {
        for name in names {
            self.named(tree, Kind::NamedType, name);
        }
    }

    fn fields(&mut self, tree: &mut TreeBuilder, fields: &[Field<'a, T>]) {
        for it in fields {
            definition!(
                self, tree, FieldDefinition, it, &it.description,
                arguments => input_values, field_type => type_reference, directives => directives
            );
        }
    }

    fn input_values(&mut self, tree: &mut TreeBuilder, values: &[InputValue<'a, T>]) {
        for it in values {
            definition!(
                self, tree, InputValueDefinition, it, &it.description,
                value_type => type_reference, default_value => default_value, directives => directives
            );
        }
    }

    fn enum_values(&mut self, tree: &mut TreeBuilder, values: &[EnumValue<'a, T>]) {
        for it in values {
            definition!(
                self, tree, EnumValueDefinition, it, &it.description,
                directives => directives
            );
        }
    }
}
