//! Operations and fragments.

use async_graphql_parser::Positioned;
use async_graphql_parser::types::{
    ExecutableDocument, FragmentDefinition, OperationDefinition, OperationType, Selection,
    SelectionSet, VariableDefinition,
};
use async_graphql_value::Name;
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;
use super::values::{arguments, directives, name, named, type_reference, value};

/// Adds them by name, because a hash map's order would differ from one parse to the next.
pub(super) fn definitions(tree: &mut TreeBuilder, document: &ExecutableDocument) {
    let mut operations: Vec<_> = document.operations.iter().collect();
    operations.sort_unstable_by_key(|(name, _)| *name);
    for (name, definition) in operations {
        operation(tree, name, definition);
    }
    let mut fragments: Vec<_> = document.fragments.iter().collect();
    fragments.sort_unstable_by_key(|(name, _)| *name);
    for (name, definition) in fragments {
        fragment(tree, name, definition);
    }
}

fn operation(
    tree: &mut TreeBuilder,
    name: Option<&Name>,
    Positioned { pos, node }: &Positioned<OperationDefinition>,
) {
    tree.node(Kind::OperationDefinition, |tree| {
        let keyword = match node.ty {
            OperationType::Query => "query",
            OperationType::Mutation => "mutation",
            OperationType::Subscription => "subscription",
        };
        tree.leaf(Kind::Operation, keyword);
        if let Some(name) = name {
            tree.leaf(Kind::Name, name);
        }
        for variable in &node.variable_definitions {
            variable_definition(tree, variable);
        }
        directives(tree, &node.directives);
        selection_set(tree, &node.selection_set);
    })
    .at(place(*pos));
}

fn variable_definition(
    tree: &mut TreeBuilder,
    Positioned { pos, node }: &Positioned<VariableDefinition>,
) {
    tree.node(Kind::VariableDefinition, |tree| {
        named(tree, Kind::Variable, &node.name);
        type_reference(tree, &node.var_type);
        if let Some(default) = &node.default_value {
            value(tree, default);
        }
        directives(tree, &node.directives);
    })
    .at(place(*pos));
}

fn fragment(
    tree: &mut TreeBuilder,
    name: &Name,
    Positioned { pos, node }: &Positioned<FragmentDefinition>,
) {
    tree.node(Kind::FragmentDefinition, |tree| {
        tree.leaf(Kind::Name, name);
        named(tree, Kind::NamedType, &node.type_condition.node.on);
        directives(tree, &node.directives);
        selection_set(tree, &node.selection_set);
    })
    .at(place(*pos));
}

fn selection_set(tree: &mut TreeBuilder, Positioned { pos, node }: &Positioned<SelectionSet>) {
    tree.node(Kind::SelectionSet, |tree| {
        for item in &node.items {
            selection(tree, &item.node);
        }
    })
    .at(place(*pos));
}

fn selection(tree: &mut TreeBuilder, selection: &Selection) {
    match selection {
        Selection::Field(Positioned { pos, node }) => tree
            .node(Kind::Field, |tree| {
                if let Some(alias) = &node.alias {
                    tree.leaf(Kind::Alias, &alias.node).at(place(alias.pos));
                }
                name(tree, &node.name);
                arguments(tree, &node.arguments);
                directives(tree, &node.directives);
                // A field without a selection set has an empty one.
                if !node.selection_set.node.items.is_empty() {
                    selection_set(tree, &node.selection_set);
                }
            })
            .at(place(*pos)),
        Selection::FragmentSpread(Positioned { pos, node }) => tree
            .node(Kind::FragmentSpread, |tree| {
                name(tree, &node.fragment_name);
                directives(tree, &node.directives);
            })
            .at(place(*pos)),
        Selection::InlineFragment(Positioned { pos, node }) => tree
            .node(Kind::InlineFragment, |tree| {
                if let Some(condition) = &node.type_condition {
                    named(tree, Kind::NamedType, &condition.node.on);
                }
                directives(tree, &node.directives);
                selection_set(tree, &node.selection_set);
            })
            .at(place(*pos)),
    }
}
