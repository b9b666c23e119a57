//! Moves a subtree from one document into another.

use gqlconform_reference::{Goal, Kind, Node, Syntax, parse_bytes};

use super::Mutant;
use super::outline::{Outline, Token};
use crate::generators::Dice;

/// Parsing costs memory by the node, so larger inputs are spliced by their brackets.
const MAX_PARSED_BYTES: usize = 1 << 20;

pub(super) fn splice(dice: &mut Dice, input: &[u8], donor: &[u8]) -> Mutant {
    by_nodes(dice, input, donor).or_else(|| by_brackets(dice, input, donor))
}

/// Nodes that may stand in each other's place share a family.
fn family(node: Node) -> Option<Kind> {
    match node.kind() {
        kind if kind.is_value() => Some(Kind::StringValue),
        kind if kind.is_type() => Some(Kind::NamedType),
        Kind::FragmentSpread | Kind::InlineFragment => Some(Kind::Field),
        Kind::Description => Some(Kind::Description),
        kind if kind.is_leaf() || kind == Kind::Document => None,
        kind => Some(kind),
    }
}

fn by_nodes(dice: &mut Dice, input: &[u8], donor: &[u8]) -> Mutant {
    if input.len().max(donor.len()) > MAX_PARSED_BYTES {
        return None;
    }
    let parsed = |text| parse_bytes(text, Goal::Document, Syntax::ANY_EDITION).ok();
    let (tree, donor_tree) = (parsed(input)?, parsed(donor)?);
    let bit = |node| family(node).map_or(0, |kind| 1u128 << kind as u32);
    let on_offer = donor_tree.nodes().fold(0, |bits, node| bits | bit(node));
    let places: Vec<_> = tree
        .nodes()
        .filter(|&node| bit(node) & on_offer != 0)
        .collect();
    let Some(&place) = dice.choose(places.iter()) else {
        let definition = dice.choose(donor_tree.root().children())?;
        return Some([input, b"\n", &donor[definition.span()?]].concat());
    };
    let grafts: Vec<_> = donor_tree
        .nodes()
        .filter(|&node| bit(node) == bit(place))
        .collect();
    let (place, graft) = (place.span()?, dice.pick(&grafts).span()?);
    Some(
        [
            &input[..place.start],
            b" ",
            &donor[graft],
            b" ",
            &input[place.end..],
        ]
        .concat(),
    )
}

fn by_brackets(dice: &mut Dice, input: &[u8], donor: &[u8]) -> Mutant {
    let (outline, donor) = (Outline::new(input), Outline::new(donor));
    let graft = donor.find(dice, Token::is_opener)?;
    let scope = donor.tokens[graft].context.scope;
    let place = outline
        .find(dice, |token| {
            token.is_opener() && token.context.scope == scope
        })
        .or_else(|| outline.find(dice, Token::is_opener))?;
    Some(outline.replace(outline.group(place), &[&donor.input[donor.group(graft)]]))
}
