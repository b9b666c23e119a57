//! The concrete syntax tree, read through its typed accessors.

use apollo_parser::cst::{self, CstChildren, CstNode};
use gqlconform_subject::{Kind, Place, TreeBuilder};

/// What an accessor returns, as canonical nodes. An absent child adds none.
pub(super) trait AddTo {
    fn add_to(self, tree: &mut TreeBuilder);
}

impl<N: AddTo> AddTo for Option<N> {
    fn add_to(self, tree: &mut TreeBuilder) {
        if let Some(node) = self {
            node.add_to(tree);
        }
    }
}

impl<N: AddTo + CstNode> AddTo for CstChildren<N> {
    fn add_to(self, tree: &mut TreeBuilder) {
        self.for_each(|node| node.add_to(tree));
    }
}

/// Stands in for the accessors that 0.9 added or renamed. A node's own accessor comes first.
#[allow(dead_code, reason = "each release needs some of them")]
trait Lacking {
    fn description(&self) -> Option<cst::Description> {
        None
    }

    fn directives(&self) -> Option<cst::Directives> {
        None
    }

    fn variable_definitions(&self) -> Option<cst::VariableDefinition> {
        None
    }

    fn variables_definition(&self) -> Option<cst::VariableDefinition> {
        None
    }
}

impl<N: CstNode> Lacking for N {}

fn place(node: &impl CstNode) -> Place {
    Place::span(node.syntax().text_range().into())
}

/// Nodes that are canonical nodes too, of the same name unless `as` gives another, each with the
/// accessors of its children.
macro_rules! nodes {
    ($($node:ident $(as $kind:ident)?: $($accessor:ident),+;)*) => {$(
        impl AddTo for cst::$node {
            fn add_to(self, tree: &mut TreeBuilder) {
                tree.node(nodes!(@kind $($kind)? $node), |tree| {
                    $(self.$accessor().add_to(tree);)+
                })
                .at(place(&self));
            }
        }
    )*};
    (@kind $kind:ident $($replaced:ident)?) => {
        Kind::$kind
    };
}

nodes! {
    Document: definitions;

    VariableDefinition: description, variable, ty, default_value, directives;
    FragmentDefinition: description, fragment_name, type_condition, directives, selection_set;
    SelectionSet: selections;
    Field: alias, name, arguments, directives, selection_set;
    FragmentSpread: fragment_name, directives;
    InlineFragment: type_condition, directives, selection_set;
    Argument: name, value;
    Directive: name, arguments;

    Variable: name;
    ListValue: values;
    ObjectValue: object_fields;
    ObjectField: name, value;
    NamedType: name;
    ListType: ty;
    NonNullType: named_type, list_type;

    SchemaDefinition: description, directives, root_operation_type_definitions;
    RootOperationTypeDefinition as OperationTypeDefinition: operation_type, named_type;
    ScalarTypeDefinition: description, name, directives;
    ObjectTypeDefinition: description, name, implements_interfaces, directives, fields_definition;
    InterfaceTypeDefinition:
        description, name, implements_interfaces, directives, fields_definition;
    UnionTypeDefinition: description, name, directives, union_member_types;
    EnumTypeDefinition: description, name, directives, enum_values_definition;
    InputObjectTypeDefinition: description, name, directives, input_fields_definition;
    FieldDefinition: description, name, arguments_definition, ty, directives;
    InputValueDefinition: description, name, ty, default_value, directives;

    SchemaExtension: directives, root_operation_type_definitions;
    ScalarTypeExtension: name, directives;
    ObjectTypeExtension: name, implements_interfaces, directives, fields_definition;
    InterfaceTypeExtension: name, implements_interfaces, directives, fields_definition;
    UnionTypeExtension: name, directives, union_member_types;
    EnumTypeExtension: name, directives, enum_values_definition;
    InputObjectTypeExtension: name, directives, input_fields_definition;
}

/// Nodes that only wrap what one accessor gives.
macro_rules! wrappers {
    ($($node:ident: $accessor:ident;)*) => {$(
        impl AddTo for cst::$node {
            fn add_to(self, tree: &mut TreeBuilder) {
                self.$accessor().add_to(tree);
            }
        }
    )*};
}

wrappers! {
    Arguments: arguments;
    ArgumentsDefinition: input_value_definitions;
    DefaultValue: value;
    DirectiveLocations: directive_locations;
    Directives: directives;
    EnumValuesDefinition: enum_value_definitions;
    FieldsDefinition: field_definitions;
    FragmentName: name;
    ImplementsInterfaces: named_types;
    InputFieldsDefinition: input_value_definitions;
    TypeCondition: named_type;
    UnionMemberTypes: named_types;
}

fn directive_extension(node: &impl CstNode, tree: &mut TreeBuilder) {
    tree.node(Kind::DirectiveExtension, |tree| {
        node.syntax()
            .children()
            .find_map(cst::Name::cast)
            .add_to(tree);
        node.syntax()
            .children()
            .find_map(cst::Directives::cast)
            .add_to(tree);
    })
    .at(place(node));
}

