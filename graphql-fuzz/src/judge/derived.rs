//! The gates that derive further inputs from one that a parser got right: ignored tokens and
//! sequences. A failure comes with the derived input, which shows the fault on its own.

use gqlconform_reference::{Goal, Kind, Node, parse};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{Divergence, Gate, Gates, Judgement, Symptom, Trial};
use crate::mutations::reflow_ignored;

impl Trial<'_> {
    pub(super) fn ignored_tokens(&self) -> Option<Divergence> {
        if !self.judge.gates.has(Gate::IgnoredTokens) {
            return None;
        }
        let mut rng = StdRng::seed_from_u64(Symptom::of(self.expected.input).to_bits());
        let reflowed =
            String::from_utf8(reflow_ignored(&mut rng, self.expected.input.as_bytes())).ok()?;
        let judgement = self.judge_derived(&reflowed, Gate::Tree)?;
        first_divergence(judgement, Gate::IgnoredTokens, reflowed)
    }

    /// Each edit is made to the parser's own print of the step before.
    pub(super) fn sequences(&self) -> Option<Divergence> {
        let original = self
            .seen
            .printed
            .as_ref()
            .filter(|_| self.judge.gates.has(Gate::Sequences))?;
        let mut printed = original.clone();
        for edit in [Edit::Add, Edit::Replace, Edit::Remove, Edit::Undo] {
            let edited = edit.apply(&printed, original, self)?;
            let mut judgement = self.judge_derived(&edited, Gate::Print)?;
            let next = judgement.seen.printed.take();
            if !judgement.divergences.is_empty() {
                return first_divergence(judgement, Gate::Sequences, edited);
            }
            printed = next?;
        }
        None
    }

    fn judge_derived(&self, input: &str, last_gate: Gate) -> Option<Judgement> {
        let gates = Gates::from_iter([Gate::Verdict, Gate::Tree, last_gate]);
        self.judge
            .with_gates(gates)
            .examine(self.subject, input, self.expected.goal)
    }
}

fn first_divergence(judgement: Judgement, gate: Gate, input: String) -> Option<Divergence> {
    let fault = judgement.divergences.into_iter().next()?.fault;
    Some(Divergence {
        gate,
        fault,
        derived_input: Some(input),
    })
}

#[derive(Clone, Copy)]
enum Edit {
    /// Adds a definition.
    Add,
    /// Changes the first name.
    Replace,
    /// Removes the first definition.
    Remove,
    /// Goes back to the first print.
    Undo,
}

impl Edit {
    fn apply(self, text: &str, original: &str, trial: &Trial<'_>) -> Option<String> {
        let goal = trial.expected.goal;
        let replace_first = |wanted: fn(&Node<'_>) -> bool, replacement: &str| {
            let span = parse(text, goal, trial.judge.edition)
                .ok()?
                .nodes()
                .find(wanted)?
                .span()?;
            Some([&text[..span.start], replacement, &text[span.end..]].concat())
        };
        match self {
            Self::Add if goal == Goal::Executable => {
                Some(format!("{text}\nfragment added on T {{ a }}"))
            }
            Self::Add => Some(format!("{text}\nscalar Added")),
            Self::Replace => replace_first(|node| node.kind() == Kind::Name, "replaced"),
            Self::Remove => replace_first(|node| node.index() == 1, ""),
            Self::Undo => Some(original.to_owned()),
        }
    }
}
