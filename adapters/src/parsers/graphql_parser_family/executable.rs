//! Operations and fragments.

use gqlconform_subject::{Kind, TreeBuilder};

use super::parser::query::{
    Definition, Document, Field, FragmentDefinition, OperationDefinition, Selection, SelectionSet,
    Text, TypeCondition, VariableDefinition,
};
use super::reader::{Reader, place};

impl<'a, T: Text<'a>> Reader<'a, T> {
    pub(super) fn executable_document(
        &mut self,
        tree: &mut TreeBuilder,
        document: &Document<'a, T>,
    ) {
        tree.node(Kind::Document, |tree| {
            for definition in &document.definitions {
                match definition {
                    Definition::Operation(operation) => self.operation(tree, operation),
                    Definition::Fragment(fragment) => self.fragment(tree, fragment),
                }
            }
        });
    }

    fn operation(&mut self, tree: &mut TreeBuilder, operation: &OperationDefinition<'a, T>) {
        // Each operation type has a struct of its own, with the same fields.
        macro_rules! full_form {
            ($keyword:literal, $operation:ident) => {
                tree.node(Kind::OperationDefinition, |tree| {
                    tree.leaf(Kind::Operation, $keyword);
                    if let Some(name) = &$operation.name {
                        self.name(tree, name);
                    }
                    for variable in &$operation.variable_definitions {
                        self.variable_definition(tree, variable);
                    }
                    self.directives(tree, &$operation.directives);
                    self.selection_set(tree, &$operation.selection_set);
                })
                .at(place($operation.position))
            };
        }
        match operation {
            OperationDefinition::Query(it) => full_form!("query", it),
            OperationDefinition::Mutation(it) => full_form!("mutation", it),
            OperationDefinition::Subscription(it) => full_form!("subscription", it),
            OperationDefinition::SelectionSet(shorthand) => {
                tree.node(Kind::OperationDefinition, |tree| {
                    tree.leaf(Kind::Operation, "query");
                    self.selection_set(tree, shorthand);
                });
            }
        }
    }

    fn variable_definition(
        &mut self,
        tree: &mut TreeBuilder,
        variable: &VariableDefinition<'a, T>,
    ) {
        tree.node(Kind::VariableDefinition, |tree| {
            self.named(tree, Kind::Variable, &variable.name);
            self.type_reference(tree, &variable.var_type);
            self.default_value(tree, &variable.default_value);
        })
        .at(place(variable.position));
    }

    fn fragment(&mut self, tree: &mut TreeBuilder, fragment: &FragmentDefinition<'a, T>) {
        tree.node(Kind::FragmentDefinition, |tree| {
            self.name(tree, &fragment.name);
            let TypeCondition::On(condition) = &fragment.type_condition;
            self.named(tree, Kind::NamedType, condition);
            self.directives(tree, &fragment.directives);
            self.selection_set(tree, &fragment.selection_set);
        })
        .at(place(fragment.position));
    }

    fn selection_set(&mut self, tree: &mut TreeBuilder, set: &SelectionSet<'a, T>) {
        tree.node(Kind::SelectionSet, |tree| {
            set.items.iter().for_each(|item| self.selection(tree, item));
        })
        .at(place(set.span.0));
    }

    fn selection(&mut self, tree: &mut TreeBuilder, selection: &Selection<'a, T>) {
        match selection {
            Selection::Field(field) => self.field(tree, field),
            Selection::FragmentSpread(spread) => tree
                .node(Kind::FragmentSpread, |tree| {
                    self.name(tree, &spread.fragment_name);
                    self.directives(tree, &spread.directives);
                })
                .at(place(spread.position)),
            Selection::InlineFragment(fragment) => tree
                .node(Kind::InlineFragment, |tree| {
                    if let Some(TypeCondition::On(condition)) = &fragment.type_condition {
                        self.named(tree, Kind::NamedType, condition);
                    }
                    self.directives(tree, &fragment.directives);
                    self.selection_set(tree, &fragment.selection_set);
                })
                .at(place(fragment.position)),
        }
    }

    fn field(&mut self, tree: &mut TreeBuilder, field: &Field<'a, T>) {
        tree.node(Kind::Field, |tree| {
            if let Some(alias) = &field.alias {
                self.leaf(tree, Kind::Alias, alias);
            }
            self.name(tree, &field.name);
            self.arguments(tree, &field.arguments);
            self.directives(tree, &field.directives);
            // A field without a selection set has an empty one.
            if !field.selection_set.items.is_empty() {
                self.selection_set(tree, &field.selection_set);
            }
        })
        .at(place(field.position));
    }
}
