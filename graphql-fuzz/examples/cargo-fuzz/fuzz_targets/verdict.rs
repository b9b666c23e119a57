//! libFuzzer mutates GraphQL text through the custom mutator, and the reference judges it.

#![no_main]

use graphql_fuzz::{Candidate, Goal, Rejection, Target, gates, libfuzzer};
use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target};

struct GraphqlParser;

impl Target for GraphqlParser {
    type Ast<'a> = graphql_parser::query::Document<'a, &'a str>;

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
        Ok(graphql_parser::parse_query(input)?)
    }
}

fuzz_target!(|bytes: &[u8]| {
    let input = String::from_utf8_lossy(bytes);
    gates::verdict("graphql-parser", &input, &Candidate::new(GraphqlParser)).unwrap();
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    // libFuzzer's own mutations get a share: they use the dictionary and what it saw compared.
    match seed % 4 {
        0 => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
        _ => libfuzzer::mutate(data, size, max_size, seed),
    }
});

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
    libfuzzer::cross_over(first, second, out, seed)
});
