//! The tree gate, and the oracles for the literals in a tree.

use gqlconform_reference::{Kind, Loss, Tree};

use super::{Change, Divergence, Fault, Gate, Trial};

impl Trial<'_> {
    pub(super) fn tree(&self) -> Option<Divergence> {
        let (expected, actual) = (self.expected.tree()?, self.seen.tree.as_ref()?);
        let Some(change) = change_between(expected, actual, || self.losses()) else {
            // With that oracle off it is not listed, but still explains what a printer makes of it.
            return self.silent_infinity(actual);
        };
        if self.expected.has_values_without_a_right_answer() {
            return None;
        }
        let oracle = match change.shape() {
            [None, Some(Kind::IntValue | Kind::FloatValue), _] => Gate::NumberOracle,
            [None, Some(Kind::StringValue), _] => Gate::StringOracle,
            [None, Some(Kind::BooleanValue), _] => Gate::BooleanOracle,
            _ => Gate::Tree,
        };
        let gate = if self.judge.gates.has(oracle) {
            oracle
        } else {
            Gate::Tree
        };
        Some(Divergence::new(gate, Fault::WrongTree(change)))
    }

    fn silent_infinity(&self, actual: &Tree) -> Option<Divergence> {
        let infinite = actual
            .nodes()
            .find(|node| node.kind() == Kind::FloatValue && node.text().ends_with("inf"))?;
        let literal = self
            .expected
            .reference
            .as_ref()
            .ok()?
            .nodes()
            .find(|&node| node == infinite)?;
        Some(Divergence::new(
            Gate::NumberOracle,
            Fault::Infinite(literal.span()?),
        ))
    }
}

/// The first difference that is no declared loss.
pub(super) fn change_between(
    expected: &Tree,
    actual: &Tree,
    losses: impl FnOnce() -> Vec<Loss>,
) -> Option<Change> {
    if expected == actual {
        return None;
    }
    let losses = losses();
    expected
        .project(&losses)
        .difference(&actual.project(&losses))
        .map(Change::from)
}
