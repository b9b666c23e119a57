//! Juniper's asynchronous executor, which its web integrations use. Its schemas are Rust types, so
//! this one is built at run time from `TypeInfo`.

mod input;
mod meta;
mod output;

use std::sync::{Arc, OnceLock};

use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};
use gqlconform_wiring::{Model, Position};
use juniper::http::GraphQLResponse;
use juniper::{EmptySubscription, GraphQLError, RootNode, ValidatedOperation};
use pollster::block_on;

use meta::Info;
use output::Composite;

pub struct Adapter;

/// One request's state.
pub struct Context {
    model: Arc<Model>,
    root: Position,
    /// What a resolver had to give and no Rust type of Juniper's can hold.
    inexpressible: OnceLock<&'static str>,
}

impl juniper::Context for Context {}

pub struct Schema {
    model: Arc<Model>,
    root: RootNode<Composite, Composite, EmptySubscription<Context>>,
}

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Execute];
    type Schema = Schema;

    fn build(sdl: &str) -> Result<Schema, String> {
        let model = Arc::new(Model::parse(sdl)?);
        let query = model.query.as_str();
        // Juniper knows by this name that there is none.
        let mutation = model.mutation.as_deref().unwrap_or("_EmptyMutation");
        let root = RootNode::new_with_info(
            Composite::root(query),
            Composite::root(mutation),
            EmptySubscription::new(),
            Info::new(&model, query),
            Info::new(&model, mutation),
            (),
        );
        Ok(Schema { model, root })
    }

    fn answer(schema: &Schema, request: &Request) -> Answer {
        execute(schema, request).unwrap_or_else(|refusal| refusal)
    }
}

fn execute(schema: &Schema, request: &Request) -> Result<Answer, Answer> {
    let name = request.operation_name.as_deref();
    let validated = ValidatedOperation::new(&request.operation, name, &schema.root);
    let validated = validated.map_err(|error| {
        let stage = match error {
            GraphQLError::ParseError(_) => Stage::Parse,
            GraphQLError::ValidationError(_) => Stage::Validate,
            _ => Stage::Variables,
        };
        Answer::rejected(stage, error)
    })?;
    let context = Context {
        model: Arc::clone(&schema.model),
        root: Position::root(),
        inexpressible: OnceLock::new(),
    };
    let result = block_on(validated.execute(&request.variables()?, &context))
        .map_err(|error| Answer::rejected(Stage::Variables, error))?;
    Ok(match context.inexpressible.get() {
        Some(what) => Answer::rejected(Stage::Schema, what),
        None => Answer::executed(&GraphQLResponse::from_result(Ok(result))),
    })
}
