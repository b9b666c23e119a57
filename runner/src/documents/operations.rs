//! From documents as they are written to what an engine is given: whole operations, and one schema.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::{Result, bail};
use graphql_fuzz::reference::{Node, print_node};
use graphql_fuzz::{Goal, Kind, goal_of};

use super::text::{fragment_names, has_no_token};
use super::{Document, Documents, Found, Reason, Skip};

/// An operation or a fragment, in one copy of its document.
#[derive(Clone, Copy)]
struct Definition<'d> {
    document: &'d Document,
    /// Which of the distinct documents that is a copy of.
    index: usize,
    node: Node<'d>,
}

#[derive(Default)]
struct Fragments<'d> {
    whole: HashMap<&'d str, Vec<Definition<'d>>>,
    /// The place of each that is not valid, or not whole.
    broken: HashMap<String, String>,
}

/// Each operation with the fragments that it spreads. Requests and invalid documents stay as they
/// are, as does a spread of a fragment that no file defines: an engine must refuse those.
pub fn made_whole(mut all: Documents) -> Documents {
    let written = std::mem::take(&mut all.list);
    all.by_hash.clear();
    let tree_of = |it: &Document| (!it.is_request).then(|| it.tree().ok()).flatten();
    let trees: Vec<_> = written.iter().map(tree_of).collect();
    // Equal operations in two files may spread different fragments of one name.
    let copies: Vec<Vec<_>> = (written.iter().zip(&trees))
        .map(|(document, tree)| tree.iter().flat_map(|_| document.each_copy()).collect())
        .collect();
    let definitions = |index: usize, kind| {
        let nodes = trees[index]
            .iter()
            .flat_map(move |it| it.root().children_of(kind));
        let copies = &copies[index];
        nodes.flat_map(move |node| {
            copies.iter().map(move |document| Definition {
                document,
                index,
                node,
            })
        })
    };
    let mut fragments = Fragments::default();
    for skip in &all.skips {
        let place = format!("{}:{}", skip.path, skip.line.unwrap_or(1));
        (fragments.broken).extend(skip.fragments.iter().map(|it| (it.clone(), place.clone())));
    }
    for (invalid, _) in (written.iter().zip(&trees)).filter(|it| it.1.is_none() && !it.0.is_request)
    {
        let names = fragment_names(&invalid.text).into_iter();
        (fragments.broken).extend(names.map(|it| (it, invalid.place().to_string())));
    }
    for fragment in (0..written.len()).flat_map(|it| definitions(it, Kind::FragmentDefinition)) {
        (fragments.whole)
            .entry(fragment.node.name().unwrap_or_default())
            .or_default()
            .push(fragment);
    }

    let mut used = HashSet::new();
    for (index, document) in written.iter().enumerate() {
        let is_given_as_it_is = trees[index].is_none()
            && (document.is_request || goal_of(&document.text) != Goal::Schema);
        if is_given_as_it_is {
            used.insert(index);
            all.add(Ok(document.clone()));
        }
        for operation in definitions(index, Kind::OperationDefinition) {
            all.add(with_fragments(operation, &fragments, &mut used));
        }
    }
    let unused = written
        .iter()
        .enumerate()
        .filter(|(index, _)| !used.contains(index));
    for place in unused.flat_map(|(_, document)| document.places_at(0)) {
        let why = "holds no operation, and no fragment that one uses";
        all.skips.push(Skip::at(place, Reason::Unused, why));
    }
    all
}

fn with_fragments(
    operation: Definition,
    fragments: &Fragments,
    used: &mut HashSet<usize>,
) -> Found {
    let start = operation.document.place_at(span(operation.node).start);
    let mut whole = Document::at(start.clone(), String::new());
    whole.append(operation.document, span(operation.node));
    // Equal fragments in two files may spread different ones, so each is followed.
    let (mut users, mut seen, mut next) = (vec![operation], HashSet::new(), 0);
    let mut chosen = HashMap::new();
    while let Some(&user) = users.get(next) {
        next += 1;
        used.insert(user.index);
        let spreads = (user.node.descendants()).filter(|it| it.kind() == Kind::FragmentSpread);
        for name in spreads.filter_map(Node::name) {
            let not_whole = |why| {
                Skip::at(
                    start,
                    Reason::NotWhole,
                    format!("needs the fragment {name}, {why}"),
                )
            };
            let candidates = fragments.whole.get(name).map_or(&[][..], Vec::as_slice);
            if let ([], Some(place)) = (candidates, fragments.broken.get(name)) {
                return Err(not_whole(format!(
                    "which at {place} is not valid or not whole"
                )));
            }
            for fragment in nearest(candidates, user) {
                let path = &fragment.document.place().path;
                if !seen.insert((fragment.index, fragment.node.index(), path)) {
                    continue;
                }
                let first: &Definition = chosen.entry(name).or_insert_with(|| {
                    whole.append(fragment.document, span(fragment.node));
                    fragment
                });
                if print_node(first.node) != print_node(fragment.node) {
                    let [one, another] =
                        [first, &fragment].map(|it| it.document.place_at(span(it.node).start));
                    return Err(not_whole(format!(
                        "which differs between {one} and {another}"
                    )));
                }
                users.push(fragment);
            }
        }
    }
    Ok(whole)
}

/// Those in the user's own document, or else in its file, or else all.
fn nearest<'d>(fragments: &[Definition<'d>], user: Definition) -> Vec<Definition<'d>> {
    let distance = |it: &Definition| {
        (
            it.document.place().path != user.document.place().path,
            it.index != user.index,
        )
    };
    let least = fragments.iter().map(distance).min();
    fragments
        .iter()
        .filter(|it| Some(distance(it)) == least)
        .copied()
        .collect()
}

/// The type-system definitions of all the documents. `None` if they have none.
pub fn schema_in(documents: &[Document]) -> Result<Option<Document>> {
    let mut schema = None;
    for document in (documents.iter()).filter(|it| !it.is_request && !has_no_token(&it.text)) {
        let tree = match document.tree() {
            Ok(tree) => tree,
            Err(violation) => bail!(
                "{} is not valid GraphQL: {}",
                document.place_at(violation.offset),
                violation.describe()
            ),
        };
        for definition in tree
            .root()
            .children()
            .filter(|it| !it.kind().is_executable_definition())
        {
            let start = document.place_at(span(definition).start);
            let schema = schema.get_or_insert_with(|| Document::at(start.clone(), String::new()));
            schema.append(document, span(definition));
        }
    }
    Ok(schema)
}

fn span(node: Node) -> Range<usize> {
    node.span().expect("the reference places every definition")
}
