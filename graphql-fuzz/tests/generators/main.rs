//! Holds each generator to its promise and its description.

mod cases;
mod coverage;
mod descriptions;
mod features;
mod promises;
mod systematic;

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
use graphql_fuzz::reference::{Node, parse};
use graphql_fuzz::{Edition, Generator, Goal, Kind, Options, Tree};

fn samples<T>(count: usize, mut generate: impl FnMut(&mut StdRng) -> T) -> Vec<T> {
    let mut rng = StdRng::seed_from_u64(1);
    (0..count).map(|_| generate(&mut rng)).collect()
}

fn parsed_in(text: &str, goal: Goal, edition: Edition) -> Tree {
    parse(text, goal, edition).unwrap_or_else(|violation| panic!("{violation:?} in {text:?}"))
}

fn parsed(text: &str) -> Tree {
    parsed_in(text, Goal::Document, Edition::September2025)
}

/// `count` documents of each goal, with their trees.
fn documents(options: &Options, count: usize) -> Vec<(String, Tree)> {
    let generator = Generator::new(options.clone());
    let of_goal = |&goal: &Goal| {
        samples(count, |r| {
            let text = generator.document(r, goal);
            let tree = parsed_in(&text, goal, options.edition);
            (text, tree)
        })
    };
    Goal::ALL.iter().flat_map(of_goal).collect()
}

fn nodes_of(tree: &Tree, kind: Kind) -> impl Iterator<Item = Node<'_>> {
    tree.nodes().filter(move |node| node.kind() == kind)
}

fn has_repeat<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items.windows(2).any(|pair| pair[0] == pair[1])
}
