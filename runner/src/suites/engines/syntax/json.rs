//! JSON as a tree whose tokens keep their spelling, since that may be what an engine gets wrong.

use std::iter::Peekable;

use gqlconform_reference::validation::DEEPEST;
use gqlconform_reference::{Kind, LexemeKind, scan};

use super::Part;

/// Text that would not print the same again, white space apart, or that nests too deep,
/// stays as one token.
pub fn parse(text: &str) -> Part {
    let tokens = scan(text.as_bytes()).filter(|token| token.kind != LexemeKind::Space);
    let mut tokens = tokens.map(|token| &text[token.range]).peekable();
    let squeezed = |text: &str| text.replace([' ', '\t', '\r', '\n'], "");
    (value(&mut tokens, 2 * DEEPEST))
        .filter(|part| squeezed(&print(part)) == squeezed(text))
        .unwrap_or_else(|| Part::token(text))
}

fn value<'t>(tokens: &mut Peekable<impl Iterator<Item = &'t str>>, depth: usize) -> Option<Part> {
    let depth = depth.checked_sub(1)?;
    let (kind, closer) = match tokens.next()? {
        "[" => (Kind::ListValue, "]"),
        "{" => (Kind::ObjectValue, "}"),
        token => return Some(Part::token(token)),
    };
    let mut children = Vec::new();
    while tokens.next_if_eq(&closer).is_none() {
        children.push(if kind == Kind::ListValue {
            value(tokens, depth)?
        } else {
            let key = tokens.next()?.strip_prefix('"')?.strip_suffix('"')?;
            tokens.next_if_eq(&":")?;
            let entry = vec![Part::leaf(Kind::Name, key), value(tokens, depth)?];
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
