//! Prints the plan suite's stored supergraphs: generated subgraphs, as a real composer composes them.

use anyhow::{Result, anyhow, ensure};
use gqlconform_adapters::witness::{Composer, Witness};
use gqlconform_federation::{Subgraphs, Supergraph};
use gqlconform_process::Stop;
use gqlconform_reference::{Edition, Goal, Kind, parse};
use rand::SeedableRng;
use rand::rngs::StdRng;

const COUNT: usize = 500;

fn main() -> Result<()> {
    let (mut composer, mut rng) = (
        Composer::start(&Witness::install()?)?,
        StdRng::seed_from_u64(1),
    );
    let (mut printed, mut left_out) = (0, 0);
    while printed < COUNT {
        let subgraphs = Subgraphs::generate(&mut rng).sdls();
        match composer.compose(&subgraphs, &Stop::default())? {
            // A supergraph can lack what made its subgraphs valid, such as an `@external` that only
            // a field set's fragment uses. No plan on it would be blamed.
            Ok(sdl) if !keeps_the_rules(&sdl)? => left_out += 1,
            Ok(supergraph) => {
                println!("{}", without_definitions(&supergraph)?);
                printed += 1;
            }
            Err(why) => eprintln!(
                "The composer refuses subgraphs that keep our rules: {why}\n{subgraphs:?}"
            ),
        }
    }
    eprintln!("{left_out} more break our rules, and are left out.");
    ensure!(left_out * 20 <= COUNT, "the rules are too strict");
    Ok(())
}

fn keeps_the_rules(sdl: &str) -> Result<bool> {
    let supergraph = Supergraph::read(sdl).map_err(|why| anyhow!("{why}: {sdl}"))?;
    Ok(supergraph.keeps_the_rules())
}

/// On one line, and without what the specs `link` and `join` define in each.
fn without_definitions(supergraph: &str) -> Result<String> {
    let tree =
        parse(supergraph, Goal::Schema, Edition::default()).map_err(|it| anyhow!(it.describe()))?;
    let is_own = |name: &str| {
        name == "join__Graph" || !name.starts_with("join__") && !name.starts_with("link")
    };
    let own = tree
        .root()
        .children()
        .filter(|it| it.kind() == Kind::SchemaDefinition || is_own(it.name_or_empty()));
    let words = own
        .filter_map(|it| it.span())
        .flat_map(|span| supergraph[span].split_whitespace());
    Ok(words
        .collect::<Vec<_>>()
        .join(" ")
        .replace(" @", "@")
        .replace(": ", ":")
        .replace(" { ", "{")
        .replace(" }", "}"))
}
