//! An engine behind standard input and output.

use std::process::Command;
use std::time::Duration;

use graphql_fuzz::Status;

use super::SuiteName;
use super::{Answer, Case, Engine, Hello, LONGEST_RESPONSE, START_LIMIT};
use crate::driver::process::{Process, Silence};
use crate::driver::protocol::LONGEST_HELLO;

/// An [`Engine`] that takes a request on each line.
#[derive(Debug)]
pub struct StdioEngine {
    command: Command,
    running: Option<(Process, Hello)>,
    requests_sent: u64,
}

impl StdioEngine {
    /// The engine that `command` starts. Its three standard streams are taken over.
    pub fn new(command: Command) -> Self {
        Self {
            command,
            running: None,
            requests_sent: 0,
        }
    }

    fn take_or_start(&mut self) -> Result<(Process, Hello), String> {
        if let Some(running) = self.running.take() {
            return Ok(running);
        }
        let program = self.command.get_program().to_string_lossy().into_owned();
        let mut greet = || {
            let mut process = Process::spawn(&mut self.command).map_err(|it| it.to_string())?;
            process.send(Vec::new(), LONGEST_HELLO);
            let line = process.receive(START_LIMIT).map_err(|it| it.to_string())?;
            Ok((process, Hello::read(&line)?))
        };
        greet().map_err(|cause: String| format!("the driver `{program}` did not start: {cause}"))
    }

    fn exchange(
        &mut self,
        suite: SuiteName,
        case: &Case,
        limit: Duration,
    ) -> Result<Answer, Answer> {
        let faulty = |cause: String| Answer::bare(Status::Skipped, cause);
        // The process goes back only after a sound answer, so every other way out kills it.
        let (mut process, hello) = self.take_or_start().map_err(faulty)?;
        self.requests_sent += 1;
        let mut request = case.to_request(self.requests_sent, suite);
        request.push(b'\n');
        process.send(request, LONGEST_RESPONSE);
        let line = process.receive(limit)?;
        let answer = Answer::read(self.requests_sent, &line).map_err(faulty)?;
        self.running = Some((process, hello));
        Ok(answer)
    }
}

impl Engine for StdioEngine {
    fn hello(&mut self) -> Result<Hello, String> {
        let running = self.take_or_start()?;
        Ok(self.running.insert(running).1.clone())
    }

    fn ask(&mut self, suite: SuiteName, case: &Case, limit: Duration) -> Answer {
        self.exchange(suite, case, limit)
            .unwrap_or_else(|death| death)
    }
}

impl From<Silence> for Answer {
    fn from(silence: Silence) -> Self {
        let status = match silence {
            Silence::Stalled => Status::TimedOut,
            Silence::OutOfMemory => Status::OutOfMemory,
            Silence::Ended(_) => Status::Crashed,
            Silence::EndlessLine => Status::Skipped,
        };
        Self::bare(status, silence.to_string())
    }
}
