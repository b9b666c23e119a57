//! An engine behind standard input and output.

use std::process::Command;
use std::time::Duration;

use gqlconform_process::{Process, Stop, Wait};

use super::restarting::{Restarting, Transport};
use super::{Answer, Hello, LONGEST_RESPONSE};
use crate::driver;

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

    fn start(&mut self, limit: Duration, stop: &Stop) -> Result<(Process, Hello), String> {
        driver::start(&mut self.0, Wait::new(limit, stop), Hello::read).map_err(|it| it.to_string())
    }

    fn exchange(
        process: &mut Process,
        requests: Vec<Vec<u8>>,
        limit: Duration,
        stop: &Stop,
    ) -> impl Iterator<Item = Result<Vec<u8>, Answer>> {
        let mut lines = requests.join(&b'\n');
        lines.push(b'\n');
        process.send(&lines);
        let response = move |_| process.receive(LONGEST_RESPONSE, &mut Wait::new(limit, stop));
        (0..requests.len()).map(response).map(|line| Ok(line?))
    }
}
