//! The crate's nodes as canonical ones. A value or a type that is `Missing` adds nothing.

use gqlconform_subject::{Kind, Place, TreeBuilder};
use oxc_graphql_parser::ast::{self, AstBox, Span};

use super::add_to::{AddTo, Names, Repeatable};

/// For each struct that is no node in the canonical tree: the field that holds its content.
macro_rules! wrappers {
    ($($wrapper:ident: $content:ident;)+) => {$(
        impl<'a> AddTo<'a> for ast::$wrapper<'a> {
            fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
                self.$content.add_to(tree, names);
            }
        }
    )+};
}

choices! {
    Definition: Operation, Fragment, Directive, DirectiveExtension, Schema, SchemaExtension,
        ScalarType, ScalarTypeExtension, ObjectType, ObjectTypeExtension,
        InterfaceType, InterfaceTypeExtension, UnionType, UnionTypeExtension,
        EnumType, EnumTypeExtension, InputObjectType, InputObjectTypeExtension;
    Selection: Field, FragmentSpread, InlineFragment;
}

wrappers! {
    Arguments: items;
    ArgumentsDefinition: items;
    VariableDefinitions: items;
    DefaultValue: value;
    TypeCondition: named_type;
    ImplementsInterfaces: interfaces;
    UnionMemberTypes: members;
    FieldsDefinition: fields;
    InputFieldsDefinition: fields;
    EnumValuesDefinition: values;
}

nodes! { |it|
    Document => Document: it.definitions;
    OperationDefinition => OperationDefinition: it.description, it.operation_type, it.name,
        it.variable_definitions, it.directives, it.selection_set;
    VariableDefinition => VariableDefinition:
        it.description, it.variable, it.ty, it.default_value, it.directives;
    FragmentDefinition => FragmentDefinition: it.description, it.name, it.variable_definitions,
        it.type_condition, it.directives, it.selection_set;
    SelectionSet => SelectionSet: it.selections;
    Field => Field:
        it.alias.as_ref().map(Alias), it.name, it.arguments, it.directives, it.selection_set;
    FragmentSpread => FragmentSpread: it.name, it.arguments, it.directives;
    InlineFragment => InlineFragment: it.type_condition, it.directives, it.selection_set;
    Directive => Directive: it.name, it.arguments;
    Argument => Argument: it.name, it.value;
    ObjectField => ObjectField: it.name, it.value;
    Variable => Variable: it.name;
    ListValue => ListValue: it.values;
    ObjectValue => ObjectValue: it.fields;
    ListType => ListType: it.ty;
    NonNullType => NonNullType: it.ty;

    SchemaDefinition => SchemaDefinition: it.description, it.directives, it.root_operations;
    RootOperationTypeDefinition => OperationTypeDefinition: it.operation_type, it.named_type;
    ScalarTypeDefinition => ScalarTypeDefinition: it.description, it.name, it.directives;
    ObjectTypeDefinition => ObjectTypeDefinition:
        it.description, it.name, it.implements, it.directives, it.fields;
    InterfaceTypeDefinition => InterfaceTypeDefinition:
        it.description, it.name, it.implements, it.directives, it.fields;
    UnionTypeDefinition => UnionTypeDefinition: it.description, it.name, it.directives, it.members;
    EnumTypeDefinition => EnumTypeDefinition: it.description, it.name, it.directives, it.values;
    InputObjectTypeDefinition => InputObjectTypeDefinition:
        it.description, it.name, it.directives, it.fields;
    DirectiveDefinition => DirectiveDefinition: it.description, it.name, it.arguments,
        it.directives, Repeatable(it.repeatable), it.locations;
    FieldDefinition => FieldDefinition: it.description, it.name, it.arguments, it.ty, it.directives;
    InputValueDefinition => InputValueDefinition:
        it.description, it.name, it.ty, it.default_value, it.directives;
    EnumValueDefinition => EnumValueDefinition: it.description, it.value.name, it.directives;

    SchemaExtension => SchemaExtension: it.directives, it.root_operations;
    ScalarTypeExtension => ScalarTypeExtension: it.name, it.directives;
    ObjectTypeExtension => ObjectTypeExtension: it.name, it.implements, it.directives, it.fields;
    InterfaceTypeExtension => InterfaceTypeExtension:
        it.name, it.implements, it.directives, it.fields;
    UnionTypeExtension => UnionTypeExtension: it.name, it.directives, it.members;
    EnumTypeExtension => EnumTypeExtension: it.name, it.directives, it.values;
    InputObjectTypeExtension => InputObjectTypeExtension: it.name, it.directives, it.fields;
    DirectiveExtension => DirectiveExtension: it.name, it.directives;
}

/// The crate keeps a number as written, and has no decoder for it.
impl<'a> AddTo<'a> for ast::Value<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        match self {
            Self::Variable(it) => it.add_to(tree, names),
            Self::Int(it) => tree.leaf(Kind::IntValue, it.raw).at(place(it.span)),
            Self::Float(it) => tree.leaf(Kind::FloatValue, it.raw).at(place(it.span)),
            Self::String(it) => tree.leaf(Kind::StringValue, it.value).at(place(it.span)),
            Self::Boolean(it) => tree.boolean(it.value).at(place(it.span)),
            Self::Null(it) => tree.null().at(place(it.span)),
            Self::Enum(it) => name(tree, names, Kind::EnumValue, &it.name),
            Self::List(it) => it.add_to(tree, names),
            Self::Object(it) => it.add_to(tree, names),
            Self::Missing(_) => {}
        }
    }
}

impl<'a> AddTo<'a> for ast::Type<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        match self {
            Self::Named(it) => it.add_to(tree, names),
            Self::List(it) => it.add_to(tree, names),
            Self::NonNull(it) => it.add_to(tree, names),
            Self::Missing(_) => {}
        }
    }
}

impl<'a> AddTo<'a> for ast::NamedType<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        tree.node(Kind::NamedType, |tree| self.name.add_to(tree, names))
            .at(place(self.name.span));
    }
}

impl<'a> AddTo<'a> for ast::DirectiveLocation<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, _: &mut Names<'a>) {
        tree.leaf(Kind::Location, self.name).at(place(self.span));
    }
}

impl<'a> AddTo<'a> for ast::StringValue<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, _: &mut Names<'a>) {
        // A string that is a value is added by `Value`.
        tree.leaf(Kind::Description, self.value)
            .at(place(self.span));
    }
}

impl<'a> AddTo<'a> for ast::OperationType {
    fn add_to(&self, tree: &mut TreeBuilder, _: &mut Names<'a>) {
        let keyword = match self {
            Self::Query => "query",
            Self::Mutation => "mutation",
            Self::Subscription => "subscription",
        };
        tree.leaf(Kind::Operation, keyword);
    }
}

struct Alias<'n, 'a>(&'n ast::Name<'a>);

impl<'a> AddTo<'a> for Alias<'_, 'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        name(tree, names, Kind::Alias, self.0);
    }
}

impl<'a> AddTo<'a> for ast::Name<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        name(tree, names, Kind::Name, self);
    }
}

impl<'a, T: AddTo<'a>> AddTo<'a> for AstBox<'_, T> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        T::add_to(self, tree, names);
    }
}

fn name<'a>(tree: &mut TreeBuilder, names: &mut Names<'a>, kind: Kind, it: &ast::Name<'a>) {
    if let Some(names) = names {
        names.push(it.value);
    }
    tree.leaf(kind, it.value).at(place(it.span));
}

fn place(span: Span) -> Place {
    Place::span(span.start as usize..span.end as usize)
}
