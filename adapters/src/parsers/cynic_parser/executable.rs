//! Operations and fragments. The parser has spans for their parts, but none for a whole one.

use cynic_parser::executable::{
    Argument, Description, Directive, ExecutableDefinition, FieldSelection, FragmentDefinition,
    Iter, OperationDefinition, Selection, VariableDefinition,
};
use cynic_parser::{ExecutableDocument, Span};
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;
use super::values::{self, leaf, name, named_type, named_value, value, wrapped_type};

pub(super) fn definitions(tree: &mut TreeBuilder, document: &ExecutableDocument) {
    for definition in document.definitions() {
        match definition {
            ExecutableDefinition::Operation(it) => operation(tree, it),
            ExecutableDefinition::Fragment(it) => fragment(tree, it),
        }
    }
}

fn description(tree: &mut TreeBuilder, description: Option<Description<'_>>) {
    if let Some(it) = description {
        values::description(tree, it.literal(), it.span());
    }
}

fn operation(tree: &mut TreeBuilder, it: OperationDefinition<'_>) {
    tree.node(Kind::OperationDefinition, |tree| {
        description(tree, it.description());
        let keyword = it.operation_type().as_str();
        leaf(tree, Kind::Operation, keyword, it.operation_type_span());
        if let Some(text) = it.name() {
            name(tree, text, it.name_span());
        }
        for variable in it.variable_definitions() {
            variable_definition(tree, variable);
        }
        directives(tree, it.directives());
        selection_set(tree, it.selection_set(), it.selection_set_span());
    });
}

fn variable_definition(tree: &mut TreeBuilder, it: VariableDefinition<'_>) {
    tree.node(Kind::VariableDefinition, |tree| {
        description(tree, it.description());
        tree.node(Kind::Variable, |tree| name(tree, it.name(), it.name_span()));
        let ty = it.ty();
        wrapped_type(tree, ty.wrappers(), ty.name(), ty.name_span()).at(place(ty.span()));
        if let Some(default) = it.default_value() {
            value(tree, default.into());
        }
        directives(tree, it.directives());
    });
}

fn fragment(tree: &mut TreeBuilder, it: FragmentDefinition<'_>) {
    tree.node(Kind::FragmentDefinition, |tree| {
        description(tree, it.description());
        name(tree, it.name(), it.name_span());
        named_type(tree, it.type_condition(), it.type_condition_span());
        directives(tree, it.directives());
        selection_set(tree, it.selection_set(), it.selection_set_span());
    });
}

fn selection_set<'a>(
    tree: &mut TreeBuilder,
    selections: Iter<'a, Selection<'a>>,
    span: impl Into<Option<Span>>,
) {
    let placed = tree.node(Kind::SelectionSet, |tree| {
        selections.for_each(|item| selection(tree, item));
    });
    if let Some(span) = span.into() {
        placed.at(place(span));
    }
}

fn selection(tree: &mut TreeBuilder, selection: Selection<'_>) {
    match selection {
        Selection::Field(it) => tree.node(Kind::Field, |tree| field_parts(tree, it)),
        Selection::FragmentSpread(it) => tree.node(Kind::FragmentSpread, |tree| {
            name(tree, it.fragment_name(), it.fragment_name_span());
            directives(tree, it.directives());
        }),
        Selection::InlineFragment(it) => tree.node(Kind::InlineFragment, |tree| {
            if let Some(condition) = it.type_condition() {
                named_type(tree, condition, it.type_condition_span());
            }
            directives(tree, it.directives());
            selection_set(tree, it.selection_set(), it.selection_set_span());
        }),
    };
}

fn field_parts(tree: &mut TreeBuilder, it: FieldSelection<'_>) {
    if let Some(alias) = it.alias() {
        leaf(tree, Kind::Alias, alias, it.alias_span());
    }
    name(tree, it.name(), it.name_span());
    arguments(tree, it.arguments());
    directives(tree, it.directives());
    // A field without a selection set has an empty one.
    if it.selection_set().len() > 0 {
        selection_set(tree, it.selection_set(), it.selection_set_span());
    }
}

fn arguments<'a>(tree: &mut TreeBuilder, arguments: Iter<'a, Argument<'a>>) {
    for it in arguments {
        named_value(tree, Kind::Argument, it.name(), it.name_span(), it.value());
    }
}

fn directives<'a>(tree: &mut TreeBuilder, directives: Iter<'a, Directive<'a>>) {
    for it in directives {
        tree.node(Kind::Directive, |tree| {
            name(tree, it.name(), it.name_span());
            arguments(tree, it.arguments());
        });
    }
}
