//! Naming what is wrong with invalid input that a parser accepts.
//!
//! The reference names the first place where the grammar gives out, which may be well after the
//! cause. The smallest edit that mends the input often says more.

use gqlconform_reference::{Goal, LexemeKind, Node, Problem, Rule, Syntax, Violation, parse};

use super::evidence::visible;
use super::refine::Variants;
use super::repair::Repair;
use super::trials::is_valid;
use super::trigger::Trigger;
use super::{key, spelling};
use crate::shrink::outline;
use crate::shrink::quirks::KEYWORD_FAMILIES;

/// A better trigger than the violation's own, where a repair gives one.
pub(super) fn by_its_repair(
    variants: &Variants<'_>,
    violation: &Violation,
    trigger: Trigger,
) -> Trigger {
    let (minimal, goal) = (&*variants.minimal.text, variants.minimal.goal);
    if is_valid(minimal, goal) {
        return trigger;
    }
    if is_valid_once_a_keyword_is_split_off(minimal, goal) {
        let key = "a keyword that runs into the next token";
        return Trigger::keyed(key, Rule::Name, trigger.mark);
    }
    match (variants.only_one_forbidden(violation), violation.problem) {
        (Some(stray), Problem::UnexpectedCharacter) => {
            return Trigger {
                key: format!("{} {}", trigger.key, spelling::of_gap(stray).key),
                phrase: format!("`{}` between tokens", visible(stray)),
                ..trigger
            };
        }
        (Some(only), _) => {
            let phrase = format!("{}, if it is `{}`", trigger.phrase, visible(only));
            return Trigger { phrase, ..trigger }.narrowed(only.into());
        }
        (None, Problem::MalformedEscape) => {
            if let Some(taken) = variants.malformed_escapes(violation.offset) {
                let phrase = format!(
                    "{}, if it is like `{}`",
                    trigger.phrase,
                    taken.join("` or `")
                );
                return Trigger { phrase, ..trigger }.narrowed(taken.join(" "));
            }
        }
        (None, _) => {}
    }
    let (Problem::Missing(what), Some(token)) = (
        violation.problem,
        trigger.mark.clone().filter(|token| !token.is_empty()),
    ) else {
        return trigger;
    };
    let found = visible(&minimal[token.clone()]);
    if let Some(after) = part_before_stray_punctuator(minimal, goal, token.start) {
        let phrase = format!("a stray `{found}` after {}", after.noun());
        let key = format!("a stray `{found}` after {}", key::of_rule(after));
        return Trigger::new(key, phrase, after, trigger.mark);
    }
    match Repair::of(minimal, goal, violation).filter(|repair| repair.removed.is_empty()) {
        // To the reference, whatever follows a whole definition sets out to be the next one.
        Some(Repair {
            added: added @ ("&" | "|" | "=" | "@"),
            ..
        }) if violation.rule == Rule::Definition => {
            let phrase = format!("a definition that lacks `{added}`");
            return Trigger { phrase, ..trigger }.narrowed(added.into());
        }
        Some(_) => return trigger,
        None => {}
    }
    let phrase = match violation.rule {
        Rule::Definition | Rule::Selection | Rule::Variable | Rule::Type | Rule::OperationType => {
            format!("`{found}` where {} should be", violation.rule.noun())
        }
        rule => format!("`{found}` where {} needs {what}", rule.noun()),
    };
    Trigger { phrase, ..trigger }
}

/// If the input is valid without the punctuator at `offset`, the rule of what stands before it.
fn part_before_stray_punctuator(text: &str, goal: Goal, offset: usize) -> Option<Rule> {
    let (before, after) = (
        text[..offset].trim_end(),
        text[offset..].strip_prefix(|byte| "!$&():=@[]{|}".contains(byte))?,
    );
    let tree = parse(&format!("{before} {after}"), goal, Syntax::ANY_EDITION).ok()?;
    let ends_there = |node: &Node<'_>| {
        node.span().is_some_and(|span| span.end == before.len())
            && (!node.kind().is_leaf() || node.kind().is_value())
    };
    Some(match tree.nodes().rfind(ends_there)?.kind() {
        kind if kind.is_type() => Rule::Type,
        kind if kind.is_value() => Rule::Value,
        kind => kind.rule(),
    })
}

fn is_valid_once_a_keyword_is_split_off(text: &str, goal: Goal) -> bool {
    let mut texts = vec![text.to_owned()];
    // A minimal input can need two: `extendtypea@a`.
    for _ in 0..3 {
        texts = texts
            .iter()
            .take(16)
            .flat_map(|text| keyword_splits(text))
            .collect();
        if texts.iter().any(|text| is_valid(text, goal)) {
            return true;
        }
    }
    false
}

fn keyword_splits(text: &str) -> Vec<String> {
    let names = outline::tokens(text)
        .into_iter()
        .filter(|token| token.kind == LexemeKind::Name);
    let ends = names.flat_map(|name| {
        let start = name.range.start;
        let is_proper_prefix = move |keyword: &&&str| {
            text[name.range.clone()]
                .strip_prefix(**keyword)
                .is_some_and(|rest| !rest.is_empty())
        };
        KEYWORD_FAMILIES
            .into_iter()
            .flatten()
            .filter(is_proper_prefix)
            .map(move |keyword| start + keyword.len())
    });
    ends.map(|end| format!("{} {}", &text[..end], &text[end..]))
        .collect()
}
