//! A cause's key, title and rule, from its fault and its trigger.

use gqlconform_reference::{Kind, Place, Rule};

use super::key;
use super::trigger::Trigger;
use crate::judge::{Change, Class, Fault, Inconsistency, Misplacement, PrintFlaw};
use crate::{Death, Manner, Stage};

pub(super) fn describe(fault: &Fault, trigger: &Trigger, class: Class) -> (String, String, Rule) {
    let what = &trigger.phrase;
    let by_trigger = |title: String| (trigger.key.clone(), title, trigger.rule);
    let (key, title, rule) = match fault {
        Fault::Died(death) => (
            // A panic's file and message change as its code is tidied, and its trigger does not.
            format!("{} {}", death.stage, trigger.key),
            format!("{} {what}", how_it_dies(death)),
            trigger.rule,
        ),
        Fault::AcceptsInvalid(Some(_)) => by_trigger(format!("Accepts {what}")),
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
        Fault::WrongTree(change) if is_misrounded(change) => (
            "rounding".into(),
            "Does not round a float to the nearest double".into(),
            Rule::FloatValue,
        ),
        Fault::WrongTree(change) => misread(change, trigger),
        Fault::BadPrint { flaw, .. } => misprinted(flaw, trigger),
        // Whatever stands there, no count of line ends gives this.
        Fault::BadPosition {
            how: Misplacement::ErrorOutsideInput,
            claimed: Some(Place::Line { line: 0, .. }),
            ..
        } => (
            "line 0".into(),
            "Places an error on line 0".into(),
            Rule::LineTerminator,
        ),
        // An error on a line past the last is one more way in which miscounted lines show.
        Fault::BadPosition {
            how: Misplacement::ErrorOutsideInput,
            claimed: Some(Place::Line { .. }),
            ..
        } if trigger.is_spelling => misplaced(Misplacement::WrongLine, trigger),
        Fault::BadPosition { how, .. } => misplaced(*how, trigger),
        Fault::Superlinear(growth) => growth.key_title_and_rule(),
        Fault::BadCoordinate(flaw) => {
            let (key, title) = flaw.key_and_title();
            (key.into(), title.into(), Rule::SchemaCoordinate)
        }
        Fault::Inconsistent(how) => {
            let when = match how {
                Inconsistency::BetweenParses => "from one parse to the next",
                Inconsistency::AfterAnotherInput => "after parsing something else",
                Inconsistency::BetweenEntryPoints => "from one entry point to another",
            };
            (
                format!("{} {}", key::of_inconsistency(*how), trigger.key),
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

/// Whether two floats differ only in their last few bits.
fn is_misrounded(change: &Change) -> bool {
    let float = |side: &Option<(Kind, String)>| {
        side.as_ref()
            .filter(|(kind, _)| *kind == Kind::FloatValue)?
            .1
            .parse::<f64>()
            .ok()
    };
    float(&change.expected)
        .zip(float(&change.actual))
        .is_some_and(|(expected, actual)| expected.to_bits().abs_diff(actual.to_bits()) <= 4)
}

fn kinds(change: &Change) -> (Option<Kind>, Option<Kind>) {
    (
        change.expected.as_ref().map(|(kind, _)| *kind),
        change.actual.as_ref().map(|(kind, _)| *kind),
    )
}

/// The node whose child differs. An operation is named by its type where only that type will do.
fn holder(change: &Change, trigger: &Trigger, word: fn(Kind) -> &'static str) -> String {
    let is_needed =
        |kind: &&str| change.parent == Kind::OperationDefinition && trigger.key.contains(kind);
    ["mutation", "subscription"]
        .into_iter()
        .find(is_needed)
        .map_or(word(change.parent).to_owned(), |kind| format!("a {kind}"))
}

fn misread(change: &Change, trigger: &Trigger) -> (String, String, Rule) {
    let (what, parent) = (&trigger.phrase, change.parent);
    let by_shape = |title| (key::of_change(change), title, parent.rule());
    match kinds(change) {
        (Some(lost), None) if trigger.parts > 1 => {
            by_shape(format!("Drops {} where there is {what}", lost.noun()))
        }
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
                let [key, from] = [key::of_kind, Kind::noun].map(|it| holder(change, trigger, it));
                return (
                    format!("{} {key}", key::of_kind(lost)),
                    format!("Drops {} when printing {from}", lost.noun()),
                    change.parent.rule(),
                );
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
    // Any of an input's errors may set these off, so none enters the key.
    let is_of_any_error = matches!(
        how,
        Misplacement::ErrorTooEarly | Misplacement::RecoveredName
    );
    let spelling = if trigger.is_spelling && !is_of_any_error {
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
        Misplacement::ErrorTooEarly => (
            "Places an error in the valid text before it".to_owned(),
            Rule::Token,
        ),
        Misplacement::RecoveredName => (
            "Gives a name the wrong span in a tree that it recovers from an error".to_owned(),
            Rule::Name,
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
        Misplacement::SpanMissesName(parent) => (
            format!(
                "Gives the name of {} a span that does not hold it{with}",
                parent.noun()
            ),
            parent.rule(),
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
    (
        format!("{} {spelling}", key::of_misplacement(how)),
        title,
        rule,
    )
}
