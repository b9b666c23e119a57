//! apollo-compiler's validator and executor.

use std::cell::OnceCell;

use apollo_compiler::request::coerce_variable_values;
use apollo_compiler::resolvers::{Execution, ObjectValue, ResolveInfo, ResolvedValue};
use apollo_compiler::response::JsonMap;
use apollo_compiler::validation::{DiagnosticList, Valid};
use apollo_compiler::{ExecutableDocument, ast};
use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};
use gqlconform_wiring::{Model, Object, Position, Value};

use super::apollo_compiler_api::FieldError;

pub struct Adapter;

pub struct Schema {
    valid: Valid<apollo_compiler::Schema>,
    sdl: String,
    /// Validation has no need of it.
    model: OnceCell<Result<Model, String>>,
}

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Schema, Suite::Validate, Suite::Execute];
    type Schema = Schema;

    fn build(sdl: &str) -> Result<Schema, Answer> {
        let valid = apollo_compiler::Schema::parse_and_validate(sdl, "schema.graphql");
        Ok(Schema {
            valid: valid.map_err(|invalid| {
                Answer::rejected(Stage::Schema, first_message(&invalid.errors))
            })?,
            sdl: sdl.to_owned(),
            model: OnceCell::new(),
        })
    }

    fn answer(schema: &Schema, request: &Request) -> Answer {
        if request.suite == Suite::Schema {
            return Answer::valid();
        }
        let answer = validate(schema, request).and_then(|document| match request.suite {
            Suite::Execute => execute(schema, &document, request),
            _ => Ok(Answer::valid()),
        });
        answer.unwrap_or_else(|refusal| refusal)
    }
}

fn validate(schema: &Schema, request: &Request) -> Result<Valid<ExecutableDocument>, Answer> {
    let document = ast::Document::parse(&request.operation, "operation.graphql")
        .map_err(|invalid| Answer::rejected(Stage::Parse, first_message(&invalid.errors)))?;
    let validated = document.to_executable_validate(&schema.valid);
    validated.map_err(|invalid| {
        let names = invalid.errors.iter();
        let names = names.filter_map(|diagnostic| diagnostic.error.unstable_error_name());
        let mut rules: Vec<_> = names.map(str::to_owned).collect();
        rules.sort();
        rules.dedup();
        Answer::Rejected {
            stage: Stage::Validate,
            message: first_message(&invalid.errors),
            rules,
        }
    })
}

fn first_message(errors: &DiagnosticList) -> String {
    let first = errors.iter().next();
    first.map_or_else(String::new, |diagnostic| diagnostic.error.to_string())
}

fn execute(
    schema: &Schema,
    document: &Valid<ExecutableDocument>,
    request: &Request,
) -> Result<Answer, Answer> {
    let model = schema.model.get_or_init(|| Model::parse(&schema.sdl));
    let model = model.as_ref().map_err(Answer::failed)?;
    let refused = |error: apollo_compiler::request::RequestError| {
        Answer::rejected(Stage::Variables, error.message())
    };
    let operation = document.operations.get(request.operation_name.as_deref());
    let operation = operation.map_err(refused)?;
    let given: JsonMap = request.variables()?;
    let variables = coerce_variable_values(&schema.valid, operation, &given).map_err(refused)?;
    let object = Object {
        type_name: operation.object_type().to_string(),
        position: Position::root(),
    };
    let response = Execution::new(&schema.valid, document)
        .operation(operation)
        .enable_schema_introspection(true)
        .coerced_variable_values(&variables)
        .execute_sync(&Wired { model, object });
    Ok(Answer::executed(&response.map_err(refused)?))
}

struct Wired<'m> {
    model: &'m Model,
    object: Object,
}

impl ObjectValue for Wired<'_> {
    fn type_name(&self) -> &str {
        &self.object.type_name
    }

    fn resolve_field<'a>(
        &'a self,
        info: &'a ResolveInfo<'a>,
    ) -> Result<ResolvedValue<'a>, FieldError> {
        let Ok(serde_json::Value::Object(arguments)) = serde_json::to_value(info.arguments())
        else {
            unreachable!("a JSON map serializes as one");
        };
        let (parent, name) = (&self.object.position, info.field_name());
        match (self.model).resolve(self.type_name(), parent, name, &arguments) {
            Ok(value) => Ok(resolved(self.model, value)),
            Err(message) => Err(FieldError {
                message: message.into(),
            }),
        }
    }
}

fn resolved(model: &Model, value: Value) -> ResolvedValue<'_> {
    match value {
        Value::Null => ResolvedValue::null(),
        Value::Leaf(leaf) => ResolvedValue::leaf(serde_json::Value::from(leaf)),
        Value::Object(object) => ResolvedValue::object(Wired { model, object }),
        Value::List(items) => ResolvedValue::list(items.into_iter().map(|it| resolved(model, it))),
    }
}
