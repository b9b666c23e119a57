//! Keeping the inputs on which parsers did something new, and mutating them.

use std::collections::HashMap;

use crate::cases::CaseMaker;
use crate::{GeneratedCase, Options};

/// A longer parent costs more to parse, and holds more that a common fault can hide behind.
const LONGEST_PARENT: usize = 400;
const MOST_PARENTS: usize = 4096;
/// Of this many parents drawn, the least worn has the child.
const DRAWS: usize = 4;

/// One input for each outcome seen. What it gives is a pure function of the calls made so far.
///
/// ```
/// use graphql_fuzz::{Feedback, Goal, Options};
///
/// let mut feedback = Feedback::default();
/// assert_eq!(feedback.offspring(1, 0, &Options::default()), None);
/// feedback.learn(7, b"{a}", Goal::Executable);
/// assert!(feedback.offspring(1, 0, &Options::default()).is_some());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Feedback {
    parents: Vec<Parent>,
    places: HashMap<u64, usize>,
}

#[derive(Clone, Debug)]
struct Parent {
    case: GeneratedCase,
    /// How often its outcome came again, and how many children it had. So the effort goes to
    /// what is rare, and a fault that shows all the time gets next to none.
    wear: u64,
}

impl Feedback {
    /// `outcome` is any hash of what the parsers did with the input.
    pub fn learn(&mut self, outcome: u64, input: &[u8], goal: crate::Goal) {
        let case = || GeneratedCase {
            input: input.to_vec(),
            goal,
        };
        if let Some(&place) = self.places.get(&outcome) {
            let parent = &mut self.parents[place];
            parent.wear += 1;
            if input.len() < parent.case.input.len() {
                parent.case = case();
            }
        } else if input.len() <= LONGEST_PARENT && self.parents.len() < MOST_PARENTS {
            self.places.insert(outcome, self.parents.len());
            self.parents.push(Parent {
                case: case(),
                wear: 0,
            });
        }
    }

    /// Case number `index` of the run `seed`, made from a kept input. `None` while there is none.
    pub fn offspring(&mut self, seed: u64, index: u64, options: &Options) -> Option<GeneratedCase> {
        let mut maker = CaseMaker::new(seed, index, options);
        let count = Some(self.parents.len()).filter(|&count| count > 0)?;
        let donor = maker.dice.below(count);
        let chosen = (0..DRAWS)
            .map(|_| maker.dice.below(count))
            .min_by_key(|&place| self.parents[place].wear)?;
        self.parents[chosen].wear += 1;
        let (parent, donor) = (&self.parents[chosen].case, &self.parents[donor].case);
        Some(maker.descendant_of(&parent.input, parent.goal, |_| &donor.input))
    }
}
