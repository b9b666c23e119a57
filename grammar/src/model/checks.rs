//! Rules that are well-formed and still cannot work.

use super::{Kind, Model, NEVER, NodeId, Price};
use crate::problem::{Problem, Result};

/// A warning for each rule that can never end. ANTLR takes such a rule, which matches nothing.
pub fn endless_rules(model: &Model) -> Vec<Problem> {
    let is_endless = endless_nodes(model);
    let rules = (0..model.rules.len()).filter(|&rule| is_endless[rule]);
    let warning = |rule| {
        let mut problem = never_ends(model, rule);
        problem.cause.push_str(". What needs it is left out");
        problem
    };
    rules.map(warning).collect()
}

/// The rule that can never end, if the nodes that are needed have one.
pub fn endless_rule_among(model: &Model, is_needed: impl Fn(NodeId) -> bool) -> Option<Problem> {
    let nodes = endless_nodes(model).into_iter().enumerate();
    let is_faulty = Vec::from_iter(nodes.map(|(id, is_endless)| is_endless && is_needed(id)));
    blame(model, &is_faulty, |id| &model.nodes[id].children).map(|rule| never_ends(model, rule))
}

fn endless_nodes(model: &Model) -> Vec<bool> {
    let costs = model.least(u64::max, |id| match model.nodes[id].kind {
        Kind::Token => Price::Flat(0),
        Kind::Choice if model.nodes[id].children.is_empty() => Price::Flat(0),
        _ => Price::Plus(0),
    });
    costs.iter().map(|&cost| cost == NEVER).collect()
}

fn never_ends(model: &Model, rule: NodeId) -> Problem {
    let name = &model.rules[rule].name;
    model.place(rule).problem(format!(
        "`{name}` can never end: each of its alternatives needs `{name}` again, or another rule that cannot end"
    ))
}

/// A lexer that met left recursion would never get to a character.
pub fn check_lexer_recursion(model: &Model) -> Result<()> {
    let empty = model.least(u64::max, |id| match model.nodes[id].kind {
        Kind::Character(_) | Kind::End => Price::Never,
        _ => Price::Plus(0),
    });
    let leftmost = |id: NodeId| {
        let children = &model.nodes[id].children[..];
        match model.nodes[id].kind {
            _ if model.is_in_parser(id) => &[],
            Kind::Sequence(_) => {
                let solid = children.iter().position(|&child| empty[child] == NEVER);
                solid.map_or(children, |solid| &children[..=solid])
            }
            _ => children,
        }
    };
    blame(model, &model.leads_to_cycle(leftmost), leftmost).map_or(Ok(()), |rule| {
        Err(model.place(rule).problem(format!(
            "the lexer rule `{}` is left-recursive, which only a parser rule may be",
            model.rules[rule].name
        )))
    })
}

/// A rule on a cycle of faulty nodes, and not one that only uses such a rule.
fn blame<'a>(
    model: &Model,
    is_faulty: &[bool],
    followed: impl Fn(NodeId) -> &'a [NodeId],
) -> Option<NodeId> {
    let mut node = is_faulty.iter().position(|&faulty| faulty)?;
    let mut is_seen = vec![false; model.nodes.len()];
    while !std::mem::replace(&mut is_seen[node], true) {
        node = *followed(node).iter().find(|&&child| is_faulty[child])?;
    }
    Some(model.nodes[node].rule)
}
