//! The traits of a schema that is judged by itself.

use gqlconform_reference::schema::{Directive as Definition, Schema};
use gqlconform_reference::{Kind, Node};

use crate::suites::engines::trial::Trait::*;
use crate::suites::engines::trial::Traits;

pub fn of(schema: &Schema) -> Traits {
    let mut traits = Traits::default();
    for (operation, own) in [("mutation", Mutation), ("subscription", Subscription)] {
        let is_a_root_alone = |it| schema.is_object(it) && it != schema.model.query;
        traits.add_if(schema.root(operation).is_some_and(is_a_root_alone), own);
    }
    for (name, ty) in schema.types() {
        let inherited = (ty.interfaces().iter())
            .flat_map(|it| schema.named(it))
            .flat_map(|it| it.fields());
        let mut own = inherited.filter_map(|it| Some((it, schema.model.field(name, &it.name)?)));
        traits.add_if(
            own.any(|(inherited, own)| inherited.ty.name() != own.ty.name()),
            Narrowed,
        );
    }
    for parent in schema.tree().nodes() {
        parent
            .children()
            .for_each(|it| add(&mut traits, parent, it));
    }
    traits
}

fn add(traits: &mut Traits, parent: Node<'_>, node: Node<'_>) {
    let kind = node.kind();
    let is_an_input = parent.kind() == Kind::InputValueDefinition;
    traits.add_if(
        kind.extends_a_type() || kind == Kind::SchemaExtension,
        Extension,
    );
    if kind.is_type() {
        let has = |wrapper| node.descendants().any(|it| it.kind() == wrapper);
        let is_a_field = parent.kind() == Kind::FieldDefinition;
        traits.add_if(is_a_field && has(Kind::ListType), ListField);
        traits.add_if(is_a_field && has(Kind::NonNullType), NonNullField);
        traits.add_if(is_an_input && has(Kind::ListType), ListInput);
        traits.add_if(is_an_input && has(Kind::NonNullType), NonNullInput);
    }
    traits.add(
        match (
            kind.type_defined().unwrap_or(kind),
            parent.kind().type_defined(),
        ) {
            (Kind::SchemaDefinition, _) => SchemaDefinition,
            (Kind::Description, _) => Description,
            (Kind::InterfaceTypeDefinition, _) => Interface,
            (Kind::UnionTypeDefinition, _) => Union,
            (Kind::EnumTypeDefinition, _) => EnumType,
            (Kind::ScalarTypeDefinition, _) => ScalarType,
            (Kind::InputObjectTypeDefinition, _) => ObjectInput,
            (Kind::DirectiveDefinition, _) => DirectiveDefinition,
            (Kind::Repeatable, _) => Repeatable,
            (Kind::InputValueDefinition, None) => Argument,
            (Kind::NamedType, Some(Kind::ObjectTypeDefinition)) => Implementation,
            (Kind::NamedType, Some(Kind::InterfaceTypeDefinition)) => Hierarchy,
            (Kind::Directive, _) => match node.name_or_empty() {
                "oneOf" => OneOf,
                "deprecated" if is_an_input => DeprecatedInput,
                "deprecated" => Deprecated,
                name if Definition::built_in(name).is_some() => Directive,
                _ => CustomDirective,
            },
            _ if kind.is_value() && is_an_input => InputDefault,
            _ => return,
        },
    );
}
