//! Cases to execute. Common faults mask rare ones, so each is small and has few of the features.

use std::collections::BTreeMap;
use std::ops::Range;

use gqlconform_reference::wiring::WORDS;
use gqlconform_reference::{Edition, Goal, Kind, Node, parse};
use graphql_fuzz::rand::RngExt;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::IndexedRandom;
use graphql_fuzz::{Feature, Options, Request, Schema, SchemaAwareGenerator, json};

use serde_json::Value;

use super::Case;

use crate::suites::engines::latest::Latest;
use crate::suites::engines::syntax::Part;
use crate::suites::validate::sharing::add_twin;
use crate::suites::{BLOCK, introspection, mostly_without_one_of, plainly_spelled};

/// No executor sees these, or not every engine's API has them.
const UNUSED: &[Feature] = {
    use Feature::*;
    &[
        Subscriptions,
        Descriptions,
        DirectiveDefinitions,
        VariableDirectives,
        NonAsciiCharacters,
    ]
};
const OF_SCHEMAS: &[Feature] = {
    use Feature::*;
    &[
        Mutations,
        Arguments,
        Directives,
        DefaultValues,
        ListTypes,
        NonNullTypes,
        ImplementsInterfaces,
    ]
};
const OF_REQUESTS: &[Feature] = {
    use Feature::*;
    &[
        Variables,
        Directives,
        DefaultValues,
        Nulls,
        Lists,
        Aliases,
        Fragments,
        TypedInlineFragments,
        TypelessInlineFragments,
        IntrospectionNames,
        MultipleOperations,
    ]
};

fn plain() -> Options {
    UNUSED
        .iter()
        .copied()
        .fold(plainly_spelled(), Options::without)
}

pub fn schema(rng: &mut StdRng) -> String {
    // Introspection shows these.
    let shown = [Feature::Descriptions, Feature::DirectiveDefinitions].into_iter();
    let options = shown
        .filter(|_| rng.random_ratio(1, 5))
        .fold(plain(), Options::with);
    let options = without_some(&options, OF_SCHEMAS, 0.2, rng);
    let generator = SchemaAwareGenerator::new(options.with_max_size(rng.random_range(900..3000)));
    wired(&mostly_without_one_of(generator.schema(rng), rng), rng)
}

pub fn block(sdl: &str, rng: &mut StdRng) -> Vec<Case> {
    thread_local!(static READ: Latest<Schema> = const { Latest::new() });
    let schema = READ.with(|it| it.of(sdl, || Schema::parse(sdl).expect("it is usable")));
    let plain = plain();
    let mut next_case = || {
        if rng.random_ratio(1, 12) {
            return Some(Case::new(sdl, introspection::generated(sdl, rng)));
        }
        let options = without_some(&plain, OF_REQUESTS, 0.35, rng)
            .with_max_depth(rng.random_range(2..=5))
            .with_max_size(rng.random_range(40..240));
        let mut request = SchemaAwareGenerator::new(options).request(rng, &schema);
        if rng.random_ratio(1, 10) {
            add_a_bare_twin(&mut request, rng);
        }
        let is_introspective = ["__schema", "__type("].map(|it| request.document.contains(it));
        (is_introspective == [false; 2]).then(|| Case {
            variables: variables(&request, rng),
            operation_name: operation_name(&request, rng),
            ..Case::new(sdl, request.document)
        })
    };
    let cases = std::iter::repeat_with(&mut next_case).flatten();
    cases.take(BLOCK as usize).collect()
}

/// Adds an operation that is not run, whose variables have the same names and are all required.
fn add_a_bare_twin(request: &mut Request, rng: &mut StdRng) {
    let Some(mut document) = Part::parse(&request.document) else {
        return;
    };
    let given = add_twin(&mut document, rng.random());
    request.operation_name = request.operation_name.take().or(given.map(str::to_owned));
    if rng.random() {
        retype_twin(&mut document);
    }
    let twins = document
        .children
        .iter_mut()
        .filter(|it| it.name() == "Twin");
    for variable in twins
        .flat_map(|it| &mut it.children)
        .filter(|it| it.kind == Kind::VariableDefinition)
    {
        // Being non-null, it may stand wherever it did with a default.
        variable
            .children
            .retain(|it| it.kind == Kind::Variable || !it.kind.is_value());
        for ty in variable
            .children
            .iter_mut()
            .filter(|it| it.kind.is_type() && it.kind != Kind::NonNullType)
        {
            *ty = Part::branch(Kind::NonNullType, vec![ty.clone()]);
        }
    }
    request.document = document.print();
}

