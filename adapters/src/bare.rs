//! For the benchmark: each parser's own entry point, with no adapter in between.

use std::hint::black_box;
use std::sync::LazyLock;

use bluejay_parser::ast::Parse;
use bluejay_parser::ast::definition::DefinitionDocument;
use bluejay_parser::ast::executable::ExecutableDocument;
use graphql_fuzz::{Capabilities, Goal, Subject, catch_panic, goals_for};
use graphql_query::ast::{ASTContext, Document, ParseNode};
use juniper::{DefaultScalarValue, EmptyMutation, EmptySubscription, GraphQLObject, SchemaType};

use crate::ADAPTERS;

#[derive(GraphQLObject)]
struct Query {
    int: i32,
    float: f64,
}

static JUNIPER_SCHEMA: LazyLock<SchemaType<DefaultScalarValue>> =
    LazyLock::new(|| SchemaType::new::<Query, EmptyMutation, EmptySubscription>(&(), &(), &()));

thread_local! {
    static SUBJECTS: Vec<Box<dyn Subject>> = ADAPTERS.iter().map(|it| (it.subject)()).collect();
}

/// Gives the input to these built-in parsers. One that is not named below goes through its adapter,
/// which adds the wording of its errors.
#[rustfmt::skip]
pub fn parse_with(parsers: &[&str], input: &str, goal: Goal) {
    use Goal::{Executable, Schema};
    SUBJECTS.with(|subjects| for (adapter, subject) in ADAPTERS.iter().zip(subjects).filter(|it| parsers.contains(&it.0.name)) {
        for &goal in goals_for(subject.goals(), goal) {
            match (adapter.name, goal) {
                ("apollo-parser", _) => attempt(|| apollo_parser::Parser::new(input).parse()),
                ("graphql-parser", Executable) => attempt(|| graphql_parser::parse_query::<&str>(input)),
                ("graphql-parser", Schema) => attempt(|| graphql_parser::parse_schema::<&str>(input)),
                ("graphql-tools", Executable) => attempt(|| graphql_tools::parser::parse_query::<&str>(input)),
                ("graphql-tools", Schema) => attempt(|| graphql_tools::parser::parse_schema::<&str>(input)),
                ("async-graphql-parser", Executable) => attempt(|| async_graphql_parser::parse_query(input)),
                ("async-graphql-parser", Schema) => attempt(|| async_graphql_parser::parse_schema(input)),
                ("cynic-parser", Executable) => attempt(|| cynic_parser::parse_executable_document(input)),
                ("cynic-parser", Schema) => attempt(|| cynic_parser::parse_type_system_document(input)),
                ("bluejay-parser", Executable) => attempt(|| ExecutableDocument::parse(input)),
                ("bluejay-parser", Schema) => attempt(|| <DefinitionDocument>::parse(input)),
                ("juniper", _) => attempt(|| juniper::parser::parse_document_source(input, &JUNIPER_SCHEMA)),
                ("graphql-query", _) => attempt(|| Document::parse(&ASTContext::new(), input).is_ok()),
                _ => attempt(|| subject.observe(input, goal, Capabilities::NONE, &|_| {})),
            }
        }
    });
}

fn attempt<T>(parse: impl FnOnce() -> T) {
    let _ = catch_panic(|| drop(black_box(parse())));
}
