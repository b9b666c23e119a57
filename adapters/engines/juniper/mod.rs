//! Juniper's validator, and the asynchronous executor that its web integrations use. Its schemas are
//! Rust types, so this one is built at run time from `TypeInfo`.

mod enums;
mod input;
mod meta;
mod output;

use std::sync::{Arc, OnceLock};

use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};
use gqlconform_wiring::{Position, Sdl};
use juniper::http::GraphQLResponse;
use juniper::parser::{ParseError, parse_document_source};
use juniper::validation::{ValidatorContext, visit_all_rules};
use pollster::block_on;

use super::juniper_api::RootNode;
pub(super) use meta::Info;
pub(super) use output::Composite;

pub struct Adapter;

/// One request's state.
pub struct Context {
    model: Arc<Sdl>,
    root: Position,
    /// What a resolver had to give and no Rust type of Juniper's can hold.
    inexpressible: OnceLock<&'static str>,
}

impl juniper::Context for Context {}

pub struct Schema {
    model: Arc<Sdl>,
    root: RootNode,
}

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Validate, Suite::Execute];
    type Schema = Schema;

    fn build(sdl: &str) -> Result<Schema, Answer> {
        let model = Arc::new(Sdl::read(sdl).map_err(Answer::inexpressible)?);
        let query = Info {
            sdl: Arc::clone(&model),
            name: model.query.clone(),
            inexpressible: Arc::default(),
        };
        // Juniper knows by these names that there is none.
        let mutation = model.mutation.as_deref().unwrap_or("_EmptyMutation");
        let subscription = model.subscription().unwrap_or("_EmptySubscription");
        let root = RootNode::new_with_info(
            Composite::root(&model.query),
            Composite::root(mutation),
            Composite::root(subscription),
            query.of(&model.query),
            query.of(mutation),
            query.of(subscription),
        );
        match query.inexpressible.get() {
            Some(why) => Err(Answer::inexpressible(why)),
            None => Ok(Schema { model, root }),
        }
    }

    fn answer(schema: &Schema, request: &Request) -> Answer {
        if let Some(why) = schema.model.directive_in(&request.operation) {
            return Answer::inexpressible(why);
        }
        enums::enter(&schema.model);
        let executed = (request.suite == Suite::Execute).then(|| execute(schema, request));
        match executed {
            Some(Ok(answer)) => answer,
            // Its errors do not say whether the document or the variables are at fault.
            _ => (validate(schema, request)
                .err()
                .or(executed.and_then(Result::err)))
            .unwrap_or_else(Answer::valid),
        }
    }
}

/// The steps that `juniper::execute` takes before it looks at the variables.
fn validate(schema: &Schema, request: &Request) -> Result<(), Answer> {
    let types = &schema.root.schema;
    let document =
        parse_document_source(&request.operation, types).map_err(|error| match error.item {
            // Its parser asks the schema for a literal's type, which no syntax is at fault for.
            ParseError::ExpectedScalarError(_) => Answer::rejected(Stage::Validate, error.item),
            _ => Answer::rejected(Stage::Parse, error.item),
        })?;
    let mut context = ValidatorContext::new(types, &document);
    visit_all_rules(&mut context, &document);
    let first = context.into_errors().into_iter().next();
    first.map_or(Ok(()), |error| {
        Err(Answer::rejected(Stage::Validate, error.message()))
    })
}

fn execute(schema: &Schema, request: &Request) -> Result<Answer, Answer> {
    let context = Context {
        model: Arc::clone(&schema.model),
        root: Position::root(),
        inexpressible: OnceLock::new(),
    };
    let (name, variables) = (request.operation_name.as_deref(), request.variables()?);
    let result = block_on(juniper::execute(
        &request.operation,
        name,
        &schema.root,
        &variables,
        &context,
    ))
    .map_err(|error| Answer::rejected(Stage::Variables, error))?;
    Ok(match context.inexpressible.get() {
        Some(what) => Answer::inexpressible(what),
        None => Answer::executed(&GraphQLResponse::from_result(Ok(result))),
    })
}
