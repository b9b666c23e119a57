//! One random derivation.
//!
//! A node gets an allowance, which each longer choice and each further turn of a loop spends. With
//! none left it takes a shortest way out, so the allowance bounds an input's size at any depth.
//! Tokens are written as they are made. When one does not fit, the nearest choice is made again.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Shape;
use super::shape::MOST_STEPS;
use super::tokens::Page;
use crate::derivation::Step;
use crate::g4::Repetition;
use crate::lexer::Mark;
use crate::model::{Kind, Model, NodeId};

const MOST_WORK: u64 = 8 * MOST_STEPS;
const MOST_SETBACKS: usize = 500;
const TRIES_OF_A_CHOICE: usize = 4;

/// What lasts from one input to the next.
pub struct Walk {
    pub rng: Xoshiro256PlusPlus,
    /// For each node, whether a choice has ever fallen on it.
    is_tried: Vec<bool>,
}

/// What a node is asked for.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    /// How many parser rules may still nest.
    pub depth: u64,
    pub allowance: usize,
    /// Whether all that follows can be empty, so that `EOF` may come.
    pub may_end: bool,
    /// The nodes to go down through, from a child of this one on.
    pub route: &'a [NodeId],
}

pub struct Attempt<'a> {
    pub model: &'a Model,
    pub shape: &'a Shape,
    pub walk: &'a mut Walk,
    /// `None` while a lexeme is spelled on its own.
    pub page: Option<Page<'a>>,
    /// Whether to spend the allowance on depth and not on width.
    pub dives: bool,
    pub steps: Vec<Step>,
    pub spent: usize,
    pub work: u64,
    pub setbacks: usize,
    /// The last token, or `EOF`, that did not fit.
    pub misfit: Option<NodeId>,
}

impl Walk {
    pub fn new(model: &Model, seed: u64) -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            is_tried: vec![false; model.nodes.len()],
        }
    }

    /// A number below 2 to the power of `bits`, with each length as likely.
    pub fn magnitude(&mut self, bits: u32) -> usize {
        let bits = self.rng.random_range(0..=bits);
        self.rng.random_range(0..1 << bits)
    }

    /// A derivation of a lexeme, whatever a lexer would make of its text.
    pub fn spell_alone(
        &mut self,
        model: &Model,
        shape: &Shape,
        lexeme: NodeId,
        allowance: usize,
    ) -> Option<Vec<Step>> {
        let mut attempt = Attempt::new(model, shape, self, None);
        let order = Order::in_lexer(allowance, &[]);
        attempt.expand(lexeme, order).then_some(attempt.steps)
    }
}

impl<'a> Order<'a> {
    pub fn in_lexer(allowance: usize, route: &'a [NodeId]) -> Self {
        Self {
            depth: 0,
            allowance,
            may_end: false,
            route,
        }
    }

    /// The order for `child`, which is on the route if it is next.
    pub fn passed_to(self, child: NodeId) -> Self {
        let route = self.route.strip_prefix(&[child]).unwrap_or_default();
        Self { route, ..self }
    }
}

impl<'a> Attempt<'a> {
    pub fn new(
        model: &'a Model,
        shape: &'a Shape,
        walk: &'a mut Walk,
        page: Option<Page<'a>>,
    ) -> Self {
        Self {
            model,
            shape,
            walk,
            page,
            dives: false,
            steps: Vec::with_capacity(64),
            spent: 0,
            work: 0,
            setbacks: 0,
            misfit: None,
        }
    }

    pub fn mark(&self) -> (usize, Option<Mark>) {
        let written = self.page.as_ref().map(|page| page.writer.mark());
        (self.steps.len(), written)
    }

    pub fn rewind(&mut self, (steps, written): (usize, Option<Mark>)) {
        self.steps.truncate(steps);
        if let (Some(page), Some(mark)) = (&mut self.page, written) {
            page.writer.rewind(mark);
        }
    }

    /// On `false` the caller rewinds.
    pub fn expand(&mut self, id: NodeId, order: Order) -> bool {
        self.work += 1;
        if self.work > MOST_WORK || self.setbacks > MOST_SETBACKS {
            return false;
        }
        let (node, at) = (&self.model.nodes[id], self.steps.len());
        self.steps.push(Step::of(id));
        let is_done = match node.kind {
            Kind::Character(set) => {
                self.steps[at].character = self.model.sets[set].draw(&mut self.walk.rng);
                true
            }
            Kind::Rule | Kind::Lexeme(_) => {
                let (body, nested) = (node.children[0], self.model.is_parser_rule(id));
                let depth = order.depth - u64::from(nested);
                let order = Order { depth, ..order }.passed_to(body);
                stacker::maybe_grow(512 << 10, 4 << 20, || self.expand(body, order))
            }
            Kind::Sequence(_) => self.sequence(&node.children, order),
            Kind::Choice => self.choice(&node.children, order),
            Kind::Repeat(repetition) => self.repeat(id, repetition, order),
            Kind::Token => self.token(id, order.route),
            Kind::End => self.end(id, order.may_end),
        };
        self.steps[at].size = (self.steps.len() - at) as u32;
        is_done
    }

