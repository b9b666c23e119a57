//! The grammars of antlr/grammars-v4, from the checkout that `GRAMMARS_V4` names.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use gqlconform_grammar::{Generator, Grammar, Options, Separators};

/// 10,000 inputs, which must take every alternative but one of each rule in `missed`.
fn covering_inputs(file: &str, entry_rule: &str, missed: &[&str]) -> Option<Vec<String>> {
    let Some(checkout) = std::env::var_os("GRAMMARS_V4") else {
        eprintln!("skipped {file}: GRAMMARS_V4 is not set");
        return None;
    };
    let grammar = Grammar::load(&Path::new(&checkout).join(file), &[]).unwrap();
    let options = Options {
        separators: Separators::Any,
        ..Options::default()
    };
    let mut generator = Generator::new(&grammar, entry_rule, options).unwrap();
    let inputs = Vec::from_iter((0..10_000).map(|_| generator.generate().unwrap().into_text()));
    let misses = generator.coverage().missed.into_iter();
    assert_eq!(Vec::from_iter(misses.map(|miss| miss.rule)), missed);
    Some(inputs)
}

#[test]
fn python_accepts_all_json() {
    let Some(inputs) = covering_inputs("json/JSON.g4", "json", &[]) else {
        return;
    };
    let script = "import json, sys
print(len([json.loads(text.decode()) for text in sys.stdin.buffer.read().split(b'\\0')]))";
    let mut python = Command::new("python3")
        .args(["-c", script])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let texts = inputs.join("\0");
    python
        .stdin
        .take()
        .unwrap()
        .write_all(texts.as_bytes())
        .unwrap();
    assert_eq!(python.wait_with_output().unwrap().stdout, b"10000\n");
}

#[test]
fn s_expressions_and_graphql_are_covered() {
    covering_inputs("graphql/GraphQL.g4", "document", &[]);
    // Its lexer reads `.` as a SYMBOL, and never gives DOT.
    covering_inputs(
        "sexpression/sexpression.g4",
        "sexpr",
        &["item", "atom", "DOT"],
    );
}