/// Enums of nodes.
macro_rules! choices {
    ($($choice:ident: $($variant:ident),+;)*) => {$(
        impl AddTo for cst::$choice {
            fn add_to(self, tree: &mut TreeBuilder) {
                match self {
                    $(Self::$variant(node) => node.add_to(tree),)+
                    #[allow(unreachable_patterns, reason = "it is the one that 0.9 added")]
                    other => directive_extension(&other, tree),
                }
            }
        }
    )*};
}

choices! {
    Definition:
        OperationDefinition, FragmentDefinition, DirectiveDefinition, SchemaDefinition,
        ScalarTypeDefinition, ObjectTypeDefinition, InterfaceTypeDefinition, UnionTypeDefinition,
        EnumTypeDefinition, InputObjectTypeDefinition, SchemaExtension, ScalarTypeExtension,
        ObjectTypeExtension, InterfaceTypeExtension, UnionTypeExtension, EnumTypeExtension,
        InputObjectTypeExtension;
    Selection: Field, FragmentSpread, InlineFragment;
    Type: NamedType, ListType, NonNullType;
    Value:
        Variable, StringValue, FloatValue, IntValue, BooleanValue, NullValue, EnumValue, ListValue,
        ObjectValue;
}

/// Leaves, each with the expression that adds it, or gives `None` if the parser has no value.
macro_rules! leaves {
    ($($node:ident: |$it:ident, $tree:ident| $placed:expr;)*) => {$(
        impl AddTo for cst::$node {
            fn add_to(self, $tree: &mut TreeBuilder) {
                let (place, $it) = (place(&self), self);
                if let Some(placed) = $placed {
                    placed.at(place);
                }
            }
        }
    )*};
}

leaves! {
    Name: |it, tree| Some(tree.leaf(Kind::Name, &it.text()));
    Alias: |it, tree| it.name().map(|name| tree.leaf(Kind::Alias, &name.text()));
    Description: |it, tree| {
        it.string_value().map(|value| tree.leaf(Kind::Description, &String::from(value)))
    };
    OperationType: |it, tree| {
        let keyword = it.query_token().map(|_| "query")
            .or_else(|| it.mutation_token().map(|_| "mutation"))
            .or_else(|| it.subscription_token().map(|_| "subscription"));
        keyword.map(|keyword| tree.leaf(Kind::Operation, keyword))
    };
    DirectiveLocation: |it, tree| it.text().map(|text| tree.leaf(Kind::Location, &text));

    StringValue: |it, tree| Some(tree.leaf(Kind::StringValue, &String::from(it)));
    // The decoder gives a clean error beyond `i32`, and the token still holds the exact number.
    IntValue: |it, tree| match i32::try_from(&it) {
        Ok(number) => Some(tree.int(number)),
        Err(_) => it.int_token().map(|token| tree.leaf(Kind::IntValue, token.text())),
    };
    FloatValue: |it, tree| f64::try_from(it).ok().map(|number| tree.float(number));
    BooleanValue: |it, tree| bool::try_from(it).ok().map(|truth| tree.boolean(truth));
    NullValue: |it, tree| it.null_token().map(|_| tree.null());
    EnumValue: |it, tree| it.name().map(|name| tree.leaf(Kind::EnumValue, &name.text()));
}

impl AddTo for cst::OperationDefinition {
    fn add_to(self, tree: &mut TreeBuilder) {
        tree.node(Kind::OperationDefinition, |tree| {
            self.description().add_to(tree);
            match self.operation_type() {
                Some(operation) => operation.add_to(tree),
                None => _ = tree.leaf(Kind::Operation, "query"),
            }
            self.name().add_to(tree);
            (self
                .variable_definitions()
                .map(|it| it.variable_definitions()))
            .add_to(tree);
            (self
                .variables_definition()
                .map(|it| it.variable_definitions()))
            .add_to(tree);
            self.directives().add_to(tree);
            self.selection_set().add_to(tree);
        })
        .at(place(&self));
    }
}

impl AddTo for cst::EnumValueDefinition {
    fn add_to(self, tree: &mut TreeBuilder) {
        tree.node(Kind::EnumValueDefinition, |tree| {
            self.description().add_to(tree);
            self.enum_value()
                .and_then(|value| value.name())
                .add_to(tree);
            self.directives().add_to(tree);
        })
        .at(place(&self));
    }
}

impl AddTo for cst::DirectiveDefinition {
    fn add_to(self, tree: &mut TreeBuilder) {
        tree.node(Kind::DirectiveDefinition, |tree| {
            self.description().add_to(tree);
            self.name().add_to(tree);
            self.arguments_definition().add_to(tree);
            self.directives().add_to(tree);
            if let Some(keyword) = self.repeatable_token() {
                tree.leaf(Kind::Repeatable, keyword.text())
                    .at(Place::span(keyword.text_range().into()));
            }
            self.directive_locations().add_to(tree);
        })
        .at(place(&self));
    }
}
