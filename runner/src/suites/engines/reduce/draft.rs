//! A case while it is being reduced, and the edits that keep its three parts in step.

use std::collections::{BTreeSet, HashSet};

use gqlconform_reference::{Count, Kind};

use crate::suites::Case;
use crate::suites::engines::syntax::{Part, json};

const SCHEMA: usize = 0;
const OPERATION: usize = 1;
const VARIABLES: usize = 2;

#[derive(Clone)]
pub struct Draft {
    /// Three documents: the schema, the operation, and one that holds the variables, if any.
    root: Part,
    pub operation_name: Option<String>,
}

pub fn defines_a_type(kind: Kind) -> bool {
    kind.type_defined() == Some(kind)
}

/// The kind of node that refers to a definition of this kind.
fn kind_of_use(definition: Kind) -> Option<Kind> {
    match definition {
        Kind::VariableDefinition => Some(Kind::Variable),
        Kind::FragmentDefinition => Some(Kind::FragmentSpread),
        Kind::DirectiveDefinition => Some(Kind::Directive),
        kind => defines_a_type(kind).then_some(Kind::NamedType),
    }
}

fn is_a_name(part: &Part) -> bool {
    matches!(part.kind, Kind::Name | Kind::Alias | Kind::EnumValue)
}

/// Removes the nodes that are `doomed`, and each that cannot stand without one. False if `part` is one.
fn survives(part: &mut Part, doomed: &impl Fn(&Part) -> bool) -> bool {
    if doomed(part) {
        return false;
    }
    let mut lost = Vec::new();
    part.children.retain_mut(|child| {
        let stays = survives(child, doomed);
        lost.extend((!stays).then_some(child.kind));
        stays
    });
    let is_vital = |kind: Kind| match (part.kind, kind) {
        (_, Kind::SelectionSet) | (Kind::InlineFragment, Kind::NamedType) => true,
        (Kind::SelectionSet, _) => part.children.is_empty(),
        (Kind::InputObjectTypeDefinition, Kind::InputValueDefinition)
        | (Kind::UnionTypeDefinition, Kind::NamedType)
        | (_, Kind::FieldDefinition | Kind::EnumValueDefinition | Kind::OperationTypeDefinition) => {
            part.child(kind).is_none()
        }
        (parent, _) => {
            (parent.slots().iter()).any(|it| it.count == Count::One && it.kinds.contains(&kind))
        }
    };
    !lost.into_iter().any(is_vital)
}

impl Draft {
    /// `None` if the schema or the operation does not parse.
    pub fn of(case: &Case) -> Option<Self> {
        let variables = Vec::from_iter(case.variables.as_deref().map(json::parse));
        let document = |text: &str| match text {
            "" => Some(Part::branch(Kind::Document, Vec::new())),
            text => Part::parse(text),
        };
        let parts = vec![
            document(&case.schema)?,
            document(&case.operation)?,
            Part::branch(Kind::Document, variables),
        ];
        Some(Self {
            root: Part::branch(Kind::Document, parts),
            operation_name: case.operation_name.clone(),
        })
    }

    pub fn to_case(&self) -> Case {
        Case {
            schema: self.schema().print(),
            operation: self.operation().print(),
            variables: self.variables().map(json::print),
            operation_name: self.operation_name.clone(),
        }
    }

    pub fn schema(&self) -> &Part {
        &self.root.children[SCHEMA]
    }

    pub fn schema_mut(&mut self) -> &mut Part {
        &mut self.root.children[SCHEMA]
    }

    pub fn operation(&self) -> &Part {
        &self.root.children[OPERATION]
    }

    pub fn operation_mut(&mut self) -> &mut Part {
        &mut self.root.children[OPERATION]
    }

