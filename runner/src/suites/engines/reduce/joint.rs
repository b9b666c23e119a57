//! Passes that change the schema and the request at once, where neither could change alone.

use gqlconform_reference::Kind;

use super::draft::{Draft, defines_a_type};
use crate::suites::engines::syntax::Part;

fn int() -> Part {
    Part::named(Kind::NamedType, "Int")
}

fn type_of(definition: &Part) -> Option<&Part> {
    definition.children.iter().find(|it| it.kind.is_type())
}

/// Gives the root types their usual names, so that no schema definition is needed.
fn with_usual_roots(draft: &Draft) -> Draft {
    let roots = draft.schema().descendants();
    let roots = roots.filter(|it| it.kind == Kind::OperationTypeDefinition);
    let renames = roots.filter_map(|root| {
        let operation = &root.child(Kind::Operation)?.text;
        let usual = operation[..1].to_uppercase() + &operation[1..];
        Some((type_of(root)?.name().to_owned(), usual))
    });
    let swaps = renames.flat_map(|(old, new)| [(old.clone(), new.clone()), (new, old)]);
    let mut draft = draft.renamed(&swaps.collect::<Vec<_>>());
    let is_needed =
        |it: &Part| it.kind != Kind::SchemaDefinition || it.child(Kind::Directive).is_some();
    draft.schema_mut().children.retain(is_needed);
    draft
}

/// Makes a selection set the whole query, and an object type its root.
pub fn reroot(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let usual = with_usual_roots(draft);
    if site == 0 {
        return Some(vec![usual]);
    }
    let selections = usual.operation().descendants();
    let selections = selections
        .filter(|it| it.kind == Kind::SelectionSet)
        .nth(site - 1)?;
    let objects = usual.schema().children.iter();
    let objects = objects.filter(|it| it.kind == Kind::ObjectTypeDefinition);
    let rerooted = objects.map(|root| {
        let mut draft = usual.clone();
        let mut definitions = draft.operation_mut().children.iter_mut();
        if let Some(operation) = definitions.find(|it| it.kind == Kind::OperationDefinition) {
            for child in &mut operation.children {
                match child.kind {
                    Kind::Operation => child.text = "query".into(),
                    Kind::SelectionSet => child.clone_from(selections),
                    _ => {}
                }
            }
        }
        if root.name() != "Query" {
            let definitions = &mut draft.schema_mut().children;
            definitions.retain(|it| !it.is(Kind::ObjectTypeDefinition, "Query"));
        }
        draft.renamed(&[(root.name().to_owned(), "Query".to_owned())])
    });
    Some(rerooted.collect())
}

/// Moves what an extension holds into its type's definition.
pub fn fold_extension(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let mut draft = draft.clone();
    let definitions = &mut draft.schema_mut().children;
    let mut places = (0..definitions.len()).filter(|&at| definitions[at].kind.extends_a_type());
    let extension = definitions.remove(places.nth(site)?);
    draft.schema_mut().fold_in(extension);
    Some(vec![draft])
}

/// Makes a field that has selections an `Int`.
pub fn flatten_field(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let fields = draft.operation().descendants();
    let mut fields =
        fields.filter(|it| it.kind == Kind::Field && it.child(Kind::SelectionSet).is_some());
    let name = fields.nth(site)?.name();
    Some(vec![draft.edited(|part| {
        if part.is(Kind::Field, name) {
            part.children.retain(|it| it.kind != Kind::SelectionSet);
        } else if part.is(Kind::FieldDefinition, name) {
            for ty in part.children.iter_mut().filter(|it| it.kind.is_type()) {
                ty.edit(&mut |it| {
                    if it.kind == Kind::NamedType {
                        *it = int();
                    }
                });
            }
        }
    })])
}

/// Whether a node gives an argument, an input field or a variable its type or its value.
fn is_an_input(part: &Part) -> bool {
    use Kind::*;
    [
        Argument,
        ObjectField,
        InputValueDefinition,
        VariableDefinition,
    ]
    .contains(&part.kind)
}

/// Gives an input the type and value of a field within it, or makes it an `Int`.
pub fn hoist_input(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let input = draft.nodes().filter(|it| is_an_input(it)).nth(site)?;
    let declared_type = |name: &str| {
        let mut inputs = draft
            .nodes()
            .filter(|it| is_an_input(it) && it.name() == name);
        inputs.find_map(type_of).cloned()
    };
    let fields = input
        .descendants()
        .skip(1)
        .filter(|it| it.kind == Kind::ObjectField);
    let inner =
        fields.filter_map(|it| Some((declared_type(it.name())?, it.children.last()?.clone())));
    let drafts = [(int(), Part::token("0"))].into_iter().chain(inner.take(8));
    // A variable's type can change only with that of the places where it is used.
    let takes_it = |it: &&Part| {
        it.children
            .iter()
            .skip(1)
            .any(|it| it.is(Kind::Variable, input.name()))
    };
    let users = draft.operation().descendants().filter(|it| is_an_input(it));
    let users: Vec<_> = users.filter(takes_it).map(Part::name).collect();
    let drafts = drafts.map(|(ty, value)| {
        draft.edited(|part| {
            let is_it = part.name() == input.name();
            if !is_an_input(part) || !is_it && !users.contains(&part.name()) {
                return;
            }
            for child in part.children.iter_mut().skip(1) {
                if child.kind.is_type() {
                    child.clone_from(&ty);
                } else if is_it && child.kind.is_value() && child.kind != Kind::Variable {
                    child.clone_from(&value);
                }
            }
        })
    });
    Some(drafts.collect())
}

/// Replaces a type wherever it stands: with what it wraps, with `Int`, or with another of its kind.
pub fn retype(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let old = draft.nodes().filter(|it| it.kind.is_type()).nth(site)?;
    let definitions = || {
        draft
            .schema()
            .children
            .iter()
            .filter(|it| defines_a_type(it.kind))
    };
    let replacements = if old.kind == Kind::NamedType {
        let own = definitions().find(|it| it.name() == old.name());
        let is_an_input = |it: &Part| it.kind == Kind::InputObjectTypeDefinition;
        let others =
            definitions().filter(|it| own.is_some_and(|own| is_an_input(own) == is_an_input(it)));
        let others = others
            .take(4)
            .map(|it| Part::named(Kind::NamedType, it.name()));
        [int()].into_iter().chain(others).collect()
    } else {
        old.children.clone()
    };
    let drafts = replacements
        .into_iter()
        .filter(|new| new != old)
        .map(|new| {
            draft.edited(|part| {
                if part == old {
                    part.clone_from(&new);
                } else if defines_a_type(part.kind) {
                    // No type may implement itself, or be its own member.
                    let own = Part::named(Kind::NamedType, part.name());
                    part.children.retain(|it| *it != own);
                }
            })
        });
    Some(drafts.collect())
}
