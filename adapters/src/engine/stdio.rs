//! An engine behind standard input and output.

use std::process::Command;
use std::time::Duration;

use graphql_fuzz::Status;

use super::restarting::{Restarting, Transport};
use super::{Answer, Hello, LONGEST_RESPONSE};
use crate::driver::process::{Process, Silence};
use crate::driver::protocol::LONGEST_HELLO;

/// An [`Engine`](super::Engine) that takes a request on each line.
pub type StdioEngine = Restarting<Lines>;

#[derive(Debug)]
pub struct Lines(Command);

impl StdioEngine {
    /// The engine that `command` starts. Its three standard streams are taken over.
    pub fn new(command: Command) -> Self {
        Self::over(Lines(command))
    }
}

impl Transport for Lines {
    type Process = Process;

    fn start(&mut self, limit: Duration) -> Result<(Process, Hello), String> {
        let program = self.0.get_program().to_string_lossy().into_owned();
        let mut greet = || {
            let mut process = Process::spawn(&mut self.0).map_err(|it| it.to_string())?;
            process.send(Vec::new(), LONGEST_HELLO);
            let line = process.receive(limit).map_err(|it| it.to_string())?;
            Ok((process, Hello::read(&line)?))
        };
        greet().map_err(|cause: String| format!("the driver `{program}` did not start: {cause}"))
    }

    fn exchange(
        process: &mut Process,
        requests: Vec<Vec<u8>>,
        limit: Duration,
    ) -> impl Iterator<Item = Result<Vec<u8>, Answer>> {
        let mut lines = requests.join(&b'\n');
        lines.push(b'\n');
        process.send_many(lines, requests.len(), LONGEST_RESPONSE);
        (0..requests.len()).map(move |_| Ok(process.receive(limit)?))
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
