//! A parser in another process, spoken to in the protocol of `docs/driver-protocol.md`.

mod deep_value;
pub mod manifest;
pub(crate) mod process;
pub(crate) mod protocol;

use std::process::Command;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use graphql_fuzz::{Capabilities, Death, Goal, Loss, Manner, Observation, Stage, Subject};

pub use manifest::Manifest;
use process::{Process, Silence};
use protocol::Line;
pub use protocol::{Hello, PROTOCOL_VERSION};

/// A driver. Its process starts on first use, starts again after a death, and ends on drop.
#[derive(Debug)]
pub struct Driver {
    start_limit: Duration,
    time_limit: Duration,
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

    /// What the driver says of itself. The first call starts its process.
    pub fn hello(&self) -> Result<&Hello, &StartFailure> {
        let first_start = || {
            let mut session = self.session();
            let (process, mut hello) = start(&mut session.command, self.start_limit)?;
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
                let started = start(&mut session.command, self.start_limit);
                session.process = started.ok().map(|(process, _)| process);
            }
        }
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
                let restarted = start(&mut session.command, self.start_limit);
                restarted.map_err(|failure| unstarted(&failure))?.0
            }
        };
        session.requests_sent += 1;
        let request = protocol::Request::new(session.requests_sent, input, goal, wanted, offered);

        let mebibytes = u32::try_from(input.len() >> 20).unwrap_or(u32::MAX);
        let limit = self.time_limit.saturating_mul(mebibytes.saturating_add(1));
        let began = Instant::now();
        enter(Stage::Parse);
        process.send(request.to_line(), request.longest_response());
        loop {
            let line = process.receive(limit.saturating_sub(began.elapsed()))?;
            match request.read(&line).map_err(Manner::HarnessFault)? {
                Line::StageNote(stage) => enter(stage),
                Line::Response(observation) => {
                    session.process = Some(process);
                    return Ok(*observation);
                }
            }
        }
    }
}

fn start(command: &mut Command, limit: Duration) -> Result<(Process, Hello), StartFailure> {
    let program = command.get_program().to_string_lossy().into_owned();
    let mut greet = || {
        let mut process = Process::spawn(command).map_err(|error| error.to_string())?;
        process.send(Vec::new(), protocol::LONGEST_HELLO);
        let line = process.receive(limit).map_err(|why| why.to_string())?;
        Ok((process, Hello::read(&line)?))
    };
    greet().map_err(|cause| StartFailure { program, cause })
}

impl From<Silence> for Manner {
    fn from(silence: Silence) -> Self {
        match silence {
            Silence::Stalled => Self::Timeout,
            Silence::OutOfMemory => Self::OutOfMemory,
            Silence::Ended(how) => Self::Crash(how),
            Silence::EndlessLine => Self::HarnessFault(silence.to_string()),
        }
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
