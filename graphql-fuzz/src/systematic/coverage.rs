//! How much of the grammar a set of inputs has reached.

use std::collections::BTreeSet;

use gqlconform_reference::{Edition, Kind, Rule, Tree, Violation, parse_bytes};
use serde::{Deserialize, Serialize};

use super::{Cases, Tier, sentences};

/// The paths of three nodes that valid inputs had, and the rules that invalid ones broke.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GrammarCoverage {
    /// A node's grandparent, its parent and itself.
    pub paths: BTreeSet<[Kind; 3]>,
    /// The spec rules that some invalid input broke.
    pub broken_rules: BTreeSet<Rule>,
}

impl GrammarCoverage {
    /// Every path that the edition's grammar has.
    pub fn all_paths(edition: Edition) -> BTreeSet<[Kind; 3]> {
        let mut cases = Cases::of(Tier::First);
        sentences::paths(&mut cases);
        let mut coverage = Self::default();
        for case in cases.iter() {
            coverage.record(&parse_bytes(&case.input, case.goal, edition));
        }
        coverage.paths
    }

    /// Takes the reference's answer to one input.
    pub fn record(&mut self, answer: &Result<Tree, Violation>) {
        match answer {
            Ok(tree) => {
                for top in tree.nodes() {
                    for middle in top.children() {
                        for bottom in middle.children() {
                            self.paths
                                .insert([top.kind(), middle.kind(), bottom.kind()]);
                        }
                    }
                }
            }
            Err(violation) => drop(self.broken_rules.insert(violation.rule)),
        }
    }

    /// Adds what `other` reached.
    pub fn merge(&mut self, other: Self) {
        self.paths.extend(other.paths);
        self.broken_rules.extend(other.broken_rules);
    }
}
