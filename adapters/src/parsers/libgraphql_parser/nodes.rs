//! The crate's nodes as canonical ones.

use std::borrow::Cow;

use gqlconform_subject::{Kind, Place, TreeBuilder};
use libgraphql_parser::{ByteSpan, ast};

use super::add_to::{AddTo, Names, Repeatable};

choices! {
    Definition: OperationDefinition, FragmentDefinition, SchemaDefinition, SchemaExtension,
        TypeDefinition, TypeExtension, DirectiveDefinition;
    TypeDefinition: Scalar, Object, Interface, Union, Enum, InputObject;
    TypeExtension: Scalar, Object, Interface, Union, Enum, InputObject;
    Selection: Field, FragmentSpread, InlineFragment;
}

nodes! { |it|
    Document => Document: it.definitions;
    OperationDefinition => OperationDefinition: it.description, it.operation_kind, it.name,
        it.variable_definitions, it.directives, it.selection_set;
    VariableDefinition => VariableDefinition:
        it.description, Variable(&it.variable), it.var_type, it.default_value, it.directives;
    FragmentDefinition => FragmentDefinition:
        it.description, it.name, it.type_condition, it.directives, it.selection_set;
    TypeCondition => NamedType: it.named_type;
    SelectionSet => SelectionSet: it.selections;
    FieldSelection => Field:
        it.alias.as_ref().map(Alias), it.name, it.arguments, it.directives, it.selection_set;
    FragmentSpread => FragmentSpread: it.name, it.directives;
    InlineFragment => InlineFragment: it.type_condition, it.directives, it.selection_set;
    DirectiveAnnotation => Directive: it.name, it.arguments;
    Argument => Argument: it.name, it.value;
    ObjectField => ObjectField: it.name, it.value;
    VariableReference => Variable: it.name;
    ListValue => ListValue: it.values;
    ObjectValue => ObjectValue: it.fields;

    SchemaDefinition => SchemaDefinition: it.description, it.directives, it.root_operations;
    RootOperationTypeDefinition => OperationTypeDefinition:
        it.operation_kind, NamedTypes(std::slice::from_ref(&it.named_type));
    ScalarTypeDefinition => ScalarTypeDefinition: it.description, it.name, it.directives;
    ObjectTypeDefinition => ObjectTypeDefinition:
        it.description, it.name, NamedTypes(&it.implements), it.directives, it.fields;
    InterfaceTypeDefinition => InterfaceTypeDefinition:
        it.description, it.name, NamedTypes(&it.implements), it.directives, it.fields;
    UnionTypeDefinition => UnionTypeDefinition:
        it.description, it.name, it.directives, NamedTypes(&it.members);
    EnumTypeDefinition => EnumTypeDefinition: it.description, it.name, it.directives, it.values;
    InputObjectTypeDefinition => InputObjectTypeDefinition:
        it.description, it.name, it.directives, it.fields;
    DirectiveDefinition => DirectiveDefinition:
        it.description, it.name, it.arguments, Repeatable(it.repeatable), it.locations;
    FieldDefinition => FieldDefinition:
        it.description, it.name, it.parameters, it.field_type, it.directives;
    InputValueDefinition => InputValueDefinition:
        it.description, it.name, it.value_type, it.default_value, it.directives;
    EnumValueDefinition => EnumValueDefinition: it.description, it.name, it.directives;

    SchemaExtension => SchemaExtension: it.directives, it.root_operations;
    ScalarTypeExtension => ScalarTypeExtension: it.name, it.directives;
    ObjectTypeExtension => ObjectTypeExtension:
        it.name, NamedTypes(&it.implements), it.directives, it.fields;
    InterfaceTypeExtension => InterfaceTypeExtension:
        it.name, NamedTypes(&it.implements), it.directives, it.fields;
    UnionTypeExtension => UnionTypeExtension: it.name, it.directives, NamedTypes(&it.members);
    EnumTypeExtension => EnumTypeExtension: it.name, it.directives, it.values;
    InputObjectTypeExtension => InputObjectTypeExtension: it.name, it.directives, it.fields;
}

