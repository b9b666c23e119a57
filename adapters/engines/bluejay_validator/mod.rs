//! bluejay-validator's built-in rules, on the trees of bluejay-parser.

use bluejay_parser::Error;
use bluejay_parser::ast::Parse;
use bluejay_parser::ast::definition::{DefinitionDocument, SchemaDefinition};
use bluejay_parser::ast::executable::ExecutableDocument;
use bluejay_validator::definition;
use bluejay_validator::executable::{Cache, document};
use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};

pub struct Adapter;

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Schema, Suite::Validate];
    /// Its schema borrows from its tree, and that from the text, so each request reads it anew.
    type Schema = String;

    fn build(sdl: &str) -> Result<String, Answer> {
        Ok(sdl.to_owned())
    }

    fn answer(sdl: &String, request: &Request) -> Answer {
        validate(sdl, request).err().unwrap_or_else(Answer::valid)
    }
}

fn validate(sdl: &str, request: &Request) -> Result<(), Answer> {
    let of_its_syntax = match request.suite {
        Suite::Schema => Stage::Parse,
        _ => Stage::Schema,
    };
    let definitions: DefinitionDocument = DefinitionDocument::parse(sdl)
        .result
        .map_err(|it| refusal(of_its_syntax, it))?;
    let schema =
        SchemaDefinition::try_from(&definitions).map_err(|it| refusal(Stage::Schema, it))?;
    none_of(
        Stage::Schema,
        definition::BuiltinRulesValidator::validate(&schema),
    )?;
    if request.suite == Suite::Schema {
        return Ok(());
    }
    let operation = ExecutableDocument::parse(&request.operation)
        .result
        .map_err(|it| refusal(Stage::Parse, it))?;
    let cache = Cache::new(&operation, &schema);
    none_of(
        Stage::Validate,
        document::BuiltinRulesValidator::validate(&operation, &schema, &cache),
    )
}

fn none_of(stage: Stage, mut errors: impl Iterator<Item: Into<Error>>) -> Result<(), Answer> {
    errors
        .next()
        .map_or(Ok(()), |first| Err(refusal(stage, vec![first])))
}

fn refusal(stage: Stage, errors: Vec<impl Into<Error>>) -> Answer {
    let first: Option<Error> = errors.into_iter().next().map(Into::into);
    Answer::rejected(stage, first.as_ref().map_or("", Error::message))
}
