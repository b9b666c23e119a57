//! Small changes to a valid operation, in the schema's own words. Some keep it valid.

use gqlconform_reference::Kind;
use graphql_fuzz::rand::RngExt;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::{IndexedRandom, IteratorRandom};

use crate::suites::engines::syntax::Part;

const ATTEMPTS: usize = 8;
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "0", "2147483648", "1.5", "1e999", "\"s\"", "true", "null", "UNKNOWN", "$undefined",
    "[]", "[null]", "[[]]", "{}", "{a:0}", "{a:0 a:0}", "{a:$undefined}",
];
const META_FIELDS: &[&str] = &[
    "__typename",
    "__schema{__typename}",
    "__type(name:\"\"){name}",
    "__a",
];

pub struct Mutator {
    schema: Option<Part>,
}

fn any_of<'p>(
    rng: &mut StdRng,
    document: &'p Part,
    fits: impl Fn(Kind) -> bool,
) -> Option<&'p Part> {
    document
        .descendants()
        .filter(|it| fits(it.kind))
        .choose(rng)
}

fn is_a_selection(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Field | Kind::InlineFragment | Kind::FragmentSpread
    )
}

fn with_alias(field: &Part, alias: &str) -> Part {
    let rest = field
        .children
        .iter()
        .filter(|it| it.kind != Kind::Alias)
        .cloned();
    let children = [Part::leaf(Kind::Alias, alias)].into_iter().chain(rest);
    Part::branch(Kind::Field, children.collect())
}

fn fragment_on(definition: &Part, selection: Part) -> Part {
    let condition = Part::named(Kind::NamedType, definition.name());
    let selections = Part::branch(Kind::SelectionSet, vec![selection]);
    Part::branch(Kind::InlineFragment, vec![condition, selections])
}

fn typename_on(definition: &Part) -> Part {
    fragment_on(definition, Part::named(Kind::Field, "__typename"))
}

fn is_abstract(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::InterfaceTypeDefinition | Kind::UnionTypeDefinition
    )
}

impl Mutator {
    pub fn for_schema(sdl: &str) -> Self {
        Self {
            schema: Part::parse(sdl),
        }
    }

    /// `None` if no change that was tried left the syntax valid.
    pub fn mutate(&self, rng: &mut StdRng, operation: &str) -> Option<String> {
        let original = Part::parse(operation)?;
        if rng.random_ratio(1, 12)
            && let Some(mutant) = self.with_two_abstract_types(rng, &original)
        {
            return Some(mutant.print());
        }
        let is_a_site = |kind: Kind| {
            !matches!(
                kind,
                Kind::Name | Kind::Alias | Kind::Document | Kind::SelectionSet
            )
        };
        (0..ATTEMPTS).find_map(|_| {
            let sites = original.descendants().enumerate();
            let (index, part) = sites.filter(|(_, it)| is_a_site(it.kind)).choose(rng)?;
            let mut mutant = original.clone();
            mutant.splice(index, self.replacement(rng, &original, part)?);
            Some(mutant.print()).filter(|text| Part::parse(text).is_some())
        })
    }

    /// Spreads an abstract type within one, which a site that is drawn blindly seldom is.
    fn with_two_abstract_types(&self, rng: &mut StdRng, original: &Part) -> Option<Part> {
        let schema = self.schema.as_ref()?;
        let abstracts = || schema.children.iter().filter(|it| is_abstract(it.kind));
        let is_of_one = |holder: &Part| {
            let ty = holder.children.iter().find(|it| it.kind.is_type());
            let named = ty.and_then(|it| it.descendants().find(|it| it.kind == Kind::NamedType));
            named.is_some_and(|named| abstracts().any(|it| it.name() == named.name()))
        };
        let is_a_site = |part: &Part| match part.kind {
            Kind::Field => (schema.descendants()).any(|it| {
                it.kind == Kind::FieldDefinition && it.name() == part.name() && is_of_one(it)
            }),
            kind => {
                matches!(kind, Kind::InlineFragment | Kind::FragmentDefinition) && is_of_one(part)
            }
        };
        let sites = original.descendants().enumerate();
        let sites = sites.filter(|(_, it)| it.child(Kind::SelectionSet).is_some() && is_a_site(it));
        let (index, site) = sites.choose(rng)?;
        let (mut site, mut mutant) = (site.clone(), original.clone());
        (site.children.last_mut()?.children).push(typename_on(abstracts().choose(rng)?));
        mutant.splice(index, vec![site]);
        Some(mutant)
    }

