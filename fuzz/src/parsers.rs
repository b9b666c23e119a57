//! The harnesses of the built-in parsers.

use gqlconform_adapters::{ADAPTERS, Adapter};
use graphql_fuzz::{Capabilities, Gate, Gates, Status, Subject};

use crate::stack::with_room_for;
use crate::{Harness, KnownIssues};

/// What the differential target holds every parser to. The other gates compare a parser with
/// itself, and are left to its own target.
const DIFFERENTIAL_GATES: [Gate; 6] = [
    Gate::NoPanic,
    Gate::Verdict,
    Gate::Tree,
    Gate::NumberOracle,
    Gate::StringOracle,
    Gate::BooleanOracle,
];

/// Looked up while compiling, so that a target links no parser but its own: libFuzzer scans
/// every counter in the binary after every input.
pub const fn named(name: &str) -> Adapter {
    let mut index = 0;
    while index < ADAPTERS.len() {
        if ADAPTERS[index].name.eq_ignore_ascii_case(name) {
            return ADAPTERS[index];
        }
        index += 1;
    }
    panic!("no built-in parser has this name");
}

/// One parser, under every gate.
pub fn alone(adapter: Adapter) -> Harness {
    Harness::new([entry(&adapter)], Gates::ALL, KnownIssues::built_in())
}

/// Every parser, on verdicts and trees.
pub fn differential() -> Harness {
    Harness::new(
        ADAPTERS.iter().map(entry),
        DIFFERENTIAL_GATES.into_iter().collect(),
        KnownIssues::built_in(),
    )
}

fn entry(adapter: &Adapter) -> (&'static str, Box<dyn Subject>) {
    (adapter.name, (adapter.subject)())
}

/// Calls parsers and judges nothing.
pub struct Plain(Vec<Box<dyn Subject>>);

impl Plain {
    pub const MOST_BYTES: usize = 4096;

    pub fn built_in() -> Self {
        Self(ADAPTERS.iter().map(|adapter| (adapter.subject)()).collect())
    }

    /// Gives `bytes` to every entry point, catching panics, and says how many accepted them.
    pub fn parse(&self, bytes: &[u8]) -> usize {
        if bytes.len() > Self::MOST_BYTES {
            return 0;
        }
        let input = String::from_utf8_lossy(bytes);
        with_room_for(bytes, || {
            (self.0.iter())
                .flat_map(|parser| parser.goals().iter().map(move |&goal| (parser, goal)))
                .map(|(parser, goal)| parser.observe(&input, goal, Capabilities::NONE, &|_| {}))
                .filter(|seen| seen.status() == Status::Accepted)
                .count()
        })
    }
}
