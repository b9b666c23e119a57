//! The ways in which a subtree can be made simpler.

use super::{Reduction, spliced};
use crate::Grammar;
use crate::derivation::{Step, characters_of, children, subtree};
use crate::model::{Kind, NodeId};

/// How many parts of a subtree are tried in its place.
const MOST_PARTS: usize = 24;
const MOST_ALTERNATIVES: usize = 32;
const MOST_CHARACTERS: usize = 3;
/// Each takes memory in proportion to the grammar.
const MOST_ROUTES_KEPT: usize = 64;

fn bytes_of(steps: &[Step]) -> u64 {
    characters_of(steps).map(char::len_utf8).sum::<usize>() as u64
}

impl Reduction<'_> {
    fn kind_at(&self, at: usize) -> Kind {
        self.grammar.model.nodes[self.best.steps[at].node()].kind
    }

    /// Offers the shortest derivation that goes down `route` to `graft`, unless it is longer.
    fn rebuild(&mut self, at: usize, route: &[NodeId], graft: &[Step]) -> bool {
        let (grammar, node) = (self.grammar, self.best.steps[at].node());
        let samples = Some(&*grammar.samples);
        let new = (grammar.shape).shortest(&grammar.model, samples, node, route, graft);
        let old = subtree(&self.best.steps, at);
        self.work += new.len() + old.len();
        bytes_of(&new) <= bytes_of(old)
            && !characters_of(&new).eq(characters_of(old))
            && self.replace(at, &new)
    }

    /// Takes the shortest way out.
    pub(super) fn shorten(&mut self, at: usize) -> bool {
        !matches!(self.kind_at(at), Kind::Character(_)) && self.rebuild(at, &[], &[])
    }

    /// Drops turns of a loop, or what is hidden before a token: half of them, then a quarter, and
    /// so on.
    pub(super) fn drop_turns(&mut self, at: usize) -> bool {
        let (fewest, kept_last) = match self.kind_at(at) {
            Kind::Repeat(repeat) => (usize::from(!repeat.is_optional), 0),
            Kind::Token => (0, 1),
            _ => return false,
        };
        let old = subtree(&self.best.steps, at).to_vec();
        let mut bounds: Vec<_> = children(&old, 0).chain([old.len()]).collect();
        bounds.truncate(bounds.len() - kept_last);
        let turns = bounds.len() - 1;
        let mut width = turns.div_ceil(2).min(turns.saturating_sub(fewest));
        while width > 0 && !self.is_over() {
            for first in (0..turns).step_by(width) {
                let (from, to) = (bounds[first], bounds[turns.min(first + width)]);
                let mut new = [&old[..from], &old[to..]].concat();
                new[0].size = new.len() as u32;
                if self.replace(at, &new)
                    || self.hand_on_preamble(at, &new, at + from, &old[from..to])
                {
                    return true;
                }
            }
            width /= 2;
        }
        false
    }

    /// As `replace`, but what was hidden before `dropped` goes to the first token from `gap` on.
    fn hand_on_preamble(&mut self, at: usize, new: &[Step], gap: usize, dropped: &[Step]) -> bool {
        let nodes = &self.grammar.model.nodes;
        let first_token = |steps: &[Step]| {
            let is_token = |step: &Step| matches!(nodes[step.node()].kind, Kind::Token);
            steps.iter().position(is_token)
        };
        let candidate = || {
            let giver = first_token(dropped)?;
            let lexeme = children(dropped, giver).skip(1).last()?;
            let steps = spliced(&self.best.steps, at, new);
            let heir = gap + first_token(&steps[gap..])?;
            let (head, own) = subtree(&steps, heir).split_at(1);
            let mut token = [head, &dropped[giver + 1..lexeme], own].concat();
            token[0].size = token.len() as u32;
            Some(spliced(&steps, heir, &token))
        };
        candidate().is_some_and(|steps| !self.is_over() && self.offer(steps))
    }

    /// Keeps one part of a rule's subtree, in the least that the rule needs round it. That gives
    /// `2/0` from `1+2/0` however the grammar writes sums.
    pub(super) fn hoist(&mut self, at: usize) -> bool {
        if !matches!(self.kind_at(at), Kind::Rule) {
            return false;
        }
        let old = subtree(&self.best.steps, at).to_vec();
        self.work += old.len();
        self.parts_of(&old).into_iter().any(|part| {
            let route = self.route(old[0].node(), old[part].node());
            route.is_some_and(|route| self.rebuild(at, &route, subtree(&old, part)))
        })
    }

    /// Gives a loop the turns of a loop inside it that repeats the same thing: `a b` from `(a b)`.
    pub(super) fn unwrap(&mut self, at: usize) -> bool {
        if !matches!(self.kind_at(at), Kind::Repeat(repeat) if repeat.is_loop) {
            return false;
        }
        let nodes = &self.grammar.model.nodes;
        let old = subtree(&self.best.steps, at).to_vec();
        self.work += old.len();
        let is_alike = |&inner: &usize| {
            let node = &nodes[old[inner].node()];
            matches!(node.kind, Kind::Repeat(_))
                && node.children == nodes[old[0].node()].children
                && old[inner].size > 1
        };
        let mut alike = (1..old.len()).filter(is_alike).take(MOST_PARTS);
        alike.any(|inner| {
            let turn = children(&old, 0).take_while(|&turn| turn <= inner).last();
            let turn = turn.unwrap_or(1);
            let after = turn + old[turn].size as usize;
            let mut new = [&old[..turn], &subtree(&old, inner)[1..], &old[after..]].concat();
            new[0].size = new.len() as u32;
            self.replace(at, &new)
        })
    }

    /// The positions of the rules, tokens and turns in a subtree, shortest first: all of them, or
    /// the longest and a spread of the rest.
    fn parts_of(&self, tree: &[Step]) -> Vec<usize> {
        let model = &self.grammar.model;
        let mut offsets = vec![0];
        for step in tree {
            offsets.push(offsets[offsets.len() - 1] + step.character.map_or(0, char::len_utf8));
        }
        let span = |at: usize| (offsets[at], offsets[at + tree[at].size as usize]);
        let is_in_parser = model.is_in_parser(tree[0].node());
        let is_part = |&at: &usize| {
            let (node, (from, to)) = (tree[at].node(), span(at));
            let is_unit = match model.nodes[node].kind {
                Kind::Rule | Kind::Sequence(_) => model.is_in_parser(node) == is_in_parser,
                Kind::Token => true,
                Kind::Character(_) => !is_in_parser,
                _ => false,
            };
            is_unit && from < to
        };
        // Of nested parts with one text, the innermost can go in the most places.
        let mut parts: Vec<_> = (1..tree.len()).rev().filter(is_part).collect();
        parts.sort_by_key(|&at| (span(at).1 - span(at).0, span(at).0));
        parts.dedup_by_key(|at| span(*at));
        let spread = parts.len().saturating_sub(MOST_PARTS / 2);
        let stride = spread.div_ceil(MOST_PARTS / 2).max(1);
        let (shorter, longest) = parts.split_at(spread);
        let chosen = shorter.iter().step_by(stride).chain(longest);
        chosen.copied().collect()
    }

    /// The way down from one node to another that adds the least text.
    fn route(&mut self, from: NodeId, to: NodeId) -> Option<Vec<NodeId>> {
        let Grammar { model, shape, .. } = self.grammar;
        if self.routes.len() > MOST_ROUTES_KEPT {
            self.routes.clear();
        }
        let routes = self.routes.entry(from).or_insert_with(|| {
            self.work += model.nodes.len();
            model.routes(from, |node, cost, child| {
                let siblings = match model.nodes[node].kind {
                    Kind::Sequence(_) => shape.size[node].saturating_sub(shape.size[child]),
                    _ => 0,
                };
                shape
                    .is_possible(child)
                    .then_some(cost.saturating_add(siblings))
            })
        });
        routes.to(to)
    }

    /// Takes another alternative, at its shortest.
    pub(super) fn switch(&mut self, at: usize) -> bool {
        if !matches!(self.kind_at(at), Kind::Choice | Kind::Token) {
            return false;
        }
        let Grammar { model, shape, .. } = self.grammar;
        let bytes = bytes_of(subtree(&self.best.steps, at));
        let mut others = model.nodes[self.best.steps[at].node()].children.clone();
        others.retain(|&other| shape.least_bytes(other) <= bytes);
        others.sort_by_key(|&other| shape.size[other]);
        let mut shortest = others.into_iter().take(MOST_ALTERNATIVES);
        shortest.any(|other| self.rebuild(at, &[other], &[]))
    }

    /// Takes a plainer character, or drops the space before a lexeme.
    pub(super) fn simplify_leaf(&mut self, at: usize) -> bool {
        let (grammar, step) = (self.grammar, self.best.steps[at]);
        match self.kind_at(at) {
            Kind::Character(set) => {
                let plainer = grammar.model.sets[set].simplest().map(Some);
                let mut plainer = plainer
                    .take_while(|&other| other != step.character)
                    .take(MOST_CHARACTERS);
                plainer.any(|character| {
                    let mut new = step;
                    new.character = character;
                    self.replace(at, &[new])
                })
            }
            Kind::Lexeme(_) if step.is_spaced => {
                let mut new = subtree(&self.best.steps, at).to_vec();
                new[0].is_spaced = false;
                self.replace(at, &new)
            }
            _ => false,
        }
    }
}
