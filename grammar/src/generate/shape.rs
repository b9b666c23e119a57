//! What is known of each node before any input is made: above all, its shortest way out.

use crate::characters::intricacy;
use crate::derivation::Step;
use crate::lexer::Samples;
use crate::model::{Kind, Model, NEVER, NodeId, Price};

/// A node whose shortest derivation is longer than this is never entered.
pub const MOST_STEPS: u64 = 1_000_000;
/// In [`Shape::size`], where a step counts 1.
const BYTE: u64 = 1024;

/// Each list has an entry for each node.
pub struct Shape {
    /// The fewest nested parser rules.
    pub depth: Vec<u64>,
    /// The fewest steps. In a parser rule, a lexeme is one.
    pub steps: Vec<u64>,
    /// The fewest bytes, and then the fewest steps.
    pub size: Vec<u64>,
    pub can_be_empty: Vec<bool>,
    /// Whether it leads to a rule that can hold itself. Tokens do not.
    pub can_nest: Vec<bool>,
    /// Whether it leads to that or to a loop.
    pub can_grow: Vec<bool>,
}

impl Shape {
    /// With no `samples`, the lexer is taken to give every lexeme.
    pub fn of(model: &Model, samples: Option<&Samples>) -> Self {
        let kind = |id: NodeId| model.nodes[id].kind;
        // The same nodes are impossible by every measure.
        let least = |join, price: &dyn Fn(NodeId, Option<u64>) -> Price| {
            model.least(join, |id| match (kind(id), samples) {
                (Kind::Character(set), _) if model.sets[set].is_empty() => Price::Never,
                (Kind::End, _) if !model.is_in_parser(id) => Price::Never,
                (Kind::Lexeme(lexeme), Some(samples)) => match &samples.of_lexemes[lexeme] {
                    Some(sample) => price(id, Some(sample.text.len() as u64)),
                    None => Price::Never,
                },
                _ => price(id, None),
            })
        };
        let depth = least(u64::max, &|id, _| {
            Price::Plus(model.is_parser_rule(id).into())
        });
        let steps = least(u64::saturating_add, &|_, sampled| {
            sampled.map_or(Price::Plus(1), |_| Price::Flat(1))
        });
        let size = least(u64::saturating_add, &|id, sampled| {
            match (kind(id), sampled) {
                (_, Some(bytes)) => Price::Flat(bytes * BYTE),
                (Kind::Character(set), _) => {
                    let simplest = model.sets[set].simplest().next();
                    Price::Flat(simplest.map_or(1, char::len_utf8) as u64 * BYTE)
                }
                // As the other way of `(';' | EOF)` it would win, and fit only at the end.
                (Kind::End, _) => Price::Flat(4 * BYTE),
                _ => Price::Plus(1),
            }
        });
        let empty = least(u64::max, &|id, _| match kind(id) {
            Kind::Character(_) | Kind::Token => Price::Never,
            _ => Price::Plus(0),
        });
        let inside = |id: NodeId| match kind(id) {
            Kind::Token => &[],
            _ => &model.nodes[id].children[..],
        };
        // A loop is its own child, to this search.
        let ids: Vec<_> = (0..model.nodes.len()).collect();
        let can_grow = model.leads_to_cycle(|id| match kind(id) {
            Kind::Repeat(repeat) if repeat.is_loop => &ids[id..=id],
            _ => inside(id),
        });
        Self {
            depth,
            steps,
            size,
            can_be_empty: empty.into_iter().map(|cost| cost != NEVER).collect(),
            can_nest: model.leads_to_cycle(inside),
            can_grow,
        }
    }

    pub fn is_possible(&self, node: NodeId) -> bool {
        self.steps[node] <= MOST_STEPS
    }

    pub fn fits(&self, node: NodeId, depth: u64) -> bool {
        self.depth[node] <= depth && self.is_possible(node)
    }

    pub fn least_bytes(&self, node: NodeId) -> u64 {
        self.size[node] / BYTE
    }

    /// The shortest derivation of `start` that goes down `route`. Unless `graft` is empty, it is
    /// the derivation of the route's last node. The result is empty if there is none of a sane size.
    pub fn shortest(
        &self,
        model: &Model,
        samples: Option<&Samples>,
        start: NodeId,
        route: &[NodeId],
        graft: &[Step],
    ) -> Vec<Step> {
        enum Task<'a> {
            Enter(NodeId, Option<&'a [NodeId]>),
            Leave(usize),
        }
        let mut steps: Vec<Step> = Vec::new();
        let mut tasks = vec![Task::Enter(start, Some(route))];
        while let Some(task) = tasks.pop() {
            let (id, route) = match task {
                Task::Enter(id, route) => (id, route),
                Task::Leave(at) => {
                    steps[at].size = (steps.len() - at) as u32;
                    continue;
                }
            };
            if route == Some(&[]) && !graft.is_empty() {
                steps.extend(graft);
                continue;
            }
            if !self.is_possible(id) || steps.len() as u64 > 4 * MOST_STEPS {
                return Vec::new();
            }
            let (node, mut ahead) = (&model.nodes[id], route.and_then(<[_]>::split_first));
            let sample = || samples?.of_lexemes[model.lexeme_at(id)?].as_ref();
            if let (None, Some(sample)) = (ahead, sample()) {
                steps.extend(&sample.steps);
                continue;
            }
            tasks.push(Task::Leave(steps.len()));
            let mut step = Step::of(id);
            let taken = match (node.kind, ahead) {
                (Kind::Character(set), _) => {
                    step.character = model.sets[set].simplest().next();
                    &[]
                }
                (Kind::Choice | Kind::Token, Some((next, _))) => std::slice::from_ref(next),
                (Kind::Choice | Kind::Token, None) => {
                    let key = |&&child: &&NodeId| (self.size[child], first_intricacy(model, child));
                    let least = node.children.iter().min_by_key(key);
                    least.map_or(&[][..], std::slice::from_ref)
                }
                (Kind::Repeat(repeat), None) if repeat.is_optional => &[],
                _ => &node.children[..],
            };
            steps.push(step);
            for &child in taken.iter().rev() {
                let onward = ahead.take_if(|(next, _)| **next == child);
                tasks.push(Task::Enter(child, onward.map(|(_, rest)| rest)));
            }
        }
        steps
    }
}

/// Settles ties between the alternatives of `'_' | [a-z]`.
fn first_intricacy(model: &Model, alternative: NodeId) -> Option<(usize, char)> {
    match model.nodes[*model.nodes[alternative].children.first()?].kind {
        Kind::Character(set) => model.sets[set].simplest().next().map(intricacy),
        _ => None,
    }
}
