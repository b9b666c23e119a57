//! The rules on fields, spreads, arguments and directives.

use super::Problem::*;
use crate::schema::InputValue;
use crate::{Kind, Node};

use super::{Check, Site, has_a_repeat, lacks_a_required};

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
                    self.directives(selection.children_of(Kind::Directive), "INLINE_FRAGMENT");
                    let ty = match selection.type_condition() {
                        Some(ty) => Some(ty).filter(|ty| self.is_a_type_condition(ty)),
                        None => parent,
                    };
                    self.spread_is_possible(selection.type_condition().and(ty), parent);
                    self.selection_set(selection, ty);
                }
                _ => {
                    self.directives(selection.children_of(Kind::Directive), "FRAGMENT_SPREAD");
                    match self.fragments.get(selection.name_or_empty()) {
                        Some(&target) => self.spread_is_possible(target.type_condition(), parent),
                        None => self.forbid(UnknownFragment),
                    }
                }
            }
        }
    }

    pub fn is_a_type_condition(&mut self, ty: &str) -> bool {
        if self.schema.named(ty).is_none() {
            self.forbid(UnknownTypeCondition);
        } else if !self.schema.is_composite(ty) {
            self.forbid(LeafTypeCondition);
        }
        self.schema.is_composite(ty)
    }

    fn spread_is_possible(&mut self, ty: Option<&str>, parent: Option<&str>) {
        let types = self.schema;
        let Some((ty, parent)) = ty.filter(|ty| types.is_composite(ty)).zip(parent) else {
            return;
        };
        if !types.share_an_object(ty, parent) {
            // With no object type, the formal rule forbids this and the text beside it allows it.
            let are_related = (types.types())
                .any(|(it, _)| types.is_within(it, ty) && types.is_within(it, parent));
            self.forbid(if are_related {
                UnimplementedSpread
            } else {
                ImpossibleSpread
            });
        }
    }

    fn field(&mut self, field: Node<'t>, parent: Option<&'t str>) {
        let name = field.name_or_empty();
        let definition = parent.and_then(|parent| self.schema.field(parent, name));
        if parent.is_some() && definition.is_none() {
            self.forbid(match name.starts_with("__") {
                true => UnknownMetaField,
                false => UnknownField,
            });
        }
        self.directives(field.children_of(Kind::Directive), "FIELD");
        let ty = definition.map(|it| it.ty.name());
        let is_composite = ty.map(|ty| self.schema.is_composite(ty));
        let site = if name == "__typename" {
            Site::Typename
        } else {
            Site::Ordinary
        };
        self.within(site, |check| {
            check.arguments(field, definition.map(|it| &it.arguments[..]));
            match (is_composite, field.child(Kind::SelectionSet)) {
                (Some(true), None) => check.forbid(NoSelections),
                (Some(false), Some(_)) => check.forbid(LeafSelections),
                _ => {}
            }
        });
        self.selection_set(field, ty.filter(|_| is_composite == Some(true)));
    }

    fn arguments(&mut self, holder: Node<'t>, definitions: Option<&'t [InputValue]>) {
        let given = holder.children_of(Kind::Argument);
        if has_a_repeat(given.clone().map(Node::name_or_empty)) {
            self.forbid(RepeatedArgument);
        }
        let defined = definitions.unwrap_or_default();
        for argument in given.clone() {
            let own = defined
                .iter()
                .find(|it| it.name == argument.name_or_empty());
            if definitions.is_some() && own.is_none() {
                self.forbid(UnknownArgument);
            }
            self.input(argument, own, false);
        }
        if lacks_a_required(defined, given) {
            self.forbid(MissingArgument);
        }
    }

    pub fn directives(&mut self, applied: impl Iterator<Item = Node<'t>>, location: &str) {
        let mut once_only = Vec::new();
        for directive in applied {
            let definition = self.schema.directive(directive.name_or_empty());
            match definition {
                None => self.forbid(UnknownDirective),
                Some(definition) => {
                    if !definition.locations.iter().any(|it| it == location) {
                        self.forbid(MisplacedDirective);
                    }
                    if !definition.is_repeatable {
                        once_only.push(directive.name_or_empty());
                    }
                }
            }
            self.within(Site::Directive, |check| {
                check.arguments(directive, definition.map(|it| &it.arguments[..]))
            });
        }
        if has_a_repeat(once_only.into_iter()) {
            self.forbid(RepeatedDirective);
        }
    }
}
