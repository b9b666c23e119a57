//! Reduction within the grammar. Every candidate is a derivation, written and lexed back as a
//! generated input is.

mod candidates;

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::characters::intricacy;
use crate::derivation::{Step, render, subtree};
use crate::lexer::{Automaton, Writer};
use crate::model::{NodeId, Routes};
use crate::{Grammar, Input};

/// How many steps may be copied into candidates, whether or not those are tested.
const MOST_WORK: usize = 300_000_000;

impl Grammar {
    /// The simplest input found that `still_fails`: the shortest, and then the one with the
    /// plainest characters. `input` is one of this grammar's, and is taken to fail. No text is
    /// asked about twice, and `None` ends the search.
    pub fn reduce(
        &self,
        input: &Input,
        mut still_fails: impl FnMut(&str) -> Option<bool>,
    ) -> Input {
        let mut reduction = Reduction {
            grammar: self,
            automaton: Automaton::new(Arc::clone(&self.model)),
            still_fails: &mut still_fails,
            best: input.clone(),
            asked: FxHashSet::default(),
            routes: FxHashMap::default(),
            work: 0,
        };
        reduction.run();
        reduction.best
    }
}

struct Reduction<'a> {
    grammar: &'a Grammar,
    automaton: Automaton,
    still_fails: &'a mut dyn FnMut(&str) -> Option<bool>,
    best: Input,
    /// Hashes of texts.
    asked: FxHashSet<u64>,
    /// The shortest ways down from some nodes.
    routes: FxHashMap<NodeId, Routes>,
    work: usize,
}

/// Tries to simplify the subtree at a position, and says whether it did.
type Pass<'a> = fn(&mut Reduction<'a>, usize) -> bool;

impl<'a> Reduction<'a> {
    /// The passes that can drop the most come first, since each test is a run of a program.
    fn run(&mut self) {
        let mut tight = self.best.steps.clone();
        tight.iter_mut().for_each(|step| step.is_spaced = false);
        self.offer(tight);
        let rounds: [&[Pass<'a>]; 2] = [
            &[Self::shorten, Self::drop_turns, Self::hoist, Self::unwrap],
            &[Self::switch, Self::simplify_leaf],
        ];
        loop {
            let mut has_improved = false;
            for passes in rounds {
                let mut at = 0;
                while at < self.best.steps.len() && !self.is_over() {
                    if passes.iter().any(|pass| pass(self, at)) {
                        has_improved = true;
                    } else {
                        at += 1;
                    }
                }
            }
            if !has_improved {
                return;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.work > MOST_WORK
    }

    /// Offers the best input with `new` as the subtree at `at`.
    fn replace(&mut self, at: usize, new: &[Step]) -> bool {
        if new.is_empty() || self.is_over() {
            return false;
        }
        self.offer(spliced(&self.best.steps, at, new))
    }

    fn offer(&mut self, steps: Vec<Step>) -> bool {
        self.work += steps.len();
        let Grammar { model, samples, .. } = self.grammar;
        let writer = Writer::new(model, samples, &mut self.automaton);
        let Some(text) = render(model, &steps, writer) else {
            return false;
        };
        if compare(&text, &self.best.text) != Ordering::Less
            || self.automaton.overwhelmed_by.is_some()
            || !self.asked.insert(FxBuildHasher.hash_one(&text))
        {
            return false;
        }
        match (self.still_fails)(&text) {
            Some(true) => self.best = Input { text, steps },
            Some(false) => return false,
            None => {
                self.work = MOST_WORK + 1;
                return false;
            }
        }
        true
    }
}

/// `old` with `new` as the subtree at `at`.
fn spliced(old: &[Step], at: usize, new: &[Step]) -> Vec<Step> {
    let removed = subtree(old, at).len();
    let mut steps = [&old[..at], new, &old[at + removed..]].concat();
    for (index, step) in steps[..at].iter_mut().enumerate() {
        if index + step.size as usize > at {
            step.size = step.size - removed as u32 + new.len() as u32;
        }
    }
    steps
}

fn compare(one: &str, other: &str) -> Ordering {
    let plainness = || one.chars().map(intricacy).cmp(other.chars().map(intricacy));
    one.len().cmp(&other.len()).then_with(plainness)
}
