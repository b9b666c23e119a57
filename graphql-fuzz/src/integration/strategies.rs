//! Strategies for `proptest`, which need the feature of that name. A failing text shrinks by its
//! structure, as with [`shrink`], and one that was valid stays valid.
//!
//! ```
//! use graphql_fuzz::{Options, strategies};
//! use proptest::test_runner::{TestError, TestRunner};
//!
//! let result = TestRunner::deterministic().run(&strategies::operation(Options::default()), |text| {
//!     proptest::prop_assert!(!text.contains("subscription"));
//!     Ok(())
//! });
//! assert!(matches!(result, Err(TestError::Fail(_, text)) if text.len() < 20));
//! ```

use std::collections::{HashMap, HashSet, VecDeque};

use gqlconform_reference::{Edition, Goal, parse};
use proptest::prelude::any;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::{Generator, Options, apply_mutation, shrink};

/// One valid operation. It may shrink to any valid executable document.
pub fn operation(options: Options) -> Documents {
    Documents {
        options,
        goal: Goal::Executable,
        make: |generator, _, rng| generator.operation(rng),
        is_valid: true,
    }
}

/// A valid document of [`Goal::Schema`].
pub fn schema(options: Options) -> Documents {
    document(Goal::Schema, options)
}

/// A valid document of that goal.
pub fn document(goal: Goal, options: Options) -> Documents {
    Documents {
        options,
        goal,
        make: |generator, goal, rng| generator.document(rng, goal),
        is_valid: true,
    }
}

/// A document of that goal after one mutation: valid or not.
pub fn mutated(goal: Goal, options: Options) -> Documents {
    let make = |generator: &Generator, goal, rng: &mut StdRng| {
        let text = generator.document(rng, goal);
        String::from_utf8_lossy(&apply_mutation(rng, text.as_bytes())).into_owned()
    };
    Documents {
        options,
        goal,
        make,
        is_valid: false,
    }
}

/// A strategy for the text of documents.
#[derive(Clone, Debug)]
#[must_use = "a strategy does nothing unless it is used"]
pub struct Documents {
    options: Options,
    goal: Goal,
    make: fn(&Generator, Goal, &mut StdRng) -> String,
    is_valid: bool,
}

impl Strategy for Documents {
    type Tree = Shrinking;
    type Value = String;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut rng = StdRng::seed_from_u64(any::<u64>().new_tree(runner)?.current());
        let text = (self.make)(&Generator::new(self.options.clone()), self.goal, &mut rng);
        Ok(Shrinking {
            fails: HashMap::from([(text.clone(), true)]),
            smallest: text.clone(),
            original: text,
            valid_in: self.is_valid.then_some((self.goal, self.options.edition)),
            on_trial: None,
            untried: None,
        })
    }
}

/// The value tree of [`Documents`].
///
/// [`shrink`] asks its questions through a callback, while proptest asks for them one by one. So
/// it is replayed on the answers so far, with "passes" for the rest, and again when that is wrong.
#[derive(Clone, Debug)]
pub struct Shrinking {
    original: String,
    valid_in: Option<(Goal, Edition)>,
    fails: HashMap<String, bool>,
    smallest: String,
    on_trial: Option<String>,
    untried: Option<VecDeque<String>>,
}

impl Shrinking {
    fn replay(&mut self) -> VecDeque<String> {
        let (mut untried, mut listed) = (VecDeque::new(), HashSet::new());
        self.smallest = shrink(&self.original, |text| {
            let answer = self.fails.get(text).copied();
            let is_allowed = || {
                self.valid_in
                    .is_none_or(|(goal, edition)| parse(text, goal, edition).is_ok())
            };
            if answer.is_none() && is_allowed() && listed.insert(text.to_owned()) {
                untried.push_back(text.to_owned());
            }
            answer == Some(true)
        });
        untried
    }

    fn try_next(&mut self) -> bool {
        let mut untried = self.untried.take().unwrap_or_else(|| self.replay());
        self.on_trial = untried.pop_front();
        self.untried = Some(untried);
        self.on_trial.is_some()
    }
}

impl ValueTree for Shrinking {
    type Value = String;

    fn current(&self) -> String {
        self.on_trial.as_ref().unwrap_or(&self.smallest).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.on_trial.take() {
            self.fails.insert(failed, true);
            self.untried = None;
        }
        self.try_next()
    }

    fn complicate(&mut self) -> bool {
        let Some(passed) = self.on_trial.take() else {
            return false;
        };
        self.fails.insert(passed, false);
        // With nothing left to try, the value goes back to the smallest that failed.
        self.try_next();
        true
    }
}
