//! The bare limit: each parser's own entry point on each input, with no adapter in between.

use std::hint::black_box;
use std::path::Path;
use std::sync::LazyLock;

use bluejay_parser::ast::Parse;
use bluejay_parser::ast::definition::DefinitionDocument;
use bluejay_parser::ast::executable::ExecutableDocument;
use graphql_fuzz::{Goal, catch_panic, goals_for};
use graphql_query::ast::{ASTContext, Document, ParseNode};
use juniper::{DefaultScalarValue, EmptyMutation, EmptySubscription, GraphQLObject, SchemaType};
use nix::sys::resource::UsageWho;

use crate::measure::cpu_seconds;

#[derive(serde::Deserialize)]
struct Case {
    input: String,
    goal: Goal,
}

#[derive(GraphQLObject)]
struct Query {
    int: i32,
    float: f64,
}

static JUNIPER_SCHEMA: LazyLock<SchemaType<DefaultScalarValue>> =
    LazyLock::new(|| SchemaType::new::<Query, EmptyMutation, EmptySubscription>(&(), &(), &()));

pub fn seconds_for(feed: &Path) -> f64 {
    let feed = std::fs::read_to_string(feed).expect("the run saved its feed");
    let cases: Vec<Case> = feed
        .lines()
        .map(|line| serde_json::from_str(line).expect("a case"))
        .collect();
    // No case overflows this stack.
    let thread = std::thread::Builder::new()
        .stack_size(1 << 30)
        .spawn(move || {
            let before = cpu_seconds(UsageWho::RUSAGE_SELF);
            cases.iter().for_each(parse_with_all);
            cpu_seconds(UsageWho::RUSAGE_SELF) - before
        });
    thread
        .expect("a thread starts")
        .join()
        .expect("the parsers' panics are caught")
}

fn parse_with_all(Case { input, goal }: &Case) {
    attempt(|| apollo_parser::Parser::new(input).parse());
    for goal in goals_for(&[Goal::Executable, Goal::Schema], *goal) {
        if *goal == Goal::Executable {
            attempt(|| graphql_parser::parse_query::<&str>(input));
            attempt(|| graphql_tools::parser::parse_query::<&str>(input));
            attempt(|| async_graphql_parser::parse_query(input));
            attempt(|| cynic_parser::parse_executable_document(input));
            attempt(|| ExecutableDocument::parse(input));
            attempt(|| juniper::parser::parse_document_source(input, &JUNIPER_SCHEMA));
            attempt(|| Document::parse(&ASTContext::new(), input).is_ok());
        } else {
            attempt(|| graphql_parser::parse_schema::<&str>(input));
            attempt(|| graphql_tools::parser::parse_schema::<&str>(input));
            attempt(|| async_graphql_parser::parse_schema(input));
            attempt(|| cynic_parser::parse_type_system_document(input));
            attempt(|| <DefinitionDocument>::parse(input));
        }
    }
}

fn attempt<T>(parse: impl FnOnce() -> T) {
    let _ = catch_panic(|| drop(black_box(parse())));
}
