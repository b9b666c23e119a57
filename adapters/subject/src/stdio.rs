//! What the drivers of parsers and of engines share: lines of JSON on standard input and output.

use std::io::{self, StdinLock, StdoutLock, Write};
use std::process::ExitCode;
use std::thread;

use serde::Serialize;

use crate::STACK_BYTES;

/// The version of `docs/driver-protocol.md` that both speak.
pub const PROTOCOL: u32 = 1;

/// Runs `converse` on a stack of the usual size.
pub fn run(
    name: &str,
    converse: impl FnOnce(StdinLock<'_>, StdoutLock<'_>) -> io::Result<()> + Send,
) -> ExitCode {
    let served = thread::scope(|scope| {
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || converse(io::stdin().lock(), io::stdout().lock()))?;
        thread.join().map_err(|_| io::Error::other("it panicked"))?
    });
    match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: the driver of {name} stopped: {error}");
            ExitCode::FAILURE
        }
    }
}

pub fn send(mut output: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}
