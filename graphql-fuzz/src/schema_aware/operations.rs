//! Operations, and the document that holds them.

use super::Request;
use super::ValidationRule::*;
use super::arguments::is_conditional;
use super::near_misses::HARMLESS;
use super::schema::{OperationType, TypeId};
use super::selections::TYPENAME;
use super::values::Notation::Literal;
use super::walk::{Scope, Walk};
use crate::Feature;

impl Walk<'_> {
    /// The first operation is the one to run.
    pub fn request(&mut self) -> Request {
        let repeats_name = self.surely_breaks(OperationNameUniqueness);
        let leaves_anonymous = self.surely_breaks(LoneAnonymousOperation);
        let has_second =
            repeats_name || leaves_anonymous || self.wants(Feature::MultipleOperations, 10);
        let is_named = !leaves_anonymous && (has_second || self.dice.one_in(2));
        let name = is_named.then(|| self.numbered("Operation"));

        let mut request = self.operation(name.clone());
        let mut texts = vec![request.document];
        if has_second {
            let name = name.filter(|_| repeats_name);
            let name = name.unwrap_or_else(|| self.numbered("Operation"));
            texts.push(self.operation(Some(name)).document);
        }
        self.wrong_definition();
        texts.append(&mut self.definitions);
        let first = self.dice.pick(&[0, 0, 0, texts.len() - 1]);
        texts.rotate_left(first);
        request.document = texts.join("\n");
        request
    }

    fn operation(&mut self, name: Option<String>) -> Request {
        self.scope = Scope::default();
        let operation = self.operation_type();
        let selections = match (operation, self.schema.root(operation)) {
            (OperationType::Subscription, Some(root)) => self.subscription_root(root),
            (OperationType::Subscription, None) => format!("{{ {} }}", self.schema.missing_name),
            (_, Some(root)) => self.selection_set(root),
            (_, None) => HARMLESS.to_owned(),
        };
        let directives = self.directives(&operation.to_string().to_uppercase(), Literal);
        let (definitions, variables) = self.variable_definitions();
        let spaced_name = name.as_ref().map_or(String::new(), |it| format!(" {it}"));
        let head = format!("{operation}{spaced_name}{definitions}{directives}");
        let document =
            if head == "query" && self.has(Feature::ShorthandQueries) && self.dice.one_in(2) {
                selections
            } else {
                format!("{}{head} {selections}", self.executable_description())
            };
        Request {
            document,
            operation_name: name,
            variables,
        }
    }

    fn operation_type(&mut self) -> OperationType {
        use OperationType::{Mutation, Query, Subscription};
        let rows = [
            (Mutation, Feature::Mutations),
            (Subscription, Feature::Subscriptions),
        ];
        for (operation, feature) in rows {
            let is_chosen = match self.schema.root(operation) {
                _ if !self.has(feature) => false,
                None => self.surely_breaks(OperationTypeExistence),
                Some(_) if self.to_break == Some(SingleRootField) => operation == Subscription,
                Some(_) => self.dice.one_in(5),
            };
            if is_chosen {
                return operation;
            }
        }
        Query
    }

    /// One field, at times twice or in a fragment, with no `@skip` or `@include` on the way to it.
    fn subscription_root(&mut self, root: TypeId) -> String {
        self.nested(|walk| {
            let ty = &walk.schema.types[root];
            let chosen = walk
                .choose_field(root)
                .filter(|it| !it.name.starts_with("__"));
            let field = chosen.unwrap_or(&ty.fields[0]);
            let is_in_fragment =
                walk.depth_left > 1 && walk.wants(Feature::TypedInlineFragments, 5);
            walk.depth_left -= usize::from(is_in_fragment);
            let head = walk.field_head(field).unwrap_or_else(|| field.name.clone());
            let selection = |walk: &mut Self| {
                let directives = walk.directives_among("FIELD", Literal, |it| !is_conditional(it));
                format!("{head}{directives}{}", walk.subselection(field))
            };
            let mut text = selection(walk);
            if walk.room > 0 && walk.dice.one_in(5) {
                text = format!("{text} {}", selection(walk));
            }
            if is_in_fragment {
                text = format!("... on {} {{ {text} }}", ty.name);
            }
            if walk.surely_breaks(SingleRootField) {
                text = if walk.has(Feature::Aliases) && walk.dice.one_in(2) {
                    let arguments = walk.arguments(&field.arguments, Literal);
                    let second = format!("{}: {}{arguments}", walk.alias(), field.name);
                    format!("{text} {second}{}", walk.subselection(field))
                } else if walk.wants(Feature::Directives, 2) && walk.has(Feature::Arguments) {
                    format!(
                        "{text} {head} @include(if: true){}",
                        walk.subselection(field)
                    )
                } else {
                    format!("{text} {TYPENAME}")
                };
            }
            format!("{{ {text} }}")
        })
    }

    fn wrong_definition(&mut self) {
        let (schema, missing) = (self.schema, &self.schema.missing_name);
        if self.surely_breaks(ExecutableDefinitions) {
            self.definitions.push(match self.dice.below(3) {
                0 => format!("scalar {missing}"),
                1 => format!("enum {missing} {{ A }}"),
                _ => format!("type {missing} {{ a: String }}"),
            });
        }
        if self.surely_breaks(FragmentsMustBeUsed) {
            let (name, (_, root)) = (self.numbered("F"), self.dice.pick(&schema.roots));
            let condition = &schema.types[root].name;
            self.definitions
                .push(format!("fragment {name} on {condition} {HARMLESS}"));
        }
    }
}
