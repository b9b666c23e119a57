//! Faults of depth: the constructs that nest, and the least depth at which one fails.

use gqlconform_reference::{Goal, Kind, Rule, Syntax, Tree, parse};
use strum::VariantArray;

use super::same_fault::{Likeness, SameFault};
use crate::judge::{Fault, FindingKind};
use crate::shrink::outline::{bracket_depth, depths};
use crate::shrink::{Draft, Property, Step};

/// Something that can hold another of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum Construct {
    /// `{a{a}}`
    SelectionSets,
    /// `{...{...{a}}}`
    InlineFragments,
    /// `[[1]]`
    Lists,
    /// `{a:{a:1}}`
    Objects,
    /// `[[T]]`
    ListTypes,
}

impl Construct {
    /// Every construct.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The most levels that a probe nests. A frame of only 21 bytes a level overflows 2 MiB by then.
    pub const DEEPEST: usize = 100_000;

    /// In the plural: "list types".
    pub fn name(self) -> &'static str {
        match self {
            Self::SelectionSets => "selection sets",
            Self::InlineFragments => "inline fragments",
            Self::Lists => "lists",
            Self::Objects => "objects",
            Self::ListTypes => "list types",
        }
    }

    pub(super) fn rule(self) -> Rule {
        self.kind().rule()
    }

    fn kind(self) -> Kind {
        match self {
            Self::SelectionSets => Kind::SelectionSet,
            Self::InlineFragments => Kind::InlineFragment,
            Self::Lists => Kind::ListValue,
            Self::Objects => Kind::ObjectValue,
            Self::ListTypes => Kind::ListType,
        }
    }

    /// The smallest document with `depth` levels of this, for one of a parser's entry points.
    pub fn nested(self, depth: usize, entry_points: &[Goal]) -> Option<(String, Goal)> {
        let goal = [Goal::Executable, Goal::Document, Goal::Schema]
            .into_iter()
            .find(|goal| entry_points.contains(goal))?;
        let (before, after) = match (self, goal == Goal::Schema) {
            (Self::SelectionSets | Self::InlineFragments, true) => return None,
            (Self::SelectionSets, _) => ("", ""),
            (Self::InlineFragments, _) => ("{", "}"),
            (Self::Lists | Self::Objects, false) => ("{a(x:", ")}"),
            (Self::Lists | Self::Objects, true) => ("scalar T@d(x:", ")"),
            (Self::ListTypes, false) => ("query($v:", "){a}"),
            (Self::ListTypes, true) => ("type T{a:", "}"),
        };
        let (open, core, close) = match self {
            Self::SelectionSets => ("{a", "", "}"),
            Self::InlineFragments => ("...{", "a", "}"),
            Self::Lists => ("[", "", "]"),
            Self::Objects => ("{a:", "1", "}"),
            Self::ListTypes => ("[", "T", "]"),
        };
        Some((
            [
                before,
                &open.repeat(depth),
                core,
                &close.repeat(depth),
                after,
            ]
            .concat(),
            goal,
        ))
    }
}

/// Nesting this shallow is ordinary GraphQL, and a fault in it is no matter of depth.
const SHALLOW: usize = 6;

