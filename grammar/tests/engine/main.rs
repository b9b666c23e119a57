//! The engine through its public interface.

mod files;
mod generation;
mod public_grammars;
mod reading;
mod reduction;
mod tokens;

use std::collections::BTreeSet;

use gqlconform_grammar::{Generator, Grammar, Options};

const CALCULATOR: &str = include_str!("../../examples/calculator/Calculator.g4");

/// The header is on the first line of `rules`.
#[track_caller]
fn grammar(rules: &str) -> Grammar {
    Grammar::parse("G.g4", format!("grammar G; {rules}")).unwrap()
}

#[track_caller]
fn inputs_with(grammar: &Grammar, options: Options, count: usize) -> Vec<String> {
    let entry_rule = grammar.rules().next().unwrap();
    let mut generator = Generator::new(grammar, entry_rule, options).unwrap();
    (0..count)
        .map(|_| generator.generate().unwrap().into_text())
        .collect()
}

/// Of the first rule.
#[track_caller]
fn inputs(rules: &str) -> Vec<String> {
    inputs_with(&grammar(rules), Options::default(), 1000)
}

/// The distinct inputs, sorted and joined by `|`.
#[track_caller]
fn language(rules: &str) -> String {
    let distinct = BTreeSet::from_iter(inputs(rules));
    Vec::from_iter(distinct).join("|")
}

/// The error on the way from `text` to an input of its rule `s`.
#[track_caller]
fn error_of(text: impl AsRef<[u8]>) -> String {
    Grammar::parse("G.g4", text)
        .and_then(|grammar| Generator::new(&grammar, "s", Options::default())?.generate())
        .unwrap_err()
        .to_string()
}
