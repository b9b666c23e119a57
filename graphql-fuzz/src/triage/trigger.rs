//! What it is about a minimal input that sets a fault off.
//!
//! The reducer has made plain all that could be. So an odd spelling that is left is the trigger;
//! and where there is none, the optional parts that are left are.

use std::ops::Range;

use gqlconform_reference::{Place, Problem, Rule, Syntax, Violation, parse};

use super::nesting::{self, Construct, with_thousands};
use super::refine::Variants;
use super::validation::Breach;
use super::{key, spelling};
use crate::judge::Fault;
use crate::shrink::outline;

pub(super) struct Trigger {
    /// It enters ids, so it never changes.
    pub key: String,
    /// A noun phrase: "a directive on a variable definition".
    pub phrase: String,
    pub rule: Rule,
    pub mark: Option<Range<usize>>,
    /// Whether it is how something is written, rather than what the tree holds.
    pub is_spelling: bool,
    /// Whether it is only that something is very deep, large or long.
    pub is_a_limit: bool,
    /// How many optional parts it is made of, if it is one of structure.
    pub parts: usize,
    /// What trials add to the key.
    pub narrowings: Vec<String>,
}

/// Refusing this many levels is a limit. Refusing fewer refuses everyday queries.
const LEAST_FAIR_DEPTH_LIMIT: usize = 10;
/// A minimal input this long is only about size.
const LEAST_FAIR_SIZE_LIMIT: usize = 256;
const FOREIGN_LINE_ENDS: [char; 5] = ['\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];

impl Trigger {
    pub fn new(key: String, phrase: String, rule: Rule, mark: Option<Range<usize>>) -> Self {
        Self {
            key,
            phrase,
            rule,
            mark,
            is_spelling: false,
            is_a_limit: false,
            parts: 0,
            narrowings: Vec::new(),
        }
    }

    /// A trigger whose key reads well enough to be its phrase too. To reword it, use `new`.
    pub fn keyed(key: &str, rule: Rule, mark: Option<Range<usize>>) -> Self {
        Self::new(key.into(), key.into(), rule, mark)
    }

    #[must_use]
    pub fn narrowed(mut self, narrowing: String) -> Self {
        self.narrowings.push(narrowing);
        self
    }

    pub fn of(variants: &Variants<'_>) -> Self {
        let (minimal, goal) = (&*variants.minimal.text, variants.minimal.goal);
        let fault = variants.same.fault();
        if let Some(trigger) = Self::of_foreign_line_end(minimal, fault) {
            return trigger;
        }
        let tree = match (parse(minimal, goal, Syntax::ANY_EDITION), fault) {
            // To say what another edition's syntax lacks in this one would not help.
            (
                Ok(tree),
                Fault::AcceptsInvalid(Some(Violation {
                    problem: Problem::Missing(_) | Problem::UnknownLocation,
                    ..
                })),
            ) => return Self::of_structure(&tree, variants),
            (_, Fault::AcceptsInvalid(Some(violation))) => {
                return Self::of_violation(minimal, violation);
            }
            (Err(violation), _) => {
                let of_gaps = Self::of_spelling(None, variants)
                    .filter(|_| matches!(fault, Fault::BadPosition { .. }));
                return of_gaps.unwrap_or_else(|| Self::of_violation(minimal, &violation));
            }
            (Ok(tree), _) => tree,
        };
        // Depth and size come first: in so large an input, an oddity may be one that the reducer
        // had no budget left to remove.
        if let Some(construct) = nesting::constructs_in(&tree)
            .first()
            .filter(|_| tree.depth() > LEAST_FAIR_DEPTH_LIMIT)
        {
            return Self::of_nesting(*construct, tree.depth());
        }
        let is_large = minimal.len() >= LEAST_FAIR_SIZE_LIMIT;
        if let Some(trigger) = Self::of_spelling(Some(&tree), variants)
            .filter(|trigger| trigger.is_a_limit || !is_large)
        {
            return trigger;
        }
        if is_large {
            let phrase = format!("a document of {} bytes", with_thousands(minimal.len()));
            return Self {
                is_a_limit: true,
                ..Self::new("size".into(), phrase, Rule::Document, None)
            };
        }
        Self::of_structure(&tree, variants)
    }

    /// A library that counts lines by Unicode's rules does so in any token, valid or not.
    fn of_foreign_line_end(minimal: &str, fault: &Fault) -> Option<Self> {
        let Fault::BadPosition {
            claimed: Some(Place::Line { .. }),
            ..
        } = fault
        else {
            return None;
        };
        let (at, found) = minimal.match_indices(FOREIGN_LINE_ENDS).next()?;
        let key = "a character that ends a line in Unicode but not in GraphQL";
        let mark = Some(at..at + found.len());
        Some(Self {
            is_spelling: true,
            ..Self::keyed(key, Rule::LineTerminator, mark)
        })
    }

    pub fn of_nesting(construct: Construct, depth: usize) -> Self {
        let phrase = format!("{} nested {} deep", construct.name(), with_thousands(depth));
        Self {
            is_a_limit: depth > LEAST_FAIR_DEPTH_LIMIT,
            ..Self::new(
                key::of_nesting(construct).into(),
                phrase,
                construct.rule(),
                None,
            )
        }
    }

    pub fn of_breach(breach: &Breach) -> Self {
        Self::keyed(breach.key, breach.rule, Some(breach.span.clone()))
    }

    pub fn of_violation(minimal: &str, violation: &Violation) -> Self {
        let at = violation.offset;
        let token = outline::tokens(minimal)
            .into_iter()
            .find(|token| token.range.contains(&at));
        Self::new(
            key::of_violation(violation),
            violation.describe(),
            violation.rule,
            Some(token.map_or(at..at, |token| token.range)),
        )
    }
}

/// "a, b and c", with no phrase twice and three at most.
pub(super) fn listed(phrases: impl IntoIterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for phrase in phrases {
        if !distinct.contains(&phrase) {
            distinct.push(phrase);
        }
    }
    spelling::and_list(&distinct[distinct.len().saturating_sub(3)..])
}
