//! A worker's parsers that run in processes of their own.
//!
//! The supervisor times their calls as it does a linked parser's, so a hang costs the whole limit
//! once and a moment from then on. Their other deaths cost the worker nothing.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use gqlconform_adapters::driver::Driver;
use gqlconform_process::{Silence, Stopped};
use gqlconform_subject::supervised::messages::{Answer, Greeting, HANG_MESSAGE, Question, Reading};
use graphql_fuzz::{Capabilities, Death, Goal, Loss, Manner, Observation, Stage, Subject};

use super::{Guard, Watched, allocated_bytes, blame, manner_of};
use crate::external::Program;

/// The gates hold several trees of an input at once. Those must not use up a parser's memory.
pub const ROOM_FOR_AN_INPUT_BYTE: u64 = 64;

/// A built driver that has hung before stops itself after this much CPU time, and as much again
/// for each `SHORT_INPUT_BYTES`. That is well before the supervisor would end the whole worker.
const SHORT_CPU_TIME: Duration = Duration::from_millis(4);
const SHORT_INPUT_BYTES: f64 = 400.0;
/// To fill memory from so small an input, over so many polls, takes a loop that never ends.
const SMALL_INPUT_BYTES: usize = 4096;
const POLLS_OF_A_LOOP: u32 = 4;
/// A caller with this much stack has grown it, so that no depth overflows the parser.
const GROWN_STACK_BYTES: usize = 32 << 20;

thread_local! {
    static REPLAYED_READING: Cell<Option<Reading>> = const { Cell::new(None) };
}

/// The CPU time of the parser that has just entered a stage, wherever it runs.
pub fn parsers_cpu_time() -> Duration {
    (REPLAYED_READING.get()).map_or_else(graphql_fuzz::thread_cpu_time, |it| it.cpu_time)
}

/// As [`parsers_cpu_time`], for the bytes that it has allocated.
pub fn parsers_allocated_bytes() -> u64 {
    (REPLAYED_READING.get()).map_or_else(allocated_bytes, |it| it.allocated)
}

/// What a worker gives a parser that runs in a process of its own.
pub struct SubjectSetup {
    pub index: usize,
    pub memory_bytes: u64,
    pub guard: Rc<Guard>,
}

impl SubjectSetup {
    pub fn subject(self, program: &Program) -> Box<dyn Subject> {
        match program {
            Program::Built(build) => Box::new(Built {
                program: build.program.clone(),
                greeting: OnceCell::new(),
                process: RefCell::new(None),
                setup: self,
            }),
            Program::Manifest(manifest, path) => {
                let mut manifest = manifest.clone();
                manifest.path.clone_from(path);
                let driver = Driver::of_manifest(&manifest).with_time_limit(Duration::MAX);
                let driver = driver.with_stop(self.guard.stop.clone());
                Box::new(Described {
                    driver,
                    setup: self,
                })
            }
        }
    }

    /// Starting a process is no part of a call's time.
    fn untimed<T>(&self, work: impl FnOnce() -> T) -> T {
        let activity = &self.guard.activity;
        let call = activity.call();
        activity.leave_call();
        let done = work();
        if let Some(call) = call {
            activity.enter_call(call);
        }
        done
    }
}

/// The driver of a manifest.
struct Described {
    driver: Driver,
    setup: SubjectSetup,
}

impl Subject for Described {
    fn goals(&self) -> &[Goal] {
        self.driver.goals()
    }

    fn offers(&self) -> Capabilities {
        self.driver.offers()
    }

    fn losses(&self) -> &[Loss] {
        self.driver.losses()
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        self.setup.untimed(|| self.driver.wake());
        self.driver.observe(input, goal, wanted, enter)
    }
}

/// The driver of a built version.
struct Built {
    program: PathBuf,
    greeting: OnceCell<Option<Greeting>>,
    process: RefCell<Option<Watched>>,
    setup: SubjectSetup,
}

fn our_fault(cause: String) -> Death {
    Death {
        stage: Stage::Parse,
        manner: Manner::HarnessFault(cause),
    }
}

