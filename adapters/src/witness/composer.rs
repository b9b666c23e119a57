//! A real composer of subgraphs, which is installed with graphql-js.

use std::io;
use std::time::Duration;

use gqlconform_process::{Process, Stop, Wait};

use super::Witness;

const SCRIPT: &str = "dist/composer.js";
const TIME_LIMIT: Duration = Duration::from_secs(30);
const LONGEST_ANSWER: u64 = 64 << 20;

/// `@theguild/federation-composition`, in a process that ends on drop.
#[derive(Debug)]
pub struct Composer(Process);

impl Composer {
    /// Its name in `confirmed_by`.
    pub const NAME: &str = "federation-composition";

    pub fn start(witness: &Witness) -> io::Result<Self> {
        Process::start(&mut witness.node(SCRIPT)).map(Self)
    }

    /// The supergraph of subgraphs, each a name and SDL, or why they have none. After an outer
    /// error the composer is of no further use.
    pub fn compose(
        &mut self,
        subgraphs: &[(String, String)],
        stop: &Stop,
    ) -> io::Result<Result<String, String>> {
        self.0
            .send((serde_json::to_string(subgraphs)? + "\n").as_bytes());
        let line = self
            .0
            .receive(LONGEST_ANSWER, &mut Wait::new(TIME_LIMIT, stop));
        Ok(serde_json::from_slice(&line.map_err(io::Error::other)?)?)
    }
}
