//! Inputs that are enumerated, not drawn by chance. They are tiny, so one fault seldom hides another.
//!
//! ```
//! use graphql_fuzz::systematic::Family;
//!
//! assert!(Family::Edits.cases().iter().any(|case| case.input == b"{ a ( ) }"));
//! ```

mod coverage;
mod edits;
mod gaps;
mod grammar;
mod literals;
mod sentences;

use std::collections::HashSet;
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
}

impl Family {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn cases(self) -> Vec<GeneratedCase> {
        let mut cases = Cases::of(Tier::First);
        for tier in Tier::ALL {
            cases.tier = tier;
            self.add_to(&mut cases);
        }
        cases.list
    }

    fn add_to(self, cases: &mut Cases) {
        match self {
            Self::Paths => sentences::paths(cases),
            Self::Edits => edits::edits(cases),
            Self::Literals => literals::literals(cases),
            Self::Gaps => gaps::gaps(cases),
        }
    }
}

/// All families in one sequence: the likeliest to find a fault first, and else in the seed's order.
pub struct Systematic {
    seed: u64,
    tiers: [OnceLock<Vec<GeneratedCase>>; 3],
}

impl Systematic {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            tiers: Default::default(),
        }
    }

    /// `None` past the last.
    pub fn case(&self, mut position: usize) -> Option<&GeneratedCase> {
        for (tier, cases) in Tier::ALL.into_iter().zip(&self.tiers) {
            let cases = cases.get_or_init(|| self.shuffled(tier));
            match position.checked_sub(cases.len()) {
                Some(further) => position = further,
                None => return Some(&cases[position]),
            }
        }
        None
    }

    fn shuffled(&self, tier: Tier) -> Vec<GeneratedCase> {
        let mut cases = Cases::of(tier);
        for family in Family::ALL {
            family.add_to(&mut cases);
        }
        let (mut list, mut dice) = (cases.list, Dice::seeded(self.seed));
        for last in (1..list.len()).rev() {
            list.swap(last, dice.below(last + 1));
        }
        list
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

/// Collects one tier's cases, each once.
struct Cases {
    tier: Tier,
    list: Vec<GeneratedCase>,
    known: HashSet<(Goal, String)>,
}

impl Cases {
    fn of(tier: Tier) -> Self {
        Self {
            tier,
            list: Vec::new(),
            known: HashSet::new(),
        }
    }

    fn wants(&self, tier: Tier) -> bool {
        self.tier == tier
    }

    fn add(&mut self, goal: Goal, text: String) {
        if self.known.insert((goal, text.clone())) {
            let input = text.into_bytes();
            self.list.push(GeneratedCase { input, goal });
        }
    }
}
