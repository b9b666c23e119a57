//! A process that runs parsers and notes each call, and whom to blame when it dies.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use gqlconform_process::{Ending, Process, Silence, Stop, Wait};
use graphql_fuzz::{Death, Manner, Stage};

use super::{Activity, Call};

/// How often the caller of [`Watched::listen`] gets to look at what the process is doing.
pub const POLL: Duration = Duration::from_millis(25);

/// A worker, or the driver of a built version.
pub struct Watched {
    process: Process,
    pub activity: Activity,
}

impl Watched {
    /// The program gets a socket as its standard input and the file of its notes as its standard
    /// output, and must move both aside before any parser runs.
    pub fn start(mut command: Command) -> io::Result<Self> {
        let file = tempfile::tempfile()?;
        let activity = Activity::map(&file)?;
        command.env("RUST_BACKTRACE", "0");
        // glibc would give large blocks back to the system, and fault their pages in again.
        for name in ["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"] {
            command.env(name, "33554432");
        }
        let process = Process::start_on_socket(command, file)?;
        Ok(Self { process, activity })
    }

    pub fn send(&mut self, mut line: Vec<u8>) {
        line.push(b'\n');
        self.process.send(&line);
    }

    /// Waits one [`POLL`] for a line.
    pub fn listen(&mut self, stop: &Stop) -> Result<Vec<u8>, Silence> {
        self.process.receive(u64::MAX, &mut Wait::new(POLL, stop))
    }
}

/// On Linux this stays the running build even if a new one replaces the file during a run.
pub fn own_program() -> io::Result<PathBuf> {
    let running = Path::new("/proc/self/exe");
    if running.exists() {
        Ok(running.to_owned())
    } else {
        std::env::current_exe()
    }
}

pub fn manner_of(ending: &Ending) -> Manner {
    if ending.is_stack_overflow() {
        Manner::StackOverflow
    } else if ending.is_out_of_memory() {
        Manner::OutOfMemory
    } else {
        Manner::Crash(ending.of_rust_program())
    }
}

/// While the tree is read, our code and the parser's accessors run together. An overflow there,
/// or running out of time or memory on a sizeable input, could be ours, and so counts as ours.
pub fn blame(call: Call, manner: Manner) -> Death {
    const SMALL_INPUT_BYTES: u64 = 4096;
    let could_be_ours = call.stage == Stage::Read
        && (call.input_bytes > SMALL_INPUT_BYTES || manner == Manner::StackOverflow);
    let manner = if could_be_ours {
        Manner::HarnessFault(format!("reading the tree failed: {}", describe(manner)))
    } else {
        manner
    };
    Death {
        stage: call.stage,
        manner,
    }
}

pub fn describe(manner: Manner) -> String {
    match manner {
        Manner::StackOverflow => "its stack overflowed".into(),
        Manner::OutOfMemory => "it reached the memory limit (see --memory)".into(),
        Manner::Timeout => "it reached the time limit (see --timeout)".into(),
        Manner::Crash(how) | Manner::HarnessFault(how) => how,
        other => format!("{other:?}"),
    }
}
