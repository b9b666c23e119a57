//! JSON as a tree whose tokens keep their spelling, since that may be what an engine gets wrong.

use std::iter::Peekable;

use gqlconform_reference::{Kind, LexemeKind, scan, with_room};

use crate::suites::syntax::Part;

/// Text that would not print the same again, white space apart, stays as one token.
pub fn parse(text: &str) -> Part {
    let tokens = scan(text.as_bytes()).filter(|token| token.kind != LexemeKind::Space);
    let mut tokens = tokens.map(|token| &text[token.range]).peekable();
    let squeezed = |text: &str| text.replace([' ', '\t', '\r', '\n'], "");
    (value(&mut tokens))
        .filter(|part| squeezed(&print(part)) == squeezed(text))
        .unwrap_or_else(|| Part::token(text))
}

fn value<'t>(tokens: &mut Peekable<impl Iterator<Item = &'t str>>) -> Option<Part> {
    let (kind, closer) = match tokens.next()? {
        "[" => (Kind::ListValue, "]"),
        "{" => (Kind::ObjectValue, "}"),
        token => return Some(Part::token(token)),
    };
    let mut children = Vec::new();
    while tokens.next_if_eq(&closer).is_none() {
        children.push(if kind == Kind::ListValue {
            with_room(|| value(tokens))?
        } else {
            let key = tokens.next()?.strip_prefix('"')?.strip_suffix('"')?;
            tokens.next_if_eq(&":")?;
            let entry = vec![Part::leaf(Kind::Name, key), with_room(|| value(tokens))?];
            Part::branch(Kind::ObjectField, entry)
        });
    }
    Some(Part::branch(kind, children))
}

pub fn print(part: &Part) -> String {
    let children = || part.children.iter().map(print).collect::<Vec<_>>();
    match part.kind {
        Kind::ListValue => format!("[{}]", children().join(",")),
        Kind::ObjectValue => format!("{{{}}}", children().join(",")),
        Kind::ObjectField => children().join(":"),
        Kind::Name => format!("\"{}\"", part.text),
        _ => part.text.clone(),
    }
}
