//! Inputs that are enumerated, not drawn by chance. They are tiny, so one fault seldom hides another.
//!
//! ```
//! use graphql_fuzz::systematic::Family;
//!
//! assert!(Family::Edits.cases().iter().any(|case| case.input == b"{ a ( ) }"));
//! ```

mod coordinates;
mod coverage;
mod edits;
mod gaps;
mod grammar;
mod literals;
mod sentences;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::OnceLock;

use gqlconform_reference::Goal;
use strum::VariantArray;

pub use coverage::GrammarCoverage;

use crate::GeneratedCase;
use crate::generators::Dice;

/// One way to enumerate inputs. They use the syntax of every edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum Family {
    /// Every path of three productions, with keywords as names, and every choice of a
    /// production's optional parts.
    Paths,
    /// Every one-token edit of each production's smallest sentences.
    Edits,
    /// All short strings, block strings and numbers over small alphabets of awkward characters.
    Literals,
    /// Every pair of adjacent tokens, with each kind of ignored token between them, and none.
    Gaps,
    /// Each sort of schema coordinate, and every one-token edit of it. None is a document.
    Coordinates,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// All of the family's cases.
    pub fn cases(self) -> Vec<GeneratedCase> {
        let mut cases = Cases::of(Tier::First);
        for tier in Tier::ALL {
            cases.tier = tier;
            self.add_to(&mut cases);
        }
        cases.iter().collect()
    }

    fn add_to(self, cases: &mut Cases) {
        match self {
            Self::Paths => sentences::paths(cases),
            Self::Edits => edits::edits(cases),
            Self::Literals => literals::literals(cases),
            Self::Gaps => gaps::gaps(cases),
            Self::Coordinates => coordinates::coordinates(cases),
        }
    }
}

/// All families in one sequence: the likeliest to find a fault first, and else in the seed's order.
pub struct Systematic {
    seed: u64,
    tiers: [OnceLock<Cases>; 3],
}

impl Systematic {
    /// The sequence that `seed` gives.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            tiers: Default::default(),
        }
    }

    /// `None` past the last.
    pub fn case(&self, mut position: usize) -> Option<GeneratedCase> {
        for (tier, cases) in Tier::ALL.into_iter().zip(&self.tiers) {
            let cases = cases.get_or_init(|| self.shuffled(tier));
            match position.checked_sub(cases.list.len()) {
                Some(further) => position = further,
                None => return Some(cases.list[position].case(&cases.texts)),
            }
        }
        None
    }

    fn shuffled(&self, tier: Tier) -> Cases {
        let mut cases = Cases::of(tier);
        for family in Family::ALL {
            family.add_to(&mut cases);
        }
        cases.known = HashSet::new();
        let (list, mut dice) = (&mut cases.list, Dice::seeded(self.seed));
        for last in (1..list.len()).rev() {
            list.swap(last, dice.below(last + 1));
        }
        cases
    }
}

/// Each is several times as large as the one before, and is made only when a run gets to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tier {
    First,
    Second,
    Third,
}

impl Tier {
    const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];
}

/// Collects one tier's cases, each once. They are many and tiny, so they share one string.
struct Cases {
    tier: Tier,
    texts: String,
    list: Vec<Entry>,
    /// Their hashes.
    known: HashSet<u64>,
}

struct Entry {
    start: u32,
    length: u16,
    goal: Goal,
}

impl Entry {
    fn case(&self, texts: &str) -> GeneratedCase {
        GeneratedCase {
            input: texts.as_bytes()[self.start as usize..][..self.length.into()].to_vec(),
            goal: self.goal,
        }
    }
}

impl Cases {
    fn of(tier: Tier) -> Self {
        Self {
            tier,
            texts: String::new(),
            list: Vec::new(),
            known: HashSet::new(),
        }
    }

    fn iter(&self) -> impl Iterator<Item = GeneratedCase> {
        self.list.iter().map(|entry| entry.case(&self.texts))
    }

    fn wants(&self, tier: Tier) -> bool {
        self.tier == tier
    }

    fn add(&mut self, goal: Goal, text: String) {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((goal, &text));
        if self.known.insert(hash) {
            self.list.push(Entry {
                start: self.texts.len().try_into().expect("a tier has megabytes"),
                length: text.len().try_into().expect("a case is a few tokens"),
                goal,
            });
            self.texts.push_str(&text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four cases in seven are systematic.
    #[test]
    fn a_run_of_ten_thousand_cases_has_the_whole_first_tier() {
        let size = Systematic::new(0).shuffled(Tier::First).list.len();
        assert!(size <= 10_000 * 4 / 7, "{size}");
    }
}
