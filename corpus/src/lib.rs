//! Curated GraphQL conformance cases and known issues, embedded.
//!
//! ```
//! use gqlconform_corpus::{CASES, Verdict};
//!
//! let case = CASES.iter().find(|case| (case.rule, case.name) == ("SelectionSet", "empty")).unwrap();
//! assert_eq!(case.input, b"{}");
//! assert_eq!(case.verdict_in("September2025"), Verdict::Reject);
//! assert_eq!(case.verdict_in("draft"), Verdict::Accept);
//! ```

/// An input, and what the spec says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The production that the case is about.
    pub rule: &'static str,
    /// Unique within its rule.
    pub name: &'static str,
    pub input: &'static [u8],
    /// `executable`, `schema` or `document`.
    pub goal: &'static str,
    /// The verdict of September 2025, and of every edition not in `except`.
    pub verdict: Verdict,
    /// The editions that give the opposite verdict: `October2021`, `draft`.
    pub except: &'static [&'static str],
}

/// What a conforming parser does with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accept,
    Reject,
}

impl Case {
    /// The verdict in the edition of this name.
    pub fn verdict_in(&self, edition: &str) -> Verdict {
        match (self.verdict, self.except.contains(&edition)) {
            (Verdict::Accept, false) | (Verdict::Reject, true) => Verdict::Accept,
            (Verdict::Reject, false) | (Verdict::Accept, true) => Verdict::Reject,
        }
    }
}

/// Every case, sorted by rule and then by name.
pub const CASES: &[Case] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// Every file under `known-issues/`, by its relative path with `/`, sorted.
pub const KNOWN_ISSUE_FILES: &[(&str, &[u8])] =
    include!(concat!(env!("OUT_DIR"), "/known_issues.rs"));

/// The cases as seed lists, for `graphql_fuzz::seeds`, which says what each one holds.
pub mod seeds {
    include!(concat!(env!("OUT_DIR"), "/seeds.rs"));
}
