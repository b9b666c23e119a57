//! Rules that are well-formed and still cannot work.

use super::{Kind, Model, NEVER, NodeId, Price};
use crate::problem::Result;

pub fn check(model: &Model) -> Result<()> {
    check_that_rules_end(model)?;
    check_lexer_recursion(model)
}

fn check_that_rules_end(model: &Model) -> Result<()> {
    let costs = model.least(u64::max, |id| match model.nodes[id].kind {
        Kind::Token => Price::Flat(0),
        Kind::Choice if model.nodes[id].children.is_empty() => Price::Flat(0),
        _ => Price::Plus(0),
    });
    let is_endless: Vec<_> = costs.iter().map(|&cost| cost == NEVER).collect();
    blame(model, &is_endless, |id| &model.nodes[id].children).map_or(Ok(()), |rule| {
        let name = &model.rules[rule].name;
        Err(model.place(rule).problem(format!(
            "`{name}` can never end: each of its alternatives needs `{name}` again, or another rule that cannot end"
        )))
    })
}

/// A lexer that met left recursion would never get to a character.
fn check_lexer_recursion(model: &Model) -> Result<()> {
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