/// Makes the twin an operation in which its first variable has another type. Its fragments stay
/// in use by the original.
fn retype_twin(document: &mut Part) -> Option<()> {
    let twin = document
        .children
        .iter_mut()
        .find(|it| it.name() == "Twin")?;
    let name = twin.child(Kind::VariableDefinition)?.name();
    let other = format!("query Twin(${name}:Boolean!){{...@skip(if:${name}){{__typename}}}}");
    *twin = Part::parse(&other)?.children.pop()?;
    Some(())
}

fn without_some(options: &Options, features: &[Feature], odds: f64, rng: &mut StdRng) -> Options {
    let dropped = features.iter().copied().filter(|_| rng.random_bool(odds));
    dropped.fold(options.clone(), Options::without)
}

/// Edits a generated schema so that the wiring shows more: some fields get names that end in its
/// words, and most with arguments become strings, which echo them.
fn wired(sdl: &str, rng: &mut StdRng) -> String {
    let tree = parse(sdl, Goal::Schema, Edition::default()).expect("generated SDL parses");
    let words: Vec<_> = WORDS
        .into_iter()
        .map(|(word, _)| word)
        .filter(|_| rng.random_bool(0.25))
        .collect();
    // By name, so that an object type's field changes as its interface's does.
    let mut changes = BTreeMap::<&str, (Option<String>, bool)>::new();
    let mut edits: Vec<(Option<Range<usize>>, String)> = Vec::new();
    for ty in tree.root().children() {
        for field in ty.children_of(Kind::FieldDefinition) {
            let name = field.name().unwrap_or_default();
            let (new_name, echoes) = changes.entry(name).or_insert_with(|| {
                let word = words.choose(rng).filter(|_| rng.random_bool(0.4));
                (
                    word.map(|word| format!("{name}_{word}")),
                    rng.random_bool(0.8),
                )
            });
            let name = field.child(Kind::Name).and_then(Node::span);
            edits.extend(new_name.clone().map(|new_name| (name, new_name)));
            let arguments = field.children_of(Kind::InputValueDefinition);
            if *echoes && arguments.clone().next().is_some() {
                let mut types = field
                    .descendants()
                    .filter(|it| it.kind() == Kind::NamedType);
                edits.push((types.next_back().and_then(Node::span), "String".into()));
            }
        }
    }
    let mut edits: Vec<_> = (edits.into_iter())
        .filter_map(|(span, text)| Some((span?, text)))
        .collect();
    edits.sort_by_key(|(span, _)| span.start);
    let mut sdl = sdl.to_owned();
    for (span, text) in edits.into_iter().rev() {
        sdl.replace_range(span, &text);
    }
    sdl
}

fn operation_name(request: &Request, rng: &mut StdRng) -> Option<String> {
    match rng.random_range(0..100) {
        0 => None,
        1 => Some("Other".into()),
        _ => request.operation_name.clone(),
    }
}

fn variables(request: &Request, rng: &mut StdRng) -> Option<String> {
    let mut values = Value::Object(request.variables.clone());
    if request.variables.is_empty() {
        return None;
    }
    Some(match rng.random_range(0..8) {
        0..3 => json::mutate_variables(rng, &values.to_string()),
        3 | 4 => {
            respell(&mut values, rng);
            values.to_string()
        }
        _ => values.to_string(),
    })
}

/// Changes one value within `holder` to one that coercion may well take.
fn respell(holder: &mut Value, rng: &mut StdRng) {
    let mut parts: Vec<_> = match holder {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(entries) => entries.values_mut().collect(),
        _ => Vec::new(),
    };
    if parts.is_empty() {
        return;
    }
    let part = parts.swap_remove(rng.random_range(0..parts.len()));
    match part {
        _ if rng.random_bool(0.3) => *part = Value::Null,
        Value::Array(items) if rng.random_bool(0.5) => *part = items.pop().unwrap_or_default(),
        Value::Array(_) | Value::Object(_) => respell(part, rng),
        Value::Number(number) => *part = number.as_f64().into(),
        _ => *part = Value::Null,
    }
}
