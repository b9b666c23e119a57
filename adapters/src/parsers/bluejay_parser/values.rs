//! The nodes that both kinds of document hold: names, values, arguments and types.

use bluejay_core::{AsIter, Value as _, ValueReference};
use bluejay_parser::ast::{Arguments, Value};
use gqlconform_subject::reference::Placed;
use gqlconform_subject::{Kind, Place, TreeBuilder};

use super::place;

/// Keeps the names that the crate gives with the input's lifetime, if asked to.
#[derive(Default)]
pub(super) struct Reader<'a> {
    kept_names: Option<Vec<&'a str>>,
}

impl<'a> Reader<'a> {
    pub(super) fn keeping_names() -> Self {
        Self {
            kept_names: Some(Vec::new()),
        }
    }

    pub(super) fn into_names(self) -> Vec<&'a str> {
        self.kept_names.unwrap_or_default()
    }

    /// The crate does not export the type of a name, so this takes its two parts.
    pub(super) fn name(&mut self, tree: &mut TreeBuilder, text: &'a str, place: Place) {
        self.leaf(tree, Kind::Name, text).at(place);
    }

    fn leaf<'t>(&mut self, tree: &'t mut TreeBuilder, kind: Kind, text: &'a str) -> Placed<'t> {
        if let Some(names) = &mut self.kept_names {
            names.push(text);
        }
        tree.leaf(kind, text)
    }

    pub(super) fn value<const CONST: bool>(
        &mut self,
        tree: &mut TreeBuilder,
        literal: &Value<'a, CONST>,
    ) {
        match literal {
            Value::Variable(it) => tree.node(Kind::Variable, |tree| {
                self.leaf(tree, Kind::Name, it.as_str());
            }),
            Value::Integer(it) => tree.leaf(Kind::IntValue, it.as_ref()),
            Value::Float(it) => tree.float(*it.as_ref()),
            Value::String(it) => tree.leaf(Kind::StringValue, it.as_str()),
            Value::Boolean(_) => {
                tree.boolean(matches!(literal.as_ref(), ValueReference::Boolean(true)))
            }
            Value::Null(_) => tree.null(),
            Value::Enum(it) => self.leaf(tree, Kind::EnumValue, it.as_str()),
            Value::List(items) => tree.node(Kind::ListValue, |tree| {
                items.iter().for_each(|item| self.value(tree, item));
            }),
            Value::Object(fields) => tree.node(Kind::ObjectValue, |tree| {
                for (name, literal) in fields.iter() {
                    tree.node(Kind::ObjectField, |tree| {
                        self.name(tree, name.as_str(), place(name));
                        self.value(tree, literal);
                    });
                }
            }),
        }
        .at(place(literal));
    }

    pub(super) fn arguments<const CONST: bool>(
        &mut self,
        tree: &mut TreeBuilder,
        arguments: Option<&Arguments<'a, CONST>>,
    ) {
        for it in arguments.into_iter().flat_map(|it| it.iter()) {
            tree.node(Kind::Argument, |tree| {
                self.name(tree, it.name().as_str(), place(it.name()));
                self.value(tree, it.value());
            })
            .at(place(it));
        }
    }
}

pub(super) fn description(tree: &mut TreeBuilder, description: Option<&str>) {
    if let Some(text) = description {
        tree.leaf(Kind::Description, text);
    }
}

/// The crate has one node, and one span, for a type and the `!` after it.
pub(super) fn maybe_non_null(
    tree: &mut TreeBuilder,
    is_required: bool,
    place: Place,
    nullable: impl FnOnce(&mut TreeBuilder) -> Placed<'_>,
) {
    if is_required {
        tree.node(Kind::NonNullType, |tree| _ = nullable(tree))
    } else {
        nullable(tree)
    }
    .at(place);
}
