//! A subject whose every call runs in a child process.

use std::cell::{Cell, RefCell};
use std::io;
use std::time::Duration;

use gqlconform_reference::{Goal, Loss};
use gqlconform_subject::FlatObservation;
use serde::{Deserialize, Serialize};

use super::{Child, PATIENCE, Parent, Silence};
use crate::{
    Capabilities, Death, Manner, Observation, Stage, Subject, catch_panic, thread_cpu_time,
};

#[derive(Serialize, Deserialize)]
struct Request(String, Goal, Capabilities);

#[derive(Serialize, Deserialize)]
enum Reply {
    /// With the child's CPU time and allocated bytes.
    Entered(Stage, Duration, u64),
    Observed(Box<FlatObservation>),
}

/// One child answers until it dies, so the parser's state lasts from call to call.
pub(crate) struct Isolated<'s> {
    subject: &'s (dyn Subject + Sync),
    time_limit: Duration,
    counter: Option<fn() -> u64>,
    child: RefCell<Option<Child>>,
    /// How long to wait for each stage. Shortened while reducing a hang.
    pub patience: Cell<Duration>,
    /// The child's meters, as of the stage last entered.
    pub cpu_time: Cell<Duration>,
    pub allocated: Cell<u64>,
    /// The inputs that the parser died on, for a caller that sees only what a gate made of them.
    pub fatal_inputs: RefCell<Option<Vec<(String, Goal)>>>,
}

impl<'s> Isolated<'s> {
    pub fn start(
        subject: &'s (dyn Subject + Sync),
        time_limit: Duration,
        counter: Option<fn() -> u64>,
    ) -> io::Result<Self> {
        let isolated = Self {
            subject,
            time_limit,
            counter,
            child: RefCell::new(None),
            patience: Cell::new(PATIENCE.max(time_limit.saturating_mul(4))),
            cpu_time: Cell::default(),
            allocated: Cell::new(0),
            fatal_inputs: RefCell::new(None),
        };
        isolated.child.replace(Some(isolated.fork()?));
        Ok(isolated)
    }

    fn fork(&self) -> io::Result<Child> {
        let (subject, time_limit, counter) = (self.subject, self.time_limit, self.counter);
        Child::start(move |parent| serve(parent, subject, time_limit, counter))
    }

    fn ask(&self, request: &Request, enter: &dyn Fn(Stage)) -> Result<Observation, Death> {
        let mut stage = Stage::Parse;
        let mut child = self
            .child
            .take()
            .map_or_else(|| self.fork(), Ok)
            .map_err(|error| Death {
                stage,
                manner: Manner::HarnessFault(format!("no child process: {error}")),
            })?;
        child.send(request);
        let manner = loop {
            match child.receive(self.patience.get()) {
                Ok(Reply::Entered(next, cpu_time, allocated)) => {
                    stage = next;
                    self.cpu_time.set(cpu_time);
                    self.allocated.set(allocated);
                    enter(stage);
                }
                Ok(Reply::Observed(seen)) => {
                    self.child.replace(Some(child));
                    return Ok((*seen).into());
                }
                Err(Silence::Died(manner)) => break manner,
                Err(Silence::Stalled) => break Manner::Timeout,
            }
        };
        Err(Death { stage, manner })
    }
}

fn serve(
    parent: &Parent,
    subject: &dyn Subject,
    time_limit: Duration,
    counter: Option<fn() -> u64>,
) {
    while let Some(Request(input, goal, wanted)) = parent.receive() {
        parent.limit_next_call(time_limit);
        let enter = |stage| {
            parent.send(&Reply::Entered(
                stage,
                thread_cpu_time(),
                counter.map_or(0, |count| count()),
            ))
        };
        let seen =
            catch_panic(|| subject.observe(&input, goal, wanted, &enter)).unwrap_or_else(|panic| {
                Observation::died(Death {
                    stage: Stage::Parse,
                    manner: Manner::Panic(panic),
                })
            });
        parent.send(&Reply::Observed(Box::new(seen.into())));
    }
}

impl Subject for Isolated<'_> {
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
        let request = Request(input.to_owned(), goal, wanted);
        let seen = self.ask(&request, enter).unwrap_or_else(Observation::died);
        if let (Some(_), Some(inputs)) = (&seen.death, &mut *self.fatal_inputs.borrow_mut()) {
            inputs.push((request.0, goal));
        }
        seen
    }
}
