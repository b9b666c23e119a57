//! Sentences of the grammar: each production's forms, and each path of three productions.

use gqlconform_reference::Goal;

use super::grammar::{Frame, GRAMMAR, Item, Tokens};
use super::{Cases, Tier};

/// One way to write a production, in the smallest document that has a place for it.
pub(super) struct Form {
    pub goal: Goal,
    pub frame: Frame,
    pub tokens: Tokens,
    /// How many optional parts and repeats it has.
    pub extras: usize,
}

/// Every choice of optional parts, with each repeatable part there once or twice. A lexical
/// production has only its first form here, as the paths try all the others.
pub(super) fn forms() -> Vec<Form> {
    let mut forms = Vec::new();
    for (goal, production, frame) in GRAMMAR.settings() {
        let production = &GRAMMAR.productions[production];
        let alternatives = if production.is_lexical() {
            &production.alternatives[..1]
        } else {
            &production.alternatives
        };
        for items in alternatives {
            let required = items.iter().filter(|item| !item.is_optional).count();
            forms.extend(choices_of_counts(items).into_iter().filter_map(|counts| {
                Some(Form {
                    goal,
                    frame: frame.clone(),
                    tokens: GRAMMAR.expand(items, |at, _| counts[at])?,
                    extras: counts.iter().sum::<usize>() - required,
                })
            }));
        }
    }
    forms
}

fn choices_of_counts(items: &[Item]) -> Vec<Vec<usize>> {
    items.iter().fold(vec![Vec::new()], |choices, item| {
        let counts = usize::from(!item.is_optional)..=1 + usize::from(item.repeats);
        counts
            .flat_map(|count| {
                choices
                    .iter()
                    .map(move |so_far| [so_far, &[count][..]].concat())
            })
            .collect()
    })
}

/// The paths end in the first token of a lexical production in the first tier, and in the others later.
pub(super) fn paths(cases: &mut Cases) {
    if cases.wants(Tier::First) {
        for form in forms() {
            cases.add(form.goal, form.frame.text(&form.tokens));
        }
    }
    let children: Vec<_> = (0..GRAMMAR.productions.len())
        .map(|production| GRAMMAR.children_of(production))
        .collect();
    for (goal, first, setting) in GRAMMAR.settings() {
        for (second, frame) in &children[first] {
            let frame = setting.around(frame);
            end_in(*second, &frame, goal, [Tier::First, Tier::Second], cases);
            for (third, within) in &children[*second] {
                let tiers = [Tier::First, Tier::Third];
                end_in(*third, &frame.around(within), goal, tiers, cases);
            }
        }
    }
}

fn end_in(production: usize, frame: &Frame, goal: Goal, tiers: [Tier; 2], cases: &mut Cases) {
    let production = &GRAMMAR.productions[production];
    for (at, items) in production.alternatives.iter().enumerate() {
        if cases.wants(tiers[usize::from(at > 0 && production.is_lexical())]) {
            cases.add(goal, frame.text(&GRAMMAR.least(items)));
        }
    }
}
