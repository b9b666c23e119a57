//! Every pair of adjacent tokens, with each kind of ignored token between them, and with none.

use std::collections::HashSet;

use gqlconform_reference::Goal;

use super::edits::{RARER_TOKENS, TOKENS};
use super::sentences::forms;
use super::{Cases, Tier};

const GAPS: &[&str] = &["", ",", "\n", "\t", "\r", "\r\n", "\u{FEFF}", "#c\n", "#\r"];
const VALUES: &[&str] = &[
    "a",
    "e1",
    "1",
    "0",
    "-1",
    "1.5",
    "1e1",
    "\"s\"",
    "\"\"",
    "\"\"\"b\"\"\"",
    "true",
    "null",
    "$v",
    "[]",
    "{}",
];

pub(super) fn gaps(cases: &mut Cases) {
    for (at, gap) in GAPS.iter().enumerate() {
        if cases.wants(if at == 0 { Tier::First } else { Tier::Second }) {
            within_sentences(gap, cases);
            between(VALUES, ["{a(x:[", "])}"], gap, cases);
        }
        if cases.wants(Tier::First) {
            for goal in [Goal::Executable, Goal::Schema] {
                cases.add(goal, (*gap).to_owned());
            }
        }
        // Most of these pairs have no place in the grammar, so it is the lexer that they try.
        if cases.wants(Tier::Third) {
            between(&[TOKENS, RARER_TOKENS].concat(), ["{a ", " }"], gap, cases);
        }
    }
}

/// A pair is tried once for each token that comes before it, the ends of the input included.
fn within_sentences(gap: &str, cases: &mut Cases) {
    let (mut tried, mut forms) = (HashSet::new(), forms());
    // A form with more parts is likelier to be refused for another reason.
    forms.sort_by_key(|form| form.extras);
    for form in forms {
        let tokens = [&form.frame.before[..], &form.tokens, &form.frame.after].concat();
        for at in 0..=tokens.len() {
            let nearby = [2, 1, 0].map(|back| tokens.get(at.checked_sub(back)?).copied());
            if tried.insert((form.goal, nearby)) {
                let (left, right) = (tokens[..at].join(" "), tokens[at..].join(" "));
                cases.add(form.goal, format!("{left}{gap}{right}"));
            }
        }
    }
}

fn between(tokens: &[&str], [open, close]: [&str; 2], gap: &str, cases: &mut Cases) {
    for left in tokens {
        for right in tokens {
            cases.add(Goal::Executable, format!("{open}{left}{gap}{right}{close}"));
        }
    }
}
