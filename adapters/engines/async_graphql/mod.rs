//! async-graphql's checks of a schema, its validator and its executor, on a dynamic schema.

mod resolver;
mod schema;

use std::sync::{Arc, OnceLock};

use async_graphql::dynamic::{DynamicRequestExt, FieldValue, Schema};
use async_graphql::extensions::{
    Extension, ExtensionContext, ExtensionFactory, NextExecute, NextValidation,
};
use async_graphql::{Response, ServerError, ValidationResult, Variables};
use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};
use gqlconform_wiring::{Position, Sdl};
use pollster::block_on;

pub struct Adapter;

/// What happened to a request. A response does not say whether execution began.
#[derive(Default)]
struct Progress {
    ends_with_validation: bool,
    parsed: OnceLock<()>,
    validated: OnceLock<()>,
    executed: OnceLock<()>,
    /// What a resolver had to give and the API has no way to say.
    inexpressible: OnceLock<&'static str>,
}

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Schema, Suite::Validate, Suite::Execute];
    type Schema = (Arc<Sdl>, Schema);

    fn build(sdl: &str) -> Result<Self::Schema, Answer> {
        let sdl = Arc::new(Sdl::read(sdl).map_err(Answer::inexpressible)?);
        let builder = schema::builder(&sdl).map_err(Answer::inexpressible)?;
        match builder.extension(Tracker).finish() {
            Ok(schema) => Ok((sdl, schema)),
            Err(error) => Err(Answer::rejected(Stage::Schema, error.0)),
        }
    }

    fn answer((sdl, schema): &Self::Schema, request: &Request) -> Answer {
        let needs_the_root =
            request.suite == Suite::Schema || request.operation.contains("subscription");
        if needs_the_root && schema::subscription_root(sdl) != sdl.subscription() {
            return Answer::inexpressible("a subscription's root type can be nothing else");
        }
        if request.suite == Suite::Schema {
            return sdl
                .beyond_types()
                .map_or_else(Answer::valid, Answer::inexpressible);
        }
        if let Some(why) = sdl.directive_in(&request.operation) {
            return Answer::inexpressible(why);
        }
        if request.suite == Suite::Validate {
            return validate(schema, request)
                .err()
                .unwrap_or_else(Answer::valid);
        }
        let variables = match request.variables() {
            Ok(variables) => variables,
            Err(refusal) => return refusal,
        };
        let (response, progress) = run(schema, request, Some(variables));
        if let Some(what) = progress.inexpressible.get() {
            return Answer::inexpressible(what);
        }
        if progress.executed.get().is_some() {
            return Answer::executed(&response);
        }
        // Variables are checked as a part of validation, so only a run without them tells which failed.
        let earlier = validate(schema, request).err();
        earlier.unwrap_or_else(|| refusal(Stage::Variables, &response))
    }
}

fn validate(schema: &Schema, request: &Request) -> Result<(), Answer> {
    match run(schema, request, None) {
        (_, progress) if progress.validated.get().is_some() => Ok(()),
        (response, progress) if progress.parsed.get().is_some() => {
            Err(refusal(Stage::Validate, &response))
        }
        (response, _) => Err(refusal(Stage::Parse, &response)),
    }
}

fn refusal(stage: Stage, response: &Response) -> Answer {
    Answer::rejected(
        stage,
        response.errors.first().map_or("", |error| &error.message),
    )
}

/// With no variables, it ends after validation.
fn run(
    schema: &Schema,
    request: &Request,
    variables: Option<Variables>,
) -> (Response, Arc<Progress>) {
    let progress = Arc::new(Progress {
        ends_with_validation: variables.is_none(),
        ..Progress::default()
    });
    let mut asked = async_graphql::Request::new(&request.operation)
        .variables(variables.unwrap_or_default())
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
        let progress = context.data_unchecked::<Arc<Progress>>();
        if progress.ends_with_validation {
            return Response::default();
        }
        let _ = progress.executed.set(());
        next.run(context, operation_name).await
    }
}
