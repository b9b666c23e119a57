//! The rivals that are no program of their own. Each writes a feed for `gqlconform run`.

use std::io::{self, BufWriter, Write};

use apollo_smith::DocumentBuilder;
use arbitrary::Unstructured;
use base64::prelude::{BASE64_STANDARD, Engine};
use rand::rngs::StdRng;
use rand::{Rng, RngExt, SeedableRng};

/// What blind mutation and libFuzzer start from.
pub const DOCUMENTS: [&str; 4] = [
    include_str!("../documents/query.graphql"),
    include_str!("../documents/mutation.graphql"),
    include_str!("../documents/types.graphql"),
    include_str!("../documents/schema.graphql"),
];

/// Until nobody reads them.
fn emit(seed: u64, mut next: impl FnMut(&mut StdRng) -> Vec<Vec<u8>>) -> io::Result<()> {
    let (mut rng, mut feed) = (
        StdRng::seed_from_u64(seed),
        BufWriter::new(io::stdout().lock()),
    );
    loop {
        for input in next(&mut rng) {
            writeln!(
                feed,
                "{{\"input_base64\":\"{}\"}}",
                BASE64_STANDARD.encode(input)
            )?;
        }
    }
}

/// apollo-smith writes mixed documents, which most of the parsers have no entry point for. So
/// each definition is an input too, or it would find next to nothing.
pub fn apollo_smith(seed: u64) -> io::Result<()> {
    emit(seed, |rng| {
        let mut entropy = vec![0; 16 << rng.random_range(0..9)];
        rng.fill_bytes(&mut entropy);
        let built = DocumentBuilder::new(&mut Unstructured::new(&entropy)).build();
        let document = built.map(String::from).unwrap_or_default();
        let definitions = document.split("\n\n").chain([document.as_str()]);
        definitions
            .filter(|text| !text.is_empty())
            .map(Vec::from)
            .collect()
    })
}

/// One to four edits of a document, with no notion of tokens and no feedback.
pub fn blind_bytes(seed: u64) -> io::Result<()> {
    emit(seed, |rng| {
        let mut input = Vec::from(DOCUMENTS[rng.random_range(0..DOCUMENTS.len())]);
        for _ in 0..rng.random_range(1..=4) {
            let at = rng.random_range(0..input.len());
            let run = at..input.len().min(at + rng.random_range(1..=8));
            match rng.random_range(0..5) {
                0 => input[at] ^= 1 << rng.random_range(0..8),
                1 => input[at] = rng.random(),
                2 => input.insert(at, rng.random()),
                3 => drop(input.drain(run)),
                _ => {
                    let (copy, to) = (input[run].to_vec(), rng.random_range(0..input.len()));
                    input.splice(to..to, copy);
                }
            }
        }
        vec![input]
    })
}