    fn sequence(&mut self, children: &[NodeId], mut order: Order) -> bool {
        let shape = self.shape;
        if let [only] = *children {
            return self.expand(only, order.passed_to(only));
        }
        let takes_a_share = if self.dives {
            &shape.can_nest
        } else {
            &shape.can_grow
        };
        let mut sharers = children.iter().filter(|&&id| takes_a_share[id]).count();
        let last_solid = children.iter().rposition(|&id| !shape.can_be_empty[id]);
        let limit = self.spent + order.allowance;
        for (index, &child) in children.iter().enumerate() {
            let left = limit.saturating_sub(self.spent);
            let allowance = if !takes_a_share[child] {
                if self.dives { 0 } else { left }
            } else {
                sharers -= 1;
                self.share(left, sharers + 1)
            };
            let part = Order {
                allowance,
                may_end: order.may_end && last_solid <= Some(index),
                ..order.passed_to(child)
            };
            if order.route.first() == Some(&child) {
                order.route = &[];
            }
            if !self.expand(child, part) {
                return false;
            }
        }
        true
    }

    /// The part of `left` for the first of `sharers`.
    fn share(&mut self, left: usize, sharers: usize) -> usize {
        let rng = &mut self.walk.rng;
        if sharers == 1 || left == 0 {
            left
        } else if self.dives {
            left * usize::from(rng.random_range(0..sharers) == 0)
        } else {
            rng.random_range(0..=(2 * left).div_ceil(sharers)).min(left)
        }
    }

    fn choice(&mut self, children: &[NodeId], order: Order) -> bool {
        if let Some(&next) = order.route.first() {
            return self.expand(next, order.passed_to(next));
        }
        let (mark, mut failed) = (self.mark(), Vec::new());
        while let Some((child, cost)) = self.pick(children, &failed, order) {
            self.spent += cost;
            self.walk.is_tried[child] = true;
            let allowance = order.allowance.saturating_sub(cost);
            if self.expand(child, Order { allowance, ..order }) {
                return true;
            }
            self.rewind(mark);
            self.setbacks += 1;
            failed.push(child);
            if failed.len() == TRIES_OF_A_CHOICE || self.setbacks > MOST_SETBACKS {
                break;
            }
        }
        false
    }

    /// An alternative, and what it costs of the allowance.
    fn pick(&mut self, all: &[NodeId], failed: &[NodeId], order: Order) -> Option<(NodeId, usize)> {
        let (shape, is_tried) = (self.shape, &self.walk.is_tried);
        let is_open = |id: &NodeId| shape.fits(*id, order.depth) && !failed.contains(id);
        let open = all.iter().copied().filter(is_open);
        let fewest = open.clone().map(|id| shape.steps[id]).min()?;
        let weight = |id: NodeId| -> u64 {
            match order.allowance {
                0 => (shape.steps[id] == fewest).into(),
                _ if self.dives && shape.can_nest[id] => 1 << 20,
                _ if !is_tried[id] => 32,
                8.. if shape.can_grow[id] => 4,
                _ => 1,
            }
        };
        let total = open.clone().map(weight).sum();
        let mut lot = self.walk.rng.random_range(0..total);
        let wins = |&id: &NodeId| lot.checked_sub(weight(id)).map(|rest| lot = rest).is_none();
        let chosen = open.clone().find(wins)?;
        Some((chosen, usize::from(shape.steps[chosen] > fewest)))
    }

    fn repeat(&mut self, id: NodeId, repetition: Repetition, mut order: Order) -> bool {
        let body = self.model.nodes[id].children[0];
        let needed = usize::from(!repetition.is_optional || !order.route.is_empty());
        let turns = if self.shape.fits(body, order.depth) {
            self.turns(body, repetition, order.allowance).max(needed)
        } else {
            needed
        };
        let limit = self.spent + order.allowance;
        for turn in 0..turns {
            let is_extra = turn >= needed;
            if is_extra && (self.spent >= limit || self.has_ended()) {
                break;
            }
            self.spent += usize::from(is_extra);
            let allowance = self.share(limit.saturating_sub(self.spent), turns - turn);
            let mark = self.mark();
            if !self.expand(body, Order { allowance, ..order }.passed_to(body)) {
                self.rewind(mark);
                self.setbacks += 1;
                return turn > 0 || repetition.is_optional;
            }
            order.route = &[];
        }
        true
    }

    fn turns(&mut self, body: NodeId, repetition: Repetition, allowance: usize) -> usize {
        let rng = &mut self.walk.rng;
        if allowance == 0 {
            0
        } else if self.dives {
            self.shape.can_nest[body].into()
        } else if !repetition.is_loop {
            rng.random::<bool>().into()
        } else if !self.model.is_in_parser(body) || rng.random_ratio(1, 8) {
            rng.random_range(0..=allowance)
        } else {
            rng.random_range(0..=4)
        }
    }
}
