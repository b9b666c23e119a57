//! Operations and fragments.

use bluejay_core::executable as core;
use bluejay_core::{AsIter, Directive as _};
use bluejay_parser::ast::Directives;
use bluejay_parser::ast::executable::{
    ExecutableDocument, ExplicitOperationDefinition, Field, FragmentDefinition,
    OperationDefinition, Selection, SelectionSet, TypeCondition, VariableDefinition, VariableType,
};
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;
use super::values::{Reader, description, maybe_non_null};

impl<'a> Reader<'a> {
    pub(super) fn executable_definitions(
        &mut self,
        tree: &mut TreeBuilder,
        document: &ExecutableDocument<'a>,
    ) {
        for operation in document.operation_definitions() {
            tree.node(Kind::OperationDefinition, |tree| {
                match operation {
                    OperationDefinition::Explicit(it) => self.operation_head(tree, it),
                    OperationDefinition::Implicit(_) => _ = tree.leaf(Kind::Operation, "query"),
                }
                self.selection_set(tree, operation.selection_set());
            })
            .at(place(operation));
        }
        for it in document.fragment_definitions() {
            tree.node(Kind::FragmentDefinition, |tree| self.fragment(tree, it))
                .at(place(it));
        }
    }

    fn operation_head(&mut self, tree: &mut TreeBuilder, it: &ExplicitOperationDefinition<'a>) {
        use core::ExplicitOperationDefinition as Operation;
        description(tree, Operation::description(it));
        tree.leaf(Kind::Operation, Operation::operation_type(it).as_ref())
            .at(place(it.operation_type()));
        if let Some(name) = it.name() {
            self.name(tree, name.as_str(), place(name));
        }
        let variables = Operation::variable_definitions(it);
        for variable in variables.into_iter().flat_map(|it| it.iter()) {
            tree.node(Kind::VariableDefinition, |tree| {
                self.variable(tree, variable)
            });
        }
        self.directives(tree, Operation::directives(it));
    }

    fn variable(&mut self, tree: &mut TreeBuilder, it: &VariableDefinition<'a>) {
        description(tree, core::VariableDefinition::description(it));
        tree.named(Kind::Variable, it.variable().as_str())
            .at(place(it.variable()));
        self.variable_type(tree, core::VariableDefinition::r#type(it));
        if let Some(default) = core::VariableDefinition::default_value(it) {
            self.value(tree, default);
        }
        self.directives(tree, core::VariableDefinition::directives(it));
    }

    fn variable_type(&mut self, tree: &mut TreeBuilder, it: &VariableType<'a>) {
        let (VariableType::Named { is_required, .. } | VariableType::List { is_required, .. }) = it;
        maybe_non_null(tree, *is_required, place(it), |tree| match it {
            VariableType::Named { name, .. } => tree.node(Kind::NamedType, |tree| {
                self.name(tree, name.as_str(), place(name));
            }),
            VariableType::List { inner, .. } => {
                tree.node(Kind::ListType, |tree| self.variable_type(tree, inner))
            }
        });
    }

    fn fragment(&mut self, tree: &mut TreeBuilder, it: &FragmentDefinition<'a>) {
        description(tree, core::FragmentDefinition::description(it));
        self.name(tree, it.name().as_str(), place(it.name()));
        type_condition(tree, it.type_condition());
        self.directives(tree, core::FragmentDefinition::directives(it));
        self.selection_set(tree, core::FragmentDefinition::selection_set(it));
    }

    fn selection_set(&mut self, tree: &mut TreeBuilder, set: &SelectionSet<'a>) {
        tree.node(Kind::SelectionSet, |tree| {
            set.iter().for_each(|it| self.selection(tree, it));
        })
        .at(place(set));
    }

    fn selection(&mut self, tree: &mut TreeBuilder, selection: &Selection<'a>) {
        match selection {
            Selection::Field(it) => tree
                .node(Kind::Field, |tree| self.field(tree, it))
                .at(place(it)),
            Selection::FragmentSpread(it) => tree
                .node(Kind::FragmentSpread, |tree| {
                    self.name(tree, it.name().as_str(), place(it.name()));
                    self.directives(tree, core::FragmentSpread::directives(it));
                })
                .at(place(it)),
            Selection::InlineFragment(it) => tree
                .node(Kind::InlineFragment, |tree| {
                    if let Some(condition) = it.type_condition() {
                        type_condition(tree, condition);
                    }
                    self.directives(tree, core::InlineFragment::directives(it));
                    self.selection_set(tree, it.selection_set());
                })
                .at(place(it)),
        }
    }

    fn field(&mut self, tree: &mut TreeBuilder, it: &Field<'a>) {
        if let Some(alias) = core::Field::alias(it) {
            tree.leaf(Kind::Alias, alias);
        }
        self.name(tree, it.name().as_str(), place(it.name()));
        self.arguments(tree, core::Field::arguments(it));
        self.directives(tree, core::Field::directives(it));
        if let Some(set) = core::Field::selection_set(it) {
            self.selection_set(tree, set);
        }
    }

    fn directives<const CONST: bool>(
        &mut self,
        tree: &mut TreeBuilder,
        directives: Option<&Directives<'a, CONST>>,
    ) {
        for it in directives.into_iter().flat_map(|it| it.iter()) {
            tree.node(Kind::Directive, |tree| {
                self.name(tree, it.name().as_str(), place(it.name()));
                self.arguments(tree, it.arguments());
            })
            .at(place(it));
        }
    }
}

fn type_condition(tree: &mut TreeBuilder, condition: &TypeCondition<'_>) {
    let name = condition.named_type();
    tree.named(Kind::NamedType, name.as_str()).at(place(name));
}
