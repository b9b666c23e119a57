//! One run of a program. No pipe ever blocks, so a program cannot stall us by not reading, by
//! flooding, or by leaving a process behind that holds its output open.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use gqlconform_process::Stop;
use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use xxhash_rust::xxh3::Xxh3Default;

/// Of each stream, this much of its start and as much of its end are kept.
const KEPT_END: usize = 32 << 10;
/// A pipe holds no more than this, unless root enlarges it.
const PIPE_SIZE: u64 = 1 << 20;
const TICK_MILLISECONDS: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    TimedOut,
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        match status.code() {
            Some(code) => Self::Exited(code),
            None => Self::Signalled(status.signal().unwrap_or_default()),
        }
    }
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    /// Whether it timed out at less than the whole limit.
    pub is_cut_short: bool,
    pub stdout: Output,
    pub stderr: Output,
}

impl Run {
    pub fn has_passed(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

#[derive(Clone)]
pub struct Output {
    /// If the middle is left out, a line in its place says so.
    pub bytes: Vec<u8>,
    pub left_out: u64,
    hash_of_left_out: u64,
}

impl Output {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    /// White space at the end does not count.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.hash_of_left_out == other.hash_of_left_out
            && self.bytes.trim_ascii_end() == other.bytes.trim_ascii_end()
    }
}

struct Stream {
    pipe: Option<PipeReader>,
    bytes: Vec<u8>,
    left_out: u64,
    hasher: Xxh3Default,
}

impl Stream {
    fn of(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Self> {
        Ok(Self {
            pipe: unblocked(pipe)?,
            bytes: Vec::new(),
            left_out: 0,
            hasher: Xxh3Default::new(),
        })
    }

    fn drain(&mut self) -> io::Result<()> {
        if let Some(pipe) = &self.pipe {
            match pipe.take(PIPE_SIZE).read_to_end(&mut self.bytes) {
                Ok(length) if (length as u64) < PIPE_SIZE => self.pipe = None,
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                _ => {}
            }
        }
        if self.bytes.len() > 2 * KEPT_END {
            let middle = self.bytes.drain(KEPT_END..self.bytes.len() - KEPT_END);
            self.hasher.update(middle.as_slice());
            self.left_out += middle.len() as u64;
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<Output> {
        self.drain()?;
        if self.left_out > 0 {
            let gap = format!("\n[{} bytes left out]\n", self.left_out);
            self.bytes.splice(KEPT_END..KEPT_END, gap.into_bytes());
        }
        self.bytes.shrink_to_fit();
        Ok(Output {
            bytes: self.bytes,
            left_out: self.left_out,
            hash_of_left_out: self.hasher.digest(),
        })
    }
}

fn unblocked<P: From<OwnedFd>>(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Option<P>> {
    let unblock = |pipe: OwnedFd| {
        fcntl(&pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(pipe.into())
    };
    pipe.map(Into::into).map(unblock).transpose()
}

/// Leads a process group, which ends with it.
pub struct Child(std::process::Child);

impl Drop for Child {
    fn drop(&mut self) {
        let _ = killpg(Pid::from_raw(self.0.id().cast_signed()), Signal::SIGKILL);
        // It may have left its group.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0)
        .spawn()
        .map(Child)
}

impl Child {
    /// `None` if the user interrupts it.
    pub fn feed(
        mut self,
        mut input: &[u8],
        deadline: Instant,
        interrupt: &Stop,
    ) -> io::Result<Option<Run>> {
        let mut stdin: Option<PipeWriter> = unblocked(self.0.stdin.take())?;
        let mut stdout = Stream::of(self.0.stdout.take())?;
        let mut stderr = Stream::of(self.0.stderr.take())?;
        let mut pause = Duration::from_micros(50);
        let ending = loop {
            if let Some(pipe) = &mut stdin {
                match pipe.write(input) {
                    Ok(length) => input = &input[length..],
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    // The program has closed its input, which is its right.
                    Err(_) => input = &[],
                }
                stdin.take_if(|_| input.is_empty());
            }
            stdout.drain()?;
            stderr.drain()?;
            if interrupt.is_signalled() {
                return Ok(None);
            } else if let Some(status) = self.0.try_wait()? {
                break status.into();
            } else if Instant::now() >= deadline {
                break Ending::TimedOut;
            }
            let readers = [&stdout.pipe, &stderr.pipe].into_iter().flatten();
            let writers = stdin.iter();
            let mut open: Vec<_> = readers
                .map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
                .chain(writers.map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLOUT)))
                .collect();
            if open.is_empty() {
                // Its exit is most likely moments away.
                std::thread::sleep(pause);
                pause = (2 * pause).min(Duration::from_millis(TICK_MILLISECONDS.into()));
            } else if let Err(errno) = poll(&mut open, TICK_MILLISECONDS)
                && errno != Errno::EINTR
            {
                return Err(errno.into());
            }
        };
        drop(self);
        Ok(Some(Run {
            ending,
            is_cut_short: false,
            stdout: stdout.finish()?,
            stderr: stderr.finish()?,
        }))
    }
}
