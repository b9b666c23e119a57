//! Removing runs of tokens and unwrapping brackets. These steps need no tree.

use gqlconform_reference::LexemeKind;

use super::outline::{self, Group};
use super::{Edit, Shrinker, Step};

/// The longest optional part that is not one bracket: `$v:T!=1` or `extend type T@d`.
const LONGEST_RUN: usize = 7;

impl Shrinker<'_> {
    pub(super) fn make_gaps_plain(&mut self) {
        let gaps = outline::gaps(&self.draft.text);
        self.try_edits(
            gaps.iter()
                .map(|gap| Edit::exact(gap.range.clone(), gap.plain()))
                .collect(),
        );
    }

    pub(super) fn reduce_by_token(&mut self) {
        while self.budget > 0 && self.one_token_step() {}
    }

    fn one_token_step(&mut self) -> bool {
        let is_valid = self.tree().is_some();
        let text = self.draft.text.clone();
        let groups = outline::groups(&text);
        let edits = groups.iter().rev().flat_map(|group| {
            removals(group)
                .map(|edit| vec![edit])
                .chain(unwrappings(group, is_valid))
        });
        // An unclosed bracket takes the rest of the text with it, unless it goes by itself.
        let singles = outline::tokens(&text)
            .into_iter()
            .filter(|_| !is_valid)
            .map(|token| vec![Edit::tokens(token.range, "")]);
        edits
            .chain(singles)
            .any(|edits| self.budget == 0 || self.offer(self.draft.edited(&edits), Step::InPlace))
    }
}

fn removals(group: &Group) -> impl Iterator<Item = Edit> {
    let runs = (1..=LONGEST_RUN)
        .rev()
        .flat_map(|length| group.units.windows(length));
    runs.map(|run| Edit::tokens(run[0].range.start..run[run.len() - 1].range.end, ""))
}

/// A bracket replaced by one thing in it, or by the least that may stand in its place.
fn unwrappings(group: &Group, is_valid: bool) -> impl Iterator<Item = Vec<Edit>> {
    let inner = group
        .units
        .iter()
        .filter(|unit| !matches!(unit.kind, LexemeKind::Punctuator(b':' | b'@' | b'=' | b'!')));
    // With a tree, the steps by tree have tried these already.
    let fillers = ["1", "a", "{a}", "{a:a}"]
        .into_iter()
        .filter(move |filler| !is_valid && filler.len() < group.range.len());
    let by_inner = inner.map(|unit| Edit::all_but(&group.range, &unit.range));
    by_inner
        .chain(fillers.map(|filler| vec![Edit::tokens(group.range.clone(), filler)]))
        .filter(|_| group.depth > 0)
}
