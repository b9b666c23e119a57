//! The rules on fields, spreads, arguments and directives.

use gqlconform_reference::{Kind, Node};
use graphql_fuzz::ValidationRule::*;

use super::types::{is_non_null, name_of, named_type, type_of, value_of};
use super::{Check, Footing, has_a_repeat, type_condition};

/// Whether an argument or an input field must be given.
pub fn is_required(definition: Node<'_>) -> bool {
    is_non_null(type_of(definition)) && value_of(definition).is_none()
}

impl<'t> Check<'t> {
    /// Checks the selections of `holder`. `parent` is `None` where another breach hides the type.
    pub fn selection_set(&mut self, holder: Node<'t>, parent: Option<&'t str>) {
        let Some(set) = holder.child(Kind::SelectionSet) else {
            return;
        };
        self.selection_sets
            .extend(parent.map(|parent| (set, parent)));
        for selection in set.children() {
            match selection.kind() {
                Kind::Field => self.field(selection, parent),
                Kind::InlineFragment => {
                    self.directives(selection, "INLINE_FRAGMENT");
                    let ty = match type_condition(selection) {
                        Some(ty) => Some(ty).filter(|ty| self.is_a_type_condition(ty)),
                        None => parent,
                    };
                    self.spread_is_possible(type_condition(selection).and(ty), parent);
                    self.selection_set(selection, ty);
                }
                _ => {
                    self.directives(selection, "FRAGMENT_SPREAD");
                    match self.fragments.get(name_of(selection)) {
                        Some(&target) => self.spread_is_possible(type_condition(target), parent),
                        None => self.forbid(
                            FragmentSpreadTargetDefined,
                            "a spread of an undefined fragment",
                        ),
                    }
                }
            }
        }
    }

    pub fn is_a_type_condition(&mut self, ty: &str) -> bool {
        if self.types.kind(ty).is_none() {
            self.forbid(
                FragmentSpreadTypeExistence,
                "a fragment on an undefined type",
            );
        } else if !self.types.is_composite(ty) {
            self.forbid(
                FragmentsOnCompositeTypes,
                "a fragment on a type with no fields to select",
            );
        }
        self.types.is_composite(ty)
    }

    fn spread_is_possible(&mut self, ty: Option<&str>, parent: Option<&str>) {
        let types = &self.types;
        let Some((ty, parent)) = ty.filter(|ty| types.is_composite(ty)).zip(parent) else {
            return;
        };
        if !types.share_an_object(ty, parent) {
            // With no object type, the formal rule forbids this and the text beside it allows it.
            let footing = if types.is_within(ty, parent) || types.is_within(parent, ty) {
                Footing::Unclear
            } else {
                Footing::EveryEdition
            };
            self.forbid_on(
                footing,
                FragmentSpreadIsPossible,
                "a fragment that can never apply",
            );
        }
    }

    fn field(&mut self, field: Node<'t>, parent: Option<&'t str>) {
        let name = name_of(field);
        let definition = parent.and_then(|parent| self.types.field(parent, name));
        if parent.is_some() && definition.is_none() {
            self.forbid(
                FieldSelections,
                match name.starts_with("__") {
                    true => "an unknown field whose name starts with `__`",
                    false => "a field that its type lacks",
                },
            );
        }
        self.directives(field, "FIELD");
        let ty = definition.map(|it| named_type(type_of(it)));
        let is_composite = ty.map(|ty| self.types.is_composite(ty));
        let place = if name == "__typename" {
            super::ON_TYPENAME
        } else {
            ""
        };
        self.within(place, |check| {
            check.arguments(field, definition);
            match (is_composite, field.child(Kind::SelectionSet)) {
                (Some(true), None) => {
                    check.forbid(LeafFieldSelections, "a composite field with no selections")
                }
                (Some(false), Some(_)) => {
                    check.forbid(LeafFieldSelections, "selections of a leaf field")
                }
                _ => {}
            }
        });
        self.selection_set(field, ty.filter(|_| is_composite == Some(true)));
    }

    fn arguments(&mut self, holder: Node<'t>, definition: Option<Node<'t>>) {
        let given = holder.children_of(Kind::Argument);
        if has_a_repeat(given.clone().map(name_of)) {
            self.forbid(ArgumentUniqueness, "an argument that is given twice");
        }
        let defined = definition
            .into_iter()
            .flat_map(|it| it.children_of(Kind::InputValueDefinition));
        for argument in given.clone() {
            let own = defined.clone().find(|it| name_of(*it) == name_of(argument));
            if definition.is_some() && own.is_none() {
                self.forbid(ArgumentNames, "an undefined argument");
            }
            self.input(argument, own, false);
        }
        let is_given = |it: Node<'_>| given.clone().any(|given| name_of(given) == name_of(it));
        if defined.clone().any(|it| is_required(it) && !is_given(it)) {
            self.forbid(RequiredArguments, "a missing required argument");
        }
    }

    pub fn directives(&mut self, holder: Node<'t>, location: &str) {
        let mut once_only = Vec::new();
        for directive in holder.children_of(Kind::Directive) {
            let definition = self.types.directive(name_of(directive));
            match definition {
                None => self.forbid(DirectivesAreDefined, "an undefined directive"),
                Some(definition) => {
                    if !definition
                        .children_of(Kind::Location)
                        .any(|it| it.text() == location)
                    {
                        self.forbid(
                            DirectivesAreInValidLocations,
                            "a directive that is out of place",
                        );
                    }
                    if definition.child(Kind::Repeatable).is_none() {
                        once_only.push(name_of(directive));
                    }
                }
            }
            self.within(" in a directive", |check| {
                check.arguments(directive, definition)
            });
        }
        if has_a_repeat(once_only.into_iter()) {
            self.forbid(
                DirectivesAreUniquePerLocation,
                "a repeat of a directive that is not repeatable",
            );
        }
    }
}