    fn replacement(&self, rng: &mut StdRng, document: &Part, part: &Part) -> Option<Vec<Part>> {
        let schema = self.schema.as_ref()?;
        let wrapped = |kind| Part::branch(kind, vec![part.clone()]);
        let one = match (part.kind, rng.random_range(0..6)) {
            (kind, 0 | 1) if kind.is_value() => Part::token(VALUES.choose(rng)?),
            (kind, 2) if kind.is_value() => wrapped(Kind::ListValue),
            (kind, 3) if kind.is_value() => any_of(rng, schema, Kind::is_value)?.clone(),
            (kind, _) if kind.is_value() => any_of(rng, document, Kind::is_value)?.clone(),
            (kind, 0) if kind.is_type() => wrapped(Kind::ListType),
            (kind, 1) if kind.is_type() => wrapped(Kind::NonNullType),
            (Kind::NamedType, _) => any_of(rng, schema, |it| it == Kind::NamedType)?.clone(),
            (kind, _) if kind.is_type() => part.children.first()?.clone(),
            (Kind::Operation, _) => Part::leaf(
                Kind::Operation,
                ["query", "mutation", "subscription"].choose(rng)?,
            ),
            (_, 0) => return Some(Vec::new()),
            (Kind::Field, 1..=3) => return self.rivals(rng, document, part),
            (kind, 4) if is_a_selection(kind) => {
                let meta = Part::parse(&format!("{{{}}}", META_FIELDS.choose(rng)?))?;
                meta.descendants()
                    .find(|it| it.kind == Kind::Field)?
                    .clone()
            }
            (kind, _) if is_a_selection(kind) && rng.random() => {
                // So that any two composite types meet in a spread.
                let is_composite = |it| is_abstract(it) || it == Kind::ObjectTypeDefinition;
                return Some(vec![
                    part.clone(),
                    typename_on(any_of(rng, schema, is_composite)?),
                ]);
            }
            (kind, _) if is_a_selection(kind) => {
                return Some(vec![
                    part.clone(),
                    any_of(rng, document, is_a_selection)?.clone(),
                ]);
            }
            (_, 1 | 2) => return Some(vec![part.clone(); 2]),
            (kind, _) => any_of(rng, document, |it| it == kind)?.clone(),
        };
        Some(vec![one])
    }

    /// A field, and another selection of the same response name, which may or may not merge with it.
    fn rivals(&self, rng: &mut StdRng, document: &Part, field: &Part) -> Option<Vec<Part>> {
        let name = field
            .child(Kind::Alias)
            .map_or(field.name(), |alias| &alias.text);
        if rng.random_ratio(1, 3) {
            // Two objects that may both stand for this one, each with a field of its own.
            let mut branch = || {
                let object = any_of(rng, self.schema.as_ref()?, |it| {
                    it == Kind::ObjectTypeDefinition
                })?;
                let own = any_of(rng, object, |it| it == Kind::FieldDefinition)?.name();
                let own = if rng.random_ratio(1, 6) {
                    "__typename"
                } else {
                    own
                };
                Some(fragment_on(
                    object,
                    with_alias(&Part::named(Kind::Field, own), "rival"),
                ))
            };
            return Some(vec![branch()?, branch()?]);
        }
        let mut rival = field.clone();
        let inner = field.descendants().enumerate().skip(1);
        match inner
            .filter(|(_, it)| it.kind.is_value() || it.kind == Kind::Field)
            .choose(rng)
        {
            Some((index, inner)) if inner.kind == Kind::Field => {
                let name = inner
                    .child(Kind::Alias)
                    .map_or(inner.name(), |alias| &alias.text);
                let sibling = any_of(rng, field, |it| it == Kind::Field)?;
                rival.splice(index, vec![with_alias(sibling, name)]);
            }
            Some((index, inner)) => {
                let other = any_of(rng, document, |it| {
                    it == inner.kind || it == Kind::NullValue
                })?;
                let mut other = other.clone();
                if other.kind == Kind::ListValue {
                    other.children.pop();
                }
                rival.splice(index, vec![other]);
            }
            None => rival = with_alias(any_of(rng, document, |it| it == Kind::Field)?, name),
        }
        Some(vec![field.clone(), rival])
    }
}