/// If one construct alone shows the fault when nested, the least depth at which it does.
pub(super) fn reduce_depth(
    draft: &Draft,
    goals: &[Goal],
    same: &mut SameFault<'_>,
    likeness: Likeness,
) -> Option<(Draft, (Construct, usize))> {
    let depth = bracket_depth(draft.text.as_bytes());
    if depth <= SHALLOW || matches!(same.fault(), Fault::AcceptsInvalid(_)) {
        return None;
    }
    let fails_at = |construct: Construct, depth| {
        construct
            .nested(depth, goals)
            .is_some_and(|(text, goal)| same.is_alike_in(&text, goal, likeness))
    };
    let tree = parse(&draft.text, draft.goal, Syntax::ANY_EDITION);
    // From shallow to deep, as a fault at 50 levels must not cost parses of a million. One
    // construct may need more levels than a mix of them did.
    let shallower = std::iter::successors(Some(SHALLOW), |step| Some(step * 4))
        .take_while(|&step| step < depth);
    let steps: Vec<_> = shallower.chain([depth, depth * 3]).collect();
    let bounds_of = |construct| match steps.iter().position(|&step| fails_at(construct, step))? {
        0 => None,
        first => Some((construct, steps[first - 1], steps[first])),
    };
    let constructs = tree.map_or(Construct::ALL.to_vec(), |tree| constructs_in(&tree));
    let (construct, mut passing, mut failing) = constructs.into_iter().find_map(bounds_of)?;
    // Each try of a stall or an exhaustion is slow, and its threshold is blurred anyway.
    let is_blurred = matches!(
        same.fault().kind(),
        FindingKind::Timeout | FindingKind::OutOfMemory
    );
    // The frames below the parser differ from caller to caller, so what may depend on the
    // stack gets a margin. The last few steps would be wasted on it.
    let is_a_crash = same.fault().kind() == FindingKind::Crash;
    let gets_a_margin = |failing: usize| is_a_crash || failing > 1_000;
    let precision = |failing: usize| match failing {
        _ if is_blurred => failing / 2,
        _ if gets_a_margin(failing) => (failing / 100).max(1),
        _ => 1,
    };
    while failing - passing > precision(failing) {
        let middle = passing.midpoint(failing);
        if fails_at(construct, middle) {
            failing = middle
        } else {
            passing = middle
        }
    }
    let depth = if gets_a_margin(failing) {
        (failing + failing / 50).next_multiple_of(10)
    } else {
        failing
    };
    let (text, goal) = construct.nested(depth, goals)?;
    let too_deep = bracket_depth(text.as_bytes()).min(bracket_depth(draft.text.as_bytes()));
    let (_, offset) = depths(draft.text.as_bytes()).find(|&(depth, _)| depth == too_deep)?;
    let nested = Draft::standing_for(&text, goal, draft.nearest_origin(offset).unwrap_or(0));
    same.admits(&nested, Step::Transplant)
        .then_some((nested, (construct, depth)))
}

/// Most frequent first.
pub(super) fn constructs_in(tree: &Tree) -> Vec<Construct> {
    let count = |construct: Construct| {
        tree.nodes()
            .filter(|node| node.kind() == construct.kind())
            .count()
    };
    // Each inline fragment brings a selection set, which is not to be counted twice.
    let own = |construct| {
        count(construct)
            - if construct == Construct::SelectionSets {
                count(Construct::InlineFragments)
            } else {
                0
            }
    };
    let mut constructs: Vec<_> = Construct::ALL
        .iter()
        .copied()
        .filter(|&construct| count(construct) > 0)
        .collect();
    constructs.sort_by_cached_key(|&construct| std::cmp::Reverse(own(construct)));
    constructs
}

/// A long, repetitive text in short: "`{a(x:`, `[` 1,800 times, `]` 1,800 times, `)}`".
pub fn recipe(text: &str) -> Option<String> {
    const LEAST_REPEATS: usize = 10;
    let mut parts = Vec::new();
    let (mut literal_from, mut at) = (0, 0);
    while let Some(character) = text[at..].chars().next() {
        let repeats_of = |length| {
            let unit = text[at..].get(..length)?;
            let repeats = text.as_bytes()[at..]
                .chunks(length)
                .take_while(|chunk| *chunk == unit.as_bytes())
                .count();
            (repeats >= LEAST_REPEATS).then_some((unit, repeats))
        };
        let Some((unit, repeats)) = (1..=8).find_map(repeats_of) else {
            at += character.len_utf8();
            continue;
        };
        parts.extend((literal_from < at).then(|| code(&text[literal_from..at])));
        parts.push(format!("{} {} times", code(unit), with_thousands(repeats)));
        at += unit.len() * repeats;
        literal_from = at;
    }
    parts.extend((literal_from < at).then(|| code(&text[literal_from..])));
    Some(parts.join(", "))
        .filter(|recipe| literal_from > 0 && text.len() > 40 && recipe.len() < 400)
}

fn code(text: &str) -> String {
    format!("`{}`", super::evidence::visible(text))
}

pub(super) fn with_thousands(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_thousands(thousands), number % 1000),
    }
}
