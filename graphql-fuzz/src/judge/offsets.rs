//! The offsets and aliasing gates. Where conventions differ, the most generous one is taken.

use std::cell::LazyCell;
use std::ops::Range;

use gqlconform_reference::{Kind, LexemeKind, Lines, Node, Place, Syntax, Tree, parse, scan};

use super::fault::offset_of;
use super::tree::change_between;
use super::{Fault, Misplacement, Trial};
use crate::Capabilities;

impl Trial<'_> {
    /// One fault for each way of misplacing, as one that touches every field would hide the rest.
    pub(super) fn offsets(&self) -> Vec<Fault> {
        self.misplacements().unwrap_or_default()
    }

    fn misplacements(&self) -> Option<Vec<Fault>> {
        if let Some(Err(rejection)) = &self.seen.verdict {
            let of_error = rejection.place.and_then(|place| {
                let how = misplaced_error(place, self.expected.input);
                Some((how.or_else(|| self.early_error(place))?, place))
            });
            let fault = |(how, place)| Fault::BadPosition {
                how,
                claimed: Some(place),
                node: None,
            };
            return Some(
                of_error
                    .into_iter()
                    .chain(self.misplaced_name())
                    .map(fault)
                    .collect(),
            );
        }
        let (expected, actual) = (
            self.expected.reference.as_ref().ok()?,
            self.seen.tree.as_ref()?,
        );
        // Nodes are paired by their order, which a declared loss may have changed.
        let losses = self.subject.losses();
        if losses.is_empty() || expected == actual {
            return misplaced_nodes(expected, actual, self.expected.input);
        }
        misplaced_nodes(
            &expected.project(losses),
            &actual.project(losses),
            self.expected.input,
        )
    }

    /// Up to the token before the violation, the input could still become a valid document.
    fn early_error(&self, place: Place) -> Option<Misplacement> {
        let (input, violation) = (self.expected.input, self.expected.reference.as_ref().err()?);
        let (start, end) = match place {
            Place::Span { start, end } => (start as usize, end as usize),
            Place::Line { .. } => offset_of(place, input).map(|at| (at, at))?,
        };
        let before = input.get(..violation.offset).filter(|it| end < it.len())?;
        // Parsers count lines and columns alike only in such text.
        let is_plain = |byte| matches!(byte, b' '..=b'~' | b'\n');
        (matches!(place, Place::Span { .. }) || before.bytes().all(is_plain)).then_some(())?;
        let mut tokens = scan(input.as_bytes())
            .filter(|it| !it.kind.is_ignored())
            .peekable();
        let earlier = std::iter::from_fn(|| tokens.next_if(|it| it.range.end <= before.len()));
        let (last, culprit) = (earlier.last()?.range, tokens.next()?.range);
        (start < last.start && end <= last.start).then_some(())?;
        // The error may be about something earlier that the parser wrongly refuses, unless it reads
        // the input without the culprit rightly.
        let mended = [input.get(..culprit.start)?, " ", input.get(culprit.end..)?].concat();
        let tree = parse(&mended, self.expected.goal, Syntax::EVERY_EDITION).ok()?;
        // The spec lets an error point at the start of the element that it breaks. A list's items
        // are elements by themselves.
        let mut spans = tree.nodes().skip(1).rev().filter_map(Node::span);
        let broken = spans.find(|it| it.start <= last.start && it.end > culprit.start);
        let is_within_it = broken
            .is_some_and(|it| it.start <= start && !mended[it.start..].starts_with(['{', '[']));
        (!is_within_it).then_some(())?;
        let seen = self.observe(&mended, Capabilities::TREE);
        let is_misread = (seen.tree.as_ref())
            .is_some_and(|it| change_between(&tree, it, || self.losses()).is_some());
        (seen.verdict == Some(Ok(())) && !is_misread).then_some(Misplacement::ErrorTooEarly)
    }

    fn misplaced_name(&self) -> Option<(Misplacement, Place)> {
        let is_misplaced = |(place, name): &&(Place, String)| match *place {
            Place::Span { start, end } => {
                self.expected.input.get(start as usize..end as usize) != Some(name)
            }
            Place::Line { .. } => false,
        };
        let (place, _) = self
            .seen
            .recovered_names
            .as_ref()?
            .iter()
            .find(is_misplaced)?;
        Some((Misplacement::RecoveredName, *place))
    }

    pub(super) fn aliasing(&self) -> Option<Fault> {
        let borrowed = self
            .seen
            .borrowed_names
            .as_ref()
            .filter(|_| self.expected.reference.is_ok())?;
        let names: Vec<_> = scan(self.expected.input.as_bytes())
            .filter(|lexeme| lexeme.kind == LexemeKind::Name)
            .map(|lexeme| lexeme.range)
            .collect();
        let is_a_name = |range: &Range<usize>| {
            names
                .binary_search_by_key(&range.start, |name| name.start)
                .is_ok_and(|at| names[at] == *range)
        };
        let slices = borrowed
            .iter()
            .map(|name| name.offset.map(|offset| offset..offset + name.length));
        let stray = slices
            .into_iter()
            .find(|slice| !slice.as_ref().is_some_and(is_a_name))?;
        Some(Fault::BadPosition {
            how: Misplacement::BorrowedFromElsewhere,
            claimed: stray.map(Place::span),
            node: None,
        })
    }
}

