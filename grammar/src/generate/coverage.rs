//! Which alternatives the inputs have taken, and the way to those that they have not.

use std::collections::VecDeque;

use super::Shape;
use crate::derivation::Step;
use crate::model::{Kind, Model, NodeId, Routes};

/// An alternative can be beyond the lexer in ways that only trying shows.
const MOST_AIMS: u8 = 12;

/// Of the parser, lexer and fragment rules that the entry rule leads to. Groups have alternatives
/// too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub rules: usize,
    pub rules_taken: usize,
    pub alternatives: usize,
    pub missed: Vec<Missed>,
}

impl Coverage {
    pub fn alternatives_taken(&self) -> usize {
        self.alternatives - self.missed.len()
    }
}

/// An alternative that no input has taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missed {
    pub file: String,
    pub line: u32,
    pub rule: String,
    /// Its place in its rule or group, from 1.
    pub alternative: u32,
    pub obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// More inputs would try it.
    TooFewInputs,
    /// No way to it is within the greatest depth.
    TooDeep,
    /// It needs a token that the lexer never gives, or did not give there in several tries, or it
    /// needs a rule that can never end.
    NotLexed,
}

pub struct Tally {
    entry: NodeId,
    /// The shallowest way to each node that is within the depth.
    routes: Routes,
    is_taken: Vec<bool>,
    /// The alternatives still to aim at, and how often each has been.
    targets: VecDeque<(NodeId, u8)>,
}

fn number_of(model: &Model, node: NodeId) -> Option<u32> {
    match model.nodes[node].kind {
        Kind::Sequence(number) => number,
        _ => None,
    }
}

impl Tally {
    pub fn new(model: &Model, shape: &Shape, entry: NodeId, max_depth: u64) -> Self {
        let routes = model.routes(entry, |node, depth, child| {
            let depth = depth + u64::from(model.is_parser_rule(node));
            shape.fits(child, max_depth - depth).then_some(depth)
        });
        let targets = (0..model.nodes.len())
            .filter(|&id| routes.reaches(id) && number_of(model, id).is_some())
            .map(|id| (id, 0))
            .collect();
        Self {
            entry,
            routes,
            is_taken: vec![false; model.nodes.len()],
            targets,
        }
    }

    pub fn record(&mut self, steps: &[Step]) {
        for step in steps {
            self.is_taken[step.node()] = true;
        }
    }

    /// The route to the next alternative that is not taken, or an empty one.
    pub fn aim(&mut self) -> Vec<NodeId> {
        while let Some((target, aims)) = self.targets.pop_front() {
            if !self.is_taken[target] && aims < MOST_AIMS {
                self.targets.push_back((target, aims + 1));
                return self.routes.to(target).unwrap_or_default();
            }
        }
        Vec::new()
    }

    pub fn coverage(&self, model: &Model, shape: &Shape) -> Coverage {
        let led_to = model.routes(self.entry, |_, _, _| Some(0));
        let at_any_depth = model.routes(self.entry, |_, _, id| shape.is_possible(id).then_some(0));
        let mut is_pending = vec![false; model.nodes.len()];
        for &(target, aims) in &self.targets {
            is_pending[target] = aims < MOST_AIMS;
        }
        let mut coverage = Coverage::default();
        for id in (0..model.nodes.len()).filter(|&id| led_to.reaches(id)) {
            if model.rules.get(id).is_some_and(|rule| rule.is_written) {
                coverage.rules += 1;
                coverage.rules_taken += usize::from(self.is_taken[id]);
            }
            let Some(alternative) = number_of(model, id) else {
                continue;
            };
            coverage.alternatives += 1;
            if !self.is_taken[id] {
                let obstacle = if is_pending[id] {
                    Obstacle::TooFewInputs
                } else if at_any_depth.reaches(id) && !self.routes.reaches(id) {
                    Obstacle::TooDeep
                } else {
                    Obstacle::NotLexed
                };
                let (rule, line) = (model.rule_of(id), model.nodes[id].line);
                coverage.missed.push(Missed {
                    file: rule.place.file.to_string(),
                    line,
                    rule: rule.name.clone(),
                    alternative,
                    obstacle,
                });
            }
        }
        coverage
    }
}
