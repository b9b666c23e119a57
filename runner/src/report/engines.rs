//! Tests of a validator or a planner that need only its crate.

use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::FindingKind;

use super::literal::{self, Pieces};
use super::rust::braced;
use crate::results::finding::Finding;

/// How a crate's users get a verdict.
struct Calls {
    name: &'static str,
    suite: SuiteName,
    /// The crates that it needs beside its own, which have the same version.
    companions: &'static [&'static str],
    /// Statements that bind `result`, a `Result<_, String>`, given `schema` and `operation`.
    code: &'static str,
}

macro_rules! bluejay_schema {
    () => {
        r#"use bluejay_parser::ast::Parse;
use bluejay_parser::ast::definition::{DefinitionDocument, SchemaDefinition};
let message = |error: bluejay_parser::Error| error.message().to_owned();
let definitions: DefinitionDocument = DefinitionDocument::parse(schema).result.ok().expect("it parses");
let schema = SchemaDefinition::try_from(&definitions).map_err(|mut errors| message(errors.remove(0).into()));
"#
    };
}

const CALLS: &[Calls] = &[
    Calls {
        name: "apollo-compiler",
        suite: SuiteName::Schema,
        companions: &[],
        code: r#"let result = apollo_compiler::Schema::parse_and_validate(schema, "schema.graphql")
    .map_err(|invalid| invalid.errors.to_string());"#,
    },
    Calls {
        name: "apollo-compiler",
        suite: SuiteName::Validate,
        companions: &[],
        code: r#"let schema = apollo_compiler::Schema::parse_and_validate(schema, "schema.graphql").unwrap();
let result = apollo_compiler::ExecutableDocument::parse_and_validate(&schema, operation, "operation.graphql")
    .map_err(|invalid| invalid.errors.to_string());"#,
    },
    Calls {
        name: "bluejay-validator",
        suite: SuiteName::Schema,
        companions: &["bluejay-parser"],
        code: concat!(
            bluejay_schema!(),
            r#"let result = schema.and_then(|schema| {
    let first = bluejay_validator::definition::BuiltinRulesValidator::validate(&schema).next();
    first.map_or(Ok(()), |error| Err(message(error.into())))
});"#
        ),
    },
    Calls {
        name: "bluejay-validator",
        suite: SuiteName::Validate,
        companions: &["bluejay-parser"],
        code: concat!(
            bluejay_schema!(),
            r#"let schema = schema.unwrap();
let document = bluejay_parser::ast::executable::ExecutableDocument::parse(operation).result.ok().expect("it parses");
let cache = bluejay_validator::executable::Cache::new(&document, &schema);
let first = bluejay_validator::executable::document::BuiltinRulesValidator::validate(&document, &schema, &cache).next();
let result = first.map_or(Ok(()), |error| Err(message(error.into())));"#
        ),
    },
    Calls {
        name: "hive-router-query-planner",
        suite: SuiteName::Plan,
        companions: &[],
        code: r#"use hive_router_query_planner::ast::normalization::normalize_operation;
use hive_router_query_planner::planner::Planner;
use hive_router_query_planner::utils::cancellation::CancellationToken;
use hive_router_query_planner::utils::parsing::{parse_operation, parse_schema};
let plan = || -> Result<_, Box<dyn std::error::Error>> {
    let planner = Planner::new_from_supergraph(&parse_schema(schema), Default::default())?;
    let operation = normalize_operation(&planner.supergraph, &parse_operation(operation), None)?.operation;
    if !operation.selection_set.is_empty() {
        planner.plan_from_normalized_operation(&operation, Default::default(), &CancellationToken::new())?;
    }
    Ok(())
};
let result = plan().map_err(|error| error.to_string());"#,
    },
];

/// The statements of a Rust test, and the further crates that they need.
pub(super) fn rust(
    name: &str,
    finding: &Finding,
    input: &str,
) -> Option<(String, &'static [&'static str])> {
    let setting = &finding.setting;
    let calls = CALLS
        .iter()
        .find(|it| (it.name, it.suite) == (name, setting.suite));
    let calls =
        calls.filter(|_| setting.operation_name.is_none() || setting.suite != SuiteName::Plan)?;
    let bindings = bindings(finding, input, |name, text| {
        format!("let {name}: &str = {};", text.to_rust())
    });
    let called = format!("{bindings}\n{}", calls.code);
    let statements = match finding.kind {
        FindingKind::AcceptsInvalid => {
            let message = literal::rust(&literal::unformatted(&format!(
                "invalid GraphQL is accepted: {}",
                finding.expected
            )));
            format!("{called}\nassert!(result.is_err(), {message});")
        }
        FindingKind::RejectsValid => {
            format!(
                "{called}\nif let Err(error) = result {{\n    panic!(\"valid GraphQL is rejected: {{error}}\");\n}}"
            )
        }
        FindingKind::Panic => format!(
            "let outcome = std::panic::catch_unwind(|| {});\nassert!(outcome.is_ok(), \"it panicked, and did not give a result or an error\");",
            braced(&format!("{called}\ndrop(result);"))
        ),
        FindingKind::Crash => format!("// This aborts the whole process.\n{called}\ndrop(result);"),
        // A thread that is left to run may use up the machine's memory.
        _ => return None,
    };
    Some((statements, calls.companions))
}

/// The statements of a script that shows a wrong verdict of graphql-js.
pub(super) fn javascript(finding: &Finding, input: &str) -> Option<String> {
    let errors = match finding.setting.suite {
        SuiteName::Schema => "graphql.validateSchema(graphql.buildSchema(schema))",
        SuiteName::Validate => {
            "graphql.validate(graphql.buildSchema(schema), graphql.parse(operation))"
        }
        _ => return None,
    };
    let check = match finding.kind {
        FindingKind::AcceptsInvalid => r#"assert.throws(check, "invalid GraphQL is accepted");"#,
        FindingKind::RejectsValid => r#"assert.doesNotThrow(check, "valid GraphQL is rejected");"#,
        _ => {
            return Some(format!(
                "{}\nassert.doesNotThrow(() => {errors}, \"it panicked\");",
                javascript_bindings(finding, input)
            ));
        }
    };
    Some(format!(
        "{}\nconst check = () => assert.deepEqual({errors}, []);\n{check}",
        javascript_bindings(finding, input)
    ))
}

fn javascript_bindings(finding: &Finding, input: &str) -> String {
    bindings(finding, input, |name, text| {
        format!("const {name} = {};", text.to_javascript())
    })
}

/// Binds `schema` and, if there is one, `operation`.
fn bindings(finding: &Finding, input: &str, bind: impl Fn(&str, Pieces<'_>) -> String) -> String {
    match &finding.setting.schema {
        Some(schema) => format!(
            "{}\n{}",
            bind("schema", Pieces::of(schema)),
            bind("operation", Pieces::of(input))
        ),
        None => bind("schema", Pieces::of(input)),
    }
}
