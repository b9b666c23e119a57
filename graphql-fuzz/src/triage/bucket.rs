//! Cheap sorting of divergences, so that only a few of each sort need reducing.

use std::collections::HashSet;

use gqlconform_reference::{Goal, Kind, LexemeKind, Node, Syntax, parse, scan};

use crate::judge::{Fault, FindingKind, Misplacement, PrintFlaw, Symptom};
use crate::shrink::quirks::Quirks;

/// The buckets that a divergence falls in. Divergences that share one probably share a cause.
#[derive(Clone, Debug)]
pub struct Buckets {
    /// By symptom and by the tokens round the evidence.
    pub main: u64,
    /// One more for each oddity of spelling there, so that a rare cause gets samples of its own
    /// even where a common one has the same symptom. They are sorted.
    pub by_quirk: Vec<u64>,
    /// How many oddities there are. A sample with fewer is likelier to show one cause alone.
    pub oddness: u32,
}

impl Buckets {
    /// The buckets of a fault that `input` showed.
    pub fn of(fault: &Fault, input: &str) -> Self {
        let symptom = fault.symptom();
        let (text, focus) = match fault {
            // The broken rule is the cause already.
            Fault::AcceptsInvalid(_) => (input, None),
            Fault::BadPrint {
                printed,
                flaw: PrintFlaw::Invalid(violation),
            } => (printed.as_str(), Some(violation.offset)),
            _ => (input, fault.focus(input).map(|focus| focus.start)),
        };
        let (tokens, quirks) = focus
            .map(|focus| surroundings(text, focus))
            .unwrap_or_default();
        // A bare "syntax error" could be about any part of the input.
        let is_unplaced = focus.is_none() && matches!(fault, Fault::RejectsValid(_));
        let parts = is_unplaced.then(|| parts_of(input)).into_iter().flatten();
        let is_literal = matches!(
            tokens[1],
            Some(LexemeKind::String | LexemeKind::BlockString | LexemeKind::Number)
        );
        let mut by_quirk: Vec<_> = quirks
            .each()
            .map(|quirk| Symptom::of((symptom, tokens[1], quirk)).to_bits())
            .chain(parts.map(|part| Symptom::of((symptom, part)).to_bits()))
            .chain(suspects(fault, input).map(|suspect| Symptom::of((symptom, suspect)).to_bits()))
            .chain(broken_section(fault, input).map(|it| Symptom::of((symptom, it)).to_bits()))
            .collect();
        by_quirk.sort_unstable();
        by_quirk.dedup();
        Self {
            main: Symptom::of((symptom, tokens[0].filter(|_| !is_literal), tokens[1])).to_bits(),
            by_quirk,
            oddness: quirks.count(),
        }
    }
}

/// A hang names no place, so all would share one bucket. Most are in recovery from an error, and
/// in a short input the part of the spec that it breaks tells one such loop from another.
fn broken_section(fault: &Fault, input: &str) -> Option<&'static str> {
    const SHORT_BYTES: usize = 40;
    if fault.kind() != FindingKind::Timeout || input.len() > SHORT_BYTES {
        return None;
    }
    let violation = parse(input, Goal::Document, Syntax::ANY_EDITION).err()?;
    Some(violation.rule.section())
}

/// Spellings that may be the cause, though the main bucket does not go by them.
fn suspects(fault: &Fault, input: &str) -> impl Iterator<Item = (Option<LexemeKind>, Quirks)> {
    let at = fault.focus(input).map_or(0, |focus| focus.start);
    let suspects = match fault {
        Fault::AcceptsInvalid(Some(_)) => {
            let ([_, token], quirks) = surroundings(input, at);
            vec![(token, quirks)]
        }
        // Lines were counted wrongly anywhere before the node.
        Fault::BadPosition {
            how: Misplacement::WrongLine,
            ..
        } => scan(&input.as_bytes()[..at])
            .map(|lexeme| (lexeme.kind, &input[lexeme.range]))
            .filter(|(_, text)| text.contains(['\r', '\n']))
            .map(|(kind, text)| (Some(kind), Quirks::of_token(kind, text)))
            .collect(),
        _ => Vec::new(),
    };
    suspects.into_iter().flat_map(|(kind, quirks)| {
        quirks
            .each()
            .chain([Quirks::default()])
            .map(move |quirk| (kind, quirk))
    })
}

/// The kinds of the tokens before and at an offset, and the quirks of the latter and the gap between.
fn surroundings(text: &str, offset: usize) -> ([Option<LexemeKind>; 2], Quirks) {
    let (mut previous, mut gap_start) = (None, 0);
    for token in scan(text.as_bytes()).filter(|lexeme| !lexeme.kind.is_ignored()) {
        if token.range.end > offset {
            let gap = Quirks::of_gap(text[gap_start..token.range.start].trim_matches(' '));
            return (
                [previous, Some(token.kind)],
                gap | Quirks::of_token(token.kind, &text[token.range]),
            );
        }
        (previous, gap_start) = (Some(token.kind), token.range.end);
    }
    ([previous, None], Quirks::of_gap(&text[gap_start..]))
}

/// Each kind of node in an input with its parent's kind, and each quirk of its literals and names.
fn parts_of(input: &str) -> HashSet<(Kind, Kind, Quirks)> {
    let Ok(tree) = parse(input, Goal::Document, Syntax::ANY_EDITION) else {
        return HashSet::new();
    };
    let quirks_of = |leaf: Node<'_>| {
        let written = &input[leaf.span().filter(|_| leaf.kind().is_leaf())?];
        Some(Quirks::of_token(
            scan(written.as_bytes()).next()?.kind,
            written,
        ))
    };
    let edges = tree.nodes().flat_map(|parent| {
        parent
            .children()
            .map(move |child| (parent.kind(), child.kind(), Quirks::default()))
    });
    let odd = tree.nodes().flat_map(|leaf| {
        quirks_of(leaf)
            .unwrap_or_default()
            .each()
            .map(move |quirk| (leaf.kind(), leaf.kind(), quirk))
    });
    edges.chain(odd).collect()
}
