//! Which input each generated case is, and how feedback stays a function of the seed alone.
//!
//! Cases come in batches, and batches take turns among strands. A batch learns only from its own
//! strand, and only from batches that are [`LAG`] turns old or more. So it does not matter which
//! job ends first, and a shard, which takes whole strands, makes the very cases that one run would.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, channel};

use gqlconform_corpus::CASES;
use graphql_fuzz::systematic::Systematic;
use graphql_fuzz::{Feedback, GeneratedCase, Goal, Options, gen_case};

use crate::campaign::{Batch, Lessons, Numbered, Shard};
use crate::case::Case;

pub(super) const BATCH_CASES: u64 = 500;
/// It divides evenly among 2, 3, 4, 6 and 12 shards.
const STRANDS: u64 = 12;
/// This many batches of one strand can be under way at once.
const LAG: usize = 4;
/// After this many batches each, the strands make way for new ones, which have learned nothing.
const BATCHES_IN_A_STRAND: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Systematic,
    Random,
    Feedback,
}

/// Their number is odd, as gates and witnesses take their turns by powers of two.
const LANES: [Lane; 7] = {
    use Lane::{Feedback, Random, Systematic};
    [
        Systematic, Random, Systematic, Feedback, Systematic, Random, Systematic,
    ]
};

static MUTATION_SEEDS: LazyLock<Vec<(&[u8], Goal)>> = LazyLock::new(|| {
    CASES
        .iter()
        .filter_map(|case| Some((case.input, case.goal.parse().ok()?)))
        .collect()
});

#[derive(Default)]
struct Strand {
    feedback: Feedback,
    under_way: VecDeque<Receiver<Lessons>>,
}

/// The batches of a run, in order.
pub(super) struct Schedule {
    seed: u64,
    options: Options,
    mutates_corpus: bool,
    shard: Shard,
    remaining: Range<u64>,
    systematic: Systematic,
    strands: HashMap<u64, Strand>,
}

impl Schedule {
    pub fn new(
        seed: u64,
        options: Options,
        mutates_corpus: bool,
        shard: Shard,
        cases: u64,
    ) -> Self {
        Self {
            seed,
            options,
            mutates_corpus,
            shard,
            remaining: 0..cases,
            systematic: Systematic::new(seed),
            strands: HashMap::new(),
        }
    }

    fn case(&self, index: u64, feedback: &mut Feedback) -> Numbered {
        let (round, place) = (index as usize / LANES.len(), index as usize % LANES.len());
        let systematic_in = |lanes: &[Lane]| {
            lanes
                .iter()
                .filter(|&&lane| lane == Lane::Systematic)
                .count()
        };
        let mut offspring = || feedback.offspring(self.seed, index, &self.options);
        let case = match LANES[place] {
            Lane::Systematic => self
                .systematic
                .case(round * systematic_in(&LANES) + systematic_in(&LANES[..place]))
                // Once they run out, the other two share their lanes.
                .or_else(|| (place < LANES.len() / 2).then(offspring).flatten()),
            Lane::Feedback => offspring(),
            Lane::Random => None,
        };
        let case = case
            .unwrap_or_else(|| random_case(self.seed, index, &self.options, self.mutates_corpus));
        let goal = case.goal;
        (index, Case::new(text_of(case), goal))
    }
}

pub fn random_case(
    seed: u64,
    index: u64,
    options: &Options,
    mutates_corpus: bool,
) -> GeneratedCase {
    let seeds = if mutates_corpus {
        &MUTATION_SEEDS[..]
    } else {
        &[]
    };
    gen_case(seed, index, options, seeds)
}

/// Bytes that are not UTF-8 cannot reach a parser that takes `&str`: it gets the lossy decoding.
pub fn text_of(case: GeneratedCase) -> String {
    String::from_utf8(case.input)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

fn strand_of(index: u64) -> u64 {
    let batch = index / BATCH_CASES;
    batch / (STRANDS * BATCHES_IN_A_STRAND) * STRANDS + batch % STRANDS
}

impl Iterator for Schedule {
    type Item = Batch<'static>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = self
            .remaining
            .clone()
            .step_by(BATCH_CASES as usize)
            .find(|&start| self.shard.has(strand_of(start)))?;
        let end = self.remaining.end.min(start.saturating_add(BATCH_CASES));
        self.remaining.start = end;

        let number = strand_of(start);
        self.strands
            .retain(|other, _| other / STRANDS == number / STRANDS);
        let mut strand = self.strands.remove(&number).unwrap_or_default();
        if strand.under_way.len() == LAG {
            let lessons = strand.under_way.pop_front().and_then(|it| it.recv().ok());
            for (outcome, case) in lessons.unwrap_or_default() {
                strand
                    .feedback
                    .learn(outcome, case.input.as_bytes(), case.goal);
            }
        }
        let cases: Vec<_> = (start..end)
            .map(|index| self.case(index, &mut strand.feedback))
            .collect();
        let (lessons, receiver) = channel();
        strand.under_way.push_back(receiver);
        self.strands.insert(number, strand);
        Some(Batch {
            cases: Box::new(|| cases),
            lessons: Some(lessons),
        })
    }
}
