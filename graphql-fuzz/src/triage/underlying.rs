//! Faults that only follow from another, which is the one to list.

use gqlconform_reference::{Goal, LexemeKind};

use super::nesting::Construct;
use crate::judge::{Divergence, Fault, Gate, Judge, PrintFlaw};
use crate::shrink::{Draft, outline};
use crate::{Capabilities, Manner, Stage, Subject};

/// A frame of only 21 bytes a level overflows 2 MiB by this depth.
const DEEPEST: usize = 100_000;

/// An input, and the divergence on it that explains a minimal input's fault.
pub(super) struct Underlying {
    pub input: String,
    pub goal: Goal,
    pub divergence: Divergence,
}

/// What this gives is a rejection or a death in parsing, behind which lies nothing further.
pub(super) fn find(
    judge: &Judge<'_>,
    subject: &dyn Subject,
    minimal: &Draft,
    fault: &Fault,
    nested: Option<Construct>,
) -> Option<Underlying> {
    let rejection_of = |input: String| rejection(judge, subject, input, minimal.goal);
    match fault {
        // Which of two recursions overflows first depends on the build, and an id must not.
        Fault::Died(death)
            if death.manner == Manner::StackOverflow && death.stage != Stage::Parse =>
        {
            overflow_in_parsing(subject, nested?)
        }
        Fault::BadPrint {
            printed,
            flaw: PrintFlaw::Unreadable(_),
        } => rejection_of(printed.clone()),
        // A parser that takes a block string here, but not alone, ends it in the wrong place, and
        // so reads other tokens after it than the reference does.
        Fault::AcceptsInvalid(Some(violation)) => {
            let tokens = outline::tokens(&minimal.text).into_iter();
            tokens
                .take_while(|token| token.range.end <= violation.offset)
                .filter(|token| token.kind == LexemeKind::BlockString)
                .flat_map(|token| {
                    let string = &minimal.text[token.range.clone()];
                    let touches_a_quote = minimal.text[token.range.end..].starts_with('"');
                    let with_a_quote = touches_a_quote.then(|| format!("[{string}\"a\"]"));
                    [string.to_owned()].into_iter().chain(with_a_quote)
                })
                .find_map(|value| {
                    rejection_of(match minimal.goal {
                        Goal::Schema => format!("scalar T@d(x:{value})"),
                        _ => format!("{{a(x:{value})}}"),
                    })
                })
        }
        _ => None,
    }
}

fn overflow_in_parsing(subject: &dyn Subject, construct: Construct) -> Option<Underlying> {
    let (input, goal) = construct.nested(DEEPEST, subject.goals())?;
    let seen = subject.observe(&input, goal, Capabilities::NONE, &|_| {});
    let death = (seen.death)
        .filter(|death| death.manner == Manner::StackOverflow && death.stage == Stage::Parse)?;
    Some(Underlying {
        divergence: Divergence::of_death(&death)?,
        input,
        goal,
    })
}

fn rejection(
    judge: &Judge<'_>,
    subject: &dyn Subject,
    input: String,
    goal: Goal,
) -> Option<Underlying> {
    let judge = judge.with_gates([Gate::Verdict].into_iter().collect());
    let divergences = judge.examine(subject, &input, goal)?.divergences;
    let divergence =
        (divergences.into_iter()).find(|it| matches!(it.fault, Fault::RejectsValid(_)))?;
    Some(Underlying {
        input,
        goal,
        divergence,
    })
}
