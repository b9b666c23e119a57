//! The samples that `src/main.ts` checks, one JSON object a line. The `oracle_samples` example and
//! the `federation` test both include this file.

use std::io::{self, Write};

use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{
    FederationForm, Request, Schema, ValidationRule, gen_federated_schema_and_operation,
    gen_near_miss, gen_valid_request, gen_valid_schema,
};
use serde_json::{Value, json};

/// Near misses for each generated schema. The rules take turns.
const MISSES_PER_PAIR: usize = 3;

fn near_miss(rng: &mut StdRng, schema: &Schema, turn: usize) -> Option<Value> {
    let rule = ValidationRule::ALL[turn % ValidationRule::ALL.len()];
    let Request { document, .. } = gen_near_miss(rng, schema, rule)?;
    Some(json!({"rule": rule, "reportedBy": rule.graphql_js_name(), "query": document}))
}

/// Generated schemas, each with one request and a few near misses.
pub fn pairs(out: &mut impl Write, rng: &mut StdRng, count: usize) -> io::Result<()> {
    for index in 0..count {
        let sdl = gen_valid_schema(rng, 14);
        let schema = Schema::parse(&sdl).map_err(io::Error::other)?;
        let requests = [gen_valid_request(rng, &schema, 6)];
        let turns = index * MISSES_PER_PAIR..(index + 1) * MISSES_PER_PAIR;
        let misses: Vec<_> = turns.filter_map(|it| near_miss(rng, &schema, it)).collect();
        let sample =
            json!({"kind": "generated", "sdl": sdl, "requests": requests, "misses": misses});
        writeln!(out, "{sample}")?;
    }
    Ok(())
}

/// `count` requests and as many near misses for a schema from elsewhere.
pub fn given(out: &mut impl Write, rng: &mut StdRng, sdl: &str, count: usize) -> io::Result<()> {
    let schema = Schema::parse(sdl).map_err(io::Error::other)?;
    let requests: Vec<_> = (0..count)
        .map(|_| gen_valid_request(rng, &schema, 8))
        .collect();
    let misses: Vec<_> = (0..count)
        .filter_map(|it| near_miss(rng, &schema, it))
        .collect();
    let sample = json!({"kind": "given", "sdl": sdl, "requests": requests, "misses": misses});
    writeln!(out, "{sample}")
}

/// `count` each of lone subgraphs, sets of subgraphs, and subgraphs with an operation.
pub fn federation(out: &mut impl Write, rng: &mut StdRng, count: usize) -> io::Result<()> {
    for _ in 0..count {
        let alone =
            [json!({"name": "main", "sdl": FederationForm::WellFormed.federated_schema(rng)})];
        writeln!(out, "{}", json!({"kind": "alone", "subgraphs": alone}))?;

        let subgraphs = FederationForm::WellFormed.subgraphs(rng).into_iter();
        let set: Vec<_> = subgraphs
            .map(|it| json!({"name": it.name, "sdl": it.sdl}))
            .collect();
        writeln!(out, "{}", json!({"kind": "together", "subgraphs": set}))?;

        let (sdl, query) = gen_federated_schema_and_operation(rng, 5);
        writeln!(
            out,
            "{}",
            json!({"kind": "federated", "sdl": sdl, "query": query})
        )?;
    }
    Ok(())
}
