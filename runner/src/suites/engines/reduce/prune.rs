//! Cutting a schema down to what a request can touch, in one step however large it is.

use std::collections::{BTreeSet, HashMap, HashSet};

use gqlconform_reference::Kind;
use gqlconform_reference::schema::USUAL_ROOTS;

use super::draft::Draft;
use crate::suites::engines::syntax::Part;

/// A field for the types that would be left with none.
const FILLER: &str = "type T{_:Int} input T{_:Int}";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_')
}

/// Of an abstract type's object types, it keeps those that are mentioned and so many `others`.
pub fn pruned(draft: &Draft, others: usize) -> Draft {
    let schema = draft.schema();
    // A default value names input fields, and a supergraph's strings name fields.
    let values = schema.descendants().filter(|it| it.kind.is_value());
    let request = [draft.operation()].into_iter().chain(draft.variables());
    let leaves = request.chain(values).flat_map(Part::descendants);
    let mentioned: HashSet<_> = leaves.flat_map(|it| words(&it.text)).collect();

    let mut slim = schema.clone();
    slim.edit(&mut |part| {
        part.children.retain(|member| {
            let matters = |it: &Part| it.kind == Kind::NonNullType || it.kind.is_value();
            match member.kind {
                Kind::FieldDefinition => mentioned.contains(member.name()),
                Kind::InputValueDefinition if part.kind != Kind::DirectiveDefinition => {
                    mentioned.contains(member.name()) || member.children.iter().any(matters)
                }
                _ => true,
            }
        });
    });
    let kept = reached(&slim, &mentioned, others);
    slim.children.retain(|it| kept.contains(it.name()));
    let filler = Part::parse(FILLER).expect("it is SDL");
    for definition in &mut slim.children {
        let is_dropped = |it: &Part| it.kind == Kind::NamedType && !kept.contains(it.name());
        definition.children.retain(|it| !is_dropped(it));
        // All get it, since an object type must have its interfaces' fields.
        let like = match definition.kind {
            Kind::ObjectTypeDefinition | Kind::InterfaceTypeDefinition => &filler.children[0],
            Kind::InputObjectTypeDefinition => &filler.children[1],
            _ => continue,
        };
        definition.children.extend(like.children.last().cloned());
    }
    let mut draft = draft.clone();
    *draft.schema_mut() = slim;
    draft
}

/// The names of the types and directives that the roots and the request lead to.
fn reached(schema: &Part, mentioned: &HashSet<&str>, others: usize) -> HashSet<String> {
    let mut parts = HashMap::<_, Vec<_>>::new();
    let mut objects = HashMap::<_, BTreeSet<_>>::new();
    for part in &schema.children {
        parts.entry(part.name()).or_default().push(part);
        for named in part.children.iter().filter(|it| it.kind == Kind::NamedType) {
            let (object, within) = match part.kind.type_defined() {
                Some(Kind::UnionTypeDefinition) => (named.name(), part.name()),
                Some(Kind::ObjectTypeDefinition) => (part.name(), named.name()),
                _ => continue,
            };
            objects.entry(within).or_default().insert(object);
        }
    }
    // The schema's own definition has no name, and a planner looks for federation's types.
    let is_a_start = |name: &&str| {
        let is_a_root = USUAL_ROOTS.iter().any(|it| it.1 == *name);
        name.is_empty() || is_a_root || name.contains("__") || mentioned.contains(name)
    };
    let mut waiting: Vec<_> = parts.keys().copied().filter(is_a_start).collect();
    let mut kept = HashSet::new();
    while let Some(name) = waiting.pop() {
        if !kept.insert(name.to_owned()) {
            continue;
        }
        // By name, which is the order in which the wiring picks them.
        waiting.extend(objects.get(name).into_iter().flatten().take(others));
        let members = parts
            .get(name)
            .into_iter()
            .flatten()
            .flat_map(|it| &it.children);
        let within = members
            .filter(|it| it.kind != Kind::NamedType)
            .flat_map(Part::descendants);
        let uses = within.filter(|it| matches!(it.kind, Kind::NamedType | Kind::Directive));
        waiting.extend(uses.map(Part::name));
    }
    kept
}
