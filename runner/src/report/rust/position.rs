//! Tests of where a parser says that a node or an error is.

use std::ops::Range;

use gqlconform_adapters::usage::PlaceUnit;
use gqlconform_reference::{LexemeKind, Lines, scan};
use graphql_fuzz::Place;

use super::{Writer, bind};
use crate::report::literal;

impl Writer<'_> {
    pub(super) fn misplaced_error(&self) -> Option<String> {
        self.today(&self.entry.error_place, self.scene.input)??;
        let check = match self.usage.error_place_unit {
            PlaceUnit::LineAndColumn => format!(
                r#"let (line, column) = place.expect("the error has no position");
assert!(
    (1..={lines}).contains(&line) && column >= 1,
    "the position is wrong: {{line}}:{{column}}, in an input whose last line is {lines}"
);"#,
                lines = Lines::of(self.scene.input.as_bytes()).count()
            ),
            _ => r#"let (start, end) = place.expect("the error has no position");
assert!(input.get(start..end).is_some(), "the position is wrong: {start}..{end} is no part of the input");"#
                .to_owned(),
        };
        Some(format!(
            "{}\nlet Err(error) = result else {{ return }};\n{}\n{check}",
            bind("result", self.entry.parse),
            bind("place", self.entry.error_place.code)
        ))
    }

    pub(super) fn early_error(&self) -> Option<String> {
        let (first, second) = self.today(&self.entry.error_place, self.scene.input)??;
        Some(format!(
            r#"{}
let Err(error) = result else {{ return }};
{}
assert!(place > Some(({first}, {second})), "the position is wrong: {{place:?}} is before the error");"#,
            bind("result", self.entry.parse),
            bind("place", self.entry.error_place.code)
        ))
    }

    pub(super) fn misplaced_node(&self, claimed: Place, node: Range<usize>) -> Option<String> {
        let places = self.today(&self.entry.places, self.scene.input)?;
        let indexes_of = |first: u32, second: u32| -> Vec<usize> {
            (0..places.len())
                .filter(|&index| places[index] == (first as usize, second as usize))
                .collect()
        };
        let check = match claimed {
            Place::Line { line, column } => self.right_line(&indexes_of(line, column), node)?,
            Place::Span { start, end } => self.right_span(*indexes_of(start, end).last()?, node)?,
        };
        Some(format!(
            "{}\n{}\n{check}",
            self.document(),
            bind("places", self.entry.places.code)
        ))
    }

    /// Several nodes may claim the place, and some rightly. Line feeds tell which must move.
    fn right_line(&self, indexes: &[usize], node: Range<usize>) -> Option<String> {
        let input = self.scene.input;
        let lines = Lines::of(input.as_bytes());
        let (first, last) = (lines.line_at(node.start), lines.line_at(node.end));
        let with_line_feeds = input.replace("\r\n", "\n").replace('\r', "\n");
        let control = self.today(&self.entry.places, &with_line_feeds);
        let moves = |index: &&usize| {
            let place = control.as_ref().and_then(|places| places.get(**index));
            place.is_some_and(|(line, _)| (first..=last).contains(line))
        };
        let index = indexes.iter().find(moves).or(indexes.last())?;
        let (check, wanted) = if first == last {
            (format!("line == {first}"), first.to_string())
        } else {
            let check = format!("({first}..={last}).contains(&line)");
            (check, format!("{first} to {last}"))
        };
        Some(format!(
            r#"let (line, _column) = places[{index}];
assert!({check}, "the position is wrong: line {{line}}, for a node on line {wanted}");"#
        ))
    }

    fn right_span(&self, index: usize, node: Range<usize>) -> Option<String> {
        let text = self.scene.input.get(node.clone())?;
        // A span may leave out the node's description.
        let mut tokens = scan(text.as_bytes()).filter(|lexeme| !lexeme.kind.is_ignored());
        let skipped = match (tokens.next()?.kind, tokens.next()) {
            (LexemeKind::String | LexemeKind::BlockString, Some(second)) => second.range.start,
            _ => 0,
        };
        let (from, to) = (node.start + skipped, node.end);
        Some(format!(
            r#"let (start, end) = places[{index}];
assert!(
    input.get(start..end).is_some() && (start..end).contains(&{from}) && end >= {to},
    "the position is wrong: {{start}}..{{end}}, for {{:?}} at {from}..{to}",
    {}
);"#,
            literal::rust(&text[skipped..])
        ))
    }
}
