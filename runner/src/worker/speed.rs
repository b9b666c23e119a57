//! How fast each parser gets through ordinary documents, with nothing else running in the worker.

use std::collections::BTreeMap;
use std::time::Instant;

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
use graphql_fuzz::{Capabilities, Goal, Status, Subject, gen_operation, gen_schema};
use serde::{Deserialize, Serialize};

use super::state::LoadedParser;
use super::{Task, WorkerState};

const CANDIDATES: usize = 400;
const ROUNDS: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
pub struct MeasureSpeed {
    pub parsers: Vec<String>,
}

impl Task for MeasureSpeed {
    /// Megabytes a second, on the documents that all of them accept.
    type Output = BTreeMap<String, f64>;
    const MAY_BE_CUT_SHORT: bool = true;

    fn run(self, worker: &WorkerState) -> Self::Output {
        let parsers: Vec<_> = self
            .parsers
            .iter()
            .map(|name| worker.parser(name))
            .collect();
        let mut rng = StdRng::seed_from_u64(0);
        let candidates = (0..CANDIDATES).flat_map(|_| {
            [
                (gen_operation(&mut rng, 4), Goal::Executable),
                (gen_schema(&mut rng, 6), Goal::Schema),
            ]
        });
        let documents: Vec<_> = candidates
            .filter(|document| parsers.iter().all(|parser| accepts(parser, document)))
            .collect();
        let megabytes = documents.iter().map(|(text, _)| text.len()).sum::<usize>() as f64 / 1e6;
        let speed = |parser: &LoadedParser| {
            let one_round = |_| {
                let started = Instant::now();
                documents
                    .iter()
                    .all(|document| accepts(parser, document))
                    .then(|| started.elapsed())
            };
            // The fastest round is the one that the machine disturbed least.
            let fastest = (0..ROUNDS)
                .filter_map(one_round)
                .min()
                .filter(|_| megabytes > 0.0)?;
            Some((
                parser.entry.name.clone(),
                (10.0 * megabytes / fastest.as_secs_f64()).round() / 10.0,
            ))
        };
        parsers.iter().copied().filter_map(speed).collect()
    }
}

fn accepts(parser: &LoadedParser, (text, goal): &(String, Goal)) -> bool {
    let accepts_at = |&goal| {
        parser
            .subject
            .observe(text, goal, Capabilities::NONE, &|_| {})
            .status()
            == Status::Accepted
    };
    parser.goals_for(*goal).iter().any(accepts_at)
}
