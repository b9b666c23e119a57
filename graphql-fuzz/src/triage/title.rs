//! A cause's key, title and rule, from its fault and its trigger.
//!
//! Keys decide finding ids, which users store. Wording that enters a key is therefore frozen.

use gqlconform_reference::{Goal, Kind, LexemeKind, Problem, Rule, Syntax, Violation, parse};

use super::evidence::visible;
use super::trigger::Trigger;
use crate::judge::{Change, Class, Fault, Inconsistency, Misplacement, PrintFlaw};
use crate::shrink::outline;
use crate::shrink::quirks::KEYWORD_FAMILIES;
use crate::{Death, Manner, Stage};

pub(super) fn describe(
    fault: &Fault,
    trigger: &Trigger,
    class: Class,
    minimal: &str,
    goal: Goal,
) -> (String, String, Rule) {
    let what = &trigger.phrase;
    let by_trigger = |title: String| (trigger.key.clone(), title, trigger.rule);
    let (key, title, rule) = match fault {
        Fault::Died(death) => {
            let (key, title, rule) = by_trigger(format!("{} {what}", how_it_dies(death)));
            (format!("{} {key}", site_of(death)), title, rule)
        }
        Fault::AcceptsInvalid(Some(violation)) => accepted(violation, trigger, minimal, goal),
        Fault::AcceptsInvalid(None) => {
            by_trigger(format!("Accepts {what}, which the judge rejects"))
        }
        // One limit usually counts all constructs together.
        Fault::RejectsValid(_) if class == Class::Limit && trigger.key.starts_with("nested") => {
            ("depth".into(), format!("Rejects {what}"), trigger.rule)
        }
        Fault::RejectsValid(_) => by_trigger(format!("Rejects {what}")),
        Fault::Infinite(_) => (
            "infinity".into(),
            "Reads a float that is too large for a double as infinity".into(),
            Rule::FloatValue,
        ),
        Fault::WrongTree(change) => misread(change, trigger),
        Fault::BadPrint { flaw, .. } => misprinted(flaw, trigger),
        Fault::BadPosition { how, .. } => misplaced(*how, trigger),
        Fault::Superlinear(growth) => growth.key_title_and_rule(),
        Fault::Inconsistent(how) => {
            let when = match how {
                Inconsistency::BetweenParses => "from one parse to the next",
                Inconsistency::AfterAnotherInput => "after parsing something else",
                Inconsistency::BetweenEntryPoints => "from one entry point to another",
            };
            (
                format!("{how:?} {}", trigger.key),
                format!("Changes its answer {when}, on {what}"),
                trigger.rule,
            )
        }
    };
    (format!("{} {key}", fault.kind()), title, rule)
}

fn how_it_dies(death: &Death) -> String {
    let verb = match death.manner {
        Manner::Panic(_) => "Panics",
        Manner::StackOverflow => "Overflows its stack",
        Manner::Timeout => "Hangs",
        Manner::OutOfMemory => "Runs out of memory",
        _ => "Crashes",
    };
    match death.stage {
        Stage::Print => format!("{verb} when printing"),
        Stage::Drop => format!("{verb} when dropping"),
        _ => format!("{verb} on"),
    }
}

/// A panic's file, less its crate's folder, which holds the version.
fn site_of(death: &Death) -> String {
    match &death.manner {
        Manner::Panic(panic) => panic
            .file
            .split_once('/')
            .map_or("", |(_, within)| within)
            .to_owned(),
        _ => death.stage.to_string(),
    }
}

fn accepted(
    violation: &Violation,
    trigger: &Trigger,
    minimal: &str,
    goal: Goal,
) -> (String, String, Rule) {
    // A keyword with no boundary breaks a different rule wherever it stands.
    if matches!(
        violation.problem,
        Problem::Missing(_) | Problem::UnknownLocation | Problem::AddsNothing
    ) && is_valid_once_a_keyword_is_split_off(minimal, goal)
    {
        return (
            "glued keyword".into(),
            "Accepts a keyword that runs into the next token".into(),
            Rule::Name,
        );
    }
    let title = match (violation.problem, &trigger.mark) {
        (Problem::Missing(_), Some(token))
            if !token.is_empty()
                && !is_valid_with_an_insertion(minimal, violation.offset, goal) =>
        {
            format!(
                "Accepts `{}` where {} should be",
                visible(&minimal[token.clone()]),
                expected_thing(violation)
            )
        }
        _ => format!("Accepts {}", trigger.phrase),
    };
    (trigger.key.clone(), title, trigger.rule)
}

fn expected_thing(violation: &Violation) -> String {
    match (violation.rule, violation.problem) {
        (
            Rule::Definition | Rule::Selection | Rule::Variable | Rule::Type | Rule::OperationType,
            _,
        ) => violation.rule.noun().to_owned(),
        (rule, Problem::Missing(what)) => format!("{what} of {}", rule.noun()),
        (rule, _) => rule.noun().to_owned(),
    }
}

