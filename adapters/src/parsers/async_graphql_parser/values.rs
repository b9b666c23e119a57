//! The nodes that both kinds of document hold: names, values, types and directives.

use async_graphql_parser::Positioned;
use async_graphql_parser::types::{BaseType, ConstDirective, Directive, Type};
use async_graphql_value::{ConstValue, Name, Number, Value};
use gqlconform_subject::reference::Placed;
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;

pub(super) fn name(tree: &mut TreeBuilder, name: &Positioned<Name>) {
    tree.leaf(Kind::Name, &name.node).at(place(name.pos));
}

pub(super) fn named(tree: &mut TreeBuilder, kind: Kind, only_child: &Positioned<Name>) {
    tree.node(kind, |tree| name(tree, only_child));
}

/// [`Value`] or [`ConstValue`].
pub(super) trait Literal {
    fn add_to<'t>(&self, tree: &'t mut TreeBuilder) -> Option<Placed<'t>>;
}

macro_rules! impl_literal {
    ($type:ident $(, $variable:ident)?) => {
        impl Literal for $type {
            fn add_to<'t>(&self, tree: &'t mut TreeBuilder) -> Option<Placed<'t>> {
                Some(match self {
                    $(Self::$variable(name) => tree.named(Kind::Variable, name),)?
                    Self::Null => tree.null(),
                    Self::Number(value) => number(tree, value)?,
                    Self::String(text) => tree.leaf(Kind::StringValue, text),
                    Self::Boolean(truth) => tree.boolean(*truth),
                    Self::Enum(name) => tree.leaf(Kind::EnumValue, name),
                    Self::List(items) => tree.node(Kind::ListValue, |tree| {
                        for item in items {
                            item.add_to(tree);
                        }
                    }),
                    Self::Object(fields) => tree.node(Kind::ObjectValue, |tree| {
                        for (name, value) in fields {
                            tree.node(Kind::ObjectField, |tree| {
                                tree.leaf(Kind::Name, name);
                                value.add_to(tree);
                            });
                        }
                    }),
                    // No syntax makes one.
                    Self::Binary(_) => return None,
                })
            }
        }
    };
}

impl_literal!(Value, Variable);
impl_literal!(ConstValue);

/// One type holds both kinds of number, and says which it has.
fn number<'t>(tree: &'t mut TreeBuilder, number: &Number) -> Option<Placed<'t>> {
    match number.as_i128() {
        Some(integer) => Some(tree.int(integer)),
        None => number.as_f64().map(|float| tree.float(float)),
    }
}

pub(super) fn value(tree: &mut TreeBuilder, value: &Positioned<impl Literal>) {
    if let Some(placed) = value.node.add_to(tree) {
        placed.at(place(value.pos));
    }
}

pub(super) fn arguments(
    tree: &mut TreeBuilder,
    arguments: &[(Positioned<Name>, Positioned<impl Literal>)],
) {
    for argument in arguments {
        tree.node(Kind::Argument, |tree| {
            name(tree, &argument.0);
            value(tree, &argument.1);
        });
    }
}

/// Defines a function that adds directives, for each of the two structs that hold one.
macro_rules! directives {
    ($($function:ident: $type:ident),*) => {$(
        pub(super) fn $function(tree: &mut TreeBuilder, directives: &[Positioned<$type>]) {
            for Positioned { pos, node } in directives {
                tree.node(Kind::Directive, |tree| {
                    name(tree, &node.name);
                    arguments(tree, &node.arguments);
                })
                .at(place(*pos));
            }
        }
    )*};
}

directives!(directives: Directive, const_directives: ConstDirective);

pub(super) fn type_reference(tree: &mut TreeBuilder, reference: &Positioned<Type>) {
    wrapped_type(tree, &reference.node).at(place(reference.pos));
}

fn wrapped_type<'t>(tree: &'t mut TreeBuilder, reference: &Type) -> Placed<'t> {
    if reference.nullable {
        base_type(tree, &reference.base)
    } else {
        tree.node(Kind::NonNullType, |tree| {
            _ = base_type(tree, &reference.base)
        })
    }
}

fn base_type<'t>(tree: &'t mut TreeBuilder, base: &BaseType) -> Placed<'t> {
    match base {
        BaseType::Named(name) => tree.named(Kind::NamedType, name),
        BaseType::List(item) => tree.node(Kind::ListType, |tree| _ = wrapped_type(tree, item)),
    }
}
