//! Seeing one task through, however often its worker dies.

use std::collections::{BTreeSet, HashSet};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use gqlconform_process::{Silence, Stop, Stopped};
use graphql_fuzz::Manner;

use crate::isolation::{Call, POLL, Replay, Watched, blame, describe, manner_of, own_program};
use crate::jobs::locked;
use crate::worker::{Reply, Request, Setup, Task};

/// How long to wait for a parser that has already been seen to hang.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HangLimit {
    /// The whole time limit. Only this confirms a timeout.
    Full,
    /// A moment, or such a parser would use up the run.
    Short,
}

const SHORT_WAIT: Duration = Duration::from_millis(100);
/// How long a task that can end early gets to hand over what it has, once the stop is due.
const TIME_TO_END: Duration = Duration::from_millis(200);
/// What one reduction may cost before it settles for what it has. A hang counts as ten.
const MOST_DEATHS: u32 = 400;

/// A worker that holds this much after a task is replaced, since some parsers leak on every parse.
const MOST_LEAKED_BYTES: u64 = 16 << 20;

/// What all supervisors of a command share.
pub(super) struct Shared {
    pub setup: Setup,
    pub time_limit: Duration,
    /// In its place, under [`HangLimit::Short`].
    pub first_wait: Duration,
    pub seen_to_hang: Mutex<HashSet<usize>>,
    pub harness_faults: Mutex<BTreeSet<String>>,
    pub time_in_parsers: Mutex<Duration>,
}

pub struct Supervisor {
    shared: Arc<Shared>,
    stop: Stop,
    process: Option<Watched>,
}

pub enum Attempt<T> {
    Done(T),
    /// A parser killed the worker in the case at this position of its batch. The replay now knows of it.
    ParserDied {
        case: u64,
        call: u64,
    },
    /// The worker died in our own code.
    WeDied {
        case: u64,
        how: String,
    },
    /// The stop came, after this many cases of the batch. What the worker made of them is lost.
    Stopped {
        case: u64,
    },
}

impl Supervisor {
    pub(super) fn new(shared: Arc<Shared>, stop: Stop) -> Self {
        Self {
            shared,
            stop,
            process: None,
        }
    }

    /// Once `stop` is due, a busy worker is killed and no task starts.
    pub fn set_stop(&mut self, stop: Stop) {
        self.stop = stop;
    }

    pub fn note_harness_fault(&self, fault: String) {
        locked(&self.shared.harness_faults).insert(fault);
    }

    /// The error is [`Stopped`] if the stop comes first.
    pub fn complete<T: Task>(&mut self, task: &T) -> Result<T::Output> {
        self.complete_with(task, HangLimit::Short)
    }

    /// Runs a task in a worker that has done nothing else, with the whole time limit.
    pub fn complete_alone<T: Task>(&mut self, task: &T) -> Result<T::Output> {
        self.process = None;
        self.complete_with(task, HangLimit::Full)
    }

    fn complete_with<T: Task>(&mut self, task: &T, hang_limit: HangLimit) -> Result<T::Output> {
        let mut replay = Replay::default();
        loop {
            match self.attempt(task, &mut replay, hang_limit)? {
                Attempt::Done(output) => return Ok(output),
                Attempt::WeDied { how, .. } => bail!("a worker failed outside any parser: {how}"),
                Attempt::Stopped { .. } => bail!(Stopped),
                Attempt::ParserDied { call, .. } => {
                    let cost: u32 = replay
                        .deaths
                        .iter()
                        .map(|(_, death)| {
                            if death.manner == Manner::Timeout {
                                10
                            } else {
                                1
                            }
                        })
                        .sum();
                    if T::MAY_BE_CUT_SHORT && cost >= MOST_DEATHS {
                        replay.last_call = Some(call);
                    }
                }
            }
        }
    }

    /// A worker's death in our own code counts only if a fresh worker dies too. The first may have
    /// been full of what a parser leaked, or have got a Ctrl-C before it left the terminal's group.
    pub fn attempt<T: Task>(
        &mut self,
        task: &T,
        replay: &mut Replay,
        hang_limit: HangLimit,
    ) -> Result<Attempt<T::Output>> {
        let is_fresh = self.process.is_none();
        match self.attempt_once(task, replay, hang_limit)? {
            Attempt::WeDied { .. } if !is_fresh || self.stop.is_signalled() => {
                self.attempt_once(task, replay, hang_limit)
            }
            attempt => Ok(attempt),
        }
    }

