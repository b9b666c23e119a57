//! The rules on documents, operations and fragment definitions.

use std::collections::{BTreeMap, HashSet};

use gqlconform_reference::{Kind, Node};
use graphql_fuzz::ValidationRule::*;

use super::types::name_of;
use super::{Check, Footing, has_a_repeat, response_name, type_condition};

fn spreads_in(definition: Node<'_>) -> impl Iterator<Item = &str> {
    let nodes = definition.descendants();
    nodes
        .filter(|it| it.kind() == Kind::FragmentSpread)
        .map(name_of)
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
            self.forbid(
                ExecutableDefinitions,
                "a type-system definition in a request",
            );
        }
        if has_a_repeat(operations.clone().filter_map(Node::name)) {
            self.forbid(OperationNameUniqueness, "two operations with one name");
        }
        if operations.clone().count() > 1 && operations.clone().any(|it| it.name().is_none()) {
            self.forbid(
                LoneAnonymousOperation,
                "an anonymous operation beside another",
            );
        }
        if has_a_repeat(fragments.clone().map(name_of)) {
            self.forbid(FragmentNameUniqueness, "two fragments with one name");
        }
        let targets: HashSet<_> = spreads_in(document).collect();
        for fragment in fragments {
            let name = name_of(fragment);
            if !targets.contains(name) {
                self.forbid(FragmentsMustBeUsed, "a fragment that is never spread");
            }
            if self.fragments_reached_from(fragment).contains_key(name) {
                self.forbid(FragmentSpreadsMustNotFormCycles, "a ring of fragments");
            }
            self.within(" on a fragment definition", |check| {
                check.directives(fragment, "FRAGMENT_DEFINITION");
            });
            let ty = type_condition(fragment).filter(|ty| self.is_a_type_condition(ty));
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
        let kind = operation.child(Kind::Operation).map_or("query", Node::text);
        let root = self.types.root(kind);
        if root.is_none() {
            let problem = "an operation whose root type the schema lacks";
            self.forbid_on(Footing::SinceSeptember2025, OperationTypeExistence, problem);
        }
        self.within(" on an operation", |check| {
            check.directives(operation, &kind.to_uppercase());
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
                is_conditional |= directives.any(|it| matches!(name_of(it), "skip" | "include"));
                let fragment = match selection.kind() {
                    Kind::Field => {
                        fields.push((selection, holder.index() != operation.index()));
                        None
                    }
                    Kind::InlineFragment => Some(selection),
                    _ => (self.fragments.get(name_of(selection)).copied())
                        .filter(|target| visited.insert(target.index())),
                };
                let applies = |it: &Node<'_>| {
                    type_condition(*it).is_none_or(|ty| self.types.is_within(root, ty))
                };
                waiting.extend(fragment.filter(applies));
            }
        }
        let names: HashSet<_> = fields
            .iter()
            .map(|(field, _)| response_name(*field))
            .collect();
        let is_in_a_fragment = fields.iter().any(|(_, is_in_one)| *is_in_one);
        let place = if is_in_a_fragment {
            " in a fragment"
        } else {
            ""
        };
        if is_conditional {
            let problem = "`@skip` or `@include` at a subscription's root";
            return self.forbid_on(Footing::SinceSeptember2025, SingleRootField, problem);
        }
        self.within(place, |check| {
            if fields
                .iter()
                .any(|(field, _)| name_of(*field).starts_with("__"))
            {
                check.forbid(
                    SingleRootField,
                    "an introspection field at a subscription's root",
                );
            } else if names.len() > 1 {
                check.forbid(SingleRootField, "a subscription's second root field");
            } else if names.is_empty() {
                check.forbid(SingleRootField, "a subscription with no root field");
            }
        });
    }
}
