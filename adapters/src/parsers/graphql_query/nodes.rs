//! Operations, fragments and all that they hold. No node has a position.

use gqlconform_subject::{Kind, TreeBuilder};
use graphql_query::ast::{
    Arguments, Definition, Directives, Document, OperationDefinition, OperationKind, Selection,
    SelectionSet, Type, Value,
};

pub(super) fn document(tree: &mut TreeBuilder, document: &Document<'_>) {
    tree.node(Kind::Document, |tree| {
        for definition in &document.definitions {
            match definition {
                Definition::Operation(it) => {
                    tree.node(Kind::OperationDefinition, |tree| operation(tree, it))
                }
                Definition::Fragment(it) => tree.node(Kind::FragmentDefinition, |tree| {
                    tree.leaf(Kind::Name, it.name.name);
                    tree.named(Kind::NamedType, it.type_condition.name);
                    directives(tree, &it.directives);
                    selection_set(tree, &it.selection_set);
                }),
            };
        }
    });
}

fn operation(tree: &mut TreeBuilder, it: &OperationDefinition<'_>) {
    let keyword = match it.operation {
        OperationKind::Query => "query",
        OperationKind::Mutation => "mutation",
        OperationKind::Subscription => "subscription",
    };
    tree.leaf(Kind::Operation, keyword);
    if let Some(name) = it.name {
        tree.leaf(Kind::Name, name.name);
    }
    for variable in &it.variable_definitions.children {
        tree.node(Kind::VariableDefinition, |tree| {
            tree.named(Kind::Variable, variable.variable.name);
            type_reference(tree, &variable.of_type);
            if !matches!(variable.default_value, Value::Null) {
                value(tree, &variable.default_value);
            }
            directives(tree, &variable.directives);
        });
    }
    directives(tree, &it.directives);
    selection_set(tree, &it.selection_set);
}

/// A field without a selection set has an empty one.
fn selection_set(tree: &mut TreeBuilder, set: &SelectionSet<'_>) {
    if !set.is_empty() {
        tree.node(Kind::SelectionSet, |tree| {
            set.selections.iter().for_each(|it| selection(tree, it));
        });
    }
}

fn selection(tree: &mut TreeBuilder, selection: &Selection<'_>) {
    match selection {
        Selection::Field(it) => tree.node(Kind::Field, |tree| {
            if let Some(alias) = it.alias {
                tree.leaf(Kind::Alias, alias);
            }
            tree.leaf(Kind::Name, it.name);
            arguments(tree, &it.arguments);
            directives(tree, &it.directives);
            selection_set(tree, &it.selection_set);
        }),
        Selection::FragmentSpread(it) => tree.node(Kind::FragmentSpread, |tree| {
            tree.leaf(Kind::Name, it.name.name);
            directives(tree, &it.directives);
        }),
        Selection::InlineFragment(it) => tree.node(Kind::InlineFragment, |tree| {
            if let Some(condition) = it.type_condition {
                tree.named(Kind::NamedType, condition.name);
            }
            directives(tree, &it.directives);
            selection_set(tree, &it.selection_set);
        }),
    };
}

fn directives(tree: &mut TreeBuilder, directives: &Directives<'_>) {
    for it in &directives.children {
        tree.node(Kind::Directive, |tree| {
            tree.leaf(Kind::Name, it.name);
            arguments(tree, &it.arguments);
        });
    }
}

fn arguments(tree: &mut TreeBuilder, arguments: &Arguments<'_>) {
    for it in &arguments.children {
        named_value(tree, Kind::Argument, it.name, &it.value);
    }
}

fn named_value(tree: &mut TreeBuilder, kind: Kind, name: &str, literal: &Value<'_>) {
    tree.node(kind, |tree| {
        tree.leaf(Kind::Name, name);
        value(tree, literal);
    });
}

fn value(tree: &mut TreeBuilder, literal: &Value<'_>) {
    match literal {
        Value::Variable(it) => tree.named(Kind::Variable, it.name),
        Value::Int(it) => tree.leaf(Kind::IntValue, it.value),
        Value::Float(it) => tree.leaf(Kind::FloatValue, it.value),
        Value::String(it) => tree.leaf(Kind::StringValue, it.value),
        Value::Boolean(it) => tree.boolean(it.value),
        Value::Null => tree.null(),
        Value::Enum(it) => tree.leaf(Kind::EnumValue, it.value),
        Value::List(it) => tree.node(Kind::ListValue, |tree| {
            it.children.iter().for_each(|item| value(tree, item));
        }),
        Value::Object(it) => tree.node(Kind::ObjectValue, |tree| {
            for field in &it.children {
                named_value(tree, Kind::ObjectField, field.name, &field.value);
            }
        }),
    };
}

fn type_reference(tree: &mut TreeBuilder, reference: &Type<'_>) {
    let (kind, inner) = match reference {
        Type::NamedType(it) => {
            tree.named(Kind::NamedType, it.name);
            return;
        }
        Type::ListType(inner) => (Kind::ListType, inner),
        Type::NonNullType(inner) => (Kind::NonNullType, inner),
    };
    tree.node(kind, |tree| type_reference(tree, inner));
}
