//! The hot loop: generate, judge, and sort divergences into buckets.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use gqlconform_corpus::CASES;
use graphql_fuzz::{
    Buckets, Expectation, FindingKind, Goal, Judgement, Options, Status, bracket_depth, gen_case,
    gen_federation_case,
};
use serde::{Deserialize, Serialize};

use super::court::Parser;
use super::diagnosis::Diagnosis;
use super::{Court, Task};
use crate::results::format::Role;

/// A planner gets a federation schema of its own on one case in this many.
const PLANNER_TURN: u64 = 32;
/// The depth at which graphql-js overflows changes as it warms up, which no seed could replay.
const DEEPEST_FOR_A_WITNESS: usize = 500;
const SAMPLES_IN_A_BUCKET: usize = 3;

static MUTATION_SEEDS: LazyLock<Vec<(&[u8], Goal)>> = LazyLock::new(|| {
    CASES
        .iter()
        .filter_map(|case| Some((case.input, case.goal.parse().ok()?)))
        .collect()
});

/// Where generated cases come from. A case is a pure function of this and its index.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Source {
    pub seed: u64,
    pub mutates_corpus: bool,
}

impl Source {
    /// Bytes that are not UTF-8 cannot reach a parser that takes `&str`: it gets the lossy decoding.
    pub fn case(self, index: u64, options: &Options) -> (String, Goal) {
        let case = gen_case(
            self.seed,
            index,
            options,
            if self.mutates_corpus {
                &MUTATION_SEEDS
            } else {
                &[]
            },
        );
        let text = String::from_utf8(case.input)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        (text, case.goal)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Explore {
    pub source: Source,
    pub cases: Range<u64>,
    /// Each parser's name, and the one case in how many that it is shown.
    pub parsers: Vec<(String, u64)>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Haul {
    pub cases: u64,
    pub excluded: u64,
    pub parsers: BTreeMap<String, Catch>,
}

/// One parser's part of a haul.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Catch {
    pub statuses: BTreeMap<Status, u64>,
    pub buckets: HashMap<u64, Bucket>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Bucket {
    /// Zero in a bucket that only keeps samples for a quirk.
    pub count: u64,
    /// The least ones seen, in order. So they are the same however cases are split among jobs.
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Sample {
    oddness: u32,
    bytes: usize,
    pub index: u64,
    goal: Goal,
    pub kind: FindingKind,
    pub symptom: u64,
}

impl Bucket {
    fn absorb(&mut self, count: u64, samples: &[Sample]) {
        self.count += count;
        for sample in samples {
            if let Err(place) = self.samples.binary_search(sample) {
                self.samples.insert(place, *sample);
            }
        }
        self.samples.truncate(if self.count == 0 {
            1
        } else {
            SAMPLES_IN_A_BUCKET
        });
    }
}

impl Haul {
    pub fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.excluded += other.excluded;
        for (name, theirs) in other.parsers {
            let ours = self.parsers.entry(name).or_default();
            for (status, count) in theirs.statuses {
                *ours.statuses.entry(status).or_default() += count;
            }
            for (key, bucket) in theirs.buckets {
                ours.buckets
                    .entry(key)
                    .or_default()
                    .absorb(bucket.count, &bucket.samples);
            }
        }
    }
}

impl Catch {
    fn record(
        &mut self,
        parser: &Parser,
        index: u64,
        expected: &Expectation<'_>,
        judgement: &Judgement,
    ) {
        *self.statuses.entry(judgement.seen.status()).or_default() += 1;
        for divergence in judgement
            .divergences
            .iter()
            .filter(|divergence| parser.answers_for(divergence))
        {
            let input = divergence
                .derived_input
                .as_deref()
                .unwrap_or(expected.input);
            let (fault, buckets) = (&divergence.fault, Buckets::of(&divergence.fault, input));
            let symptom = fault.symptom().to_bits();
            let sample = Sample {
                oddness: buckets.oddness,
                bytes: input.len(),
                index,
                goal: expected.goal,
                kind: fault.kind(),
                symptom,
            };
            self.buckets
                .entry(buckets.main)
                .or_default()
                .absorb(1, &[sample]);
            for key in buckets.by_quirk {
                self.buckets.entry(key).or_default().absorb(0, &[sample]);
            }
        }
    }
}

impl Task for Explore {
    type Output = Haul;

    fn run(self, court: &Court) -> Haul {
        let options = Options::default().with_edition(court.edition);
        let mut seats: Vec<_> = self
            .parsers
            .iter()
            .map(|(name, turn)| (court.parser(name), *turn, Catch::default()))
            .collect();
        let mut haul = Haul::default();
        for index in self.cases {
            court.guard.beacon.enter_case(index);
            let (input, written_for) = self.source.case(index, &options);

            // One for each goal, made when a parser first needs it.
            let mut expectations = [None, None, None];
            for (parser, turn, catch) in &mut seats {
                match parser.entrant.role {
                    _ if !index.is_multiple_of(*turn) => continue,
                    Role::Witness if bracket_depth(input.as_bytes()) > DEEPEST_FOR_A_WITNESS => {
                        continue;
                    }
                    Role::Planner => {
                        plan(court, parser, self.source, index, catch);
                        continue;
                    }
                    _ => {}
                }
                let judge = court.judge_of(parser);
                let judge = judge.with_gates(judge.gates.for_case(index));
                for &goal in parser.goals_for(written_for) {
                    if let Some(expected) = expectations[goal as usize]
                        .get_or_insert_with(|| judge.expect(&input, goal))
                    {
                        catch.record(
                            parser,
                            index,
                            expected,
                            &judge.judge(&parser.subject, expected),
                        );
                    }
                }
            }
            haul.cases += 1;
            haul.excluded += u64::from(
                expectations
                    .iter()
                    .any(|expectation| matches!(expectation, Some(None))),
            );
        }
        haul.parsers = seats
            .into_iter()
            .map(|(parser, _, catch)| (parser.entrant.name.clone(), catch))
            .collect();
        haul
    }
}

fn plan(court: &Court, planner: &Parser, source: Source, index: u64, catch: &mut Catch) {
    if !index.is_multiple_of(PLANNER_TURN) {
        return;
    }
    let (judge, schema) = (
        court.judge_of(planner),
        gen_federation_case(source.seed, index),
    );
    if let Some(expected) = judge.expect(&schema, Goal::Schema) {
        catch.record(
            planner,
            index,
            &expected,
            &judge.judge(&planner.subject, &expected),
        );
    }
}

/// Makes a sample's input again, and reduces it.
#[derive(Clone, Serialize, Deserialize)]
pub struct ReduceSample {
    pub parser: String,
    pub source: Source,
    pub sample: Sample,
}

impl Task for ReduceSample {
    /// `None` if the divergence does not happen again.
    type Output = Option<Diagnosis>;
    const MAY_BE_CUT_SHORT: bool = true;

    fn run(self, court: &Court) -> Option<Diagnosis> {
        let Sample {
            index,
            goal,
            symptom,
            kind,
            ..
        } = self.sample;
        let parser = court.parser(&self.parser);
        let input = match parser.entrant.role {
            Role::Planner => gen_federation_case(self.source.seed, index),
            _ => {
                self.source
                    .case(index, &Options::default().with_edition(court.edition))
                    .0
            }
        };
        let judge = court.judge_of(parser);
        let judge = judge.with_gates(judge.gates.for_case(index));
        let tries = if kind == FindingKind::Nondeterministic {
            8
        } else {
            1
        };
        let divergence = (0..tries).find_map(|_| {
            let divergences = judge.examine(&parser.subject, &input, goal)?.divergences;
            divergences
                .into_iter()
                .find(|divergence| divergence.fault.symptom().to_bits() == symptom)
        })?;
        Some(Diagnosis::of(
            judge.triage(&parser.subject, &input, goal, &divergence)?,
            parser,
        ))
    }
}
