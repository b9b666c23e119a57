//! Ctrl-C. The first asks for a quick, orderly end; the second ends the process at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// The shell's code for a process that SIGINT ended.
    pub const EXIT_CODE: u8 = 130;

    /// Workers need no signal: each exits when its supervisor's socket closes.
    pub fn catch() -> io::Result<Self> {
        let interrupt = Self::default();
        // `make` passes on a SIGTERM that its whole group got, so only SIGINT counts twice.
        flag::register_conditional_shutdown(
            SIGINT,
            Self::EXIT_CODE.into(),
            Arc::clone(&interrupt.0),
        )?;
        for signal in [SIGINT, SIGTERM] {
            flag::register(signal, Arc::clone(&interrupt.0))?;
        }
        Ok(interrupt)
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}
