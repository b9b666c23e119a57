//! The plan suite: a federation query planner, on supergraphs and operations that validate.
//!
//! No spec says what a plan must be, so a planner may give any plan or error. It may not die, take
//! too long, or change its mind.

use gqlconform_reference::Kind;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Feature, FederationForm, Schema, SchemaAwareGenerator};

use super::syntax::Part;
use super::validate::{doubling_fragments, is_valid};
use super::{
    Answer, BLOCK, Case, Cause, Divergence, Expectation, Suite, SuiteName, Topic, plainly_spelled,
};

/// Most malformed supergraphs give no planner, so each gets few operations.
const SUPERGRAPHS: [(FederationForm, u64); 5] = [
    (FederationForm::WellFormed, BLOCK / 2),
    (FederationForm::WellFormed, BLOCK / 2 - 12),
    (FederationForm::Malformed, 4),
    (FederationForm::Malformed, 4),
    (FederationForm::Malformed, 4),
];
const OPERATION_BYTES: usize = 600;
const DEPTH: usize = 6;

const SMALL_SUPERGRAPH: &str = "enum join__Graph{A@join__graph(name:\"a\" url:\"\")} \
    type Query@join__type(graph:A){a:Int}";

pub struct Planning;

/// What clients see of a supergraph.
fn public_schema(supergraph: &str) -> Option<String> {
    let mut schema = Part::parse(supergraph)?;
    let is_hidden = |part: &Part| {
        part.children
            .iter()
            .any(|it| it.is(Kind::Directive, "inaccessible"))
    };
    let hidden = schema.children.iter().filter(|it| is_hidden(it));
    let hidden: Vec<_> = hidden.map(|it| it.name().to_owned()).collect();
    schema.edit(&mut |part| {
        let is_a_hidden_type =
            |it: &Part| it.kind == Kind::NamedType && hidden.iter().any(|name| name == it.name());
        if matches!(
            part.kind,
            Kind::UnionTypeDefinition | Kind::ObjectTypeDefinition
        ) {
            part.children.retain(|it| !is_a_hidden_type(it));
        }
        part.children.retain(|it| !is_hidden(it));
    });
    Some(schema.print())
}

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
        for (form, count) in SUPERGRAPHS {
            let (supergraph, schema) = loop {
                let supergraph = form.supergraph(rng);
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
        vec![Case::new(SMALL_SUPERGRAPH, doubling_fragments(8, "a"))]
    }

    fn expect<'c>(&self, case: &'c Case, _: Option<&Answer>) -> Option<Box<dyn Expectation + 'c>> {
        // A router validates an operation first, and answers introspection itself.
        let is_routed = !case.operation.contains("__schema") && !case.operation.contains("__type(");
        let is_public = if case.schema.contains("@inaccessible") {
            is_valid(&Case::new(public_schema(&case.schema)?, &case.operation))
        } else {
            is_valid(case)
        };
        (is_routed && is_public).then(|| Box::new(AnyAnswer) as _)
    }

    fn cases_per_repeat(&self) -> u64 {
        2
    }
}

struct AnyAnswer;

impl Expectation for AnyAnswer {
    fn topic(&self) -> Topic {
        Topic {
            rule: "Executing Requests",
            phrase: "a valid operation",
        }
    }

    fn judge(&self, _: &Answer) -> Option<Divergence> {
        None
    }

    fn cause(&self, _: &Answer, _: &Divergence) -> Cause {
        unreachable!("no plan and no error is a divergence")
    }
}
