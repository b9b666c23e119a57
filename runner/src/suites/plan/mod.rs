//! The plan suite: a federation query planner, on supergraphs and operations that validate.
//!
//! No spec says what a plan must be, so a planner may give any plan or error. It may not die, take
//! too long, or change its mind.

mod supergraphs;

use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Feature, FederationForm, Schema, SchemaAwareGenerator};

use super::latest::Latest;
use super::validate::{MULTIPLYING, ORDINARY, is_valid, multiplying_fragments, shape_of};
use super::{
    Answer, BLOCK, Case, Cause, Divergence, Expectation, Suite, SuiteName, Topic, plainly_spelled,
};
use supergraphs::{Source, public_schema};

/// Most malformed supergraphs give no planner, so each gets few operations.
const SUPERGRAPHS: [(Source, u64); 5] = [
    (Source::Composed, BLOCK / 2),
    (Source::Written(FederationForm::WellFormed), BLOCK / 2 - 12),
    (Source::Written(FederationForm::Malformed), 4),
    (Source::Written(FederationForm::Malformed), 4),
    (Source::Written(FederationForm::Malformed), 4),
];
const OPERATION_BYTES: usize = 600;
const DEPTH: usize = 6;

pub const SMALL_SUPERGRAPH: &str = "enum join__Graph{A@join__graph(name:\"a\" url:\"\")} \
    type Query@join__type(graph:A){a:Int}";

thread_local!(static PUBLIC_SCHEMA: Latest<Option<String>> = const { Latest::new() });

pub struct Planning;

impl Suite for Planning {
    fn name(&self) -> SuiteName {
        SuiteName::Plan
    }

    fn engines(&self) -> &'static [&'static str] {
        &["hive-router-query-planner"]
    }

    fn reference(&self) -> Option<&'static str> {
        None
    }

    fn cases(&self, rng: &mut StdRng) -> Vec<Case> {
        let options = (plainly_spelled().without(Feature::IntrospectionNames))
            .without(Feature::MultipleOperations)
            .with_max_depth(DEPTH)
            .with_max_size(OPERATION_BYTES);
        let generator = SchemaAwareGenerator::new(options);
        let mut cases = Vec::new();
        for (source, count) in SUPERGRAPHS {
            let (supergraph, schema) = loop {
                let supergraph = source.supergraph(rng);
                if let Some(Ok(schema)) = public_schema(&supergraph).map(|sdl| Schema::parse(&sdl))
                {
                    break (supergraph, schema);
                }
            };
            cases.extend(
                (0..count)
                    .map(|_| Case::new(&supergraph, generator.request(rng, &schema).document)),
            );
        }
        cases
    }

    fn fixed_cases(&self) -> Vec<Case> {
        vec![Case::new(SMALL_SUPERGRAPH, multiplying_fragments("a"))]
    }

    fn expect<'c>(&self, case: &'c Case, _: Option<&Answer>) -> Option<Box<dyn Expectation + 'c>> {
        // A router validates an operation first, and answers introspection itself.
        let is_routed = !case.operation.contains("__schema") && !case.operation.contains("__type(");
        let public = PUBLIC_SCHEMA.with(|it| it.of(&case.schema, || public_schema(&case.schema)));
        let public = public.as_deref()?;
        if !is_routed || !is_valid(&Case::new(public, &case.operation)) {
            return None;
        }
        Some(Box::new(AnyAnswer(shape_of(case))))
    }

    fn cases_per_repeat(&self) -> u64 {
        4
    }
}

/// With the words for its case.
struct AnyAnswer(&'static str);

impl Expectation for AnyAnswer {
    fn topic(&self) -> Topic {
        let rule = match self.0 {
            // It visits a fragment once.
            MULTIPLYING => "Field Collection",
            _ => "Executing Requests",
        };
        Topic {
            rule,
            phrase: self.0,
            explains_a_death: self.0 != ORDINARY,
        }
    }

    fn judge(&self, _: &Answer) -> Option<Divergence> {
        None
    }

    fn cause(&self, _: &Answer, _: &Divergence) -> Cause {
        unreachable!("no plan and no error is a divergence")
    }
}
