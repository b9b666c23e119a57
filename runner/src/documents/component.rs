//! The scripts in a Vue or Svelte component.

use html5gum::{DefaultEmitter, State, Token, Tokenizer};

use super::templates::{self, Language};
use super::{Found, Place};

/// Svelte's markup is no HTML: `{#if a<b}` would open a tag. So reading starts afresh at each script
/// that starts a line, unless that is in a comment.
pub fn find(text: &str, place_at: &dyn Fn(usize) -> Place) -> Vec<Found> {
    let (mut found, mut start) = (Vec::new(), 0);
    for end in (text.match_indices("\n<script").map(|it| it.0)).chain([text.len()]) {
        let part = &text[start..end];
        if end == text.len() || part.rfind("<!--") <= part.rfind("-->") {
            found.extend(find_in(part, &|offset| place_at(start + offset)));
            start = end;
        }
    }
    found
}

fn find_in(text: &str, place_at: &dyn Fn(usize) -> Place) -> Vec<Found> {
    let mut tokens = Tokenizer::new_with_emitter(text, DefaultEmitter::<usize>::new_with_span());
    let (mut found, mut script) = (Vec::new(), None);
    while let Some(Ok(token)) = tokens.next() {
        match token {
            // HTML has more elements of raw text, but a component may close those with `/>`.
            Token::StartTag(tag)
                if !tag.self_closing && matches!(&tag.name[..], b"script" | b"style") =>
            {
                tokens.set_state(State::RawText);
                let language = match tag.attributes.get(&b"lang"[..]).map(|it| &it.value[..]) {
                    Some(b"ts" | b"typescript") => Language::TypeScript,
                    _ => Language::Tsx,
                };
                script = (tag.name[..] == *b"script").then_some((tag.span.end, language));
            }
            Token::EndTag(tag) => {
                if let Some((start, language)) = script.take() {
                    let source = &text[start..tag.span.start];
                    found.extend(templates::find(source, start, language, place_at));
                }
            }
            _ => {}
        }
    }
    if let Some((start, language)) = script {
        found.extend(templates::find(&text[start..], start, language, place_at));
    }
    found
}
