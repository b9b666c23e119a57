//! A fault in words: what was expected, what was seen, and a diff.

use gqlconform_reference::{Goal, Kind, Lines, Loss, Syntax, Tree, parse};
use similar::TextDiff;

use crate::judge::{Change, CoordinateFlaw, Fault, Inconsistency, Misplacement, PrintFlaw};
use crate::{Capabilities, Manner, Subject};

/// Text that is safe on one line of a terminal or between backticks: characters that are
/// invisible, or that move the cursor or reorder text, become `<U+XXXX>`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_format = matches!(character, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}');
        if character.is_control() || (character.is_whitespace() && character != ' ') || is_format {
            shown.push_str(&format!("<U+{:04X}>", u32::from(character)));
        } else {
            shown.push(character);
        }
    }
    shown
}

pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 160;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((cut, _)) => format!("{}…", visible(&text[..cut])),
        None => visible(text),
    }
}

/// A message on one line.
fn quoted(message: &str) -> String {
    excerpt(
        &message
            .split_ascii_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
    )
}

fn side(node: Option<&(Kind, String)>, parent: Kind) -> String {
    match node {
        None => format!("nothing more in {}", parent.noun()),
        Some((kind, _))
            if !kind.is_leaf() || matches!(kind, Kind::Repeatable | Kind::NullValue) =>
        {
            format!("{} in {}", kind.noun(), parent.noun())
        }
        Some((kind, text)) => format!("{} with the value `{}`", kind.noun(), excerpt(text)),
    }
}

fn expected_side(change: &Change) -> String {
    side(change.expected.as_ref(), change.parent)
}

fn actual_side(change: &Change) -> String {
    side(change.actual.as_ref(), change.parent)
}

impl Fault {
    /// What a right parser does with `input`, which shows this fault, as a sentence.
    pub fn expected(&self, input: &str) -> String {
        match self {
            Fault::Died(_) => "A tree or an error.".into(),
            Fault::AcceptsInvalid(Some(violation)) => format!(
                "An error at byte {}: the input has {}.",
                violation.offset,
                violation.describe()
            ),
            Fault::AcceptsInvalid(None) => "An error, as the judge gives.".into(),
            Fault::RejectsValid(_) => "A tree: the input is valid syntax.".into(),
            Fault::WrongTree(change) => format!("The tree has {}.", expected_side(change)),
            Fault::Infinite(_) => "An error, or the number as written.".into(),
            Fault::BadPrint {
                flaw: PrintFlaw::NotTheInput,
                ..
            } => "The tree's text is the input, byte for byte.".into(),
            Fault::BadPrint {
                flaw: PrintFlaw::Changed(change),
                ..
            } => format!("The printed text has {}.", expected_side(change)),
            Fault::BadPrint { .. } => {
                "Printed text that is valid, means the same, and prints as itself again.".into()
            }
            Fault::BadPosition {
                how: Misplacement::WrongLine,
                node: Some(node),
                ..
            } => {
                format!(
                    "Line {}, for the node at byte {}.",
                    Lines::of(input.as_bytes()).line_at(node.start),
                    node.start
                )
            }
            Fault::BadPosition {
                node: Some(node), ..
            } => format!("A span that holds bytes {}..{}.", node.start, node.end),
            Fault::BadPosition {
                how: Misplacement::ErrorTooEarly,
                ..
            } => "A position at the token that breaks the grammar, or within the element that it breaks.".into(),
            Fault::BadPosition {
                how: Misplacement::RecoveredName,
                ..
            } => "Each name's span holds that name.".into(),
            Fault::BadCoordinate(CoordinateFlaw::Accepted(_)) => {
                "An error: the input is no schema coordinate.".into()
            }
            Fault::BadCoordinate(_) => "The schema coordinate that the input is.".into(),
            Fault::BadPosition { .. } => "A position within the input, between characters.".into(),
            Fault::Inconsistent(_) => "The same answer each time.".into(),
            Fault::Superlinear(_) => "Twice the input costs about twice as much.".into(),
        }
    }

