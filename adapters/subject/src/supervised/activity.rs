//! What a worker is doing now, where its supervisor can read it even after it has died.

use std::fs::File;
use std::io;
use std::sync::atomic::Ordering::Relaxed;

use super::raw_memory::SharedWords;
use crate::Stage;

const CALLS: usize = 0;
const CASE: usize = 1;
const SUBJECT: usize = 2;
const STAGE: usize = 3;
const KEY: usize = 4;
const INPUT_BYTES: usize = 5;

/// The `SUBJECT` word while our own code runs. Parsers count from 1.
const NO_PARSER: u64 = 0;

pub struct Activity(SharedWords<6>);

/// A call into a parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// Counts from 1 in each task.
    pub number: u64,
    pub subject: usize,
    pub stage: Stage,
    /// Stands for the parser, the input and the goal.
    pub key: u64,
    pub input_bytes: u64,
}

impl Activity {
    pub fn map(file: &File) -> io::Result<Self> {
        SharedWords::map(file).map(Self)
    }

    /// `position` is the case's in its batch.
    pub fn enter_case(&self, position: u64) {
        self.0.words()[CASE].store(position + 1, Relaxed);
    }

    pub fn leave_cases(&self) {
        self.0.words()[CASE].store(0, Relaxed);
    }

    pub fn enter_call(&self, call: Call) {
        let words = self.0.words();
        words[CALLS].store(call.number, Relaxed);
        words[KEY].store(call.key, Relaxed);
        words[INPUT_BYTES].store(call.input_bytes, Relaxed);
        self.enter_stage(call.stage);
        words[SUBJECT].store(call.subject as u64 + 1, Relaxed);
    }

    pub fn enter_stage(&self, stage: Stage) {
        self.0.words()[STAGE].store(stage as u64, Relaxed);
    }

    pub fn leave_call(&self) {
        self.0.words()[SUBJECT].store(NO_PARSER, Relaxed);
    }

    /// Past any batch's end while no case is being judged.
    pub fn case(&self) -> u64 {
        self.0.words()[CASE].load(Relaxed).wrapping_sub(1)
    }

    /// `None` while our own code runs.
    pub fn call(&self) -> Option<Call> {
        let read = |word: usize| self.0.words()[word].load(Relaxed);
        Some(Call {
            subject: usize::try_from(read(SUBJECT)).ok()?.checked_sub(1)?,
            number: read(CALLS),
            stage: Stage::from_repr(u8::try_from(read(STAGE)).ok()?)?,
            key: read(KEY),
            input_bytes: read(INPUT_BYTES),
        })
    }
}
