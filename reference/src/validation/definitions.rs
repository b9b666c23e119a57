//! The rules on documents, operations and fragment definitions.

use std::collections::{BTreeMap, HashSet};

use super::Problem::*;
use crate::{Kind, Node};

use super::{Check, Site, has_a_repeat};

fn spreads_in(definition: Node<'_>) -> impl Iterator<Item = &str> {
    let nodes = definition.descendants();
    nodes
        .filter(|it| it.kind() == Kind::FragmentSpread)
        .map(Node::name_or_empty)
}

impl<'t> Check<'t> {
    pub fn definitions(&mut self) {
        let document = self.document;
        let operations = document.children_of(Kind::OperationDefinition);
        let fragments = document.children_of(Kind::FragmentDefinition);
        if document
            .children()
            .any(|it| !it.kind().is_executable_definition())
        {
            self.forbid(TypeSystemDefinition);
        }
        if has_a_repeat(operations.clone().filter_map(Node::name)) {
            self.forbid(RepeatedOperation);
        }
        if operations.clone().count() > 1 && operations.clone().any(|it| it.name().is_none()) {
            self.forbid(AnonymousOperation);
        }
        if has_a_repeat(fragments.clone().map(Node::name_or_empty)) {
            self.forbid(RepeatedFragment);
        }
        let targets: HashSet<_> = spreads_in(document).collect();
        for fragment in fragments {
            let name = fragment.name_or_empty();
            if !targets.contains(name) {
                self.forbid(UnusedFragment);
            }
            if self.fragments_reached_from(fragment).contains_key(name) {
                self.forbid(FragmentCycle);
            }
            self.within(Site::FragmentDefinition, |check| {
                check.directives(fragment.children_of(Kind::Directive), "FRAGMENT_DEFINITION");
            });
            let ty = fragment
                .type_condition()
                .filter(|ty| self.is_a_type_condition(ty));
            self.selection_set(fragment, ty);
        }
        // Fragments come first, since an operation's variables are used in them too.
        for operation in operations {
            self.operation(operation);
        }
    }

    pub fn fragments_reached_from(&self, definition: Node<'t>) -> BTreeMap<&'t str, Node<'t>> {
        let (mut reached, mut waiting) = (BTreeMap::new(), vec![definition]);
        while let Some(next) = waiting.pop() {
            let targets = spreads_in(next).filter_map(|name| self.fragments.get_key_value(name));
            for (&name, &target) in targets {
                if reached.insert(name, target).is_none() {
                    waiting.push(target);
                }
            }
        }
        reached
    }

    fn operation(&mut self, operation: Node<'t>) {
        let kind = operation.operation();
        let root = self.schema.root(kind);
        if root.is_none() {
            self.forbid(NoRootType);
        }
        self.within(Site::Operation, |check| {
            check.directives(operation.children_of(Kind::Directive), &kind.to_uppercase());
        });
        self.selection_set(operation, root);
        self.variables(operation);
        if let Some(root) = root.filter(|_| kind == "subscription") {
            self.single_root_field(operation, root);
        }
    }

    fn single_root_field(&mut self, operation: Node<'t>, root: &str) {
        let (mut fields, mut visited, mut waiting) = (Vec::new(), HashSet::new(), vec![operation]);
        let mut is_conditional = false;
        while let Some(holder) = waiting.pop() {
            for selection in holder
                .child(Kind::SelectionSet)
                .into_iter()
                .flat_map(Node::children)
            {
                let mut directives = selection.children_of(Kind::Directive);
                is_conditional |=
                    directives.any(|it| matches!(it.name_or_empty(), "skip" | "include"));
                let fragment = match selection.kind() {
                    Kind::Field => {
                        fields.push((selection, holder.index() != operation.index()));
                        None
                    }
                    Kind::InlineFragment => Some(selection),
                    _ => (self.fragments.get(selection.name_or_empty()).copied())
                        .filter(|target| visited.insert(target.index())),
                };
                let applies = |it: &Node<'_>| {
                    it.type_condition()
                        .is_none_or(|ty| self.schema.is_within(root, ty))
                };
                waiting.extend(fragment.filter(applies));
            }
        }
        let names: HashSet<_> = fields
            .iter()
            .map(|(field, _)| field.response_name())
            .collect();
        let is_in_a_fragment = fields.iter().any(|(_, is_in_one)| *is_in_one);
        let site = if is_in_a_fragment {
            Site::Fragment
        } else {
            Site::Ordinary
        };
        if is_conditional {
            return self.forbid(ConditionalRootField);
        }
        self.within(site, |check| {
            if fields
                .iter()
                .any(|(field, _)| field.name_or_empty().starts_with("__"))
            {
                check.forbid(IntrospectiveRootField);
            } else if names.len() > 1 {
                check.forbid(SecondRootField);
            } else if names.is_empty() {
                check.forbid(NoRootField);
            }
        });
    }
}
