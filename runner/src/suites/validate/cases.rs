//! The validate suite's generated cases: valid requests, near misses and mutated requests.

use graphql_fuzz::rand::RngExt;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::IndexedRandom;
use graphql_fuzz::{Feature, Options, Schema, SchemaAwareGenerator, ValidationRule};

use super::mutations::Mutator;
use super::sharing::{add_twin, share_names};
use crate::suites::engines::latest::Latest;
use crate::suites::engines::syntax::Part;
use crate::suites::{BLOCK, Case, introspection, mostly_without_one_of, plainly_spelled};

/// Small cases mask less, and cost less.
const SCHEMA_BYTES: usize = 3000;
const OPERATION_BYTES: usize = 600;
const DEPTH: usize = 6;

fn options() -> Options {
    // graphql-tools leaves it to its caller to fold extensions into their types.
    plainly_spelled()
        .without(Feature::TypeExtensions)
        .with_max_depth(DEPTH)
}

pub fn schema(rng: &mut StdRng) -> String {
    // Not every engine's API has directives, and one refuses most schemas that have interfaces.
    let dropped = [Feature::DirectiveDefinitions, Feature::ImplementsInterfaces].into_iter();
    let options = dropped
        .filter(|_| rng.random_ratio(1, 3))
        .fold(options(), Options::without);
    let sdl = SchemaAwareGenerator::new(options.with_max_size(SCHEMA_BYTES)).schema(rng);
    mostly_without_one_of(sdl, rng)
}

pub fn block(sdl: &str, rng: &mut StdRng) -> Vec<Case> {
    thread_local!(static READ: Latest<(Schema, Mutator)> = const { Latest::new() });
    let read = || {
        (
            Schema::parse(sdl).expect("it is usable"),
            Mutator::for_schema(sdl),
        )
    };
    let (schema, mutator) = &*READ.with(|it| it.of(sdl, read));
    let generator = SchemaAwareGenerator::new(options().with_max_size(OPERATION_BYTES));
    let mut breakable = ValidationRule::ALL.to_vec();
    let mut near_miss = |rng: &mut StdRng| {
        let rule = *breakable.choose(rng)?;
        let miss = generator.near_miss(rng, schema, rule);
        // The search for a place that this schema lacks is long, so it is made only once.
        breakable.retain(|other| miss.is_some() || *other != rule);
        miss
    };
    let operations = (0..BLOCK).map(|at| {
        if at % 32 == 0 {
            return introspection::generated(sdl, rng);
        }
        let miss = (at % 3 == 1).then(|| near_miss(rng)).flatten();
        let operation = miss
            .unwrap_or_else(|| generator.request(rng, schema))
            .document;
        let operation = with_shared_names(operation, rng);
        match at % 3 {
            2 => mutator.mutate(rng, &operation).unwrap_or(operation),
            _ => operation,
        }
    });
    operations
        .map(|operation| Case::new(sdl, operation))
        .collect()
}

/// One document in four gets a twin of its operation, or its names from one series, or both.
fn with_shared_names(operation: String, rng: &mut StdRng) -> String {
    let choice = rng.random_range(0..12);
    let Some(mut document) = (choice < 3).then(|| Part::parse(&operation)).flatten() else {
        return operation;
    };
    if choice < 2 {
        add_twin(&mut document, rng.random());
    }
    if choice > 0 {
        share_names(&mut document);
    }
    document.print()
}
