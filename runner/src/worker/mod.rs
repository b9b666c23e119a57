//! The worker process: it takes tasks from its supervisor and runs parsers for them.

pub mod canon;
pub mod confirm;
mod diagnosis;
pub mod examine;
pub mod explore;
pub mod limits;
pub mod observe;
pub mod speed;
mod stand_in;
mod state;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result};
use gqlconform_process::Stop;
use gqlconform_subject::STACK_BYTES;
use gqlconform_subject::supervised::take_over_stdio;
use graphql_fuzz::{Edition, Gates};
use rustix::process::{Resource, Rlimit, setrlimit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use state::WorkerState;

use crate::available::AvailableParsers;
use crate::external::ExternalParser;
use crate::isolation::{Guard, ROOM_FOR_AN_INPUT_BYTE, Replay, cap_memory};

/// The first message to a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// Every parser that a task may name.
    pub parsers: Vec<String>,
    /// Those of them that are not linked in.
    pub externals: Vec<ExternalParser>,
    /// The parser that stands in for the reference.
    pub stand_in: Option<String>,
    pub edition: Edition,
    pub gates: Gates,
    pub memory_bytes: u64,
}

/// A piece of work. Given the same answers from parsers, it must make the same calls.
pub trait Task: Serialize + Into<AnyTask> + Clone {
    type Output: Serialize + DeserializeOwned;

    /// Whether its output is still of use if later calls are not made.
    const MAY_BE_CUT_SHORT: bool = false;

    /// Whether it ends soon after the guard's stop is due, with the work that it has finished.
    const CAN_END_EARLY: bool = false;

    fn run(self, worker: &WorkerState) -> Self::Output;
}

macro_rules! tasks {
    ($($module:ident::$task:ident),*) => {
        #[derive(Serialize, Deserialize)]
        pub enum AnyTask {
            $($task($module::$task),)*
        }

        $(impl From<$module::$task> for AnyTask {
            fn from(task: $module::$task) -> Self {
                Self::$task(task)
            }
        })*

        impl AnyTask {
            fn answer(self, worker: &WorkerState, guard: &Guard) -> serde_json::Result<Vec<u8>> {
                match self {
                    $(Self::$task(task) => {
                        let output = task.run(worker);
                        serde_json::to_vec(&Reply { output, harness_faults: guard.take_harness_faults(), time_in_parsers: guard.take_time_in_parsers(), live_bytes: crate::isolation::live_bytes() })
                    })*
                }
            }
        }
    };
}

tasks!(
    canon::Canon,
    confirm::Confirm,
    confirm::Verdicts,
    examine::Describe,
    examine::Examine,
    examine::ExamineAll,
    explore::Explore,
    explore::ReduceSample,
    limits::JudgeDepth,
    limits::ProbeBudget,
    limits::ProbeDepth,
    limits::ProbeNumbers,
    observe::Observe,
    speed::MeasureSpeed
);

#[derive(Serialize, Deserialize)]
pub struct Request {
    task: AnyTask,
    replay: Replay,
}

impl Request {
    pub fn of(task: &impl Task, replay: &Replay) -> Self {
        Self {
            task: task.clone().into(),
            replay: replay.clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Reply<T> {
    pub output: T,
    pub harness_faults: BTreeSet<String>,
    pub time_in_parsers: std::time::Duration,
    pub live_bytes: u64,
}

/// Serves tasks until the supervisor goes away, even if a parser is hanging then.
pub fn serve(available: AvailableParsers) -> Result<()> {
    let (socket, activity) =
        take_over_stdio().context("this command is for gqlconform's own use")?;
    let (current, maximum) = (Some(0), Some(0));
    setrlimit(Resource::Core, Rlimit { current, maximum })?;

    let mut lines = BufReader::new(socket.try_clone()?).lines();
    let setup: Setup = serde_json::from_str(&lines.next().context("no setup")??)?;
    let memory_bytes = setup.memory_bytes;
    let (requests, queue) = channel();
    let stop = Stop::default();
    let parsers_stop = stop.clone();
    std::thread::Builder::new()
        .name("parser".into())
        .stack_size(STACK_BYTES)
        .spawn(move || {
            // The main thread is blocked on the socket, so a failure here has to end the process.
            let guard = Guard::new(activity, parsers_stop);
            let ended = graphql_fuzz::catch_panic(|| {
                answer_all(&available, &setup, &guard, &queue, socket)
            });
            match ended {
                Ok(Ok(())) => return,
                Ok(Err(error)) => eprintln!("{error:#}"),
                Err(panic) => eprintln!("{panic}"),
            }
            std::process::exit(2);
        })?;
    for line in lines.map_while(Result::ok) {
        if line.is_empty() {
            stop.raise();
            continue;
        }
        cap_memory(memory_bytes.saturating_add(ROOM_FOR_AN_INPUT_BYTE * line.len() as u64));
        requests
            .send(serde_json::from_str(&line)?)
            .ok()
            .context("the parser thread has ended")?;
    }
    Ok(())
}

fn answer_all(
    available: &AvailableParsers,
    setup: &Setup,
    guard: &Rc<Guard>,
    queue: &Receiver<Request>,
    mut socket: UnixStream,
) -> Result<()> {
    let worker = WorkerState::new(available, setup, guard)?;
    for request in queue {
        guard.begin_task(request.replay);
        let mut answer = request.task.answer(&worker, guard)?;
        answer.push(b'\n');
        socket.write_all(&answer)?;
    }
    Ok(())
}
