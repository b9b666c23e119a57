//! The plan suite: a federation query planner, on supergraphs and operations that validate.
//!
//! No spec says what a plan must be, so a planner may give any plan or error. It may not die, take
//! too long, or change its mind.

use std::cell::RefCell;

use gqlconform_reference::Kind;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Feature, FederationForm, Schema, SchemaAwareGenerator};

use super::syntax::Part;
use super::validate::{is_valid, multiplying_fragments, shape_of};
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

thread_local! {
    /// The latest supergraph, and what clients see of it.
    static PUBLIC_SCHEMA: RefCell<(String, Option<String>)> = RefCell::default();
}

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
        vec![Case::new(SMALL_SUPERGRAPH, multiplying_fragments("a"))]
    }

    fn expect<'c>(&self, case: &'c Case, _: Option<&Answer>) -> Option<Box<dyn Expectation + 'c>> {
        // A router validates an operation first, and answers introspection itself.
        let is_routed = !case.operation.contains("__schema") && !case.operation.contains("__type(");
        let public = PUBLIC_SCHEMA.with_borrow_mut(|(supergraph, public)| {
            if *supergraph != case.schema {
                (*supergraph, *public) = (case.schema.clone(), public_schema(&case.schema));
            }
            public.clone()
        })?;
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
        Topic {
            rule: "Executing Requests",
            phrase: self.0,
        }
    }

    fn judge(&self, _: &Answer) -> Option<Divergence> {
        None
    }

    fn cause(&self, _: &Answer, _: &Divergence) -> Cause {
        unreachable!("no plan and no error is a divergence")
    }
}
