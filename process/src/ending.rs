//! Explaining a child's death. Findings' ids are made from these texts, so they must not change.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// How a child ended. It displays as `exit status: 3, after "TypeError: oops"`.
#[derive(Clone, Debug)]
pub struct Ending {
    /// `None` if it hung up and went on running.
    pub status: Option<ExitStatus>,
    /// The end of its standard error.
    pub last_words: String,
}

impl Ending {
    /// Whether its last words are those of Rust, Node or the like when an allocation fails.
    pub fn is_out_of_memory(&self) -> bool {
        self.last_words.contains("memory allocation of")
            || self.last_words.to_lowercase().contains("out of memory")
    }

    /// Whether its last words are those of Rust when a stack overflows.
    pub fn is_stack_overflow(&self) -> bool {
        self.last_words.contains("overflowed its stack")
    }

    /// For a Rust program with no backtraces, whose last line says why: `SIGABRT, after "oops"`.
    pub fn of_rust_program(&self) -> String {
        let Some(status) = self.status else {
            return self.to_string();
        };
        let signal = status.signal().and_then(signal_name);
        let how = signal.map_or_else(|| status.to_string(), str::to_owned);
        let mut lines = self.last_words.lines();
        match lines.rfind(|line| !line.trim().is_empty() && !line.starts_with("note:")) {
            Some(line) => format!("{how}, after \"{line}\""),
            None => how,
        }
    }

    /// The last line that names an error, or else the last of all. Runtimes end on stack traces.
    fn telling_line(&self) -> Option<&str> {
        let lines = || self.last_words.lines().rev().map(str::trim);
        lines()
            // A frame of a Rust backtrace may have `error::` in its path.
            .find(|line| line.to_lowercase().replace("::", "").contains("error:"))
            .or_else(|| lines().find(|line| !line.is_empty()))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.status, self.telling_line()) {
            (None, _) => write!(out, "it closed its standard input or output"),
            _ if self.is_out_of_memory() => write!(out, "it ran out of memory"),
            (Some(status), None) => write!(out, "{status}"),
            (Some(status), Some(line)) => {
                write!(out, "{status}, after {}", excerpt(line.as_bytes()))
            }
        }
    }
}

/// `SIGSEGV` for its number.
pub fn signal_name(number: i32) -> Option<&'static str> {
    signal_hook::low_level::signal_name(number)
}

/// The start of a child's line, quoted and escaped so that it is safe on a terminal.
pub fn excerpt(line: &[u8]) -> String {
    const LONGEST: usize = 200;
    let line = line.trim_ascii_end();
    let start = String::from_utf8_lossy(&line[..line.len().min(LONGEST)]);
    let ellipsis = if line.len() > LONGEST { "…" } else { "" };
    format!("{start:?}{ellipsis}")
}
