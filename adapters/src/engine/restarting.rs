//! Keeping an engine's process running, whatever carries the messages.

use std::time::Duration;

use gqlconform_process::Stop;
use graphql_fuzz::Status;

use super::{Answer, Case, Engine, Hello};
use crate::released::Suite;
use crate::suite::SuiteName;

const START_LIMIT: Duration = Duration::from_secs(30);

/// How to start an engine and talk to it.
pub trait Transport: Send {
    /// A running engine, which is killed on drop.
    type Process: Send;

    fn start(&mut self, limit: Duration, stop: &Stop) -> Result<(Self::Process, Hello), String>;

    /// The response to each request in turn, or else the answer that its absence amounts to.
    fn exchange(
        process: &mut Self::Process,
        requests: Vec<Vec<u8>>,
        limit: Duration,
        stop: &Stop,
    ) -> impl Iterator<Item = Result<Vec<u8>, Answer>>;
}

/// The [`Engine`] behind a transport.
#[derive(Debug)]
pub struct Restarting<T: Transport> {
    transport: T,
    start_limit: Duration,
    stop: Stop,
    running: Option<(T::Process, Hello)>,
    requests_sent: u64,
}

/// The answer that blames the driver, and not its engine.
pub(super) fn driver_fault(cause: String) -> Answer {
    Answer::bare(Status::Skipped, cause)
}

impl<T: Transport> Restarting<T> {
    pub(super) fn over(transport: T) -> Self {
        Self {
            transport,
            start_limit: START_LIMIT,
            stop: Stop::default(),
            running: None,
            requests_sent: 0,
        }
    }

    /// Sets how long the engine may take to get ready. The default is 30 s.
    #[must_use]
    pub fn with_start_limit(self, start_limit: Duration) -> Self {
        Self {
            start_limit,
            ..self
        }
    }

    fn take_or_start(&mut self) -> Result<(T::Process, Hello), String> {
        let running = self.running.take();
        running.map_or_else(|| self.transport.start(self.start_limit, &self.stop), Ok)
    }

    /// Adds to `answers` until one ends the process, which is then the error.
    fn converse(
        &mut self,
        suite: SuiteName,
        cases: &[&Case],
        limit: Duration,
        must_stop: &dyn Fn() -> bool,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Answer> {
        // The process goes back only after all its answers, so every other way out kills it.
        let (mut process, hello) = self.take_or_start().map_err(driver_fault)?;
        let ids = self.requests_sent + 1..;
        self.requests_sent += cases.len() as u64;
        let requests = (ids.clone().zip(cases)).map(|(id, case)| case.to_request_in(id, suite));
        let responses = T::exchange(&mut process, requests.collect(), limit, &self.stop);
        for (id, response) in ids.zip(responses) {
            answers.push(Answer::read(id, &response?).map_err(driver_fault)?);
            if must_stop() {
                return Ok(());
            }
        }
        self.running = Some((process, hello));
        Ok(())
    }
}

impl<T: Transport> Engine for Restarting<T> {
    fn set_stop(&mut self, stop: Stop) {
        self.stop = stop;
    }

    fn hello(&mut self) -> Result<Hello, String> {
        let running = self.take_or_start()?;
        Ok(self.running.insert(running).1.clone())
    }

    fn ask_many(
        &mut self,
        suite: Suite,
        cases: &[&Case],
        limit: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Vec<Answer> {
        self.ask_many_in(suite.name(), cases, limit, must_stop)
    }

    fn ask_many_in(
        &mut self,
        suite: SuiteName,
        cases: &[&Case],
        limit: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Vec<Answer> {
        let mut answers = Vec::with_capacity(cases.len());
        // An idle process is kept for the next stop.
        if !self.stop.is_due() {
            let last = self.converse(suite, cases, limit, must_stop, &mut answers);
            answers.extend(last.err().filter(|_| !self.stop.is_due()));
        }
        answers
    }
}