    /// What this parser does, as a sentence.
    pub fn seen(&self) -> String {
        match self {
            Fault::Died(death) => {
                // A long message is cut by itself, so that the place after it stays.
                let mut death = death.clone();
                if let Manner::Panic(panic) = &mut death.manner {
                    panic.message = quoted(&panic.message);
                }
                format!("It {}.", visible(&death.to_string()))
            }
            Fault::AcceptsInvalid(_) => "It is accepted.".into(),
            Fault::RejectsValid(rejection) => {
                format!("It is rejected: {}", quoted(&rejection.message))
            }
            Fault::WrongTree(change) => format!("The tree has {}.", actual_side(change)),
            Fault::Infinite(_) => "The tree holds infinity.".into(),
            Fault::BadPrint { printed, flaw } => {
                let why = match flaw {
                    PrintFlaw::Invalid(violation) => format!("has {}", violation.describe()),
                    PrintFlaw::Changed(change) => format!("has {}", actual_side(change)),
                    PrintFlaw::Unstable(other) => format!("is `{}` another time", quoted(other)),
                    PrintFlaw::Unreadable(rejection) => {
                        format!("it rejects: {}", quoted(&rejection.message))
                    }
                    PrintFlaw::NotAFixedPoint(other) => {
                        format!("in turn prints as `{}`", quoted(other))
                    }
                    PrintFlaw::NotTheInput => "is not the input".into(),
                };
                format!("It prints `{}`, which {why}.", quoted(printed))
            }
            Fault::BadPosition {
                claimed: Some(place),
                ..
            } => format!("It gives {place}."),
            Fault::BadPosition { .. } => "It gives a slice that is not in the input.".into(),
            Fault::Inconsistent(Inconsistency::BetweenEntryPoints) => {
                "Two entry points give different answers.".into()
            }
            Fault::Inconsistent(_) => "Two parses give different answers.".into(),
            Fault::Superlinear(growth) => format!("{growth}."),
            Fault::BadCoordinate(flaw) => match flaw {
                CoordinateFlaw::Accepted(_) => "As a schema coordinate, it is accepted.".into(),
                CoordinateFlaw::Rejected(message) => format!(
                    "As a schema coordinate, it is rejected: {}",
                    quoted(message)
                ),
                CoordinateFlaw::Misread(read) => format!("It is read as `{}`.", quoted(read)),
            },
        }
    }

    /// A unified diff from the expected tree to the parser's, or to that of its print.
    pub fn diff(&self, subject: &dyn Subject, input: &str, goal: Goal) -> Option<String> {
        let reread = |text: &str| parse(text, goal, Syntax::ANY_EDITION).ok();
        match self {
            Fault::WrongTree(_) => {
                let actual = subject
                    .observe(input, goal, Capabilities::TREE, &|_| {})
                    .tree?;
                Some(tree_diff(&reread(input)?, &actual, subject.losses()))
            }
            Fault::BadPrint {
                printed,
                flaw: PrintFlaw::Changed(_),
            } => Some(tree_diff(
                &reread(input)?,
                &reread(printed)?,
                subject.losses(),
            )),
            Fault::BadPrint {
                printed,
                flaw: PrintFlaw::Unstable(other) | PrintFlaw::NotAFixedPoint(other),
            } => Some(text_diff(printed, other)),
            Fault::BadPrint { printed, .. } => Some(text_diff(input, printed)),
            _ => None,
        }
    }
}

pub(crate) fn tree_diff(expected: &Tree, actual: &Tree, losses: &[Loss]) -> String {
    text_diff(
        &expected.project(losses).to_json_pretty(),
        &actual.project(losses).to_json_pretty(),
    )
}

pub(crate) fn text_diff(expected: &str, actual: &str) -> String {
    TextDiff::from_lines(expected, actual)
        .unified_diff()
        .missing_newline_hint(false)
        .header("expected", "seen")
        .to_string()
}