fn is_valid(text: &str, goal: Goal) -> bool {
    parse(text, goal, Syntax::ANY_EDITION).is_ok()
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

/// Whether "lacks" is the right word: one missing part, put in, mends the input.
fn is_valid_with_an_insertion(text: &str, offset: usize, goal: Goal) -> bool {
    let parts = [
        "a",
        ":",
        ":a",
        "a:a",
        "$",
        "@",
        "on",
        "on a",
        "{a}",
        "{query:a}",
        "]",
        "FIELD",
        "on FIELD",
        "query",
    ];
    parts.iter().any(|part| {
        is_valid(
            &format!("{} {part} {}", &text[..offset], &text[offset..]),
            goal,
        )
    })
}

fn kinds(change: &Change) -> (Option<Kind>, Option<Kind>) {
    (
        change.expected.as_ref().map(|(kind, _)| *kind),
        change.actual.as_ref().map(|(kind, _)| *kind),
    )
}

fn misread(change: &Change, trigger: &Trigger) -> (String, String, Rule) {
    let (what, parent) = (&trigger.phrase, change.parent);
    let by_shape = |title| (format!("{:?}", change.shape()), title, parent.rule());
    match kinds(change) {
        (Some(lost), None) if !trigger.is_spelling => {
            by_shape(format!("Drops {} from {}", lost.noun(), parent.noun()))
        }
        (None, Some(extra)) if !trigger.is_spelling => by_shape(format!(
            "Adds {} to {} that has none",
            extra.noun(),
            parent.noun()
        )),
        (Some(was), Some(is)) if was != is && change.is_of_a_literal() => (
            trigger.key.clone(),
            format!("Reads {what} as {}", is.noun()),
            trigger.rule,
        ),
        _ if change.is_of_a_literal() => (
            trigger.key.clone(),
            format!("Gives the wrong value for {what}"),
            trigger.rule,
        ),
        _ => (
            trigger.key.clone(),
            format!("Builds the wrong tree for {what}"),
            trigger.rule,
        ),
    }
}

fn misprinted(flaw: &PrintFlaw, trigger: &Trigger) -> (String, String, Rule) {
    let what = &trigger.phrase;
    let title = match flaw {
        PrintFlaw::Changed(change) => match kinds(change) {
            (Some(lost), None) if !trigger.is_spelling => {
                let title = format!(
                    "Drops {} when printing {}",
                    lost.noun(),
                    change.parent.noun()
                );
                return (format!("{:?}", change.shape()), title, change.parent.rule());
            }
            (Some(was), Some(is)) if was != is && !what.contains(" and ") => {
                format!("Prints {what} as {}", is.noun())
            }
            _ => format!("Changes {what} when printing"),
        },
        PrintFlaw::Invalid(_) => format!("Prints invalid GraphQL for {what}"),
        PrintFlaw::Unstable(_) => format!("Prints {what} differently each time"),
        PrintFlaw::Unreadable(_) => format!("Rejects its own print of {what}"),
        PrintFlaw::NotAFixedPoint(_) => format!("Prints {what} differently the second time round"),
        PrintFlaw::NotTheInput => {
            let key = if trigger.is_spelling {
                &trigger.key
            } else {
                ""
            };
            return (
                format!("lossless {key}"),
                format!("Loses source text on {what}"),
                trigger.rule,
            );
        }
    };
    (trigger.key.clone(), title, trigger.rule)
}

fn misplaced(how: Misplacement, trigger: &Trigger) -> (String, String, Rule) {
    let what = &trigger.phrase;
    let spelling = if trigger.is_spelling {
        trigger.key.as_str()
    } else {
        ""
    };
    let with = if trigger.is_spelling {
        format!(", with {what}")
    } else {
        String::new()
    };
    let (title, rule) = match how {
        Misplacement::ErrorOutsideInput => (
            "Places an error outside the input".to_owned(),
            Rule::SourceCharacter,
        ),
        Misplacement::ErrorInsideCharacter => (
            "Places an error in the middle of a character".to_owned(),
            Rule::SourceCharacter,
        ),
        Misplacement::BrokenSpan(kind) => (
            format!(
                "Gives {} a span that is not a slice of the input{with}",
                kind.noun()
            ),
            kind.rule(),
        ),
        Misplacement::SpanMissesNode(kind) => (
            format!("Gives {} a span that does not hold it{with}", kind.noun()),
            kind.rule(),
        ),
        Misplacement::WrongLine => (
            format!("Counts lines wrongly after {what}"),
            Rule::LineTerminator,
        ),
        Misplacement::BorrowedFromElsewhere => (
            format!("Borrows a name from the wrong place, on {what}"),
            Rule::Name,
        ),
    };
    (format!("{how:?} {spelling}"), title, rule)
}
