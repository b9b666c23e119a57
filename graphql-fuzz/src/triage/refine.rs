//! Trials that make a trigger say no more and no less than the parser's answers show: which
//! characters, how empty, and what becomes of the input.

use std::ops::Range;

use gqlconform_reference::{Goal, Kind, Node, Problem, Syntax, Tree, Violation, parse};

use super::key;
use super::repair::LEAST_PARTS;
use super::same_fault::SameFault;
use crate::judge::{Fault, PrintFlaw};
use crate::shrink::quirks::{self, LITERAL_KEYWORDS};
use crate::shrink::{Draft, outline, spliced};

/// A minimal input, and a way to ask whether a variant of it still shows its fault.
pub(super) struct Variants<'v> {
    pub same: &'v SameFault<'v>,
    pub minimal: &'v Draft,
}

impl Variants<'_> {
    fn goal(&self) -> Goal {
        self.minimal.goal
    }

    /// Each death but a panic costs a process.
    fn is_cheap(&self) -> bool {
        let fault = self.same.fault();
        !fault.kind().is_denial_of_service() || fault.panic().is_some()
    }

    fn shows(&self, text: &str) -> bool {
        self.same.is_in(text, self.goal())
    }

    pub fn shows_with(&self, range: Range<usize>, new: &str) -> bool {
        self.shows(&spliced(&self.minimal.text, range, new))
    }

    /// Whether the fault needs this very letter as a name. The reducer gives types a capital, and
    /// leaves any letter that keeps two names apart or in order.
    pub fn needs_letter(&self, tree: &Tree, name: Range<usize>) -> bool {
        let is_usual = matches!(
            self.minimal.text.as_bytes()[name.start],
            b'a'..=b'h' | b'v' | b'x'
        );
        let orders: [fn(usize) -> usize; 3] = [|_| 0, |at| at, |at| 25 - at];
        !is_usual
            && self.is_cheap()
            && !orders
                .iter()
                .any(|order| self.shows(&self.relabelled(tree, *order)))
            && !self.shows_with(name, "k")
    }

    /// With each one-letter name and one-digit integer chosen by its position.
    fn relabelled(&self, tree: &Tree, order: fn(usize) -> usize) -> String {
        let mut text = self.minimal.text.clone();
        let leaves = tree.nodes().filter_map(|it| Some((it.kind(), it.span()?)));
        for (at, (kind, span)) in leaves
            .filter(|(kind, span)| kind.is_leaf() && span.len() == 1)
            .enumerate()
        {
            let symbols = match kind {
                Kind::IntValue => "123456789",
                _ => "abcdefghijklmnopqrstuvwxyz",
            };
            let index = order(at % 26) % symbols.len();
            text.replace_range(span, &symbols[index..=index]);
        }
        text
    }

    /// Whether every character of the same class does as well as the one at this offset.
    pub fn takes_its_whole_class(&self, at: usize) -> bool {
        let class = quirks::class_of(&self.minimal.text[at..=at]);
        let last = class.len().saturating_sub(1);
        let samples = [0, 1, last / 2, last]
            .into_iter()
            .filter_map(|it| class.get(it..=it));
        !class.is_empty()
            && samples
                .into_iter()
                .all(|other| self.shows_with(at..at + 1, other))
    }

    /// The kind of child with which the parser gets this node right.
    pub fn lacks(&self, node: Node<'_>) -> Option<Kind> {
        let (text, span) = (&self.minimal.text, node.span()?);
        let syntax = Syntax::needed_by(text, self.goal())?;
        let ends = outline::tokens(text)
            .into_iter()
            .map(|token| token.range.end);
        let mut ends = ends.filter(|end| span.start < *end && *end <= span.end);
        let fillers = ["1", "a:1", "{a:a}", "=a"].into_iter().chain(LEAST_PARTS);
        ends.find_map(|end| {
            fillers.clone().find_map(|filler| {
                let fuller = spliced(text, end..end, &format!(" {filler} "));
                let tree = parse(&fuller, self.goal(), syntax).ok()?;
                let filled = tree
                    .nodes()
                    .nth(node.index())
                    .filter(|it| it.kind() == node.kind())?;
                let added = filled
                    .children()
                    .find(|it| node.child(it.kind()).is_none())?;
                let has_all = filled.children().count() > node.children().count();
                (has_all && self.is_cheap() && self.same.faults_in(&fuller, self.goal()).is_empty())
                    .then_some(added.kind())
            })
        })
    }

    /// What becomes of a tree whose leaves all differ. That tells a list that loses its first item
    /// from one that loses its last, and one that is reversed from one that is sorted.
    pub fn outcome(&self, tree: &Tree) -> Option<String> {
        let change = |fault: &Fault| match fault {
            Fault::WrongTree(change)
            | Fault::BadPrint {
                flaw: PrintFlaw::Changed(change),
                ..
            } => Some(key::of_change(change)),
            _ => None,
        };
        let own = change(self.same.fault())?;
        let distinct = self
            .same
            .faults_in(&self.relabelled(tree, |at| at), self.goal());
        let other = distinct.iter().find_map(change).unwrap_or_default();
        Some(format!("{own} {other}"))
    }

    /// The sorts of malformed escape that the parser takes in the place of the one at `at`, unless
    /// it takes all or none.
    pub fn malformed_escapes(&self, at: usize) -> Option<Vec<&'static str>> {
        const SORTS: [&str; 6] = ["\\u+041", "\\u004G", "\\u004", "\\u{}", "\\u{G}", "\\u{41"];
        let end = at + self.minimal.text[at..].find('"')?;
        let taken = Vec::from_iter(SORTS.into_iter().filter(|it| self.shows_with(at..end, it)));
        (1..SORTS.len()).contains(&taken.len()).then_some(taken)
    }

    /// Where a rule forbids several words or characters, the one that the parser takes, unless it
    /// takes them all.
    pub fn only_one_forbidden(&self, violation: &Violation) -> Option<&str> {
        let (text, at) = (&self.minimal.text, violation.offset);
        let characters = |count| {
            text[at..]
                .chars()
                .take(count)
                .map(char::len_utf8)
                .sum::<usize>()
        };
        let (length, all): (usize, &[&str]) = match violation.problem {
            Problem::UnexpectedCharacter => (characters(1), &["?", "%", ";", "é", "\u{1}"]),
            Problem::UnknownEscape => (characters(2), &["\\q", "\\'", "\\0"]),
            Problem::LineBreakInString => (1, &["\n", "\r"]),
            Problem::ReservedName => {
                let word = LITERAL_KEYWORDS
                    .iter()
                    .find(|it| text[at..].starts_with(**it))?;
                (word.len(), LITERAL_KEYWORDS)
            }
            _ => return None,
        };
        let takes_all = all
            .iter()
            .all(|other| self.shows_with(at..at + length, other));
        (!takes_all).then(|| &text[at..at + length])
    }
}
