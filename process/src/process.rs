//! Talking to a child: a line at a time, or once with all of its input.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{fmt, mem, thread};

use rustix::event::{PollFd, PollFlags, poll};

use crate::group::{Group, while_none_starts};
use crate::stream::{Stream, unblocked};
use crate::{Ending, Output, Silence, Stop, Stopped, Wait};

/// How much of the end of standard error explains a death.
const LAST_WORDS_BYTES: usize = 16 << 10;
/// How long a child that has hung up gets to exit.
const EXIT_LIMIT: Duration = Duration::from_secs(2);

/// A running child. Dropping it kills the child and all that it started.
pub struct Process {
    group: Group,
    /// `None` once either side has closed it.
    stdin: Option<File>,
    unsent: VecDeque<u8>,
    is_input_whole: bool,
    stdout: Stream,
    stderr: Stream,
}

/// One whole run of a program. Of each stream, the first and the last 32 KiB are kept.
#[derive(Clone, Debug)]
pub struct Finished {
    /// `None` if it ran out of time, and was killed.
    pub status: Option<ExitStatus>,
    /// Its standard output.
    pub stdout: Output,
    /// Its standard error.
    pub stderr: Output,
}

impl Process {
    /// Starts `command` with pipes for its three standard streams.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut group = Group::start(command.stderr(Stdio::piped()))?;
        let stdin = group.leader.stdin.take().expect("it is piped");
        let stdout = group.leader.stdout.take().expect("it is piped");
        Self::of(group, stdin, stdout)
    }

    /// Starts a child that both reads and answers on its standard input, which is a socket. That
    /// leaves its standard output free to hand it `file`.
    pub fn start_on_socket(mut command: Command, file: File) -> io::Result<Self> {
        let (ours, theirs) = while_none_starts(UnixStream::pair)?;
        command.stdin(OwnedFd::from(theirs)).stdout(file);
        let group = Group::start(command.stderr(Stdio::piped()))?;
        Self::of(group, ours.try_clone()?, ours)
    }

    fn of(mut group: Group, to: impl Into<OwnedFd>, from: impl Into<OwnedFd>) -> io::Result<Self> {
        Ok(Self {
            stdin: Some(unblocked(to)?),
            unsent: VecDeque::new(),
            is_input_whole: false,
            stdout: Stream::of(from)?,
            stderr: Stream::of(group.leader.stderr.take().expect("it is piped"))?,
            group,
        })
    }

    /// What the child does not take at once is written during the next wait. If it has died, that
    /// wait says so.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.write();
    }

    /// The next line, with its line feed, if it is at most `longest` bytes long. After a time limit
    /// or a stop the child still runs, and the call can be made again.
    pub fn receive(&mut self, longest: u64, wait: &mut Wait<'_>) -> Result<Vec<u8>, Silence> {
        loop {
            let step = wait.next_step()?;
            if !self.stdout.is_idle() || self.exchange(step) {
                self.stdout.read_line(longest);
                if self.stdout.bytes.ends_with(b"\n") {
                    return Ok(mem::take(&mut self.stdout.bytes));
                } else if self.stdout.bytes.len() as u64 >= longest {
                    return Err(Silence::EndlessLine);
                } else if self.stdout.pipe().is_none() {
                    break;
                }
            // It may have written its last line just before it went.
            } else if (self.stdin.is_none() || self.group.has_exited())
                && !self.exchange(Duration::ZERO)
            {
                break;
            }
        }
        let ending = self.ending(wait.stop);
        Err(ending.map_or(Silence::Stopped, Silence::Ended))
    }

    /// Gives the child `input` and the end of its input, and waits for it to exit.
    pub fn finish(mut self, input: &[u8], mut wait: Wait<'_>) -> Result<Finished, Stopped> {
        self.is_input_whole = true;
        self.send(input);
        let status = self.wait_for_exit(&mut wait)?;
        drop(self.group);
        Ok(Finished {
            status,
            stdout: self.stdout.into_output(),
            stderr: self.stderr.into_output(),
        })
    }

    /// For a child that is spoken to in another way, such as HTTP. It also empties the child's
    /// pipes, so calling it often keeps a talkative child from blocking.
    pub fn is_running(&mut self) -> bool {
        self.stdout.drain();
        self.stderr.drain();
        !self.group.has_exited()
    }

    /// How a child that has stopped answering ends. It gets two seconds to exit.
    pub fn ending(&mut self, stop: &Stop) -> Result<Ending, Stopped> {
        let status = self.wait_for_exit(&mut Wait::new(EXIT_LIMIT, stop))?;
        self.stderr.drain();
        let words = &self.stderr.bytes;
        let last_words = &words[words.len().saturating_sub(LAST_WORDS_BYTES)..];
        let last_words = String::from_utf8_lossy(last_words).into_owned();
        Ok(Ending { status, last_words })
    }

    /// `None` if the time is over first.
    fn wait_for_exit(&mut self, wait: &mut Wait<'_>) -> Result<Option<ExitStatus>, Stopped> {
        let mut pause = Duration::from_micros(25);
        loop {
            let step = match wait.next_step() {
                Err(Silence::Stopped) => return Err(Stopped),
                _ if self.group.has_exited() => return Ok(self.group.end().ok()),
                Err(_) => return Ok(None),
                Ok(step) => step,
            };
            if self.stdout.pipe().or(self.stderr.pipe()).is_none() && self.unsent.is_empty() {
                // Its exit is most likely moments away.
                pause = step.min(2 * pause);
                thread::sleep(pause);
            } else if self.exchange(step) {
                self.stdout.drain();
            }
        }
    }

    /// Blocks until a stream can move or `step` is over, and moves standard input and standard
    /// error. Says whether standard output can be read.
    fn exchange(&mut self, step: Duration) -> bool {
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let pipes = [self.stdout.pipe(), self.stderr.pipe(), stdin];
        let events = [PollFlags::IN, PollFlags::IN, PollFlags::OUT];
        let mut open: Vec<_> = (pipes.into_iter().zip(events))
            .filter_map(|(pipe, event)| Some(PollFd::new(pipe?, event)))
            .collect();
        // After a signal nothing is ready, and the caller comes again.
        let _ = poll(&mut open, Some(&step.try_into().unwrap_or_default()));
        let mut ready = open.iter().map(|pipe| !pipe.revents().is_empty());
        let [stdout, stderr, stdin] = pipes.map(|it| it.is_some() && ready.next() == Some(true));
        if stderr {
            self.stderr.drain();
        }
        if stdin {
            self.write();
        }
        stdout
    }

    fn write(&mut self) {
        while let Some(stdin) = &mut self.stdin
            && !self.unsent.is_empty()
        {
            match stdin.write(self.unsent.as_slices().0) {
                Ok(length) => drop(self.unsent.drain(..length)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                // The child has closed its input, which is its right.
                Err(_) => self.stdin = None,
            }
        }
        self.unsent = VecDeque::new();
        self.stdin.take_if(|_| self.is_input_whole);
    }
}

impl fmt::Debug for Process {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Process({})", self.group.leader.id())
    }
}

/// As [`Command::output`], for a tool such as cargo: it has no limits, and ends with this process.
pub fn output(command: &mut Command) -> io::Result<std::process::Output> {
    let mut process = Process::start(command)?;
    (process.stdout.kept_end, process.stderr.kept_end) = (usize::MAX, usize::MAX);
    let finished = process.finish(b"", Wait::new(Duration::MAX, &Stop::default()));
    let finished = finished.map_err(io::Error::other)?;
    Ok(std::process::Output {
        status: finished.status.ok_or(ErrorKind::Other)?,
        stdout: finished.stdout.bytes,
        stderr: finished.stderr.bytes,
    })
}
