//! The schema suite's generated cases: valid schemas, and schemas with one change. The reference
//! says which rule a change breaks, if any.

use gqlconform_reference::Kind;
use graphql_fuzz::rand::RngExt;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::{IndexedRandom, IteratorRandom};
use graphql_fuzz::{Feature, Options, SchemaAwareGenerator};

use crate::suites::engines::syntax::Part;
use crate::suites::{BLOCK, Case, mostly_without_one_of, plainly_spelled};

/// One schema is valid, and the rest are changes to it.
const CASES_OF_A_SCHEMA: usize = 8;
const ATTEMPTS: usize = 8;

/// Not every API has these, so half of the schemas go without each.
const OPTIONAL: [Feature; 4] = [
    Feature::TypeExtensions,
    Feature::DirectiveDefinitions,
    Feature::Directives,
    Feature::Descriptions,
];

const VALUES: [&str; 9] = [
    "0",
    "2147483648",
    "1.5",
    "\"a\"",
    "true",
    "null",
    "A",
    "[0]",
    "{}",
];
const DIRECTIVES: [&str; 5] = ["deprecated", "deprecated", "oneOf", "skip", "undefined"];

/// Definitions to add. `$T` and `$U` are any two of the schema's types, and `$F` is any type.
const ADDITIONS: [&str; 23] = [
    "scalar Mutation",
    "interface Subscription{a:Int}",
    "schema{query:$T}",
    "schema{query:$T mutation:$U}",
    "schema{query:$T mutation:$T}",
    "schema{query:$T query:$U}",
    "schema{query:$T} schema{mutation:Y} type Y{a:Int}",
    "union Y=$T|$U",
    "type Y implements $T{a:Int}",
    "interface Y implements Y{a:Int}",
    "interface Y{a:$T} type Z implements Y{a:$U}",
    "interface Y{a:$F} type Z implements Y{a:$F}",
    "interface X{a:Int} interface Y implements X{a:Int} type Z implements Y{a:Int}",
    "input Y{z:Z!} input Z{y:Y!}",
    "input Y{y:$F}",
    "input Y{y:Y={}}",
    "input Y{a:Int} extend input Y@oneOf",
    "directive@y(a:Int@y)on ARGUMENT_DEFINITION",
    "directive@y on SCALAR scalar Y@y@y",
    "extend type $T{y:$F}",
    "extend type Y{a:Int}",
    "extend union $T=$U",
    "extend enum $T{Y}",
];

pub fn block(rng: &mut StdRng) -> Vec<Case> {
    let mut cases = Vec::new();
    while cases.len() < BLOCK as usize {
        let dropped = OPTIONAL.into_iter().filter(|_| rng.random());
        let options = dropped.fold(plainly_spelled(), Options::without);
        let generator =
            SchemaAwareGenerator::new(options.with_max_size(rng.random_range(300..1500)));
        let sdl = mostly_without_one_of(generator.schema(rng), rng);
        let schema = Part::parse(&sdl).expect("generated SDL parses");
        for _ in 1..CASES_OF_A_SCHEMA {
            let changed = (0..ATTEMPTS).find_map(|_| changed(&schema, rng));
            cases.push(Case::new(changed.unwrap_or_else(|| sdl.clone()), ""));
        }
        cases.push(Case::new(sdl, ""));
    }
    cases
}

fn any_type<'s>(schema: &'s Part, rng: &mut StdRng) -> &'s str {
    let types = schema
        .children
        .iter()
        .filter(|it| it.kind.type_defined().is_some());
    types.choose(rng).map_or("Int", Part::name)
}

/// `None` if the change that was drawn has no place, or breaks the syntax.
fn changed(schema: &Part, rng: &mut StdRng) -> Option<String> {
    let text = if rng.random_ratio(1, 3) {
        let mut addition = (ADDITIONS.choose(rng)?)
            .replace("$T", any_type(schema, rng))
            .replace("$U", any_type(schema, rng));
        while addition.contains("$F") {
            let ty = ["Y", "Z", "Int", any_type(schema, rng)]
                .choose(rng)
                .copied()?;
            let wrapped = ["_", "_", "_!", "[_]", "[_!]!"]
                .choose(rng)?
                .replace('_', ty);
            addition = addition.replacen("$F", &wrapped, 1);
        }
        format!("{} {addition}", schema.print())
    } else {
        // Each kind of node is as likely as another, however many there are of it.
        let kinds = schema.descendants().skip(1).map(|it| it.kind);
        let mut kinds: Vec<_> = kinds.filter(|it| !it.is_leaf() && !it.is_value()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let kind = *kinds.choose(rng)?;
        let sites = schema
            .descendants()
            .enumerate()
            .filter(|it| it.1.kind == kind);
        let (index, part) = sites.choose(rng)?;
        let mut mutant = schema.clone();
        mutant.splice(index, replacement(schema, part, rng)?);
        mutant.print()
    };
    Part::parse(&text).map(|_| text)
}

fn replacement(schema: &Part, part: &Part, rng: &mut StdRng) -> Option<Vec<Part>> {
    let mut new = part.clone();
    match (part.kind.is_type(), rng.random_range(0..9)) {
        (_, 0 | 1) => return Some(Vec::new()),
        (_, 2 | 3) => return Some(vec![new; 2]),
        (true, 4) => {
            new = Part::branch(*[Kind::ListType, Kind::NonNullType].choose(rng)?, vec![new])
        }
        (true, 5) => {
            new = Part::named(Kind::NamedType, ["Undefined", "Int", "String"].choose(rng)?)
        }
        (true, _) => new = Part::named(Kind::NamedType, any_type(schema, rng)),
        (_, 4) => {
            let name = new.children.iter_mut().find(|it| it.kind == Kind::Name)?;
            name.text = (*["__a", "__a", "ID"].choose(rng)?).into();
        }
        (_, 5) => new.children.retain(|it| it.kind == Kind::Name),
        (_, 6) => add(
            &mut new,
            Part::named(Kind::Directive, DIRECTIVES.choose(rng)?),
        )?,
        _ if part.kind == Kind::InputValueDefinition => {
            new.children.retain(|it| !it.kind.is_value());
            add(&mut new, Part::token(VALUES.choose(rng)?))?;
        }
        _ => {
            let ty = Part::branch(Kind::NonNullType, vec![Part::named(Kind::NamedType, "Int")]);
            let mut required = Part::named(Kind::InputValueDefinition, "y");
            required.children.push(ty);
            add(&mut new, required)?;
        }
    }
    Some(vec![new])
}

/// `None` if `parent` has no place for such a child.
fn add(parent: &mut Part, child: Part) -> Option<()> {
    let slots = parent.kind.slots();
    let slot_of = |it: &Part| slots.iter().position(|slot| slot.kinds.contains(&it.kind));
    slot_of(&child)?;
    parent.children.push(child);
    parent.children.sort_by_key(slot_of);
    Some(())
}
