//! The offsets and aliasing gates. Where conventions differ, the most generous one is taken.

use std::cell::LazyCell;
use std::ops::Range;

use gqlconform_reference::{Kind, LexemeKind, Lines, Node, Place, Tree, scan};

use super::{Fault, Misplacement, Trial};

impl Trial<'_> {
    pub(super) fn offsets(&self) -> Option<Fault> {
        if let Some(Err(rejection)) = &self.seen.verdict {
            let how = misplaced_error(rejection.place?, self.expected.input)?;
            return Some(Fault::BadPosition {
                how,
                claimed: rejection.place,
                node: None,
            });
        }
        let (expected, actual) = (
            self.expected.reference.as_ref().ok()?,
            self.seen.tree.as_ref()?,
        );
        // Nodes are paired by their order, which a declared loss may have changed.
        let losses = self.subject.losses();
        if losses.is_empty() || expected == actual {
            return misplaced_node(expected, actual, self.expected.input);
        }
        misplaced_node(
            &expected.project(losses),
            &actual.project(losses),
            self.expected.input,
        )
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

fn misplaced_node(expected: &Tree, actual: &Tree, input: &str) -> Option<Fault> {
    if expected != actual {
        return None;
    }
    let lines = LazyCell::new(|| Lines::of(input.as_bytes()));
    expected
        .nodes()
        .zip(actual.nodes())
        .find_map(|(ours, theirs)| {
            let (claimed, span) = (theirs.place()?, ours.span()?);
            let how = match claimed {
                Place::Span { start, end } => {
                    let claimed = start as usize..end as usize;
                    if input.get(claimed.clone()).is_none() {
                        Misplacement::BrokenSpan(ours.kind())
                    } else if claimed.end < span.end
                        || (claimed.start > span.start
                            && claimed.start > start_after_description(ours, input))
                    {
                        Misplacement::SpanMissesNode(ours.kind())
                    } else {
                        return None;
                    }
                }
                Place::Line { line, .. }
                    if (lines.line_at(span.start)..=lines.line_at(span.end))
                        .contains(&(line as usize)) =>
                {
                    return None;
                }
                Place::Line { .. } => Misplacement::WrongLine,
            };
            Some(Fault::BadPosition {
                how,
                claimed: Some(claimed),
                node: Some(span),
            })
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
