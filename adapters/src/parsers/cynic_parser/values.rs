//! The nodes that both kinds of document hold: names, values and types.

use cynic_parser::common::{StringLiteral, TypeWrappersIter, WrappingType};
use cynic_parser::{Span, Value};
use gqlconform_subject::reference::Placed;
use gqlconform_subject::{Kind, TreeBuilder};

use super::place;

pub(super) fn leaf(tree: &mut TreeBuilder, kind: Kind, text: &str, span: impl Into<Option<Span>>) {
    let placed = tree.leaf(kind, text);
    if let Some(span) = span.into() {
        placed.at(place(span));
    }
}

pub(super) fn name(tree: &mut TreeBuilder, text: &str, span: impl Into<Option<Span>>) {
    leaf(tree, Kind::Name, text, span);
}

pub(super) fn named_type(tree: &mut TreeBuilder, text: &str, span: impl Into<Option<Span>>) {
    let placed = tree.named(Kind::NamedType, text);
    if let Some(span) = span.into() {
        placed.at(place(span));
    }
}

/// A block string is decoded only here, when it is read.
pub(super) fn description(tree: &mut TreeBuilder, literal: StringLiteral<'_>, span: Span) {
    leaf(tree, Kind::Description, &literal.to_cow(), span);
}

pub(super) fn value(tree: &mut TreeBuilder, literal: Value<'_>) {
    match literal {
        Value::Variable(it) => tree.named(Kind::Variable, it.name()),
        Value::Int(it) => tree.int(it.value()),
        Value::Float(it) => tree.float(it.value()),
        Value::String(it) => tree.leaf(Kind::StringValue, it.value()),
        Value::Boolean(it) => tree.boolean(it.value()),
        Value::Null(_) => tree.null(),
        Value::Enum(it) => tree.leaf(Kind::EnumValue, it.name()),
        Value::List(it) => tree.node(Kind::ListValue, |tree| {
            it.items().for_each(|item| value(tree, item));
        }),
        Value::Object(it) => tree.node(Kind::ObjectValue, |tree| {
            for field in it.fields() {
                let (name, span) = (field.name(), field.name_span());
                named_value(tree, Kind::ObjectField, name, span, field.value());
            }
        }),
    }
    .at(place(literal.span()));
}

/// Adds an argument or an object's field.
pub(super) fn named_value<'t, 'a>(
    tree: &'t mut TreeBuilder,
    kind: Kind,
    text: &str,
    name_span: Span,
    literal: impl Into<Value<'a>>,
) -> Placed<'t> {
    tree.node(kind, |tree| {
        name(tree, text, name_span);
        value(tree, literal.into());
    })
}

/// Adds a type, from its wrappers (outermost first) and the name within them.
pub(super) fn wrapped_type<'t>(
    tree: &'t mut TreeBuilder,
    mut wrappers: TypeWrappersIter,
    text: &str,
    name_span: Span,
) -> Placed<'t> {
    let kind = match wrappers.next() {
        Some(WrappingType::NonNull) => Kind::NonNullType,
        Some(WrappingType::List) => Kind::ListType,
        None => return tree.node(Kind::NamedType, |tree| name(tree, text, name_span)),
    };
    tree.node(kind, |tree| {
        _ = wrapped_type(tree, wrappers, text, name_span)
    })
}
