//! What is inside `'...'` and `[...]`. An error here is a cause, which the caller places.

use std::str::Chars;

use regex_syntax::hir::ClassUnicode;

use super::Form;
use crate::characters::{Span, property};

type Result<T> = std::result::Result<T, String>;

pub fn literal(inside: &str) -> Result<Vec<u32>> {
    let (mut codes, mut rest) = (Vec::new(), inside.chars());
    while let Some(code) = next_code(&mut rest)? {
        match codes.last_mut() {
            Some(high @ 0xD800..=0xDBFF) if (0xDC00..=0xDFFF).contains(&code) => {
                *high = 0x10000 + ((*high - 0xD800) << 10) + (code - 0xDC00);
            }
            _ => codes.push(code),
        }
    }
    if codes.is_empty() {
        return Err("a literal cannot be empty".to_owned());
    }
    Ok(codes)
}

pub fn set(inside: &str) -> Result<Form> {
    if inside.is_empty() {
        return Err("a set cannot be empty".to_owned());
    }
    let (mut spans, mut properties) = (Vec::new(), ClassUnicode::empty());
    let mut rest = inside.chars();
    loop {
        if let Some(class) = next_property(&mut rest)? {
            properties.union(&class);
            continue;
        }
        let Some(low) = next_code(&mut rest)? else {
            return Ok(Form::Set(spans, properties));
        };
        let mut high = low;
        if rest.as_str().starts_with('-') && rest.as_str() != "-" {
            rest.next();
            high = next_code(&mut rest)?.unwrap_or(low);
        }
        spans.push(span(low, high)?);
    }
}

pub fn span(low: u32, high: u32) -> Result<Span> {
    if low > high {
        return Err(format!(
            "the range from U+{low:04X} to U+{high:04X} runs backwards"
        ));
    }
    Ok((low, high))
}

fn next_property(rest: &mut Chars) -> Result<Option<ClassUnicode>> {
    let text = rest.as_str();
    let is_negated = text.starts_with("\\P");
    if !is_negated && !text.starts_with("\\p") {
        return Ok(None);
    }
    let (name, after) = braced(&text[2..]).ok_or("`\\p` needs a property in braces")?;
    let mut class = property(name).ok_or_else(|| {
        format!("the Unicode property `{name}` is not supported; write its ranges out")
    })?;
    if is_negated {
        class.negate();
    }
    *rest = after.chars();
    Ok(Some(class))
}

fn braced(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('{')?.split_once('}')
}

fn next_code(rest: &mut Chars) -> Result<Option<u32>> {
    let character = match rest.next() {
        Some('\\') => match rest.next() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some('b') => '\u{8}',
            Some('f') => '\u{C}',
            Some('u') => return unicode_escape(rest).map(Some),
            Some(mark) if mark.is_ascii_punctuation() => mark,
            other => return Err(format!("`\\{}` is not an escape", other.unwrap_or(' '))),
        },
        Some(character) => character,
        None => return Ok(None),
    };
    Ok(Some(character.into()))
}

fn unicode_escape(rest: &mut Chars) -> Result<u32> {
    let text = rest.as_str();
    let (code, after) = braced(text)
        .or_else(|| text.split_at_checked(4))
        .filter(|(digits, _)| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .and_then(|(digits, after)| Some((u32::from_str_radix(digits, 16).ok()?, after)))
        .filter(|&(code, _)| code <= char::MAX.into())
        .ok_or("`\\u` needs four hexadecimal digits, or up to 10FFFF in braces")?;
    *rest = after.chars();
    Ok(code)
}