impl<'a> AddTo<'a> for ast::Value<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        match self {
            Self::Variable(it) => it.add_to(tree, names),
            Self::Int(it) => tree.int(it.value).at(place(it.span)),
            Self::Float(it) => tree.float(it.value).at(place(it.span)),
            Self::String(it) => tree.leaf(Kind::StringValue, &it.value).at(place(it.span)),
            Self::Boolean(it) => tree.boolean(it.value).at(place(it.span)),
            Self::Null(it) => tree.null().at(place(it.span)),
            Self::Enum(it) => name(tree, names, Kind::EnumValue, &it.value, it.span),
            Self::List(it) => it.add_to(tree, names),
            Self::Object(it) => it.add_to(tree, names),
        }
    }
}

/// The crate has one node, and one span, for a type and the `!` after it.
impl<'a> AddTo<'a> for ast::TypeAnnotation<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        let (kind, inner): (_, &dyn AddTo<'a>) = match self {
            Self::Named(it) => (Kind::NamedType, &it.name),
            Self::List(it) => (Kind::ListType, &*it.element_type),
        };
        let add_inner = |tree: &mut TreeBuilder| inner.add_to(tree, names);
        if self.nullable() {
            tree.node(kind, add_inner)
        } else {
            tree.node(Kind::NonNullType, |tree| _ = tree.node(kind, add_inner))
        }
        .at(place(self.byte_span()));
    }
}

impl<'a> AddTo<'a> for ast::DirectiveLocation<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, _: &mut Names<'a>) {
        use ast::DirectiveLocationKind::*;
        let text = match self.kind {
            Query => "QUERY",
            Mutation => "MUTATION",
            Subscription => "SUBSCRIPTION",
            Field => "FIELD",
            FragmentDefinition => "FRAGMENT_DEFINITION",
            FragmentSpread => "FRAGMENT_SPREAD",
            InlineFragment => "INLINE_FRAGMENT",
            VariableDefinition => "VARIABLE_DEFINITION",
            Schema => "SCHEMA",
            Scalar => "SCALAR",
            Object => "OBJECT",
            FieldDefinition => "FIELD_DEFINITION",
            ArgumentDefinition => "ARGUMENT_DEFINITION",
            Interface => "INTERFACE",
            Union => "UNION",
            Enum => "ENUM",
            EnumValue => "ENUM_VALUE",
            InputObject => "INPUT_OBJECT",
            InputFieldDefinition => "INPUT_FIELD_DEFINITION",
        };
        tree.leaf(Kind::Location, text).at(place(self.span));
    }
}

/// A variable that is being defined, which the crate holds as a name without its `$`.
struct Variable<'n, 'a>(&'n ast::Name<'a>);

impl<'a> AddTo<'a> for Variable<'_, 'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        tree.node(Kind::Variable, |tree| self.0.add_to(tree, names));
    }
}

struct NamedTypes<'n, 'a>(&'n [ast::Name<'a>]);

impl<'a> AddTo<'a> for NamedTypes<'_, 'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        for it in self.0 {
            tree.node(Kind::NamedType, |tree| it.add_to(tree, names));
        }
    }
}

impl<'a> AddTo<'a> for ast::StringValue<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, _: &mut Names<'a>) {
        // A string that is a value is added by `Value`.
        tree.leaf(Kind::Description, &self.value)
            .at(place(self.span));
    }
}

impl<'a> AddTo<'a> for ast::OperationKind {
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
        name(tree, names, Kind::Alias, &self.0.value, self.0.span);
    }
}

impl<'a> AddTo<'a> for ast::Name<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        name(tree, names, Kind::Name, &self.value, self.span);
    }
}

#[expect(clippy::ptr_arg, reason = "only a borrowed name is kept")]
fn name<'a>(
    tree: &mut TreeBuilder,
    names: &mut Names<'a>,
    kind: Kind,
    text: &Cow<'a, str>,
    span: ByteSpan,
) {
    if let (Some(names), Cow::Borrowed(text)) = (names, text) {
        names.push(text);
    }
    tree.leaf(kind, text).at(place(span));
}

fn place(span: ByteSpan) -> Place {
    Place::span(span.start as usize..span.end as usize)
}
