//! The plan suite: a federation query planner, on supergraphs and operations that validate.
//!
//! No spec says what a plan must be, so a planner may give any plan or error. It may not die, take
//! too long, or change its mind.

mod supergraphs;

use gqlconform_reference::schema::{self, SchemaError};
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Feature, FederationForm, Schema, SchemaAwareGenerator};

use super::engines::latest::Latest;
use super::validate::schemas::{numbered, valid_operation};
use super::validate::{MULTIPLYING, multiplying_fragments, topic_of};
use super::{
    Answer, BLOCK, Case, Cause, Divergence, EngineSuite, Excluded, Expectation, SuiteName, Topic,
    plainly_spelled,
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

/// What operations on a supergraph are generated against.
fn client_schema(supergraph: &str) -> Result<Schema, SchemaError> {
    numbered(&public_schema(supergraph)?).map_err(|error| {
        SchemaError::new(format!("without what is `@inaccessible`, {error}"), None)
    })
}

fn operations(supergraph: &str, schema: &Schema, count: u64, rng: &mut StdRng) -> Vec<Case> {
    let options = (plainly_spelled().without(Feature::IntrospectionNames))
        .without(Feature::MultipleOperations)
        .with_max_depth(DEPTH)
        .with_max_size(OPERATION_BYTES);
    let generator = SchemaAwareGenerator::new(options);
    let operations = (0..count).map(|_| generator.request(rng, schema).document);
    operations.map(|it| Case::new(supergraph, it)).collect()
}

pub struct Planning;

impl EngineSuite for Planning {
    fn name(&self) -> SuiteName {
        SuiteName::Plan
    }

    fn engines(&self) -> &'static [&'static str] {
        &["hive-router-query-planner"]
    }

    fn witness(&self) -> Option<&'static str> {
        None
    }

    fn cases(&self, rng: &mut StdRng) -> Vec<Case> {
        let mut cases = Vec::new();
        for (source, count) in SUPERGRAPHS {
            let (supergraph, schema) = loop {
                let supergraph = source.supergraph(rng);
                if let Ok(schema) = client_schema(&supergraph) {
                    break (supergraph, schema);
                }
            };
            cases.extend(operations(&supergraph, &schema, count, rng));
        }
        cases
    }

    fn usable_schema(&self, sdl: &str) -> Result<String, SchemaError> {
        let schema = schema::Schema::read(sdl)?;
        schema.check_structure()?;
        if schema.named("join__Graph").is_none() {
            let message = "this is no supergraph, as it lacks `enum join__Graph`: compose the subgraphs first";
            return Err(SchemaError::new(message, None));
        }
        client_schema(sdl).map(|_| sdl.to_owned())
    }

    fn cases_for(&self, supergraph: &str, rng: &mut StdRng) -> Vec<Case> {
        thread_local!(static READ: Latest<Schema> = const { Latest::new() });
        let read = || client_schema(supergraph).expect("it is usable");
        operations(
            supergraph,
            &READ.with(|it| it.of(supergraph, read)),
            BLOCK,
            rng,
        )
    }

    fn fixed_cases(&self) -> Vec<Case> {
        vec![Case::new(SMALL_SUPERGRAPH, multiplying_fragments("a"))]
    }

    fn expectation<'c>(
        &self,
        case: &'c Case,
        _: Option<&Answer>,
    ) -> Result<Box<dyn Expectation + 'c>, Excluded> {
        thread_local!(static PUBLIC: Latest<Result<schema::Schema, SchemaError>> = const { Latest::new() });
        if case.operation.contains("__schema") || case.operation.contains("__type(") {
            return Err(Excluded(
                "a router answers introspection without a plan".into(),
            ));
        }
        // A router validates an operation first. A malformed supergraph is the planner's to refuse.
        let read = || schema::Schema::read(&public_schema(&case.schema)?);
        match &*PUBLIC.with(|it| it.of(&case.schema, read)) {
            Ok(public) => valid_operation(public, &case.operation)?,
            Err(error) => return Err(Excluded(format!("the supergraph cannot be read: {error}"))),
        };
        Ok(Box::new(AnyAnswer(case)))
    }

    fn cases_per_repeat(&self) -> u64 {
        4
    }
}

struct AnyAnswer<'c>(&'c Case);

impl Expectation for AnyAnswer<'_> {
    fn topic(&self) -> Topic {
        let mut topic = topic_of(&self.0.operation, "Executing Requests");
        if topic.death_key == MULTIPLYING {
            // It visits a fragment once.
            topic.rule = "Field Collection";
        }
        topic
    }

    fn judge(&self, _: &Answer) -> Option<Divergence> {
        None
    }

    fn cause(&self, _: &Answer, _: &Divergence) -> Cause {
        unreachable!("no plan and no error is a divergence")
    }
}
