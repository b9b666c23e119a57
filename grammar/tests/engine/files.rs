//! Grammars in several files.

use std::fs;

use gqlconform_grammar::{Grammar, Options, Problem};
use tempfile::TempDir;

use crate::inputs_with;

/// Loads the first, with the folder `lib` as a library.
fn load(files: &[(&str, &str)]) -> Result<Grammar, Problem> {
    let folder = TempDir::new().unwrap();
    let library = folder.path().join("lib");
    fs::create_dir(&library).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    Grammar::load(&folder.path().join(files[0].0), &[library])
}

const PARSER: (&str, &str) = (
    "P.g4",
    "parser grammar P;\noptions { tokenVocab = L; }\ns: '(' A;",
);

#[test]
fn a_parser_grammar_takes_its_lexer_and_the_first_definition_of_a_rule_wins() {
    let grammar = load(&[
        PARSER,
        ("L.g4", "lexer grammar L; import M, N; fragment F: 'f';"),
        ("M.g4", "lexer grammar M; import L; A: F; fragment F: 'x';"),
        ("lib/N.g4", "lexer grammar N; OPEN: '('; A: 'y';"),
    ]);
    assert_eq!(
        inputs_with(&grammar.unwrap(), Options::default(), 2),
        ["(f", "(f"]
    );
}

#[test]
fn an_error_names_the_file_that_has_it() {
    for (lexer, expected) in [
        (
            ("L.g4", "lexer grammar L;\nA: B;\nO: '(';"),
            "L.g4:2: the rule `B` is not defined",
        ),
        (
            ("L.g4", "lexer grammar L; A: 'a';"),
            "P.g4:3: no rule of the lexer grammar is just '('",
        ),
        (
            ("L.g4", "grammar L; A: 'a';"),
            "P.g4:2: `L` is not a lexer grammar",
        ),
        (("K.g4", ""), "P.g4:2: the grammar `L` is not at"),
    ] {
        let error = load(&[PARSER, lexer]).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let alone = load(&[("P.g4", "parser grammar P; s: A;")]);
    assert!(alone.err().unwrap().cause.contains("tokenVocab"));
}
