//! Values whose type is the same in every schema, so that they can be checked without one.

use gqlconform_reference::schema::BUILT_IN_SCALARS;
use gqlconform_reference::{Kind, Node};

/// If `holder` gives an object to what the spec types as no input object, the name that says so.
pub(super) fn name_that_rules_out_its_object(holder: Node<'_>) -> Option<Node<'_>> {
    if !matches!(holder.kind(), Kind::VariableDefinition | Kind::Argument) {
        return None;
    }
    let value = holder
        .children()
        .find(|child| child.kind().is_value() && !is_declared(holder, *child))?;
    value
        .descendants()
        .find(|node| node.kind() == Kind::ObjectValue)?;
    if holder.kind() == Kind::Argument {
        return holder
            .child(Kind::Name)
            .filter(|_| is_built_in_argument(holder));
    }
    let named_type = holder
        .descendants()
        .find(|node| node.kind() == Kind::NamedType)?;
    (named_type.child(Kind::Name))
        .filter(|name| BUILT_IN_SCALARS.contains(&name.text()) || name.text().starts_with("__"))
}

/// The variable that a definition declares is not its default value.
fn is_declared(holder: Node<'_>, child: Node<'_>) -> bool {
    holder.kind() == Kind::VariableDefinition && child.kind() == Kind::Variable
}

fn is_built_in_argument(argument: Node<'_>) -> bool {
    let Some(name @ ("if" | "reason" | "url" | "name" | "includeDeprecated")) = argument.name()
    else {
        return false;
    };
    let holders = argument.ancestors();
    let is_of_introspection = |node: &Node<'_>| {
        let name = node.child(Kind::NamedType).unwrap_or(*node).name();
        name.is_some_and(|name| name.starts_with("__"))
    };
    match (
        holders.last().and_then(|it| Some((it.kind(), it.name()?))),
        name,
    ) {
        (Some((Kind::Directive, "skip" | "include")), "if")
        | (Some((Kind::Directive, "deprecated")), "reason")
        | (Some((Kind::Directive, "specifiedBy")), "url")
        | (Some((Kind::Field, "__type")), "name") => true,
        (Some((Kind::Field, _)), "includeDeprecated") => holders.iter().any(is_of_introspection),
        _ => false,
    }
}
