//! graphql-tools' validator, with its default rules.

use gqlconform_subject::engine::{Answer, Engine, Request, Stage, Suite};
use graphql_tools::parser::{parse_query, parse_schema};
use graphql_tools::static_graphql::schema::{Definition, Document, TypeDefinition};
use graphql_tools::validation::rules::default_rules_validation_plan;
use graphql_tools::validation::validate::{ValidationPlan, validate};

/// The validator knows only what its document defines, so a caller adds these, as its router does.
const BUILT_IN: &str = include_str!("built_in.graphql");

pub struct Adapter;

fn parse(sdl: &str) -> Result<Document, Answer> {
    let document =
        parse_schema::<String>(sdl).map_err(|error| Answer::rejected(Stage::Schema, error))?;
    Ok(document.into_static())
}

impl Engine for Adapter {
    const SUITES: &'static [Suite] = &[Suite::Validate];
    type Schema = (Document, ValidationPlan);

    fn build(sdl: &str) -> Result<Self::Schema, Answer> {
        let (mut schema, mut built_in) = (parse(sdl)?, parse(BUILT_IN)?.definitions);
        let Some(Definition::TypeDefinition(TypeDefinition::Object(mut meta))) = built_in.pop()
        else {
            unreachable!("the meta-fields come last");
        };
        meta.fields.retain(|field| field.name != "__typename");
        let named = schema.definitions.iter().find_map(|it| match it {
            Definition::SchemaDefinition(roots) => roots.query.clone(),
            _ => None,
        });
        let query = named.unwrap_or_else(|| "Query".into());
        for definition in &mut schema.definitions {
            if let Definition::TypeDefinition(TypeDefinition::Object(root)) = definition
                && root.name == query
            {
                root.fields.append(&mut meta.fields);
            }
        }
        schema.definitions.append(&mut built_in);
        Ok((schema, default_rules_validation_plan()))
    }

    fn answer((schema, plan): &Self::Schema, request: &Request) -> Answer {
        let document = match parse_query::<String>(&request.operation) {
            Ok(document) => document.into_static(),
            Err(error) => return Answer::rejected(Stage::Parse, error),
        };
        let errors = validate(schema, &document, plan);
        match errors.first() {
            None => Answer::valid(),
            Some(first) => Answer::Rejected {
                stage: Stage::Validate,
                message: first.message.clone(),
                rules: errors.iter().map(|it| it.error_code.to_owned()).collect(),
            },
        }
    }
}
