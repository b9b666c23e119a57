use gqlconform_reference::{print, quote};

use crate::tree;

#[test]
#[rustfmt::skip]
fn layout() {
    for (source, expected) in [
        ("{a{b}...F}", "query {\n  a {\n    b\n  }\n  ...F\n}\n"),
        ("query Q($v:[T!]=[1 2]@d$w:T){b:a(x:{k:1E3 l:null})}", "query Q($v: [T!] = [1, 2] @d, $w: T) {\n  b: a(x: {k: 1E3, l: null})\n}\n"),
        ("fragment F on T{...on U@d{}}", "fragment F on T {\n  ... on U @d {\n  }\n}\n"),
        ("\"\"\"d\"\"\"type T implements&A&B{a(x:I):I}", "\"d\" type T implements A & B {\n  a(x: I): I\n}\n"),
        ("union U=|A|B extend schema@d", "union U = A | B\n\nextend schema @d\n"),
        ("directive@d repeatable on|FIELD|ENUM", "directive @d repeatable on FIELD | ENUM\n"),
    ] {
        assert_eq!(print(&tree(source)), expected);
    }
}

#[test]
fn quoting() {
    for (text, expected) in [
        ("", r#""""#),
        ("\"\\/", r#""\"\\/""#),
        ("\n\r\t", r#""\n\r\t""#),
        ("\0\u{1F}\u{7F}", r#""\u0000\u001F\u007F""#),
        ("é😀", r#""é\uD83D\uDE00""#),
    ] {
        assert_eq!(quote(text), expected);
    }
}
