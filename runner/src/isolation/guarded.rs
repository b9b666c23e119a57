//! The worker's side: a parser whose calls are noted first, and not made again if they killed.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use gqlconform_process::Stop;
use graphql_fuzz::{Capabilities, Death, Goal, Loss, Manner, Observation, Stage, Subject};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::stopwatch::Stopwatch;
use super::{Activity, Call};

/// What earlier attempts at a task have shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Replay {
    /// The calls that killed a worker, by key.
    pub deaths: Vec<(u64, Death)>,
    /// Calls after this many are not made. That ends a reduction with what it has.
    pub last_call: Option<u64>,
    /// The parsers that have hung before, and now get only a moment.
    pub hurried: Vec<usize>,
}

/// What all the guarded parsers of one worker share.
pub struct Guard {
    pub activity: Activity,
    /// Due once the supervisor has asked the task to end early.
    pub stop: Stop,
    has_given_up: Cell<bool>,
    replay: RefCell<Replay>,
    calls: Cell<u64>,
    stopwatch: Stopwatch,
    harness_faults: RefCell<BTreeSet<String>>,
}

impl Guard {
    pub fn new(activity: Activity, stop: Stop) -> Rc<Self> {
        Rc::new(Self {
            activity,
            stop,
            has_given_up: Cell::new(false),
            replay: RefCell::default(),
            calls: Cell::new(0),
            stopwatch: Stopwatch::default(),
            harness_faults: RefCell::default(),
        })
    }

    pub fn begin_task(&self, replay: Replay) {
        self.replay.replace(replay);
        self.calls.set(0);
    }

    /// Whether the stop has cut a call short. What was judged with that call must not be used.
    pub fn has_given_up(&self) -> bool {
        self.has_given_up.get()
    }

    pub fn take_time_in_parsers(&self) -> std::time::Duration {
        self.stopwatch.take()
    }

    pub(super) fn is_hurried(&self, parser: usize) -> bool {
        self.replay.borrow().hurried.contains(&parser)
    }

    pub fn take_harness_faults(&self) -> BTreeSet<String> {
        self.harness_faults.take()
    }
}

pub struct Guarded {
    pub name: String,
    /// Its place in the worker's list of parsers.
    pub index: usize,
    pub subject: Box<dyn Subject>,
    /// A parser in a process of its own, whose driver does the watching.
    pub is_external: bool,
    pub guard: Rc<Guard>,
}

impl Guarded {
    fn call(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let Guard {
            activity,
            replay,
            calls,
            stopwatch,
            ..
        } = &*self.guard;
        let number = calls.get() + 1;
        calls.set(number);
        let key = xxh3_64_with_seed(input.as_bytes(), (self.index as u64) << 8 | goal as u64);
        let replay = replay.borrow();
        if let Some((_, death)) = replay
            .deaths
            .iter()
            .find(|(dead, death)| *dead == key && is_reached(death.stage, wanted))
        {
            return Observation::died(death.clone());
        }
        if replay.last_call.is_some_and(|last| number > last) {
            return Observation::default();
        }
        if self.is_external {
            return self.subject.observe(input, goal, wanted, enter);
        }
        activity.enter_call(Call {
            number,
            subject: self.index,
            stage: Stage::Parse,
            key,
            input_bytes: input.len() as u64,
        });
        stopwatch.begin_call(key, input.len());
        let seen = self.subject.observe(input, goal, wanted, &|stage| {
            activity.enter_stage(stage);
            stopwatch.switch_to(Some(stage));
            enter(stage);
        });
        stopwatch.switch_to(None);
        activity.leave_call();
        seen
    }
}

fn is_reached(stage: Stage, wanted: Capabilities) -> bool {
    match stage {
        Stage::Read => wanted.tree || wanted.borrows_input,
        Stage::Print => wanted.print || wanted.lossless,
        Stage::SecondEntry => wanted.second_entry,
        _ => true,
    }
}

impl Subject for Guarded {
    fn goals(&self) -> &[Goal] {
        self.subject.goals()
    }

    fn offers(&self) -> Capabilities {
        self.subject.offers()
    }

    fn losses(&self) -> &[Loss] {
        self.subject.losses()
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let mut seen = self.call(input, goal, wanted, enter);
        if let Some(death) = &mut seen.death {
            if let Manner::Panic(panic) = &death.manner
                && panic.is_ours()
            {
                death.manner = Manner::HarnessFault(panic.to_string());
            }
            if matches!(death.manner, Manner::HarnessFault(_)) && self.guard.stop.is_due() {
                self.guard.has_given_up.set(true);
            } else if let Manner::HarnessFault(cause) = &death.manner {
                self.guard
                    .harness_faults
                    .borrow_mut()
                    .insert(format!("{}: {cause}", self.name));
            }
        }
        seen
    }
}
