//! Seeing one task through, however often its worker dies.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use graphql_fuzz::{Death, Manner, Stage};

use super::beacon::Call;
use super::process::{Heard, POLL, Process};
use super::{Interrupt, Replay};
use crate::worker::{Reply, Request, Setup, Task};

/// How long to wait for a parser that has already been seen to hang.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// The whole time limit. Only this confirms a timeout.
    Full,
    /// A moment, or such a parser would use up the run.
    Short,
}

const SHORT_WAIT: Duration = Duration::from_millis(100);
/// How long a task of many calls, such as a huge file's reduction, may go on after Ctrl-C.
const LAST_CHANCE: Duration = Duration::from_secs(3);
/// What one reduction may cost before it settles for what it has. A hang counts as ten.
const MOST_DEATHS: u32 = 400;

/// A worker that holds this much after a task is replaced, since some parsers leak on every parse.
const MOST_LEAKED_BYTES: u64 = 16 << 20;

/// What all supervisors of a command share.
pub(super) struct Shared {
    pub setup: Setup,
    pub time_limit: Duration,
    pub interrupt: Interrupt,
    pub seen_to_hang: Mutex<HashSet<usize>>,
    pub harness_faults: Mutex<BTreeSet<String>>,
    pub time_in_parsers: Mutex<Duration>,
}

/// A panic in another job ends the command anyway, so poisoning needs no handling.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Supervisor {
    shared: Arc<Shared>,
    process: Option<Process>,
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
    /// Ctrl-C came during work that was taking long. Calls from this one on are not to be made.
    Abandoned {
        case: u64,
        call: u64,
    },
}

impl Supervisor {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            process: None,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.shared.interrupt.is_raised()
    }

    pub fn note_harness_fault(&self, fault: String) {
        locked(&self.shared.harness_faults).insert(fault);
    }

    pub fn complete<T: Task>(&mut self, task: &T) -> Result<T::Output> {
        self.complete_with(task, Patience::Short)
    }

    /// Runs a task in a worker that has done nothing else, with the whole time limit.
    pub fn complete_alone<T: Task>(&mut self, task: &T) -> Result<T::Output> {
        self.process = None;
        self.complete_with(task, Patience::Full)
    }

    fn complete_with<T: Task>(&mut self, task: &T, patience: Patience) -> Result<T::Output> {
        let mut replay = Replay::default();
        loop {
            match self.attempt(task, &mut replay, patience)? {
                Attempt::Done(output) => return Ok(output),
                Attempt::WeDied { how, .. } => bail!("a worker failed outside any parser: {how}"),
                Attempt::Abandoned { call, .. } => replay.last_call = Some(call - 1),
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
                    let is_hurried = self.shared.interrupt.is_raised() && cost >= MOST_DEATHS / 10;
                    if T::MAY_BE_CUT_SHORT && (cost >= MOST_DEATHS || is_hurried) {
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
        patience: Patience,
    ) -> Result<Attempt<T::Output>> {
        let is_fresh = self.process.is_none();
        match self.attempt_once(task, replay, patience)? {
            Attempt::WeDied { .. } if !is_fresh || self.is_interrupted() => {
                self.attempt_once(task, replay, patience)
            }
            attempt => Ok(attempt),
        }
    }

    fn attempt_once<T: Task>(
        &mut self,
        task: &T,
        replay: &mut Replay,
        patience: Patience,
    ) -> Result<Attempt<T::Output>> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.start()?,
        };
        replay.hurried = match patience {
            Patience::Full => Vec::new(),
            Patience::Short => locked(&self.shared.seen_to_hang).iter().copied().collect(),
        };
        process.send(&serde_json::to_vec(&Request::of(task, replay))?);
        // Time is counted in polls, so a machine that stalls as a whole makes no parser late.
        let mut watched: Option<(Call, Duration)> = None;
        let mut since_interrupt = Duration::ZERO;
        let (call, manner) = loop {
            match process.listen() {
                Heard::Line(line) => {
                    let reply: Reply<T::Output> =
                        serde_json::from_slice(&line).context("reading a worker's answer")?;
                    locked(&self.shared.harness_faults).extend(reply.harness_faults);
                    *locked(&self.shared.time_in_parsers) += reply.time_in_parsers;
                    self.process = (reply.live_bytes < MOST_LEAKED_BYTES).then_some(process);
                    return Ok(Attempt::Done(reply.output));
                }
                Heard::End => break (process.beacon.call(), process.autopsy()),
                Heard::Nothing => {
                    if self.is_interrupted() && T::MAY_BE_CUT_SHORT && replay.last_call != Some(0) {
                        since_interrupt += POLL;
                    }
                    if since_interrupt > LAST_CHANCE {
                        return Ok(Attempt::Abandoned {
                            case: process.beacon.case(),
                            call: 1,
                        });
                    }
                    let current = process.beacon.call();
                    watched = watched
                        .filter(|(call, _)| Some(*call) == current)
                        .map(|(call, waited)| (call, waited + POLL))
                        .or(current.map(|call| (call, Duration::ZERO)));
                    let Some((call, waited)) = watched else {
                        continue;
                    };
                    if waited >= self.time_for(call, patience) {
                        locked(&self.shared.seen_to_hang).insert(call.entrant);
                        break (Some(call), Manner::Timeout);
                    }
                    if self.shared.interrupt.is_raised() && waited > 10 * SHORT_WAIT {
                        return Ok(Attempt::Abandoned {
                            case: process.beacon.case(),
                            call: call.number,
                        });
                    }
                }
            }
        };
        let case = process.beacon.case();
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

    fn start(&self) -> Result<Process> {
        let mut process = Process::start().context("cannot start a worker")?;
        process.send(&serde_json::to_vec(&self.shared.setup)?);
        Ok(process)
    }

    fn time_for(&self, call: Call, patience: Patience) -> Duration {
        let scaled = |wait: Duration, bytes_per_wait: f64| {
            wait.mul_f64(1.0 + call.input_bytes as f64 / bytes_per_wait)
        };
        let full = scaled(self.shared.time_limit, 1e6);
        let is_short = patience == Patience::Short
            && locked(&self.shared.seen_to_hang).contains(&call.entrant);
        if is_short {
            full.min(scaled(SHORT_WAIT, 1e4))
        } else {
            full
        }
    }
}

/// While the tree is read, our code and the parser's accessors run together. An overflow there,
/// or running out of time or memory on a sizeable input, could be ours, and so counts as ours.
pub(super) fn blame(call: Call, manner: Manner) -> Death {
    const SMALL_INPUT_BYTES: u64 = 4096;
    let could_be_ours = call.stage == Stage::Read
        && (call.input_bytes > SMALL_INPUT_BYTES || manner == Manner::StackOverflow);
    let manner = if could_be_ours {
        Manner::HarnessFault(format!("reading the tree failed: {}", describe(manner)))
    } else {
        manner
    };
    Death {
        stage: call.stage,
        manner,
    }
}

fn describe(manner: Manner) -> String {
    match manner {
        Manner::StackOverflow => "its stack overflowed".into(),
        Manner::OutOfMemory => "it reached the memory limit (see --memory)".into(),
        Manner::Timeout => "it reached the time limit (see --timeout)".into(),
        Manner::Crash(how) | Manner::HarnessFault(how) => how,
        other => format!("{other:?}"),
    }
}