impl Built {
    fn start(&self) -> Result<(Watched, Greeting), Death> {
        let failed = |cause| our_fault(format!("its driver did not start: {cause}"));
        let mut process = Watched::start(Command::new(&self.program))
            .map_err(|error| failed(error.to_string()))?;
        let line = loop {
            match process.listen(&self.setup.guard.stop) {
                Ok(line) => break line,
                Err(Silence::TimedOut) => {}
                Err(silence) => return Err(failed(silence.to_string())),
            }
        };
        let greeting = serde_json::from_slice(&line).map_err(|error| failed(error.to_string()))?;
        Ok((process, greeting))
    }

    fn greeting(&self) -> Option<&Greeting> {
        let first_start = || {
            let (process, greeting) = self.start().ok()?;
            self.process.replace(Some(process));
            Some(greeting)
        };
        self.greeting.get_or_init(first_start).as_ref()
    }

    fn ask(&self, question: &Question) -> Result<Answer, Death> {
        let unreadable = |error: serde_json::Error| our_fault(error.to_string());
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.setup.untimed(|| self.start())?.0,
        };
        process.send(serde_json::to_vec(question).map_err(unreadable)?);
        let mut polls = 0;
        let ending = loop {
            match process.listen(&self.setup.guard.stop) {
                Ok(line) => {
                    self.process.replace(Some(process));
                    let read = || serde_json::from_slice(&line).map_err(unreadable);
                    return self.setup.untimed(read);
                }
                Err(Silence::TimedOut | Silence::EndlessLine) => {
                    polls += 1;
                    if let Some(call) = process.activity.call() {
                        self.setup.guard.activity.enter_stage(call.stage);
                    }
                }
                Err(Silence::Stopped) => return Err(our_fault(Stopped.to_string())),
                Err(Silence::Ended(ending)) => break ending,
            }
        };
        let (call, manner) = (process.activity.call(), manner_of(&ending));
        let Some(call) = call else {
            let cause = format!("its driver ended outside the parser: {manner:?}");
            return Err(our_fault(cause));
        };
        let is_a_loop = polls >= POLLS_OF_A_LOOP && question.input.len() <= SMALL_INPUT_BYTES;
        Err(match manner {
            Manner::Crash(how) if how.contains(HANG_MESSAGE) => blame(call, Manner::Timeout),
            // Whether an endless loop meets the limit of memory or of time first depends on the
            // machine. Waiting for the supervisor makes it a hang on all, with the short limit after.
            Manner::OutOfMemory if is_a_loop => loop {
                std::thread::park();
            },
            manner => blame(call, manner),
        })
    }
}

impl Subject for Built {
    /// Every goal if the driver can't start, so that its failure is seen and not passed over.
    fn goals(&self) -> &[Goal] {
        self.greeting().map_or(Goal::ALL, |it| &it.goals)
    }

    fn offers(&self) -> Capabilities {
        self.greeting().map_or(Capabilities::NONE, |it| it.offers)
    }

    fn losses(&self) -> &[Loss] {
        self.greeting().map_or(&[], |it| &it.losses)
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let room = ROOM_FOR_AN_INPUT_BYTE * input.len() as u64;
        let question = Question {
            input: input.to_owned(),
            goal,
            wanted,
            memory_bytes: self.setup.memory_bytes.saturating_add(room),
            cpu_limit: (self.setup.guard.is_hurried(self.setup.index))
                .then(|| SHORT_CPU_TIME.mul_f64(1.0 + input.len() as f64 / SHORT_INPUT_BYTES)),
            stack_bytes: stacker::remaining_stack().filter(|&bytes| bytes > GROWN_STACK_BYTES),
        };
        let answer = match self.ask(&question) {
            Ok(answer) => answer,
            Err(death) => return Observation::died(death),
        };
        for (stage, reading) in answer.stages {
            REPLAYED_READING.set(Some(reading));
            enter(stage);
        }
        REPLAYED_READING.set(None);
        self.setup.untimed(|| answer.seen.into())
    }
}
