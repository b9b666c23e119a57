//! A driver's process, as lines that arrive in time or don't.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::protocol::{excerpt, is_stage_note};

/// How much of the end of standard error is kept, to explain a death.
const KEPT_ERROR_BYTES: usize = 16 * 1024;
/// How long a process that has closed its standard output gets to close its standard error.
const LAST_WORDS_LIMIT: Duration = Duration::from_secs(2);

/// Pipes have no time limits, so threads do the blocking. They end when the pipes close.
#[derive(Debug)]
pub struct Process {
    child: Child,
    exchanges: Sender<Exchange>,
    lines: Receiver<Result<Vec<u8>, Silence>>,
    last_words: Receiver<String>,
}

struct Exchange {
    requests: Vec<u8>,
    count: usize,
    longest_line: u64,
}

/// Why no line came.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Silence {
    #[error("it wrote no line in time")]
    Stalled,
    #[error("it ran out of memory")]
    OutOfMemory,
    #[error("{0}")]
    Ended(String),
    #[error("the driver wrote a line far longer than any answer")]
    EndlessLine,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three streams are piped");
        };
        let (exchanges, asked) = mpsc::channel();
        let (line_sender, lines) = mpsc::sync_channel(1);
        let (words_sender, last_words) = mpsc::channel();
        let process = Self {
            child,
            exchanges,
            lines,
            last_words,
        };
        thread::Builder::new().spawn(move || converse(stdin, stdout, &asked, &line_sender))?;
        thread::Builder::new().spawn(move || words_sender.send(tail(stderr)))?;
        Ok(process)
    }

    /// Writes `request`, and then reads lines up to the first that is no stage note.
    pub(crate) fn send(&mut self, request: Vec<u8>, longest_line: u64) {
        self.send_many(request, 1, longest_line);
    }

    /// The same for `count` requests, which then wait in the pipe.
    pub(crate) fn send_many(&mut self, requests: Vec<u8>, count: usize, longest_line: u64) {
        // If the conversation is over, `receive` says how.
        let _ = self.exchanges.send(Exchange {
            requests,
            count,
            longest_line,
        });
    }

    pub(crate) fn receive(&mut self, limit: Duration) -> Result<Vec<u8>, Silence> {
        // Checked first, or a flood of stage notes would hold off the limit for ever.
        if limit.is_zero() {
            return Err(Silence::Stalled);
        }
        match self.lines.recv_timeout(limit) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => Err(Silence::Stalled),
            Err(RecvTimeoutError::Disconnected) => {
                Err(explain_end(&mut self.child, &self.last_words))
            }
        }
    }
}

/// Why a process has stopped talking. One that has closed its standard error too is ended.
pub(crate) fn explain_end(child: &mut Child, last_words: &Receiver<String>) -> Silence {
    let words = last_words.recv_timeout(LAST_WORDS_LIMIT);
    if words.is_err() && matches!(child.try_wait(), Ok(None)) {
        return Silence::Ended("it closed its standard input or output".into());
    }
    let words = words.unwrap_or_default();
    let status = end(child).map_or_else(|error| error.to_string(), |status| status.to_string());
    if words.to_lowercase().contains("out of memory") || words.contains("memory allocation of") {
        return Silence::OutOfMemory;
    }
    Silence::Ended(match telling_line(&words) {
        Some(line) => format!("{status}, after {}", excerpt(line.as_bytes())),
        None => status,
    })
}

pub(crate) fn end(child: &mut Child) -> io::Result<std::process::ExitStatus> {
    child.kill()?;
    child.wait()
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = end(&mut self.child);
    }
}

/// The last line that names an error, or else the last of all. Runtimes end on stack traces.
fn telling_line(words: &str) -> Option<&str> {
    let lines = || words.lines().rev().map(str::trim);
    lines()
        // A frame of a Rust backtrace may have `error::` in its path.
        .find(|line| line.to_lowercase().replace("::", "").contains("error:"))
        .or_else(|| lines().find(|line| !line.is_empty()))
}

/// Returns when either side has gone.
fn converse(
    mut stdin: ChildStdin,
    stdout: ChildStdout,
    exchanges: &Receiver<Exchange>,
    lines: &SyncSender<Result<Vec<u8>, Silence>>,
) -> Option<()> {
    let mut stdout = BufReader::with_capacity(64 * 1024, stdout);
    loop {
        let exchange = exchanges.recv().ok()?;
        let mut write = || stdin.write_all(&exchange.requests).ok();
        let mut read = || {
            (0..exchange.count).try_for_each(|_| relay(&mut stdout, exchange.longest_line, lines))
        };
        if exchange.count == 1 {
            write()?;
            read()?;
        } else {
            // Both pipes could be full at once.
            thread::scope(|scope| {
                thread::Builder::new().spawn_scoped(scope, write).ok()?;
                read()
            })?;
        }
    }
}

/// Passes on the lines of one response.
fn relay(
    stdout: &mut impl BufRead,
    longest_line: u64,
    lines: &SyncSender<Result<Vec<u8>, Silence>>,
) -> Option<()> {
    loop {
        let mut line = Vec::new();
        let mut bounded = stdout.by_ref().take(longest_line);
        bounded.read_until(b'\n', &mut line).ok()?;
        if !line.ends_with(b"\n") {
            if bounded.limit() == 0 {
                lines.send(Err(Silence::EndlessLine)).ok()?;
            }
            return None;
        }
        let more_follow = is_stage_note(&line);
        lines.send(Ok(line)).ok()?;
        if !more_follow {
            return Some(());
        }
    }
}

/// Drains standard error, so that a talkative driver never blocks on it.
pub(crate) fn tail(mut stderr: ChildStderr) -> String {
    let mut kept = Vec::new();
    let mut chunk = [0; 4096];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(KEPT_ERROR_BYTES));
    }
    String::from_utf8_lossy(&kept).into_owned()
}
