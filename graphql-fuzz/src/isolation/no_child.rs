//! What stands for a child process on a platform that cannot fork.

use std::io;
use std::time::Duration;

use super::Silence;

pub(crate) enum Child {}

pub(crate) enum Parent {}

impl Child {
    pub fn start(_: impl FnOnce(&Parent) + Send) -> io::Result<Self> {
        Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "only Unix can fork",
        ))
    }

    pub fn send<M>(&mut self, _: &M) {
        match *self {}
    }

    pub fn receive<M>(&mut self, _: Duration) -> Result<M, Silence> {
        match *self {}
    }
}

impl Parent {
    pub fn send<M>(&self, _: &M) {
        match *self {}
    }

    pub fn receive<M>(&self) -> Option<M> {
        match *self {}
    }

    pub fn limit_next_call(&self, _: Duration) {
        match *self {}
    }
}
