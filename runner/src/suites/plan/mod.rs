//! The plan suite: a valid operation on a composed supergraph must get a plan, and that plan must
//! give the response that one server would. `gqlconform-federation` runs the plans.

mod confirm;
mod expectation;
mod operations;
mod reduce;
mod supergraphs;

use gqlconform_adapters::{PLANNER, ROUTER};
use gqlconform_reference::schema::{Schema, SchemaError};
use graphql_fuzz::FederationForm;
use graphql_fuzz::rand::rngs::StdRng;
use serde_json::Value;

use super::engines::latest::Latest;
use super::validate::multiplying_fragments;
use super::{Answer, BLOCK, Case, Confirmer, EngineSuite, Excluded, Expectation, SuiteName};
use expectation::RightPlan;
use operations::Operations;

/// Of a block's cases, so many are on a malformed supergraph. Most of those give no planner.
const MALFORMED: u64 = 4;
/// The rest are shared among so many composed ones.
const COMPOSED: u64 = 2;

pub const SMALL_SUPERGRAPH: &str = "enum join__Graph{A@join__graph(name:\"a\" url:\"\")} \
    type Query@join__type(graph:A){a:Int}";

pub struct Planning;

impl EngineSuite for Planning {
    fn name(&self) -> SuiteName {
        SuiteName::Plan
    }

    fn engines(&self) -> &'static [&'static str] {
        &[PLANNER.name]
    }

    fn further_engines(&self) -> &'static [&'static str] {
        &[ROUTER.name]
    }

    fn witness(&self) -> Option<&'static str> {
        None
    }

    fn confirmer(&self) -> Option<Box<dyn Confirmer>> {
        Some(Box::new(confirm::RealTools::default()))
    }

    fn cases(&self, rng: &mut StdRng) -> Vec<Case> {
        let mut cases = Vec::new();
        for _ in 0..COMPOSED {
            let operations =
                Operations::on(&supergraphs::composed(rng)).expect("a test reads each");
            cases.extend(operations.generate((BLOCK - MALFORMED) / COMPOSED, rng));
        }
        let operations = loop {
            if let Ok(operations) = Operations::on(&FederationForm::Malformed.supergraph(rng)) {
                break operations;
            }
        };
        [cases, operations.generate(MALFORMED, rng)].concat()
    }

    fn usable_schema(&self, sdl: &str) -> Result<String, SchemaError> {
        let schema = Schema::read(sdl)?;
        schema.check_structure()?;
        if schema.named("join__Graph").is_none() {
            let message = "this is no supergraph, as it lacks `enum join__Graph`: compose the subgraphs first";
            return Err(SchemaError::new(message, None));
        }
        Operations::on(sdl).map(|_| sdl.to_owned())
    }

    fn cases_for(&self, supergraph: &str, rng: &mut StdRng) -> Vec<Case> {
        thread_local!(static READ: Latest<Operations> = const { Latest::new() });
        let read = || Operations::on(supergraph).expect("it is usable");
        READ.with(|it| it.of(supergraph, read)).generate(BLOCK, rng)
    }

    fn fixed_cases(&self) -> Vec<Case> {
        vec![Case::new(SMALL_SUPERGRAPH, multiplying_fragments("a"))]
    }

    fn expectation<'c>(
        &self,
        case: &'c Case,
        _: Option<&Answer>,
    ) -> Result<Box<dyn Expectation + 'c>, Excluded> {
        Ok(Box::new(RightPlan::of(case)?))
    }

    fn are_alike(&self, first: &Answer, second: &Answer) -> bool {
        // The keys of a JSON object have no order.
        let json = |it: &Answer| serde_json::from_str::<Value>(it.response.as_ref()?).ok();
        first.status == second.status
            && (first.response == second.response
                || json(first).is_some_and(|it| Some(it) == json(second)))
    }

    fn reduce(&self, case: &Case, holds: &mut dyn FnMut(&Case) -> Option<bool>) -> Case {
        reduce::by_subgraphs(case, holds)
            .unwrap_or_else(|| super::engines::reduce::reduce(case, holds))
    }
}
