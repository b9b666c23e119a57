//! A whole driver in Rust, with graphql-parser standing in for your parser.

use std::process::ExitCode;

// `graphql_fuzz` re-exports this trait, so a target that you wrote for its tests will do as it is.
use gqlconform_subject::{Goal, Rejection, Target, serve};
use graphql_parser::query::{Document, parse_query};

pub fn main() -> ExitCode {
    // This judges verdicts and panics. `Candidate::new(Parser).with_tree()` would add the tree.
    serve("rust-driver", "0.4.1", Parser)
}

struct Parser;

impl Target for Parser {
    type Ast<'a> = Document<'a, &'a str>;

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
        Ok(parse_query(input)?)
    }
}
