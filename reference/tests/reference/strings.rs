use gqlconform_reference::{Edition, Goal, parse};

fn decode(literal: &str, edition: Edition) -> String {
    let tree = parse(&format!("{{a(x:{literal})}}"), Goal::Executable, edition).unwrap();
    tree.nodes().next_back().unwrap().text().to_owned()
}

#[test]
fn quoted_strings() {
    for (content, expected) in [
        ("", ""),
        (" a\t#, ", " a\t#, "),
        (r#"\"\\\/\b\f\n\r\t"#, "\"\\/\u{8}\u{C}\n\r\t"),
        (r"\\n\\u0041", r"\n\u0041"),
        (r"\u005Cn", r"\n"),
        (r"\u0000\u001f\u00E9\uFFFF", "\0\u{1F}é\u{FFFF}"),
        (r"\u00411", "A1"),
        (r"\uD83D\uDE00", "😀"),
        (r"\uD800\uDC00\udbff\udfff", "\u{10000}\u{10FFFF}"),
        (r"\u{0}\u{A}\u{1f600}\u{10FFFF}", "\0\n😀\u{10FFFF}"),
        (r"\u{000000000041}", "A"),
        ("\0é語😀\u{FEFF}\u{2028}", "\0é語😀\u{FEFF}\u{2028}"),
    ] {
        let literal = format!("\"{content}\"");
        assert_eq!(decode(&literal, Edition::September2025), expected);
    }
}

#[test]
fn lone_surrogates_of_october_2021_become_replacement_characters() {
    for (literal, expected) in [
        (r#""\uD800""#, "\u{FFFD}"),
        (r#""\uDE00\uD83D""#, "\u{FFFD}\u{FFFD}"),
        (r#""\uD83D\u0041""#, "\u{FFFD}A"),
        (r#""\uD83D\uD83D\uDE00""#, "\u{FFFD}😀"),
    ] {
        assert_eq!(decode(literal, Edition::October2021), expected);
    }
}

#[test]
fn block_strings() {
    for (content, expected) in [
        ("", ""),
        ("  ", ""),
        (" \n\t\r\n ", ""),
        ("  a  ", "  a  "),
        ("\n  a\n    b\n  c\n", "a\n  b\nc"),
        ("\n    a\n  b", "  a\nb"),
        ("  a\n    b", "  a\nb"),
        ("a\n  b\n   c", "a\nb\n c"),
        ("\n  a\nb", "  a\nb"),
        ("\n\t a\n \tb\n   c", "a\nb\n c"),
        ("\n \n\n  a\n\n   \n", "a"),
        ("\n    a\n  \n    b", "a\n\nb"),
        ("\n  a\n     \n  b", "a\n   \nb"),
        ("\n  a  \n  b  \n", "a  \nb  "),
        ("a\rb\r\nc\n\rd", "a\nb\nc\n\nd"),
        ("a\r\r\nb", "a\n\nb"),
        ("\r  a\r   b\r", "a\n b"),
        (r#"\""""#, r#"""""#),
        (r#"a\\"""b"#, r#"a\"""b"#),
        (r#"\"""" "#, r#""""" "#),
        (r#""a""b"#, r#""a""b"#),
        ("a\"\n", "a\""),
        ("a\\\n", "a\\"),
        (r"\n\u0041\z#", r"\n\u0041\z#"),
        ("\n\u{3000}a\n b", "\u{3000}a\n b"),
        ("a\n\u{A0}", "a\n\u{A0}"),
        ("a\u{2028}  b", "a\u{2028}  b"),
        ("\n\u{C}a\n\u{C}b", "\u{C}a\n\u{C}b"),
    ] {
        let literal = format!("\"\"\"{content}\"\"\"");
        assert_eq!(
            decode(&literal, Edition::default()),
            expected,
            "{content:?}"
        );
    }
}
