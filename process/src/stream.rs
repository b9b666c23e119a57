//! Reading what a child writes, without blocking and without keeping a flood.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::os::fd::OwnedFd;

use xxhash_rust::xxh3::Xxh3Default;

/// A pipe holds no more than this, unless root enlarges it.
const MOST_AT_ONCE: u64 = 1 << 20;

/// What a child wrote to one stream.
#[derive(Clone, Debug)]
pub struct Output {
    /// If the middle is left out, a line in its place says so.
    pub bytes: Vec<u8>,
    /// How many bytes are left out.
    pub left_out: u64,
    hash_of_left_out: u64,
}

impl Output {
    /// The bytes, read as UTF-8.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    /// What is left out counts, and white space at the end does not.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.hash_of_left_out == other.hash_of_left_out
            && self.bytes.trim_ascii_end() == other.bytes.trim_ascii_end()
    }
}

pub(crate) struct Stream {
    /// `None` once it has ended.
    pipe: Option<BufReader<File>>,
    pub bytes: Vec<u8>,
    /// Of all that is drained, this much of the start and as much of the end are kept.
    pub kept_end: usize,
    left_out: u64,
    hasher: Xxh3Default,
}

pub(crate) fn unblocked(pipe: impl Into<OwnedFd>) -> io::Result<File> {
    let pipe = File::from(pipe.into());
    rustix::io::ioctl_fionbio(&pipe, true)?;
    Ok(pipe)
}

impl Stream {
    pub fn of(pipe: impl Into<OwnedFd>) -> io::Result<Self> {
        Ok(Self {
            pipe: Some(BufReader::with_capacity(64 << 10, unblocked(pipe)?)),
            bytes: Vec::new(),
            kept_end: 32 << 10,
            left_out: 0,
            hasher: Xxh3Default::new(),
        })
    }

    pub fn pipe(&self) -> Option<&File> {
        self.pipe.as_ref().map(BufReader::get_ref)
    }

    /// Whether reading has to wait for the child.
    pub fn is_idle(&self) -> bool {
        (self.pipe.as_ref()).is_some_and(|pipe| pipe.buffer().is_empty())
    }

    /// Adds what has come of the current line to `bytes`, until that is `longest` long.
    pub fn read_line(&mut self, longest: u64) {
        let room = longest.saturating_sub(self.bytes.len() as u64);
        let Some(pipe) = &mut self.pipe else { return };
        let read = (pipe.take(room.min(MOST_AT_ONCE))).read_until(b'\n', &mut self.bytes);
        self.close_if_ended(read);
    }

    /// Adds all that has come to `bytes`, and drops their middle if they are too many.
    pub fn drain(&mut self) {
        let Some(pipe) = &mut self.pipe else { return };
        let read = pipe.take(MOST_AT_ONCE).read_to_end(&mut self.bytes);
        self.close_if_ended(read);
        if self.bytes.len() > self.kept_end.saturating_mul(2) {
            let end = self.bytes.len() - self.kept_end;
            let middle = self.bytes.drain(self.kept_end..end);
            self.hasher.update(middle.as_slice());
            self.left_out += middle.len() as u64;
        }
    }

    fn close_if_ended(&mut self, read: io::Result<usize>) {
        if read.map_or_else(|it| it.kind() != ErrorKind::WouldBlock, |it| it == 0) {
            self.pipe = None;
        }
    }

    pub fn into_output(mut self) -> Output {
        self.drain();
        if self.left_out > 0 {
            let gap = format!("\n[{} bytes left out]\n", self.left_out);
            (self.bytes).splice(self.kept_end..self.kept_end, gap.into_bytes());
        }
        self.bytes.shrink_to_fit();
        Output {
            bytes: self.bytes,
            left_out: self.left_out,
            hash_of_left_out: self.hasher.digest(),
        }
    }
}