    pub fn variables(&self) -> Option<&Part> {
        self.root.children[VARIABLES].children.first()
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Part> {
        self.root.descendants()
    }

    /// The node at a site, with its index among [`Draft::nodes`]. Sites start at the operation,
    /// as the schema can only shrink after it has.
    pub fn site(&self, site: usize) -> Option<(usize, &Part)> {
        let operation = 1 + self.schema().descendants().count();
        let later = self.nodes().enumerate().skip(operation);
        (later.chain(self.nodes().enumerate().take(operation)))
            .filter(|(_, part)| part.kind != Kind::Document)
            .nth(site)
    }

    pub fn spliced(&self, index: usize, with: Vec<Part>) -> Self {
        let mut draft = self.clone();
        draft.root.splice(index, with);
        draft
    }

    pub fn edited(&self, mut change: impl FnMut(&mut Part)) -> Self {
        let mut draft = self.clone();
        draft.root.edit(&mut change);
        draft
    }

    fn remove(&mut self, doomed: impl Fn(&Part) -> bool) {
        survives(&mut self.root, &doomed);
    }

    pub fn without_descriptions(&self) -> Self {
        let mut draft = self.clone();
        draft.remove(|part| part.kind == Kind::Description);
        draft
    }

    /// Each name once, in the order of first use.
    pub fn names(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        // A token of JSON has the kind of an enum value too.
        let is_a_word = |text: &str| {
            !matches!(text, "true" | "false" | "null")
                && text.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        };
        let names = self.nodes().filter(|part| {
            is_a_name(part) && (part.kind != Kind::EnumValue || is_a_word(&part.text))
        });
        (names.filter(|name| seen.insert(&name.text)))
            .map(|name| name.text.clone())
            .collect()
    }

    /// The names of fields, arguments, enum values and directives that no request mentions.
    pub fn names_of_the_schema_alone(&self) -> Vec<String> {
        let request = self.root.children[OPERATION..].iter();
        let leaves = request.flat_map(Part::descendants);
        let mut taken: HashSet<_> = leaves.map(|leaf| leaf.text.trim_matches('"')).collect();
        let members = self.schema().descendants().filter(|part| {
            use Kind::*;
            let kinds = [FieldDefinition, InputValueDefinition, EnumValueDefinition];
            kinds.contains(&part.kind) || part.kind == DirectiveDefinition
        });
        (members.map(Part::name).filter(|name| taken.insert(name)))
            .map(str::to_owned)
            .collect()
    }

    fn definitions(&self) -> BTreeSet<String> {
        let definitions = self.nodes().filter(|it| kind_of_use(it.kind).is_some());
        definitions.map(|it| it.name().to_owned()).collect()
    }

    /// Without all that mentions one of the names, or a definition that went with them.
    pub fn erased(&self, names: &[String]) -> Self {
        let mut draft = self.clone();
        let mut names: BTreeSet<_> = names.iter().cloned().collect();
        while !names.is_empty() {
            let before = draft.definitions();
            draft.remove(|part| is_a_name(part) && names.contains(&part.text));
            names = &before - &draft.definitions();
        }
        draft.without_orphans_since(self)
    }

    fn uses(&self) -> BTreeSet<(Kind, String)> {
        let mut uses = BTreeSet::new();
        for parent in self
            .nodes()
            .filter(|it| it.kind != Kind::VariableDefinition)
        {
            let kinds = [Kind::Variable, Kind::FragmentSpread, Kind::Directive];
            let children = parent.children.iter().filter(|it| kinds.contains(&it.kind));
            uses.extend(children.map(|it| (it.kind, it.name().to_owned())));
        }
        let types = self.nodes().filter(|it| it.kind == Kind::NamedType);
        uses.extend(types.map(|it| (it.kind, it.name().to_owned())));
        uses
    }

    /// Without the definitions that `earlier` used and this draft does not.
    pub fn without_orphans_since(&self, earlier: &Self) -> Self {
        let (mut draft, mut used) = (self.clone(), earlier.uses());
        loop {
            let still_used = draft.uses();
            let orphans = &used - &still_used;
            if orphans.is_empty() {
                break;
            }
            let is_orphan = |kind, part: &Part| orphans.contains(&(kind, part.name().to_owned()));
            let is_a_root =
                |part: &Part| ["Query", "Mutation", "Subscription"].contains(&part.name());
            draft.remove(|part| {
                kind_of_use(part.kind).is_some_and(|kind| is_orphan(kind, part)) && !is_a_root(part)
            });
            for values in &mut draft.root.children[VARIABLES].children {
                (values.children).retain(|value| !is_orphan(Kind::Variable, value));
            }
            used = still_used;
        }
        let has_it = |draft: &Self, name: &str| {
            let mut definitions = draft.operation().children.iter();
            definitions.any(|it| it.is(Kind::OperationDefinition, name))
        };
        let name = draft.operation_name.take();
        draft.operation_name = name.filter(|it| has_it(&draft, it) || !has_it(earlier, it));
        draft
    }

    /// Renames whole words, in strings too, since those may hold field sets and enum values.
    pub fn renamed(&self, renames: &[(String, String)]) -> Self {
        let rename = |text: &str| -> String {
            let is_in_a_word = |it: &u8| it.is_ascii_alphanumeric() || *it == b'_';
            let words = (text.as_bytes()).chunk_by(|a, b| is_in_a_word(a) == is_in_a_word(b));
            let words = words.map(|word| {
                let found = renames.iter().find(|(old, _)| old.as_bytes() == word);
                String::from_utf8_lossy(found.map_or(word, |(_, new)| new.as_bytes()))
            });
            words.collect()
        };
        let mut draft = self.edited(|part| {
            if is_a_name(part) || part.kind == Kind::StringValue {
                part.text = rename(&part.text);
            }
        });
        draft.operation_name = self.operation_name.as_deref().map(rename);
        draft
    }
}
