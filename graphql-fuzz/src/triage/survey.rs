//! Every fault in one file. A parser stops at its first error, so each definition is judged by
//! itself, and each fault found is blanked out to show what lies behind it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use gqlconform_reference::{Goal, Kind, Node, Syntax, parse};

use super::{Buckets, Cause, validation};
use crate::Subject;
use crate::judge::{Class, FindingKind, Judge, Judgement, Symptom};
use crate::shrink::{outline, plain_spelling};

/// After this many alike, further ones are blanked out without being reduced and listed.
const MOST_OF_ONE_BUCKET: usize = 10;
const MOST_IN_ONE_DEFINITION: usize = 100;
/// Bytes parsed again for one definition, so that one huge definition does not take for ever.
const MOST_BYTES_FOR_ONE_DEFINITION: usize = 8 << 20;

impl Judge<'_> {
    /// The causes of all that `judgement` found wrong with `input`, and of the faults that those
    /// hide. Each cause's `origin` is an offset in `input`; one cause may come several times.
    pub fn survey(
        &self,
        subject: &dyn Subject,
        input: &str,
        goal: Goal,
        judgement: &Judgement,
    ) -> Vec<Cause> {
        if judgement.divergences.is_empty() {
            return Vec::new();
        }
        let mut survey = Survey {
            judge: self,
            subject,
            goal,
            causes: Vec::new(),
            symptoms: HashSet::new(),
            bucket_counts: HashMap::new(),
        };
        for span in definitions(input, goal) {
            survey.definition(&input[span.clone()], span.start);
        }
        // What is left lies between definitions, or needs several of them.
        let unexplained = judgement
            .divergences
            .iter()
            .filter(|divergence| !survey.symptoms.contains(&divergence.fault.symptom()));
        let mut of_whole: Vec<_> = unexplained
            .filter_map(|divergence| self.triage(subject, input, goal, divergence))
            .collect();
        for cause in of_whole
            .iter_mut()
            .filter(|cause| cause.class == Class::EarlyValidation)
        {
            // Reduction may have made the breach anew from other definitions.
            let breach = validation::breaches(input, goal)
                .into_iter()
                .find(|breach| cause.key.ends_with(breach.key));
            cause.origin = breach.map(|breach| breach.span.start).or(cause.origin);
        }
        let mut causes = survey.causes;
        causes.splice(0..0, of_whole);
        causes.sort_by_key(|cause| cause.origin);
        causes.dedup_by(|a, b| a.key == b.key && a.origin == b.origin);
        causes
    }
}

struct Survey<'s> {
    judge: &'s Judge<'s>,
    subject: &'s dyn Subject,
    goal: Goal,
    causes: Vec<Cause>,
    symptoms: HashSet<Symptom>,
    bucket_counts: HashMap<Vec<u64>, usize>,
}

impl Survey<'_> {
    fn definition(&mut self, definition: &str, offset: usize) {
        let mut text = definition.to_owned();
        // Some parsers refuse a document that has no operation.
        if parse(&text, self.goal, Syntax::ANY_EDITION)
            .is_ok_and(|tree| tree.root().child(Kind::FragmentDefinition).is_some())
        {
            text.push_str("\n{a}");
        }
        let mut blanked_at = HashSet::new();
        for _ in
            0..MOST_IN_ONE_DEFINITION.min(1 + MOST_BYTES_FOR_ONE_DEFINITION / text.len().max(1))
        {
            let Some(at) = self
                .first_fault(&text, offset..offset + definition.len())
                .filter(|&at| at < definition.len())
            else {
                return;
            };
            let rest = cut_deep_nesting(&text, self.goal, at)
                .or_else(|| blank_out(&text, self.goal, at, blanked_at.insert(at)));
            let Some(rest) = rest else {
                return;
            };
            text = rest;
        }
    }

    /// Records the causes that a text shows, and says where in it the first is.
    fn first_fault(&mut self, text: &str, in_file: Range<usize>) -> Option<usize> {
        let mut first = None;
        for divergence in self
            .judge
            .examine(self.subject, text, self.goal)?
            .divergences
        {
            // A wrong position hides no other fault, so it need not be blanked out.
            let hides_others = divergence.fault.kind() != FindingKind::BadPosition;
            let buckets = Buckets::of(&divergence.fault, text);
            let count = self
                .bucket_counts
                .entry([vec![buckets.main], buckets.by_quirk].concat())
                .or_default();
            *count += 1;
            if *count > MOST_OF_ONE_BUCKET {
                first = first.or(divergence
                    .fault
                    .focus(text)
                    .map(|focus| focus.start)
                    .filter(|_| hides_others));
                continue;
            }
            let Some(cause) = self
                .judge
                .triage(self.subject, text, self.goal, &divergence)
            else {
                continue;
            };
            first = first.or(cause.origin.filter(|_| hides_others));
            // Validation is about a whole document, and a part of one is not what the user wrote.
            // Nor is an operation that was added.
            let origin = in_file.start + cause.origin.unwrap_or(0);
            if cause.class != Class::EarlyValidation && origin <= in_file.end {
                self.symptoms.insert(divergence.fault.symptom());
                self.causes.push(Cause {
                    origin: Some(origin),
                    ..cause
                });
            }
        }
        first
    }
}