    fn attempt_once<T: Task>(
        &mut self,
        task: &T,
        replay: &mut Replay,
        hang_limit: HangLimit,
    ) -> Result<Attempt<T::Output>> {
        if self.stop.is_due() {
            return Ok(Attempt::Stopped { case: 0 });
        }
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start()?,
        };
        replay.hurried = match hang_limit {
            HangLimit::Full => Vec::new(),
            HangLimit::Short => locked(&self.shared.seen_to_hang).iter().copied().collect(),
        };
        process.send(serde_json::to_vec(&Request::of(task, replay))?);
        // Time is counted in polls, so a machine that stalls as a whole makes no parser late.
        let mut watched: Option<(Call, Duration)> = None;
        let (mut stop, mut is_ending) = (self.stop.clone(), false);
        let (call, manner) = loop {
            match process.listen(&stop) {
                Ok(line) => {
                    let reply: Reply<T::Output> =
                        serde_json::from_slice(&line).context("reading a worker's answer")?;
                    locked(&self.shared.harness_faults).extend(reply.harness_faults);
                    *locked(&self.shared.time_in_parsers) += reply.time_in_parsers;
                    let is_reusable = !is_ending && reply.live_bytes < MOST_LEAKED_BYTES;
                    self.process = is_reusable.then_some(process);
                    return Ok(Attempt::Done(reply.output));
                }
                Err(Silence::Ended(ending)) => break (process.activity.call(), manner_of(&ending)),
                Err(Silence::Stopped) if T::CAN_END_EARLY && !is_ending => {
                    // An empty line raises the worker's own stop.
                    process.send(Vec::new());
                    (stop, is_ending) = (Stop::default().until(Instant::now() + TIME_TO_END), true);
                }
                Err(Silence::Stopped) => {
                    let case = Some(process.activity.case()).filter(|&case| case != u64::MAX);
                    return Ok(Attempt::Stopped {
                        case: case.unwrap_or(0),
                    });
                }
                Err(Silence::TimedOut | Silence::EndlessLine) => {
                    let current = process.activity.call();
                    watched = watched
                        .filter(|(call, _)| Some(*call) == current)
                        .map(|(call, waited)| (call, waited + POLL))
                        .or(current.map(|call| (call, Duration::ZERO)));
                    let Some((call, waited)) = watched else {
                        continue;
                    };
                    if waited >= self.time_for(call, hang_limit) {
                        locked(&self.shared.seen_to_hang).insert(call.subject);
                        break (Some(call), Manner::Timeout);
                    }
                }
            }
        };
        let case = process.activity.case();
        let Some(call) = call else {
            return Ok(Attempt::WeDied {
                case,
                how: describe(manner),
            });
        };
        replay.deaths.push((call.key, blame(call, manner)));
        Ok(Attempt::ParserDied {
            case,
            call: call.number,
        })
    }

    fn start(&self) -> Result<Watched> {
        let mut command = Command::new(own_program()?);
        command.arg0("gqlconform").arg("worker");
        let mut process = Watched::start(command).context("cannot start a worker")?;
        process.send(serde_json::to_vec(&self.shared.setup)?);
        Ok(process)
    }

    fn time_for(&self, call: Call, hang_limit: HangLimit) -> Duration {
        let scaled = |wait: Duration, bytes_per_wait: f64| {
            wait.mul_f64(1.0 + call.input_bytes as f64 / bytes_per_wait)
        };
        let limit = match hang_limit {
            HangLimit::Full => self.shared.time_limit,
            HangLimit::Short => self.shared.first_wait,
        };
        let full = scaled(limit, 1e6);
        let is_short = hang_limit == HangLimit::Short
            && locked(&self.shared.seen_to_hang).contains(&call.subject);
        if is_short {
            full.min(scaled(SHORT_WAIT, 1e4))
        } else {
            full
        }
    }
}
