//! The reference beside a witness, on one input.

use gqlconform_reference::{Edition, Goal, Syntax, parse};
use graphql_fuzz::Observation;

use super::{KnownDifference, listed_difference};

/// How a witness's answer stands to the reference's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// The same verdict, and the same tree if there is one.
    Same,
    /// The other verdict, just as the list foretells.
    Listed(&'static KnownDifference),
    /// Anything else, in words: a fault in the reference, the witness or the list.
    Unlisted(String),
}

/// Holds `observation`, which must have been asked for a tree, to the reference and the list.
///
/// A listed difference hides little: where only the witness accepts, its tree must still be the
/// one that the reference gives with the extra syntax allowed. A difference that the list
/// foretells and that does not show is unlisted too.
pub fn compare(
    witness_name: &str,
    input: &str,
    goal: Goal,
    edition: Edition,
    observation: &Observation,
) -> Comparison {
    let (None, Some(verdict)) = (&observation.death, &observation.verdict) else {
        let cause = observation.message().unwrap_or_default();
        return Comparison::Unlisted(format!("the witness gave no answer: {cause}"));
    };
    if verdict.is_ok()
        && let Ok(expected) = parse(input, goal, Syntax::ANY_EDITION)
    {
        let Some(actual) = &observation.tree else {
            return Comparison::Unlisted("the witness gave no tree".into());
        };
        if let Some(difference) = expected.difference(actual) {
            return Comparison::Unlisted(format!("the trees differ: {difference:?}"));
        }
    }

    let overflowed = verdict
        .as_ref()
        .is_err_and(|rejection| rejection.message.contains("call stack"));
    let listed = listed_difference(witness_name, input, goal, edition)
        .filter(|known| overflowed || !known.is_stack_limit());
    match (parse(input, goal, edition), verdict, listed) {
        (Ok(_), Ok(()), None) | (Err(_), Err(_), None) => Comparison::Same,
        (Err(_), Err(_), Some(_)) if overflowed => Comparison::Same,
        (Ok(_), Err(_), Some(known)) | (Err(_), Ok(()), Some(known)) => Comparison::Listed(known),
        (Ok(_), Err(rejection), None) => {
            Comparison::Unlisted(format!("only the witness rejects: {:?}", rejection.message))
        }
        (Err(violation), Ok(()), None) => {
            Comparison::Unlisted(format!("only the reference rejects: {violation}"))
        }
        (_, _, Some(known)) => Comparison::Unlisted(format!(
            "the verdicts agree, though the list foretells `{}`",
            known.id()
        )),
    }
}
