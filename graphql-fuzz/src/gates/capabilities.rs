//! The gates that a target's capabilities unlock, one by one. Their logic is the [`Judge`]'s.

use gqlconform_reference::Edition;

use super::{Evidence, GateFailure};
use crate::{
    Divergence, Fault, Gate, Gates, Judge, Meters, Observation, Subject, goal_of, goals_for,
};

macro_rules! gates {
    ($($(#[$doc:meta])* $name:ident => $gate:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// It gives what the parser did. A parser that lacks the capability fails.
        pub fn $name(label: &str, input: &str, parser: &dyn Subject) -> Result<Observation, GateFailure> {
            hold(Gate::$gate, label, input, parser)
        }
    )*};
}

gates! {
    /// Holds when the parser accepts the input exactly if the reference does.
    verdict => Verdict,
    /// Holds when other spaces, commas, comments and line ends change neither verdict nor tree.
    ignored_tokens => IgnoredTokens,
    /// Holds when the input, then another, then the input again gives the first answer.
    stale_state => StaleState,
    /// Holds when the tree equals the reference's. It needs [`ToTree`](crate::ToTree).
    tree => Tree,
    /// Holds when no number is rounded, wrapped or made infinite. It needs [`ToTree`](crate::ToTree).
    number_oracle => NumberOracle,
    /// Holds when each string has the value that the spec gives it. It needs [`ToTree`](crate::ToTree).
    string_oracle => StringOracle,
    /// Holds when each boolean has its value. It needs [`ToTree`](crate::ToTree).
    boolean_oracle => BooleanOracle,
    /// Holds when the places of errors and nodes lie within the input, on character boundaries,
    /// and each node's span holds that node.
    offsets => Offsets,
    /// Holds when borrowed names point into the input, at names. It needs
    /// [`BorrowsInput`](crate::BorrowsInput).
    aliasing => Aliasing,
    /// Holds when the tree's text is the input, byte for byte. It needs [`Lossless`](crate::Lossless).
    lossless => Lossless,
    /// Holds when the print is valid, means the same, is the same twice, and is a fixed point. It
    /// needs [`Print`](crate::Print).
    print => Print,
    /// Holds when, after each of several edits, print and parse show that edit and nothing else.
    /// It needs [`Print`](crate::Print).
    sequences => Sequences,
    /// Holds when two entry points agree. It needs [`SecondEntry`](crate::SecondEntry).
    consistency => Consistency,
    /// Holds when the input is read as a schema coordinate just if it is one. It needs
    /// [`Coordinates`](crate::Coordinates).
    coordinates => Coordinates,
}

/// Holds when time and memory grow about linearly with the size of deep, wide and long inputs.
/// It fails with the first cause that [`Judge::budget_with`] gives.
pub fn budget(label: &str, parser: &dyn Subject, meters: Meters<'_>) -> Result<(), GateFailure> {
    let evidence = if parser.goals().is_empty() {
        Some(no_entry_point())
    } else {
        let causes = Judge::new(Edition::default()).budget_with(parser, meters);
        causes
            .into_iter()
            .next()
            .map(|cause| Evidence::Cause(Box::new(cause)))
    };
    evidence.map_or(Ok(()), |evidence| {
        Err(GateFailure::new(Gate::Budget, label, None, evidence))
    })
}

fn no_entry_point() -> Evidence {
    Evidence::NotRun("the parser has no entry point".into())
}

fn hold(
    gate: Gate,
    label: &str,
    input: &str,
    parser: &dyn Subject,
) -> Result<Observation, GateFailure> {
    let fail = |evidence| GateFailure::new(gate, label, Some(input), evidence);
    if !gate.is_unlocked_by(parser.offers()) {
        return Err(fail(Evidence::NotRun(
            "its capability is not switched on for this `Candidate`".into(),
        )));
    }
    // An input that suits no entry point is one that the first must reject.
    let suited = goals_for(parser.goals(), goal_of(input)).first();
    let goal = *suited
        .or(parser.goals().first())
        .ok_or_else(|| fail(no_entry_point()))?;
    let judge = Judge::new(Edition::default()).with_gates(Gates::from_iter([gate]));
    let answered = judge
        .examine(parser, input, goal)
        .filter(|judged| judged.seen.verdict.is_some() || !judged.divergences.is_empty());
    let judged =
        answered.ok_or_else(|| fail(Evidence::NotRun("the parser gave no answer".into())))?;
    match judged.divergences.into_iter().next() {
        None => Ok(judged.seen),
        Some(Divergence {
            fault: Fault::Died(death),
            derived_input: None,
            ..
        }) => Err(fail(death.into())),
        Some(divergence) => Err(fail(match judge.triage(parser, input, goal, &divergence) {
            Some(cause) => Evidence::Cause(Box::new(cause)),
            None => Evidence::Unrepeated(Box::new(divergence.fault)),
        })),
    }
}