fn misplaced_error(place: Place, input: &str) -> Option<Misplacement> {
    match place {
        Place::Span { start, end } if start > end || end as usize > input.len() => {
            Some(Misplacement::ErrorOutsideInput)
        }
        Place::Span { start, end } => input
            .get(start as usize..end as usize)
            .is_none()
            .then_some(Misplacement::ErrorInsideCharacter),
        Place::Line {
            line: 1,
            column: 1..,
        } => None,
        Place::Line { line, column } => (column == 0
            || Lines::of(input.as_bytes())
                .start_of(line as usize)
                .is_none())
        .then_some(Misplacement::ErrorOutsideInput),
    }
}

fn misplaced_nodes(expected: &Tree, actual: &Tree, input: &str) -> Option<Vec<Fault>> {
    if expected != actual {
        return None;
    }
    let lines = LazyCell::new(|| Lines::of(input.as_bytes()));
    let (mut faults, mut seen) = (Vec::new(), Vec::new());
    let mut check = |parent: Kind, ours: Node<'_>, theirs: Node<'_>| {
        let (claimed, span) = (theirs.place()?, ours.span()?);
        let how = match claimed {
            Place::Span { start, end } => {
                misplaced_span(start as usize..end as usize, parent, ours, input)?
            }
            Place::Line { line, .. } => {
                let own_lines = lines.line_at(span.start)..=lines.line_at(span.end);
                (!own_lines.contains(&(line as usize))).then_some(Misplacement::WrongLine)?
            }
        };
        (!seen.contains(&how)).then(|| {
            seen.push(how);
            faults.push(Fault::BadPosition {
                how,
                claimed: Some(claimed),
                node: Some(span),
            });
        })
    };
    check(Kind::Document, expected.root(), actual.root());
    for (our_parent, their_parent) in expected.nodes().zip(actual.nodes()) {
        for (ours, theirs) in our_parent.children().zip(their_parent.children()) {
            check(our_parent.kind(), ours, theirs);
        }
    }
    Some(faults)
}

fn misplaced_span(
    claimed: Range<usize>,
    parent: Kind,
    node: Node<'_>,
    input: &str,
) -> Option<Misplacement> {
    if input.get(claimed.clone()).is_none() {
        return Some(Misplacement::BrokenSpan(node.kind()));
    }
    let span = node.span()?;
    let starts_late =
        claimed.start > span.start && claimed.start > start_after_description(node, input);
    (claimed.end < span.end || starts_late).then(|| match node.kind() {
        Kind::Name => Misplacement::SpanMissesName(parent),
        kind => Misplacement::SpanMissesNode(kind),
    })
}

fn start_after_description(node: Node<'_>, input: &str) -> usize {
    let first = node
        .children()
        .next()
        .filter(|child| child.kind() == Kind::Description);
    let Some(description) = first.and_then(Node::span) else {
        return node.span().map_or(0, |span| span.start);
    };
    let next = scan(&input.as_bytes()[description.end..]).find(|lexeme| !lexeme.kind.is_ignored());
    description.end + next.map_or(0, |token| token.range.start)
}
