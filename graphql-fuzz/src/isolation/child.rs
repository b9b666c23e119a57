//! A forked process, and the socket to it.
//!
//! Running the executable again would repeat all that the caller did before, and only works under
//! a test harness. A fork takes the caller's closure along as it is.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpid, getrlimit, kill_process, setrlimit, waitpid,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{STACK_BYTES, Silence};
use crate::{Manner, catch_panic, thread_cpu_time};

/// Starts each message, as in RFC 7464. The rest of the stream is the child's standard error.
const RECORD_SEPARATOR: u8 = 0x1E;
const MOST_ADDED_MEMORY: u64 = 2 << 30;

/// A child that was forked while another's end of a socket is open would hold it open.
static FORKING: Mutex<()> = Mutex::new(());

/// The parent's view. Dropping it ends the child.
pub(crate) struct Child {
    /// `None` once it has been waited for.
    pid: Option<Pid>,
    socket: BufReader<UnixStream>,
}

/// The child's view.
pub(crate) struct Parent(RefCell<BufReader<UnixStream>>);

impl Child {
    /// Runs `serve` in a new process, on a stack of [`STACK_BYTES`].
    pub fn start(serve: impl FnOnce(&Parent) + Send) -> io::Result<Self> {
        // Installs the panic hook now, since its lock may be held for ever in the child.
        let _ = catch_panic(|| ());
        // The forking thread is the child's only one, so its stack is the child's.
        thread::scope(|scope| {
            let forking = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || Self::fork(serve))?;
            forking
                .join()
                .unwrap_or_else(|_| Err(io::Error::other("the forking thread panicked")))
        })
    }

    fn fork(serve: impl FnOnce(&Parent)) -> io::Result<Self> {
        let forking = FORKING.lock().unwrap_or_else(PoisonError::into_inner);
        let (parents_end, childs_end) = UnixStream::pair()?;
        if let fork::Fork::Parent(pid) = fork::fork()? {
            return Ok(Self {
                pid: Pid::from_raw(pid),
                socket: BufReader::new(parents_end),
            });
        }
        drop((forking, parents_end));
        let _ = rustix::stdio::dup2_stderr(&childs_end);
        lower_limit(Resource::Core, 0);
        if let Some(bytes) = address_space() {
            lower_limit(Resource::As, bytes + MOST_ADDED_MEMORY);
        }
        let _ = catch_panic(|| serve(&Parent(RefCell::new(BufReader::new(childs_end)))));
        // `exit` would run the parent's exit handlers, and flush its buffers a second time.
        let _ = kill_process(getpid(), Signal::KILL);
        std::process::abort()
    }

    /// A child that has died shows at the next [`Child::receive`].
    pub fn send(&mut self, message: &impl Serialize) {
        write_message(self.socket.get_ref(), message);
    }

    pub fn receive<M: DeserializeOwned>(&mut self, patience: Duration) -> Result<M, Silence> {
        let _ = self.socket.get_ref().set_read_timeout(Some(patience));
        let mut announced = None;
        let note = |line: &str| {
            if line.contains("has overflowed its stack") {
                announced = Some(Manner::StackOverflow);
            } else if line.starts_with("memory allocation of") {
                announced = Some(Manner::OutOfMemory);
            }
        };
        match read_message(&mut self.socket, note) {
            Ok(message) => Ok(message),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Err(Silence::Stalled)
            }
            Err(_) => Err(Silence::Died(announced.unwrap_or_else(|| self.end()))),
        }
    }

    /// Kills the child, unless it is dying already, and says how it ended.
    fn end(&mut self) -> Manner {
        let status = self.pid.take().and_then(|pid| {
            let _ = kill_process(pid, Signal::KILL);
            retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty()))
                .ok()?
                .map(|(_, status)| status)
        });
        match status.map(|status| (status.terminating_signal(), status.exit_status())) {
            Some((Some(signal), _)) if signal == Signal::XCPU.as_raw() => Manner::Timeout,
            Some((Some(signal), _)) => Manner::Crash(format!("signal {signal}")),
            Some((_, Some(code))) => Manner::Crash(format!("exit status {code}")),
            _ => Manner::Crash("the process ended".into()),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}

impl Parent {
    pub fn send(&self, message: &impl Serialize) {
        write_message(self.0.borrow().get_ref(), message);
    }

    pub fn receive<M: DeserializeOwned>(&self) -> Option<M> {
        read_message(&mut self.0.borrow_mut(), |_| ()).ok()
    }

    /// The limit is on CPU time, so that a busy machine is not taken for a hang.
    pub fn limit_next_call(&self, limit: Duration) {
        lower_limit(
            Resource::Cpu,
            thread_cpu_time()
                .saturating_add(limit)
                .as_secs()
                .saturating_add(1),
        );
    }
}

/// Sets the soft limit, as far as the hard one allows.
fn lower_limit(resource: Resource, to: u64) {
    let maximum = getrlimit(resource).maximum;
    let _ = setrlimit(
        resource,
        Rlimit {
            current: Some(to.min(maximum.unwrap_or(to))),
            maximum,
        },
    );
}

/// Known on Linux only.
fn address_space() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmSize:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

fn write_message(mut socket: &UnixStream, message: &impl Serialize) {
    let mut record = vec![RECORD_SEPARATOR];
    if serde_json::to_writer(&mut record, message).is_ok() {
        record.push(b'\n');
        let _ = socket.write_all(&record);
    }
}

fn read_message<M: DeserializeOwned>(
    socket: &mut BufReader<UnixStream>,
    mut other_line: impl FnMut(&str),
) -> io::Result<M> {
    loop {
        let mut line = Vec::new();
        if socket.read_until(b'\n', &mut line)? == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let start = line.iter().rposition(|&byte| byte == RECORD_SEPARATOR);
        match start.and_then(|start| serde_json::from_slice(&line[start + 1..]).ok()) {
            Some(message) => return Ok(message),
            None => other_line(&String::from_utf8_lossy(&line)),
        }
    }
}
