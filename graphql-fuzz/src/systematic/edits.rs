//! Every one-token edit of each production's smallest sentences, and each part left out.

use std::collections::HashSet;

use super::grammar::{GRAMMAR, Item};
use super::sentences::{Form, forms};
use super::{Cases, Tier};

/// One of each sort of token. `$v` and `@d` are two, but are what a grammar has a place for or not.
#[rustfmt::skip]
pub(super) const TOKENS: &[&str] = &[
    "a", "1", "\"s\"", "$v", "@d", "!", "$", "&", "(", ")", "...", ":", "=", "@", "[", "]", "{", "|", "}",
];
#[rustfmt::skip]
pub(super) const RARER_TOKENS: &[&str] = &[
    "1.5", "\"\"\"b\"\"\"", "true", "null", "on", "query", "fragment", "schema", "type", "enum",
    "extend", "implements", "repeatable", "directive", "FIELD", ".", "..", "+", "-", "?", "\"",
];

pub(super) fn edits(cases: &mut Cases) {
    for (tier, gap) in [
        (Tier::First, " "),
        (Tier::Second, "#\n"),
        (Tier::Second, ","),
    ] {
        if cases.wants(tier) {
            leave_out_parts(gap, cases);
        }
    }
    if cases.wants(Tier::First) {
        misspell(cases);
    }
    for form in forms() {
        let (structural, common, rarer) = match form.extras {
            0 => (Tier::First, Some(Tier::Second), Some(Tier::Third)),
            1 => (Tier::First, Some(Tier::Third), None),
            _ => (Tier::Third, None, None),
        };
        if cases.wants(structural) {
            rearrange(&form, cases);
        }
        for (tier, tokens) in [(common, TOKENS), (rarer, RARER_TOKENS)] {
            if tier.is_some_and(|tier| cases.wants(tier)) {
                bring_in(tokens, &form, cases);
            }
        }
    }
}

/// Each required part, however many tokens it has, is missing once with no optional part there
/// and once with each.
fn leave_out_parts(gap: &str, cases: &mut Cases) {
    for (goal, production, frame) in GRAMMAR.settings() {
        for items in &GRAMMAR.productions[production].alternatives {
            for missing in (0..items.len()).filter(|&at| !items[at].is_optional) {
                for added in 0..items.len() {
                    let is_there =
                        |at, item: &Item| at != missing && (at == added || !item.is_optional);
                    if let Some(tokens) =
                        GRAMMAR.expand(items, |at, item| is_there(at, item).into())
                    {
                        cases.add(goal, frame.text(&tokens).replace(' ', gap));
                    }
                }
            }
        }
    }
}

/// Each keyword and `...` cut short, lengthened, quoted and in the other case, for a parser that
/// compares texts loosely. It is tried once for each token that comes before it.
fn misspell(cases: &mut Cases) {
    let (mut tried, mut forms) = (HashSet::new(), forms());
    forms.sort_by_key(|form| form.extras);
    for form in forms {
        let tokens = [&form.frame.before[..], &form.tokens, &form.frame.after].concat();
        for (at, &token) in tokens.iter().enumerate() {
            let is_a_word =
                token == "..." || token.len() > 1 && token.starts_with(char::is_alphabetic);
            if !is_a_word || !tried.insert((form.goal, tokens[..at].last().copied(), token)) {
                continue;
            }
            let (before, after) = (tokens[..at].join(" "), tokens[at + 1..].join(" "));
            for other in [
                token[..token.len() - 1].to_owned(),
                format!("{token}{}", &token[..1]),
                format!("\"{token}\""),
                token.to_uppercase(),
                token.to_lowercase(),
            ] {
                cases.add(
                    form.goal,
                    format!("{before} {other} {after}").trim().to_owned(),
                );
            }
        }
    }
}

/// Deletes, doubles and swaps each token, and ends the input before it.
fn rearrange(form: &Form, cases: &mut Cases) {
    let Form {
        goal,
        frame,
        tokens,
        ..
    } = form;
    for (at, &token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        cases.add(*goal, frame.text(&[before, after].concat()));
        cases.add(*goal, [&frame.before, before].concat().join(" "));
        if form.extras == 0 {
            cases.add(
                *goal,
                frame.text(&[before, &[token, token], after].concat()),
            );
        }
        if let Some((&next, rest)) = after.split_first().filter(|_| form.extras == 0) {
            cases.add(*goal, frame.text(&[before, &[next, token], rest].concat()));
        }
    }
}

/// Inserts each of `others` at each place, and puts it in the place of each token.
fn bring_in(others: &[&'static str], form: &Form, cases: &mut Cases) {
    let Form {
        goal,
        frame,
        tokens,
        ..
    } = form;
    for at in 0..=tokens.len() {
        for &other in others {
            for after in [tokens.get(at..), tokens.get(at + 1..)]
                .into_iter()
                .flatten()
            {
                cases.add(
                    *goal,
                    frame.text(&[&tokens[..at], &[other], after].concat()),
                );
            }
        }
    }
}
