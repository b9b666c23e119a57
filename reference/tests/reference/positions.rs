use gqlconform_reference::{Kind, LexemeKind, Lines, scan};

use crate::tree;

#[test]
fn lines() {
    for (text, starts) in [
        ("", &[0][..]),
        ("a\n", &[0, 2]),
        ("a\rb", &[0, 2]),
        ("a\r\nb", &[0, 3]),
        ("\n\r\r\n\r", &[0, 1, 2, 4, 5]),
        ("a\u{2028}\u{85}\u{C}b", &[0]),
    ] {
        let lines = Lines::of(text.as_bytes());
        let found: Vec<_> = (0..10).filter_map(|line| lines.start_of(line)).collect();
        assert_eq!((lines.count(), &found[..]), (starts.len(), starts));
    }
    let lines = Lines::of(b"a\r\nb\rc");
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|at| lines.line_at(at)),
        [1, 1, 1, 2, 2, 3, 3]
    );
}

#[test]
#[rustfmt::skip]
fn spans_hold_a_node_and_no_ignored_text_round_it() {
    let source = "\u{FEFF}#é\n\"d\" query Q($v : [T!] ! = 1 @d) { b : a (x: \"é\") , ... on T { c } } #\n";
    let tree = tree(source);
    for (kind, expected) in [
        (Kind::Document, &["\"d\" query Q($v : [T!] ! = 1 @d) { b : a (x: \"é\") , ... on T { c } }"][..]),
        (Kind::Description, &["\"d\""]),
        (Kind::Operation, &["query"]),
        (Kind::VariableDefinition, &["$v : [T!] ! = 1 @d"]),
        (Kind::Variable, &["$v"]),
        (Kind::NonNullType, &["[T!] !", "T!"]),
        (Kind::ListType, &["[T!]"]),
        (Kind::Directive, &["@d"]),
        (Kind::Field, &["b : a (x: \"é\")", "c"]),
        (Kind::Alias, &["b"]),
        (Kind::Argument, &["x: \"é\""]),
        (Kind::InlineFragment, &["... on T { c }"]),
        (Kind::Name, &["Q", "v", "T", "d", "a", "x", "T", "c"]),
    ] {
        let nodes = tree.nodes().filter(|node| node.kind() == kind);
        let texts: Vec<_> = nodes.map(|node| &source[node.span().unwrap()]).collect();
        assert_eq!(texts, expected);
    }
}

#[test]
fn a_shorthand_query_has_no_span_for_its_keyword() {
    let tree = tree(" {a}");
    let spans: Vec<_> = tree.nodes().map(|node| node.span()).take(4).collect();
    assert_eq!(spans, [Some(1..4), Some(1..4), None, Some(1..4)]);
}

#[test]
fn lexemes_of_broken_input() {
    use LexemeKind::*;
    let expected: &[(LexemeKind, &[u8])] = &[
        (Space, b"\xEF\xBB\xBF,\r\n"),
        (Punctuator(b'.'), b"..."),
        (Stray, b"."),
        (Name, b"a1"),
        (Number, b"-1.2.3e+4x"),
        (Number, b"-5"),
        (Stray, b"\xC0\xAF"),
        (String, br##""#\"{""##),
        (Comment, b"#\"}"),
        (Space, b"\r"),
        (BlockString, br#""""\""" """"#),
        (Punctuator(b'}'), b"}"),
        (String, b"\"open\\"),
    ];
    let input: Vec<u8> = expected
        .iter()
        .flat_map(|(_, text)| *text)
        .copied()
        .collect();
    let found: Vec<_> = scan(&input)
        .map(|lexeme| (lexeme.kind, &input[lexeme.range]))
        .collect();
    assert_eq!(found, expected);
}
