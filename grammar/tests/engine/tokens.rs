//! A generated token lexes back as that token.

use gqlconform_grammar::{Grammar, Options, Separators};

use crate::{grammar, inputs, inputs_with, language};

#[test]
fn a_name_never_spells_a_keyword() {
    assert_eq!(
        language("s: NAME; t: 'aa'; B: 'b'; NAME: [ab] [ab]?;"),
        "a|ab|ba|bb"
    );
}

#[test]
fn a_lazy_loop_never_holds_its_terminator() {
    let texts = inputs("s: C; C: '<' [ab>]*? 'b>';");
    assert!(texts.iter().all(|t| t.find("b>") == Some(t.len() - 2)));
    assert!(texts.iter().any(|text| text.contains("a>")));
    let greedy = inputs("s: C; C: '<' [ab>]* 'b>';");
    assert!(greedy.iter().any(|text| text.matches("b>").count() > 1));
}

#[test]
fn a_lexer_rule_may_hold_itself() {
    let texts = inputs("s: C; C: '(' (C | 'a')* ')';");
    assert!(
        texts
            .iter()
            .all(|t| t.matches('(').count() == t.matches(')').count())
    );
    assert!(texts.iter().any(|text| text.contains("(((")));
}

#[test]
fn tokens_that_would_fuse_are_parted_by_what_the_grammar_skips() {
    let with = |skipped| language(&format!("s: '+' '+'; t: '++'; {skipped}"));
    assert_eq!(with("S: [ \\n]+ -> skip;"), "+ +");
    assert_eq!(with("S: '\\n' -> channel(HIDDEN);"), "+\n+");
    assert_eq!(with("S: '/*' .*? '*/' -> skip;"), "+/**/+");
    assert_eq!(language("s: '(' ')'; S: ' ' -> skip;"), "( )|()");
}

#[test]
fn where_nothing_is_skipped_tokens_that_would_fuse_never_meet() {
    assert_eq!(
        language("s: A A | A B | B B; A: 'a'; B: 'b'; C: 'aa' | 'bb';"),
        "ab"
    );
    let texts = inputs("s: ('.' | 'a')+; DOTS: '...';");
    assert!(texts.iter().all(|t| !t.contains("...") && !t.contains(' ')));
    assert!(texts.iter().any(|text| text.contains("..")));
}

#[test]
fn a_comment_never_swallows_a_token() {
    let rules = "s: '/' '/' 'a'; C: '//' [x]* [a/]* -> skip; N: '\\n' -> skip;";
    let options = Options {
        separators: Separators::Any,
        ..Options::default()
    };
    let texts = inputs_with(&grammar(rules), options, 1000);
    for text in &texts {
        let lines = text.lines().map(|line| line.split("//").next().unwrap());
        assert_eq!(lines.collect::<String>(), "//a", "{text:?}");
    }
    assert!(texts.iter().any(|text| text.contains("//x")));
}

#[test]
fn nothing_follows_eof() {
    assert_eq!(language("s: line line; line: 'a' (';' | EOF);"), "a;a|a;a;");
    assert_eq!(language("s: A | A A; A: 'a'; LAST: 'ba' EOF;"), "a|aa");
    assert_eq!(
        language("s: A | B A | B; A: 'a'; B: 'b'; LAST: 'ba' EOF;"),
        "a|b"
    );
}

#[test]
fn what_needs_a_token_that_is_never_lexed_is_left_out_with_a_warning() {
    let rules = "s: A\n| SHADOWED; A: [ab]; SHADOWED: 'a';";
    assert_eq!(language(rules), "a|b");
    let warning = grammar(rules).warnings()[0].to_string();
    assert!(warning.starts_with("G.g4:2: what needs the token SHADOWED is left out"));
}

#[test]
fn a_token_comes_only_in_its_mode() {
    let lexer = b"lexer grammar L;
        OPEN: '<' -> pushMode(TAG); TEXT: 't'; QUOTE: '\"' -> more, mode(QUOTED);
        mode TAG; CLOSE: '>' -> popMode; NAME: 'n'; SPACE: ' ' -> skip;
        mode QUOTED; STRING: '\"' -> mode(DEFAULT_MODE); INSIDE: 'q' -> more;";
    let parser = "parser grammar P; options { tokenVocab = L; }
        s: (TEXT | NAME | '>' | '<' (NAME | TEXT)* '>' | STRING)+;";
    let grammar = Grammar::parse_with("P.g4", parser, &[("L", lexer)]).unwrap();
    let texts = inputs_with(&grammar, Options::default(), 1000);
    for text in &texts {
        let mode = text.chars().fold('t', |mode, next| match (mode, next) {
            ('t', 't') | ('n', '>') | ('q', '"') => 't',
            ('t', '<') | ('n', 'n' | ' ') => 'n',
            ('t', '"') | ('q', 'q') => 'q',
            _ => panic!("{text}"),
        });
        assert_eq!(mode, 't', "{text}");
    }
    for part in ["<n n", "\"qq", "t<"] {
        assert!(texts.iter().any(|text| text.contains(part)), "{part}");
    }
}
