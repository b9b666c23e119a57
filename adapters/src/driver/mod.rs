//! A parser in another process, spoken to in the protocol of `docs/driver-protocol.md`.

mod deep_value;
pub mod manifest;
pub(crate) mod protocol;

use std::process::Command;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use gqlconform_process::{Process, Silence, Stop, Wait};
use graphql_fuzz::{Capabilities, Death, Goal, Loss, Manner, Observation, Stage, Subject};

pub use manifest::Manifest;
use protocol::Line;
pub use protocol::{Hello, PROTOCOL_VERSION};

/// A driver. Its process starts on first use, starts again after a death, and ends on drop.
#[derive(Debug)]
pub struct Driver {
    start_limit: Duration,
    time_limit: Duration,
    stop: Stop,
    /// The first start's result. A driver that could not start then is not tried again.
    hello: OnceLock<Result<Hello, StartFailure>>,
    session: Mutex<Session>,
    declared: Option<Capabilities>,
}

#[derive(Debug)]
struct Session {
    command: Command,
    process: Option<Process>,
    requests_sent: u64,
}

/// Why a driver gave no usable hello.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the driver `{program}` did not start: {cause}")]
pub struct StartFailure {
    program: String,
    cause: String,
}

impl Driver {
    /// A driver that `command` starts. Its three standard streams are taken over.
    pub fn new(command: Command) -> Self {
        Self {
            start_limit: Duration::from_secs(30),
            time_limit: Duration::from_secs(10),
            stop: Stop::default(),
            hello: OnceLock::new(),
            session: Mutex::new(Session {
                command,
                process: None,
                requests_sent: 0,
            }),
            declared: None,
        }
    }

    /// The driver that a manifest describes.
    pub fn of_manifest(manifest: &Manifest) -> Self {
        Self {
            declared: manifest.capabilities.map(Capabilities::from),
            ..Self::new(manifest.to_command())
        }
    }

    /// Sets how long a request may take for each MiB of input or part of one. The default is 10 s.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets how long the hello may take. The default is 30 s.
    #[must_use]
    pub fn with_start_limit(self, start_limit: Duration) -> Self {
        Self {
            start_limit,
            ..self
        }
    }

    /// Once `stop` is due, the driver's process is killed and every request is skipped.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// What the driver says of itself. The first call starts its process.
    pub fn hello(&self) -> Result<&Hello, &StartFailure> {
        let first_start = || {
            let mut session = self.session();
            let (process, mut hello) = self.start(&mut session.command)?;
            hello.capabilities = self.declared.unwrap_or(hello.capabilities);
            session.process = Some(process);
            Ok(hello)
        };
        self.hello.get_or_init(first_start).as_ref()
    }

    /// Starts the process if none is running, for a caller that times requests itself. If it does
    /// not start, the next request says why.
    pub fn wake(&self) {
        if self.hello().is_ok() {
            let mut session = self.session();
            if session.process.is_none() {
                let started = self.start(&mut session.command);
                session.process = started.ok().map(|(process, _)| process);
            }
        }
    }

    fn start(&self, command: &mut Command) -> Result<(Process, Hello), StartFailure> {
        start(
            command,
            Wait::new(self.start_limit, &self.stop),
            Hello::read,
        )
    }

    fn session(&self) -> std::sync::MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &mut dyn FnMut(Stage),
    ) -> Result<Observation, Manner> {
        let unstarted = |failure: &StartFailure| Manner::HarnessFault(failure.to_string());
        let offered = self.hello().map_err(unstarted)?.capabilities;
        let mut session = self.session();
        // The process goes back only after a sound answer, so every other way out kills it.
        let mut process = match session.process.take() {
            Some(process) => process,
            None => {
                let restarted = self.start(&mut session.command);
                restarted.map_err(|failure| unstarted(&failure))?.0
            }
        };
        session.requests_sent += 1;
        let request = protocol::Request::new(session.requests_sent, input, goal, wanted, offered);

        let mebibytes = u32::try_from(input.len() >> 20).unwrap_or(u32::MAX);
        let limit = self.time_limit.saturating_mul(mebibytes.saturating_add(1));
        let mut wait = Wait::new(limit, &self.stop);
        enter(Stage::Parse);
        process.send(&request.to_line());
        let mut is_reading = false;
        loop {
            let line = process.receive(request.longest_response(), &mut wait);
            // As with a linked parser, it is the adapter that recurses over the tree.
            if is_reading && matches!(&line, Err(Silence::Ended(it)) if it.is_stack_overflow()) {
                let cause = "reading the tree failed: its stack overflowed";
                return Err(Manner::HarnessFault(cause.into()));
            }
            match request
                .read(&line.map_err(manner_of)?)
                .map_err(Manner::HarnessFault)?
            {
                Line::StageNote(stage) => {
                    is_reading = stage == Stage::Read;
                    enter(stage);
                }
                Line::Response(observation) => {
                    session.process = Some(process);
                    return Ok(*observation);
                }
            }
        }
    }
}

/// Starts a parser's or an engine's driver, and reads its first line.
pub(crate) fn start<H>(
    command: &mut Command,
    mut wait: Wait<'_>,
    read_hello: fn(&[u8]) -> Result<H, String>,
) -> Result<(Process, H), StartFailure> {
    let program = command.get_program().to_string_lossy().into_owned();
    let mut greet = || {
        let mut process = Process::start(command).map_err(|error| error.to_string())?;
        let line = process.receive(protocol::LONGEST_HELLO, &mut wait);
        Ok((process, read_hello(&line.map_err(|why| why.to_string())?)?))
    };
    greet().map_err(|cause| StartFailure { program, cause })
}

fn manner_of(silence: Silence) -> Manner {
    match silence {
        Silence::TimedOut => Manner::Timeout,
        Silence::Ended(ending) if ending.is_out_of_memory() => Manner::OutOfMemory,
        Silence::Ended(ending) => Manner::Crash(ending.to_string()),
        Silence::Stopped | Silence::EndlessLine => Manner::HarnessFault(silence.to_string()),
    }
}

impl Subject for Driver {
    /// Every goal if the driver can't start, so that its failure is seen and not passed over.
    fn goals(&self) -> &[Goal] {
        self.hello().map_or(Goal::ALL, |hello| &hello.goals)
    }

    fn offers(&self) -> Capabilities {
        self.hello()
            .map_or(Capabilities::NONE, |hello| hello.capabilities)
    }

    fn losses(&self) -> &[Loss] {
        self.hello().map_or(&[], |hello| &hello.losses)
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let mut stage = Stage::Parse;
        let answer = self.ask(input, goal, wanted, &mut |entered| {
            stage = entered;
            enter(entered);
        });
        answer.unwrap_or_else(|manner| died(stage, manner))
    }
}

/// A driver that got past parsing had accepted the input.
fn died(stage: Stage, manner: Manner) -> Observation {
    let mut observation = Observation::died(Death { stage, manner });
    observation.verdict = (stage != Stage::Parse).then_some(Ok(()));
    observation
}
