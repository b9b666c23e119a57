//! Faults that only follow from another, which is the one to list.

use gqlconform_reference::Goal;

use super::nesting::Construct;
use super::trials::Probe;
use crate::judge::{Divergence, Fault, Gate, Judge, PrintFlaw};
use crate::shrink::Draft;
use crate::{Capabilities, Manner, Stage, Subject};

/// What this gives leads to nothing further but an overflow in parsing.
pub(super) fn find(
    judge: &Judge<'_>,
    subject: &dyn Subject,
    minimal: &Draft,
    fault: &Fault,
    nested: Option<(Construct, usize)>,
) -> Option<Probe> {
    match fault {
        // Which of two recursions overflows first depends on the build, and an id must not.
        Fault::Died(death)
            if death.manner == Manner::StackOverflow && death.stage != Stage::Parse =>
        {
            let (construct, depth) = nested?;
            overflow(subject, construct, Construct::DEEPEST, Stage::Parse).or_else(|| {
                // One function prints a value, whatever holds it.
                (construct == Construct::Lists && death.stage == Stage::Print)
                    .then(|| overflow(subject, Construct::Objects, 4 * depth, Stage::Print))?
            })
        }
        Fault::BadPrint {
            printed,
            flaw: PrintFlaw::Unreadable(_),
        } => rejection(judge, subject, printed.clone(), minimal.goal),
        _ => None,
    }
}

fn overflow(
    subject: &dyn Subject,
    construct: Construct,
    depth: usize,
    stage: Stage,
) -> Option<Probe> {
    let (input, goal) = construct.nested(depth, subject.goals())?;
    let mut wanted = Capabilities::NONE;
    wanted.print = stage == Stage::Print;
    let seen = subject.observe(&input, goal, wanted, &|_| {});
    let death =
        (seen.death).filter(|it| it.manner == Manner::StackOverflow && it.stage == stage)?;
    Some(Probe {
        divergence: Divergence::of_death(&death)?,
        input,
        goal,
    })
}

fn rejection(judge: &Judge<'_>, subject: &dyn Subject, input: String, goal: Goal) -> Option<Probe> {
    let judge = judge.with_gates([Gate::Verdict].into_iter().collect());
    let divergences = judge.examine(subject, &input, goal)?.divergences;
    let divergence =
        (divergences.into_iter()).find(|it| matches!(it.fault, Fault::RejectsValid(_)))?;
    Some(Probe {
        input,
        goal,
        divergence,
    })
}
