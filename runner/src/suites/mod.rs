//! The suites: `parse`, and those whose subjects are engines. An engine is a validator, a planner or
//! an executor in a process of its own, and its case is a schema, an operation and variables.
//!
//! An [`EngineSuite`] makes cases and says what is right. All else is shared, in `engines`.

mod engines;
mod execute;
mod introspection;
mod open;
pub(crate) mod parse;
mod plan;
mod schema;
mod validate;

use std::path::Path;

use anyhow::{Result, bail};
pub use gqlconform_adapters::engine::{Answer, Case, Stage};
pub use gqlconform_adapters::suite::SuiteName;
use gqlconform_process::Stop;
use gqlconform_reference::schema::SchemaError;
use gqlconform_reference::wiring::Wiring;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::{RngExt, SeedableRng};
use graphql_fuzz::{Class, Feature, FindingKind, Gate, Options, Status};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use open::Selection;
pub(crate) use plan::SMALL_SUPERGRAPH;

use crate::campaign::{Confirmation, Need};
use crate::results::finding::Evidence;
use engines::trial::{Needs, Symptom, Tells, Trigger};

#[doc(hidden)]
pub use EngineSuite as Suite;

/// Cases come in blocks that share a schema, which an engine then reads only once.
pub const BLOCK: u64 = 64;

/// What differs between suites.
pub trait EngineSuite: Sync {
    fn name(&self) -> SuiteName;

    /// The engines that take part when none is named.
    fn engines(&self) -> &'static [&'static str];

    /// Those that take part only when named, as they take minutes to build.
    fn further_engines(&self) -> &'static [&'static str] {
        &[]
    }

    /// The graphql-js that sees each finding.
    fn witness(&self) -> Option<&'static str>;

    /// The resolvers that its engines must have.
    fn wiring(&self) -> Wiring {
        Wiring::Echo
    }

    /// One block's [`BLOCK`] cases, from `rng` alone.
    fn cases(&self, rng: &mut StdRng) -> Vec<Case>;

    /// What every case on a user's schema must have as its schema, or why there can be none.
    fn usable_schema(&self, sdl: &str) -> Result<String, SchemaError> {
        validate::schemas::usable(sdl)
    }

    /// As [`EngineSuite::cases`], on what [`EngineSuite::usable_schema`] gave.
    fn cases_for(&self, schema: &str, rng: &mut StdRng) -> Vec<Case>;

    /// Cases that every run has, but for one with `--no-corpus`.
    fn fixed_cases(&self) -> Vec<Case> {
        self.catalogue().to_vec()
    }

    /// The small cases by which causes are named: see [`engines::trial`].
    fn catalogue(&self) -> &'static [Case] {
        &[]
    }

    /// What the reference says is right for a case. If the answer of `--reference` disagrees, a cause
    /// is of the class `disputed`, and all else is the same.
    ///
    /// The reducer asks this of every smaller case that it tries, valid or not.
    fn expectation<'c>(
        &self,
        case: &'c Case,
        reference: Option<&Answer>,
    ) -> Result<Box<dyn Expectation + 'c>, Excluded>;

    /// The smallest case found of which `holds` is true, as it is of `case`. `holds` gives `None` to
    /// end the search.
    fn reduce(&self, case: &Case, holds: &mut dyn FnMut(&Case) -> Option<bool>) -> Case {
        engines::reduce::reduce(case, holds)
    }

    /// What checks its findings, where that is not graphql-js.
    fn confirmer(&self) -> Option<Box<dyn Confirmer>> {
        None
    }

    /// Whether a smaller case's divergence is still the one that is being reduced.
    fn keeps(&self, sample: &Divergence, smaller: &Divergence) -> bool {
        sample == smaller
    }

    /// Sentences that a reader needs in order to follow a finding's case.
    fn legend(&self, _: &Case, _: &Cause) -> Option<String> {
        None
    }

    /// The determinism gate asks again about one case in this many.
    fn cases_per_repeat(&self) -> u64 {
        16
    }

    /// Whether two answers of one engine to one case are the same, for the determinism gate.
    fn are_alike(&self, first: &Answer, second: &Answer) -> bool {
        (first.status, &first.response) == (second.status, &second.response)
    }
}

pub trait Confirmer: Sync {
    /// `shows` tells whether the engine fails likewise on another case.
    fn confirm(
        &self,
        fault: Unconfirmed<'_>,
        shows: &mut dyn FnMut(&Case) -> bool,
        stop: &Stop,
    ) -> Confirmation;
}

/// An engine's wrong answer to a minimal case.
pub struct Unconfirmed<'f> {
    pub case: &'f Case,
    pub answer: &'f Answer,
    /// The engine's name and program, if that is a whole router.
    pub router: Option<(&'f str, &'f Path)>,
}

/// Why a suite judges no answer to a case: "the operation is not valid: an undefined argument".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excluded(pub String);

impl std::fmt::Display for Excluded {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// What is right for one case. Deaths, determinism and parsers' faults are not its concern: it sees
/// only answers that accept or reject.
pub trait Expectation {
    fn topic(&self) -> Topic;

    /// Whether the case is one to accept.
    fn is_valid(&self) -> bool {
        let accepting = self.judge(&Answer::bare(Status::Accepted, ""));
        accepting.is_none_or(|it| it.kind != FindingKind::AcceptsInvalid)
    }

