//! Directive definitions: the only ones that a parsed document shows.

use bluejay_core::definition::{
    DirectiveDefinition as _, HasDirectives, InputType as _, InputValueDefinition as _,
    ShallowInputTypeReference,
};
use bluejay_core::{AsIter, Directive as _};
use bluejay_parser::ast::definition::{
    DefaultContext, DefinitionDocument, InputType, InputValueDefinition,
};
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;
use super::values::{Reader, description, maybe_non_null};

impl<'a> Reader<'a> {
    pub(super) fn directive_definitions(
        &mut self,
        tree: &mut TreeBuilder,
        document: &DefinitionDocument<'a>,
    ) {
        // The parser adds the spec's directives to every document, and marks them.
        let definitions = document.directive_definitions().iter();
        for it in definitions.filter(|it| !it.is_builtin()) {
            tree.node(Kind::DirectiveDefinition, |tree| {
                description(tree, it.description());
                tree.leaf(Kind::Name, it.name());
                for argument in it
                    .arguments_definition()
                    .into_iter()
                    .flat_map(|it| it.iter())
                {
                    tree.node(Kind::InputValueDefinition, |tree| {
                        self.input_value(tree, argument);
                    });
                }
                if it.is_repeatable() {
                    tree.leaf(Kind::Repeatable, "repeatable");
                }
                for location in it.locations().iter() {
                    tree.leaf(Kind::Location, location.as_ref());
                }
            });
        }
    }

    fn input_value(
        &mut self,
        tree: &mut TreeBuilder,
        it: &InputValueDefinition<'a, DefaultContext>,
    ) {
        description(tree, it.description());
        self.name(tree, it.name_token().as_str(), place(it.name_token()));
        input_type(tree, it.r#type());
        if let Some(default) = it.default_value() {
            self.value(tree, default);
        }
        for directive in it.directives().into_iter().flat_map(|it| it.iter()) {
            tree.node(Kind::Directive, |tree| {
                tree.leaf(Kind::Name, directive.name());
                self.arguments(tree, directive.arguments());
            })
            .at(place(directive));
        }
    }
}

fn input_type(tree: &mut TreeBuilder, it: &InputType<'_>) {
    use ShallowInputTypeReference::{Base, List};
    match it.as_shallow_ref() {
        Base(name, is_required) => maybe_non_null(tree, is_required, place(it), |tree| {
            tree.named(Kind::NamedType, name)
        }),
        List(item, is_required) => maybe_non_null(tree, is_required, place(it), |tree| {
            tree.node(Kind::ListType, |tree| input_type(tree, item))
        }),
    }
}
