//! One worker process: starting it, talking to it, and learning how it ended.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;
use std::time::Duration;

use graphql_fuzz::Manner;
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::Beacon;

/// How often a waiting supervisor looks at the beacon.
pub const POLL: Duration = Duration::from_millis(25);

pub struct Process {
    child: Child,
    socket: BufReader<UnixStream>,
    line: Vec<u8>,
    last_words: Option<JoinHandle<String>>,
    is_reaped: bool,
    pub beacon: Beacon,
}

pub enum Heard {
    Line(Vec<u8>),
    Nothing,
    End,
}

impl Process {
    pub fn start() -> io::Result<Self> {
        Self::start_as(
            Command::new(own_program()?)
                .arg0("gqlconform")
                .arg("worker"),
        )
    }

    /// A worker, or a built driver, gets the socket as its standard input and the beacon's file as
    /// its standard output, and moves both aside before any parser runs.
    pub fn start_as(command: &mut Command) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(POLL))?;
        let beacon_file = tempfile::tempfile()?;
        let beacon = Beacon::map(&beacon_file)?;
        let mut child = command
            .env("RUST_BACKTRACE", "0")
            // glibc would give large blocks back to the system, and fault their pages in again.
            .envs(
                ["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"].map(|name| (name, "33554432")),
            )
            .stdin(OwnedFd::from(theirs))
            .stdout(beacon_file)
            .stderr(Stdio::piped())
            // Out of the terminal's group, so that Ctrl-C is not taken for a parser's crash.
            .process_group(0)
            .spawn()?;
        let last_words = child
            .stderr
            .take()
            .map(|stderr| std::thread::spawn(|| tail_of(stderr)));
        Ok(Self {
            child,
            socket: BufReader::new(ours),
            line: Vec::new(),
            last_words,
            is_reaped: false,
            beacon,
        })
    }

    /// A worker that has died shows as [`Heard::End`] next, so a failed write needs no report.
    pub fn send(&mut self, line: &[u8]) {
        let socket = self.socket.get_mut();
        let _ = socket
            .write_all(line)
            .and_then(|()| socket.write_all(b"\n"));
    }

    pub fn listen(&mut self) -> Heard {
        match self.socket.read_until(b'\n', &mut self.line) {
            Ok(_) if self.line.ends_with(b"\n") => Heard::Line(std::mem::take(&mut self.line)),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Heard::Nothing
            }
            _ => Heard::End,
        }
    }

    /// How a worker that closed its socket ended.
    pub fn autopsy(&mut self) -> Manner {
        let status = self.reap();
        let last_words = self
            .last_words
            .take()
            .and_then(|reader| reader.join().ok())
            .unwrap_or_default();
        if last_words.contains("overflowed its stack") {
            return Manner::StackOverflow;
        }
        if last_words.contains("memory allocation of") {
            return Manner::OutOfMemory;
        }
        let how = match status {
            Ok(status) => status
                .signal()
                .and_then(|number| Signal::try_from(number).ok())
                .map_or(status.to_string(), |signal| signal.to_string()),
            Err(error) => error.to_string(),
        };
        match last_words
            .lines()
            .rfind(|line| !line.trim().is_empty() && !line.starts_with("note:"))
        {
            Some(line) => Manner::Crash(format!("{how}, after \"{line}\"")),
            None => Manner::Crash(how),
        }
    }

    /// Ends the worker and any drivers that it started.
    fn reap(&mut self) -> io::Result<std::process::ExitStatus> {
        // Once reaped, its number may be another process's.
        if !std::mem::replace(&mut self.is_reaped, true) {
            let _ = killpg(
                Pid::from_raw(self.child.id().cast_signed()),
                Signal::SIGKILL,
            );
        }
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.reap();
    }
}

/// On Linux this stays the running build even if a new one replaces the file during a run.
pub fn own_program() -> io::Result<std::path::PathBuf> {
    let running = std::path::Path::new("/proc/self/exe");
    if running.exists() {
        Ok(running.to_owned())
    } else {
        std::env::current_exe()
    }
}

fn tail_of(mut stream: impl Read) -> String {
    const KEPT_BYTES: usize = 2048;
    let (mut tail, mut chunk) = (Vec::new(), [0; 8192]);
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        tail.extend_from_slice(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
    }
    String::from_utf8_lossy(&tail).into_owned()
}