fn definitions(input: &str, goal: Goal) -> Vec<Range<usize>> {
    match parse(input, goal, Syntax::ANY_EDITION) {
        Ok(tree) => tree.root().children().filter_map(Node::span).collect(),
        Err(_) => outline::groups(input)
            .last()
            .map(|top| top.items(input))
            .unwrap_or_default(),
    }
}

/// The text with `new` and then spaces in place of a range, unless that is no change or too long.
fn padded(text: &str, range: Range<usize>, new: &str) -> Option<String> {
    let padding = " ".repeat(range.len().checked_sub(new.len())?);
    Some([&text[..range.start], new, &padding, &text[range.end..]].concat())
        .filter(|edited| edited != text)
}

/// Where `at` is deep in brackets, the text without most of them: one level less would only show
/// the same fault again.
fn cut_deep_nesting(text: &str, goal: Goal, at: usize) -> Option<String> {
    const DEEP: usize = 12;
    const LEVELS_KEPT: usize = 4;
    let mut holding = outline::groups(text)
        .into_iter()
        .filter(|group| group.range.contains(&at));
    holding.next().filter(|innermost| innermost.depth > DEEP)?;
    let cut = holding.find(|group| group.depth == LEVELS_KEPT)?.range;
    let candidates: Vec<_> = ["{a}", "a"]
        .iter()
        .filter_map(|filler| padded(text, cut.clone(), filler))
        .collect();
    candidates
        .iter()
        .find(|edited| parse(edited, goal, Syntax::ANY_EDITION).is_ok())
        .or(candidates.first())
        .cloned()
}

/// The text with the least round `at` made plain or blank, and every other byte where it was.
fn blank_out(text: &str, goal: Goal, at: usize, may_respell: bool) -> Option<String> {
    let Ok(tree) = parse(text, goal, Syntax::ANY_EDITION) else {
        return blank_out_violation(text, goal, at);
    };
    let lexeme =
        gqlconform_reference::scan(text.as_bytes()).find(|lexeme| lexeme.range.contains(&at))?;
    let holders: Vec<_> = tree
        .nodes()
        .rev()
        .filter(|node| node.span().is_some_and(|span| span.contains(&at)))
        .take(32)
        .collect();
    let is_free = holders.first().is_some_and(|node| node.kind().is_leaf());
    let plain = if lexeme.kind.is_ignored() {
        Some("")
    } else {
        plain_spelling(lexeme.kind, &text[lexeme.range.clone()]).filter(|_| is_free)
    };
    let respelled = plain
        .filter(|_| may_respell)
        .and_then(|plain| padded(text, lexeme.range, plain));
    let removed = holders.iter().flat_map(|node| {
        let span = node.span();
        ["", "1", "a"]
            .into_iter()
            .filter_map(move |filler| padded(text, span.clone()?, filler))
    });
    let syntax = Syntax::needed_by(text, goal)?;
    respelled
        .into_iter()
        .chain(removed)
        .find(|edited| parse(edited, goal, syntax).is_ok())
}

/// Blanks the smallest bracket or item that takes the violation with it and makes no new one.
fn blank_out_violation(text: &str, goal: Goal, at: usize) -> Option<String> {
    let groups = outline::groups(text);
    let holding = groups
        .iter()
        .filter(|group| group.range.contains(&at))
        .take(32);
    let mut parts = holding.flat_map(|group| {
        group
            .items(text)
            .into_iter()
            .filter(|item| item.contains(&at))
            .chain([group.range.clone()])
    });
    parts.find_map(|part| {
        let next_token_end = outline::tokens(&text[part.end..])
            .first()
            .map_or(text.len() + 1, |token| part.end + token.range.end);
        padded(text, part, "").filter(|edited| {
            parse(edited, goal, Syntax::ANY_EDITION)
                .err()
                .is_none_or(|violation| violation.offset >= next_token_end)
        })
    })
}
