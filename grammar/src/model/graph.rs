//! Searches of the graph. None recurses, so a grammar's depth is no danger.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Kind, Model, NodeId};

/// The cost of a node that has no derivation.
pub const NEVER: u64 = u64::MAX;

pub enum Price {
    Never,
    /// This much, whatever the children cost.
    Flat(u64),
    /// This much more than the children.
    Plus(u64),
}

impl Model {
    /// The cost of each node's cheapest derivation, by Knuth's extension of Dijkstra's algorithm.
    /// `join` gives the cost of two children in sequence.
    pub fn least(&self, join: fn(u64, u64) -> u64, price: impl Fn(NodeId) -> Price) -> Vec<u64> {
        let count = self.nodes.len();
        let (mut costs, mut of_children) = (vec![NEVER; count], vec![0; count]);
        let (mut awaited, mut own) = (vec![0; count], vec![0; count]);
        let mut ready = BinaryHeap::new();
        for (id, node) in self.nodes.iter().enumerate() {
            (awaited[id], own[id]) = match (price(id), node.kind) {
                (Price::Never, _) => continue,
                (Price::Flat(cost), _) => (0, cost),
                (Price::Plus(cost), Kind::Repeat(repeat)) if repeat.is_optional => (0, cost),
                (Price::Plus(cost), Kind::Choice | Kind::Token) => (1, cost),
                (Price::Plus(cost), _) => (node.children.len(), cost),
            };
            if awaited[id] == 0 {
                ready.push(Reverse((own[id], id)));
            }
        }
        while let Some(Reverse((cost, id))) = ready.pop() {
            costs[id] = cost;
            for &parent in &self.parents[id] {
                if awaited[parent] > 0 {
                    awaited[parent] -= 1;
                    of_children[parent] = join(of_children[parent], cost);
                    if awaited[parent] == 0 {
                        let total = of_children[parent].saturating_add(own[parent]);
                        ready.push(Reverse((total.min(NEVER - 1), parent)));
                    }
                }
            }
        }
        costs
    }

    /// Whether each node leads to a cycle, along the children that `followed` gives.
    pub fn leads_to_cycle<'a>(&self, followed: impl Fn(NodeId) -> &'a [NodeId]) -> Vec<bool> {
        let ids = 0..self.nodes.len();
        let mut parents = vec![Vec::new(); ids.len()];
        for id in ids.clone() {
            followed(id).iter().for_each(|&to| parents[to].push(id));
        }
        let mut unsettled: Vec<_> = ids.clone().map(|id| followed(id).len()).collect();
        let mut settled: Vec<_> = ids.filter(|&id| unsettled[id] == 0).collect();
        while let Some(id) = settled.pop() {
            for &parent in &parents[id] {
                unsettled[parent] -= 1;
                if unsettled[parent] == 0 {
                    settled.push(parent);
                }
            }
        }
        unsettled.into_iter().map(|count| count > 0).collect()
    }

    /// The cheapest way from `start` to each node. `step` takes a node, its cost and a child, and
    /// gives the child's cost, or `None` if that way is closed.
    pub fn routes(
        &self,
        start: NodeId,
        step: impl Fn(NodeId, u64, NodeId) -> Option<u64>,
    ) -> Routes {
        let mut before = vec![None; self.nodes.len()];
        let mut ready = BinaryHeap::from([Reverse((0, 0, start, start))]);
        while let Some(Reverse((cost, hops, id, parent))) = ready.pop() {
            if before[id].is_none() {
                before[id] = Some(parent);
                for &child in &self.nodes[id].children {
                    if let (None, Some(cost)) = (before[child], step(id, cost, child)) {
                        ready.push(Reverse((cost, hops + 1_u32, child, id)));
                    }
                }
            }
        }
        Routes(before)
    }
}

/// For each node that was reached, the one before it. The start is before itself.
pub struct Routes(Vec<Option<NodeId>>);

impl Routes {
    pub fn reaches(&self, node: NodeId) -> bool {
        self.0[node].is_some()
    }

    /// The nodes after the start, up to and with `goal`.
    pub fn to(&self, goal: NodeId) -> Option<Vec<NodeId>> {
        let (mut route, mut node) = (Vec::new(), goal);
        while self.0[node]? != node {
            route.push(node);
            node = self.0[node]?;
        }
        route.reverse();
        Some(route)
    }
}