    /// Why an invalid case is so, and at which byte, where that can be said better than by its topic.
    fn error(&self) -> Option<(String, Option<usize>)> {
        None
    }

    /// How many rules the case breaks. A reduction adds none, or it would blur the cause.
    fn breaches(&self) -> usize {
        0
    }

    /// Whether the answer is neither right nor wrong in this suite.
    fn excuses(&self, _: &Answer) -> bool {
        false
    }

    /// Why an answer cannot be judged, where the spec is not the reason.
    fn passes_over(&self, _: &Answer) -> Option<&'static str> {
        None
    }

    /// Says that the case is a generated one, for which a quick look will do.
    fn spare_effort(&mut self) {}

    /// Whether a panic on the case's schema is one for the parse suite, which tries schemas that
    /// no tool writes.
    fn has_a_contrived_schema(&self) -> bool {
        false
    }

    /// Whether the spec lets an engine go on with the case, or refuse it.
    fn is_open(&self) -> bool {
        !self.is_valid() && self.excuses(&Answer::bare(Status::Accepted, ""))
    }

    /// `None` if the answer is right.
    fn judge(&self, answer: &Answer) -> Option<Divergence>;

    /// Names the cause of a divergence. The case is a minimal one by now.
    fn cause(&self, answer: &Answer, divergence: &Divergence) -> Cause;

    /// What a reader needs to see beside the case.
    fn evidence(&self, _: &Answer) -> Vec<Evidence> {
        Vec::new()
    }

    /// What the case has that a fault may need, in a suite that has no catalogue.
    fn needs(&self, _: &Divergence) -> Option<Need> {
        None
    }

    /// All that the case has, in a suite that names causes by [`engines::trial`].
    fn trigger(&self) -> Option<Trigger> {
        None
    }

    /// How a wrong answer is wrong, and what its cause's key tells, if that is one to name by trial.
    fn symptom(&self, _: &Answer) -> Option<(Symptom, Tells)> {
        None
    }

    /// The key and the title of the answer's `cause`, now that trial has shown what it needs.
    fn name(&self, _: &Answer, cause: &Cause, needs: &Needs) -> (String, String) {
        needs.qualify(&cause.key, &cause.title)
    }
}

/// What a case is about. Tallies go by it, and so does the cause of a death.
pub struct Topic {
    /// The heading of a section of the spec.
    pub rule: &'static str,
    /// Words to follow "Crashes on": "a fragment that spreads itself".
    pub phrase: &'static str,
    /// The key of a death, if such a case explains one by making an engine recurse or repeat itself.
    /// For all others it is empty, and a panic or a crash on them is named by trial.
    pub death_key: &'static str,
}

/// How an answer is wrong. Cases that show equal ones share a bucket, and each step of a reduction
/// keeps it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Divergence {
    pub kind: FindingKind,
    /// It holds nothing that a smaller case would change, such as a name or a position.
    pub symptom: String,
}

/// Why an engine is wrong.
#[derive(Clone, Debug)]
pub struct Cause {
    /// The same for every case that shows this cause. The finding's id is made of it.
    pub key: String,
    /// A sentence with no full stop. Text in backticks is code.
    pub title: String,
    pub class: Class,
    pub gate: Gate,
    /// The heading of a section of the spec, or an algorithm such as `CompleteValue()`.
    pub rule: &'static str,
    /// In place of the link to `rule`, where that is not in the GraphQL spec.
    pub spec_url: Option<&'static str>,
    pub expected: String,
    pub seen: String,
    /// A unified diff from the expected response to the engine's.
    pub diff: Option<String>,
}

pub fn named(name: SuiteName) -> Result<&'static dyn EngineSuite> {
    match name {
        SuiteName::Schema => Ok(&schema::Schemas),
        SuiteName::Validate => Ok(&validate::Validate),
        SuiteName::Execute => Ok(&execute::Execute(Wiring::Echo)),
        SuiteName::Plan => Ok(&plan::Planning),
        SuiteName::Parse => bail!("the {name} suite has no engines"),
    }
}

/// The cases from index `block * BLOCK` on: a pure function of the arguments.
pub fn cases_of_block(suite: &dyn EngineSuite, seed: u64, block: u64) -> Vec<Case> {
    suite.cases(&mut block_rng(seed, block))
}

fn block_rng(seed: u64, block: u64) -> StdRng {
    StdRng::seed_from_u64(xxh3_64_with_seed(&block.to_le_bytes(), seed))
}

/// Options without the spellings on which parsers differ, as those would only get a case excluded.
fn plainly_spelled() -> Options {
    use Feature::*;
    let odd = [
        ExecutableDescriptions,
        ExtremeFloats,
        NegativeZero,
        UnicodeEscapes,
        SurrogatePairs,
        ControlCharacters,
        SupplementaryCharacters,
        UnicodeSpaces,
        BlockStrings,
        KeywordNames,
        KeywordPrefixes,
        SchemaDescriptions,
    ];
    odd.into_iter().fold(Options::default(), Options::without)
}

/// An engine of an older edition refuses a whole schema for `@oneOf`, so three in four go without.
fn mostly_without_one_of(sdl: String, rng: &mut StdRng) -> String {
    if rng.random_ratio(3, 4) {
        sdl.replace("@oneOf", "")
    } else {
        sdl
    }
}
