//! async-graphql's executor, on a dynamic schema.

mod schema;

use std::sync::{Arc, OnceLock};

use async_graphql::dynamic::{DynamicRequestExt, FieldValue, Schema};
use async_graphql::extensions::{
    Extension, ExtensionContext, ExtensionFactory, NextExecute, NextValidation,
};
use async_graphql::{Response, ServerError, ValidationResult, Variables};
use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};
use gqlconform_wiring::{Model, Position};
use pollster::block_on;

pub struct Adapter;

/// What happened to a request. A response does not say whether execution began.
#[derive(Default)]
struct Progress {
    parsed: OnceLock<()>,
    validated: OnceLock<()>,
    executed: OnceLock<()>,
    /// What a resolver had to give and the API has no way to say.
    inexpressible: OnceLock<&'static str>,
}

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Execute];
    type Schema = Schema;

    fn build(sdl: &str) -> Result<Schema, String> {
        let builder = schema::builder(&Arc::new(Model::parse(sdl)?));
        builder.extension(Tracker).finish().map_err(|error| error.0)
    }

    fn answer(schema: &Schema, request: &Request) -> Answer {
        let variables = match request.variables() {
            Ok(variables) => variables,
            Err(refusal) => return refusal,
        };
        let (response, progress) = run(schema, request, variables);
        if let Some(what) = progress.inexpressible.get() {
            return Answer::rejected(Stage::Schema, what);
        }
        if progress.executed.get().is_some() {
            return Answer::executed(&response);
        }
        // Variables are checked as a part of validation, so only a run without them tells which failed.
        let stage = match run(schema, request, Variables::default()).1 {
            bare if bare.validated.get().is_some() => Stage::Variables,
            bare if bare.parsed.get().is_some() => Stage::Validate,
            _ => Stage::Parse,
        };
        let first = response.errors.first();
        Answer::rejected(stage, first.map_or("", |error| &error.message))
    }
}

fn run(schema: &Schema, request: &Request, variables: Variables) -> (Response, Arc<Progress>) {
    let progress = Arc::new(Progress::default());
    let mut asked = async_graphql::Request::new(&request.operation)
        .variables(variables)
        .data(Arc::clone(&progress));
    asked.operation_name.clone_from(&request.operation_name);
    let asked = asked.root_value(FieldValue::owned_any(Position::root()));
    (block_on(schema.execute(asked)), progress)
}

/// Fills in the request's [`Progress`].
struct Tracker;

impl ExtensionFactory for Tracker {
    fn create(&self) -> Arc<dyn Extension> {
        Arc::new(Self)
    }
}

#[async_graphql::async_trait::async_trait]
impl Extension for Tracker {
    async fn validation(
        &self,
        context: &ExtensionContext<'_>,
        next: NextValidation<'_>,
    ) -> Result<ValidationResult, Vec<ServerError>> {
        let progress = context.data_unchecked::<Arc<Progress>>();
        let _ = progress.parsed.set(());
        let result = next.run(context).await?;
        let _ = progress.validated.set(());
        Ok(result)
    }

    async fn execute(
        &self,
        context: &ExtensionContext<'_>,
        operation_name: Option<&str>,
        next: NextExecute<'_>,
    ) -> Response {
        let _ = context.data_unchecked::<Arc<Progress>>().executed.set(());
        next.run(context, operation_name).await
    }
}
