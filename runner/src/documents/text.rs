//! What can be told of a text that may not be valid GraphQL.

use graphql_fuzz::Goal;
use graphql_fuzz::reference::{LexemeKind, Syntax, Tree, Violation, parse, scan};

const KEYWORDS: [&str; 4] = ["query", "mutation", "subscription", "fragment"];

pub fn tree_of(text: &str) -> Result<Tree, Violation> {
    parse(text, Goal::Document, Syntax::ANY_EDITION)
}

pub fn has_no_token(text: &str) -> bool {
    scan(text.as_bytes()).all(|it| it.kind.is_ignored())
}

#[derive(PartialEq)]
pub enum Opening {
    Keyword,
    Brace,
}

/// How a text opens, if it does so as an executable document would.
pub fn opening_of(text: &str) -> Option<Opening> {
    let mut tokens = scan(text.as_bytes()).filter(|it| !it.kind.is_ignored());
    let is_description = |kind| matches!(kind, LexemeKind::String | LexemeKind::BlockString);
    let first = tokens.find(|token| !is_description(token.kind))?;
    match text.get(first.range)? {
        "{" => (!is_description(tokens.next()?.kind)).then_some(Opening::Brace),
        word => (KEYWORDS.contains(&word) && text.contains('{')).then_some(Opening::Keyword),
    }
}

/// The names of the fragments that it sets out to define.
pub fn fragment_names(text: &str) -> Vec<String> {
    let tokens = scan(text.as_bytes()).filter(|it| !it.kind.is_ignored());
    let words: Vec<_> = tokens.filter_map(|it| text.get(it.range)).collect();
    let headings = words
        .windows(3)
        .filter(|it| (it[0], it[2]) == ("fragment", "on"));
    headings.map(|it| it[1].to_owned()).collect()
}
