//! The grammars of antlr/grammars-v4, from the checkout that `GRAMMARS_V4` names.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use gqlconform_grammar::{Generator, Grammar, Options, Separators};

fn load(file: &str) -> Grammar {
    let checkout = std::env::var_os("GRAMMARS_V4").expect("GRAMMARS_V4");
    Grammar::load(&Path::new(&checkout).join(file), &[]).unwrap()
}

/// 10,000 inputs, which must take every alternative but one of each rule in `missed`.
fn covering_inputs(file: &str, entry_rule: &str, missed: &[&str]) -> Vec<String> {
    let grammar = load(file);
    let options = Options {
        separators: Separators::Any,
        ..Options::default()
    };
    let mut generator = Generator::new(&grammar, entry_rule, options).unwrap();
    let inputs = Vec::from_iter((0..10_000).map(|_| generator.generate().unwrap().into_text()));
    let misses = generator.coverage().missed.into_iter();
    assert_eq!(Vec::from_iter(misses.map(|miss| miss.rule)), missed);
    inputs
}

#[test]
#[ignore = "reads the checkout that GRAMMARS_V4 names"]
fn python_accepts_all_json() {
    let inputs = covering_inputs("json/JSON.g4", "json", &[]);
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
#[ignore = "reads the checkout that GRAMMARS_V4 names"]
fn s_expressions_and_graphql_are_covered() {
    covering_inputs("graphql/GraphQL.g4", "document", &[]);
    // Its lexer reads `.` as a SYMBOL, and never gives DOT.
    covering_inputs(
        "sexpression/sexpression.g4",
        "sexpr",
        &["item", "atom", "DOT"],
    );
}

#[test]
#[ignore = "reads the checkout that GRAMMARS_V4 names"]
fn grammars_that_lean_on_antlrs_leniency_generate() {
    for (file, entry_rule) in [
        ("informix/informix.g4", "compilation_unit"),
        ("jpa/JPA.g4", "file_"),
        ("lisp/lisp.g4", "lisp_"),
        ("turing/turing.g4", "program"),
        ("rego/RegoParser.g4", "root"),
        ("unicode/graphemes/Graphemes.g4", "graphemes"),
    ] {
        let mut generator = Generator::new(&load(file), entry_rule, Options::default()).unwrap();
        for _ in 0..1000 {
            generator.generate().unwrap();
        }
        let coverage = generator.coverage();
        let (taken, all) = (coverage.alternatives_taken(), coverage.alternatives);
        assert!(2 * taken > all, "{file}: {taken} of {all}");
    }
}
