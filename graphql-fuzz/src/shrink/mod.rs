//! Reducing an input to the smallest, plainest one that still has a property: by tree, then by
//! token, then by character.

mod by_character;
mod by_token;
mod by_tree;
mod draft;
pub(crate) mod outline;
pub(crate) mod quirks;
mod transplant;

use std::collections::HashSet;

use gqlconform_reference::{Goal, Syntax, Tree, parse};

pub(crate) use by_character::{BYTES_OF_A_FEW_TOKENS, plain_spelling};
pub(crate) use draft::{Draft, Edit, spliced};
pub use outline::bracket_depth;

use crate::judge::{Symptom, goal_of};

/// Reduces `input` while `holds` stays true of it. An input of which it is false comes back as it is.
///
/// ```
/// let input = "query Q($id: ID) { user(id: $id) { name friends(first: 2.50) { id } } }";
/// let has_float = |text: &str| text.contains("2.5") && graphql_fuzz::reference::parse(
///     text, graphql_fuzz::Goal::Executable, graphql_fuzz::Edition::default()).is_ok();
/// assert_eq!(graphql_fuzz::shrink(input, has_float), "{a(x:2.5)}");
/// ```
pub fn shrink(input: &str, mut holds: impl FnMut(&str) -> bool) -> String {
    if !holds(input) {
        return input.to_owned();
    }
    let goal = goal_of(input);
    Shrinker::run(Draft::new(input, goal), &[goal], &mut Predicate(holds)).text
}

/// What every step of a reduction must keep.
pub(crate) trait Property {
    /// Whether `candidate` may replace the draft. If so, it does.
    fn admits(&mut self, candidate: &Draft, step: Step) -> bool;

    /// Whether an unrelated text has the property, in its loosest sense.
    fn is_shown_by(&mut self, text: &str, goal: Goal) -> bool;

    /// Where in the current draft the property seems to come from.
    fn focus(&self) -> Option<usize> {
        None
    }

    /// Whether only the values of strings matter, and not how they are written.
    fn ignores_spelling(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// Something is removed or replaced where it stands.
    InPlace,
    /// In an input of a few tokens, one is spelled more plainly.
    Respelling,
    /// One part is moved into surroundings that are known to be harmless.
    Transplant,
}

struct Predicate<F>(F);

impl<F: FnMut(&str) -> bool> Property for Predicate<F> {
    fn admits(&mut self, candidate: &Draft, _: Step) -> bool {
        self.0(&candidate.text)
    }

    fn is_shown_by(&mut self, text: &str, _: Goal) -> bool {
        self.0(text)
    }
}

/// Each round can unlock steps of the next. Two are usual.
const MOST_ROUNDS: usize = 8;
/// Bytes of candidates after which a reduction settles for what it has, on top of two dozen
/// times the input's own size.
const BASE_BUDGET: usize = 8 << 20;

pub(crate) struct Shrinker<'s> {
    draft: Draft,
    goals: &'s [Goal],
    property: &'s mut dyn Property,
    refused: HashSet<Symptom>,
    budget: usize,
}

impl<'s> Shrinker<'s> {
    /// Reduces a draft that has the property. It may move to another of `goals`.
    pub fn run(draft: Draft, goals: &'s [Goal], property: &'s mut dyn Property) -> Draft {
        let budget = BASE_BUDGET + 24 * draft.text.len();
        let mut shrinker = Self {
            draft,
            goals,
            property,
            refused: HashSet::new(),
            budget,
        };
        shrinker.try_simplest_document();
        shrinker.transplant_focus();
        for _ in 0..MOST_ROUNDS {
            let before = shrinker.draft.text.clone();
            shrinker.reduce_by_tree();
            shrinker.make_gaps_plain();
            shrinker.transplant();
            shrinker.reduce_by_token();
            shrinker.reduce_by_character();
            if shrinker.draft.text == before || shrinker.budget == 0 {
                break;
            }
        }
        shrinker.draft
    }

    /// A fault that shows on any input must not be listed once for each kind of definition.
    fn try_simplest_document(&mut self) {
        let goal = self
            .goals
            .iter()
            .copied()
            .find(|&goal| goal != Goal::Schema)
            .unwrap_or(Goal::Schema);
        let text = if goal == Goal::Schema {
            "scalar T"
        } else {
            "{a}"
        };
        let origin = self
            .draft
            .nearest_origin(self.property.focus().unwrap_or(0))
            .unwrap_or(0);
        self.offer(Draft::standing_for(text, goal, origin), Step::InPlace);
    }

    fn tree(&self) -> Option<Tree> {
        parse(&self.draft.text, self.draft.goal, Syntax::ANY_EDITION).ok()
    }

    fn offer(&mut self, candidate: Draft, step: Step) -> bool {
        let fingerprint = Symptom::of((&candidate.text, candidate.goal, step));
        if self.budget == 0 {
            return false;
        }
        // A repeat is charged too, for making it. The constant is the cost of even an empty call.
        self.budget = self.budget.saturating_sub(candidate.text.len() + 64);
        if self.refused.contains(&fingerprint) {
            return false;
        }
        let admitted = self.property.admits(&candidate, step);
        if admitted {
            self.draft = candidate;
        } else {
            self.refused.insert(fingerprint);
        }
        admitted
    }

    fn try_edit(&mut self, edit: &Edit, step: Step) -> bool {
        self.budget > 0
            && !edit.changes_nothing(&self.draft)
            && self.offer(self.draft.edited([edit]), step)
    }

    /// Makes as many of the edits as it can, trying all at once and then by halves. They must be
    /// in order and must not overlap.
    fn try_edits(&mut self, mut edits: Vec<Edit>) {
        edits.retain(|edit| !edit.changes_nothing(&self.draft));
        // From the back, so that the edits still to try keep their offsets.
        let mut pending = vec![edits.as_slice()];
        while let Some(group) = pending.pop().filter(|_| self.budget > 0) {
            if !group.is_empty()
                && !self.offer(self.draft.edited(group), Step::InPlace)
                && group.len() > 1
            {
                let (front, back) = group.split_at(group.len() / 2);
                pending.extend([front, back]);
            }
        }
    }
}
