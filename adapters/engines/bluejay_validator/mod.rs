//! bluejay-validator's built-in rules, on the trees of bluejay-parser.

use bluejay_parser::Error;
use bluejay_parser::ast::Parse;
use bluejay_parser::ast::definition::{DefinitionDocument, SchemaDefinition};
use bluejay_parser::ast::executable::ExecutableDocument;
use bluejay_validator::definition;
use bluejay_validator::executable::{Cache, document};
use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};

pub struct Adapter;

// The crate's schema borrows from its tree, and that from the text.
self_cell::self_cell!(
    pub struct Definitions {
        owner: String,
        #[covariant]
        dependent: DefinitionDocument,
    }
);
self_cell::self_cell!(
    pub struct Schema {
        owner: Definitions,
        #[covariant]
        dependent: SchemaDefinition,
    }
);

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Schema, Suite::Validate];
    /// The error is the parser's message, whose stage depends on the suite.
    type Schema = Result<Schema, String>;

    fn build(sdl: &str) -> Result<Self::Schema, Answer> {
        let parsed = Definitions::try_new(sdl.into(), |sdl| {
            DefinitionDocument::parse(sdl).result.map_err(first_message)
        });
        let definitions = match parsed {
            Ok(definitions) => definitions,
            Err(message) => return Ok(Err(message)),
        };
        let schema = Schema::try_new(definitions, |definitions| {
            SchemaDefinition::try_from(definitions.borrow_dependent())
                .map_err(|it| refusal(Stage::Schema, it))
        })?;
        none_of(
            Stage::Schema,
            definition::BuiltinRulesValidator::validate(schema.borrow_dependent()),
        )?;
        Ok(Ok(schema))
    }

    fn answer(schema: &Self::Schema, request: &Request) -> Answer {
        match (schema, request.suite) {
            (Err(message), Suite::Schema) => Answer::rejected(Stage::Parse, message),
            (Err(message), _) => Answer::rejected(Stage::Schema, message),
            (Ok(_), Suite::Schema) => Answer::valid(),
            (Ok(schema), _) => (validate(schema.borrow_dependent(), &request.operation).err())
                .unwrap_or_else(Answer::valid),
        }
    }
}

fn validate(schema: &SchemaDefinition<'_>, operation: &str) -> Result<(), Answer> {
    let operation = ExecutableDocument::parse(operation)
        .result
        .map_err(|it| refusal(Stage::Parse, it))?;
    let cache = Cache::new(&operation, schema);
    none_of(
        Stage::Validate,
        document::BuiltinRulesValidator::validate(&operation, schema, &cache),
    )
}

fn none_of(stage: Stage, mut errors: impl Iterator<Item: Into<Error>>) -> Result<(), Answer> {
    errors
        .next()
        .map_or(Ok(()), |first| Err(refusal(stage, vec![first])))
}

fn refusal(stage: Stage, errors: Vec<impl Into<Error>>) -> Answer {
    Answer::rejected(stage, first_message(errors))
}

fn first_message(errors: Vec<impl Into<Error>>) -> String {
    let first: Option<Error> = errors.into_iter().next().map(Into::into);
    first.as_ref().map_or("", Error::message).to_owned()
}
