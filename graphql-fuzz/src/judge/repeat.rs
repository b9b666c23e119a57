//! The gates that ask the same question twice: determinism, stale state and consistency.

use super::tree::change_between;
use super::{Fault, Inconsistency, Trial};
use crate::{Capabilities, Tree, bracket_depth};

impl Trial<'_> {
    pub(super) fn determinism(&self) -> Option<Fault> {
        self.answers_differently()
            .then_some(Fault::Inconsistent(Inconsistency::BetweenParses))
    }

    /// The other input is the first half of this one: an error midway is what leaves state behind.
    pub(super) fn stale_state(&self) -> Option<Fault> {
        let input = self.expected.input;
        let half = (0..=input.len() / 2)
            .rev()
            .find_map(|end| input.get(..end))?;
        if self.observe(half, Capabilities::NONE).death.is_some() || !self.answers_differently() {
            return None;
        }
        // A parser whose answer changes by itself is the determinism gate's to report.
        let answer = || self.observe(input, Capabilities::TREE);
        let settled = answer();
        (0..8)
            .all(|_| answer().verdict == settled.verdict)
            .then_some(Fault::Inconsistent(Inconsistency::AfterAnotherInput))
    }

    pub(super) fn consistency(&self) -> Option<Fault> {
        let agrees = match (
            self.seen.second_entry.as_ref()?,
            self.seen.verdict.as_ref()?,
        ) {
            (Ok(tree), Ok(())) => self.is_first_tree(Some(tree)),
            (second, first) => second.is_err() && first.is_err(),
        };
        (!agrees).then_some(Fault::Inconsistent(Inconsistency::BetweenEntryPoints))
    }

    fn answers_differently(&self) -> bool {
        let again = self.observe(self.expected.input, Capabilities::TREE);
        let differs = again.verdict.is_some()
            && (again.verdict != self.seen.verdict || !self.is_first_tree(again.tree.as_ref()));
        // A parser may refuse depth by the stack that is left, and that differs between our calls.
        differs && bracket_depth(self.expected.input.as_bytes()) < 1_000
    }

    fn is_first_tree(&self, other: Option<&Tree>) -> bool {
        self.seen
            .tree
            .as_ref()
            .zip(other)
            .is_none_or(|(first, other)| change_between(first, other, || self.losses()).is_none())
    }
}
