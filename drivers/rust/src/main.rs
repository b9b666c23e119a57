//! A whole driver in Rust, with graphql-parser standing in for your parser.

use std::process::ExitCode;

// `graphql_fuzz` re-exports these traits, so a target that you wrote for its tests will do as it is.
use gqlconform_subject::{Candidate, Goal, Print, Rejection, Target, serve};
use graphql_parser::query::{Document, parse_query};

pub fn main() -> ExitCode {
    serve("rust-driver", "0.4.1", Candidate::new(Parser).with_print())
}

struct Parser;

impl Target for Parser {
    type Ast<'a> = Document<'a, &'a str>;

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
        Ok(parse_query(input)?)
    }
}

impl Print for Parser {
    fn print(&self, ast: &Self::Ast<'_>) -> String {
        ast.to_string()
    }
}
