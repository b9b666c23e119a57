//! Seeing one batch of cases through, whichever of them take a worker down.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gqlconform_process::Stop;

use crate::campaign::{Explored, Lessons};
use crate::isolation::Replay;
use crate::pool::{Attempt, HangLimit, Supervisor};
use crate::worker::explore::Explore;

/// Most inputs that kill a worker are longer than this.
const LONG_INPUT_BYTES: usize = 1000;
/// How long the cases before a hang get to be judged again, once the stop is due.
const TIME_TO_REDO: Duration = Duration::from_millis(300);

/// A death loses what the worker had, so the cases before it are run again, and the rest after them.
pub fn explore(supervisor: &mut Supervisor, mut batch: Explore) -> Result<(Explored, Lessons)> {
    // So that little comes before a death.
    (batch.cases).sort_by_key(|(_, case)| case.input.len() < LONG_INPUT_BYTES);
    let (mut total, mut lessons, mut replay) = (Explored::default(), Vec::new(), Replay::default());
    let (mut pending, mut is_ending) = (Vec::from_iter(Some(0..batch.cases.len())), false);
    while let Some(Range { start, end }) = pending.pop() {
        let task = Explore {
            seed: batch.seed,
            cases: batch.cases[start..end].to_vec(),
            parsers: batch.parsers.clone(),
        };
        let (case, is_ours) = match supervisor.attempt(&task, &mut replay, HangLimit::Short)? {
            Attempt::Done((explored, outcomes)) => {
                total.add(explored);
                let judged = outcomes.into_iter().zip(task.cases);
                lessons.extend(judged.filter_map(|(outcome, (_, case))| Some((outcome?, case))));
                continue;
            }
            Attempt::Stopped { case } => {
                let is_midway = (1..task.cases.len() as u64).contains(&case);
                let is_first_stop = !std::mem::replace(&mut is_ending, true);
                pending = Vec::from_iter(
                    (is_midway && is_first_stop).then(|| start..start + case as usize),
                );
                supervisor.set_stop(Stop::default().until(Instant::now() + TIME_TO_REDO));
                continue;
            }
            Attempt::ParserDied { case, .. } => (start + case as usize, false),
            Attempt::WeDied { case, how } => {
                let Some((index, _)) = task.cases.get(case as usize) else {
                    bail!("a worker failed outside any parser: {how}");
                };
                supervisor.note_harness_fault(format!(
                    "case {index} is excluded, as a worker failed outside any parser: {how}"
                ));
                total.cases += 1;
                total.excluded += 1;
                (start + case as usize, true)
            }
        };
        pending.push(case + 1..end);
        pending.extend((!is_ours).then_some(case..case + 1));
        pending.push(start..case);
        pending.retain(|cases| !cases.is_empty());
    }
    Ok((total, lessons))
}
