//! Edits that make a valid document use one name in several scopes, and keep it valid. An engine
//! that carries anything from one scope into the next goes wrong only on such a document.

use std::collections::HashMap;

use gqlconform_reference::Kind;

use crate::suites::engines::syntax::Part;

/// Adds a copy of the first operation, which shares its fragments and the names of its variables.
/// An anonymous operation gets the name that is returned.
pub fn add_twin(document: &mut Part, is_first: bool) -> Option<&'static str> {
    let definitions = &mut document.children;
    let at = definitions
        .iter()
        .position(|it| it.kind == Kind::OperationDefinition)?;
    let named = |operation: &Part, name| {
        let mut operation = operation.clone();
        operation.children.retain(|it| it.kind != Kind::Name);
        let keyword = operation
            .children
            .iter()
            .position(|it| it.kind == Kind::Operation);
        operation.children.insert(
            keyword.unwrap_or_default() + 1,
            Part::leaf(Kind::Name, name),
        );
        operation
    };
    let given = definitions[at].name().is_empty().then_some("Original");
    if let Some(name) = given {
        definitions[at] = named(&definitions[at], name);
    }
    let twin = named(&definitions[at], "Twin");
    definitions.insert(if is_first { 0 } else { definitions.len() }, twin);
    given
}

/// Names the operations, the fragments, the aliases and each operation's variables from one series.
/// A variable that a fragment uses keeps its name, as several operations may define it.
pub fn share_names(document: &mut Part) {
    let fragments = document
        .children
        .iter()
        .filter(|it| it.kind == Kind::FragmentDefinition);
    let shared = fragments
        .flat_map(Part::descendants)
        .filter(|it| it.kind == Kind::Variable);
    let shared: Vec<_> = shared.map(|it| it.name().to_owned()).collect();
    let mut scopes = HashMap::<Kind, Vec<String>>::new();
    for definition in &mut document.children {
        scopes.remove(&Kind::Variable);
        definition.edit(&mut |part| {
            let scope = match part.kind {
                Kind::FragmentSpread => Kind::FragmentDefinition,
                Kind::Variable if shared.iter().any(|it| it == part.name()) => return,
                Kind::Variable
                | Kind::Alias
                | Kind::FragmentDefinition
                | Kind::OperationDefinition => part.kind,
                _ => return,
            };
            let name = match part.children.iter_mut().find(|it| it.kind == Kind::Name) {
                Some(name) => &mut name.text,
                None if scope == Kind::Alias => &mut part.text,
                None => return,
            };
            let names = scopes.entry(scope).or_default();
            if !names.contains(name) {
                names.push(name.clone());
            }
            *name = format!("n{}", names.iter().take_while(|it| *it != name).count());
        });
    }
}
