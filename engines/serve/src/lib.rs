//! Puts a validator or an executor behind the engine protocol of `docs/driver-protocol.md`.

mod messages;
// The library's own file, so that an engine need not build the whole library for it.
#[path = "../../../graphql-fuzz/src/subject/panics.rs"]
mod panics;

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::thread;

pub use messages::{Answer, Request, Stage, Suite};
use messages::{Hello, Response};
use panics::{Panic, catch_panic};

const PROTOCOL: u32 = 1;
/// As in a Tokio worker.
const STACK_BYTES: usize = 2 << 20;
/// One schema serves many cases, and a reduction goes back and forth between a few.
const KEPT_SCHEMAS: usize = 8;

pub trait Engine {
    /// The crate under test. Its version is read from the lock file.
    const NAME: &'static str;
    const SUITES: &'static [Suite];
    type Schema;

    /// The error is the engine's complaint, or says what its API cannot express.
    fn build(sdl: &str) -> Result<Self::Schema, String>;

    fn answer(schema: &Self::Schema, request: &Request) -> Answer;
}

/// Answers requests on standard input until it closes.
pub fn serve<E: Engine>() -> ExitCode {
    let served = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| converse::<E>(io::stdin().lock(), io::stdout().lock()))
        .and_then(|thread| thread.join().map_err(|_| io::Error::other("it panicked"))?);
    match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: the {} engine stopped: {error}", E::NAME);
            ExitCode::FAILURE
        }
    }
}

fn converse<E: Engine>(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let hello = Hello {
        protocol: PROTOCOL,
        name: E::NAME,
        version: locked_version(E::NAME).unwrap_or("unknown"),
        suites: E::SUITES,
    };
    send(&mut output, &hello)?;
    let mut schemas = Schemas::<E>(VecDeque::new());
    for line in input.split(b'\n') {
        let request: Request = serde_json::from_slice(&line?)?;
        let answer = if E::SUITES.contains(&request.suite) {
            catch_panic(|| schemas.answer(&request)).unwrap_or_else(blame)
        } else {
            Answer::failed(format!("{} does not take this suite", E::NAME))
        };
        let id = request.id;
        send(&mut output, &Response { id, answer })?;
    }
    Ok(())
}

fn send(output: &mut impl Write, message: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

/// The schemas last used, the latest first.
struct Schemas<E: Engine>(VecDeque<(String, Result<E::Schema, String>)>);

impl<E: Engine> Schemas<E> {
    fn answer(&mut self, request: &Request) -> Answer {
        let place = self.0.iter().position(|(sdl, _)| *sdl == request.schema);
        let entry = place
            .and_then(|place| self.0.remove(place))
            .unwrap_or_else(|| (request.schema.clone(), E::build(&request.schema)));
        self.0.push_front(entry);
        self.0.truncate(KEPT_SCHEMAS);
        match &self.0[0].1 {
            Ok(schema) => E::answer(schema, request),
            Err(complaint) => Answer::rejected(Stage::Schema, complaint),
        }
    }
}

/// A panic in this repository's code is never the engine's. Only those folders have no version.
fn blame(panic: Panic) -> Answer {
    let folder = panic.file.split('/').next().unwrap_or_default();
    if folder.contains('.') || ["core", "alloc", "std"].contains(&folder) {
        let message = panic.to_string();
        Answer::Panicked { message }
    } else {
        Answer::failed(panic)
    }
}

fn locked_version(name: &str) -> Option<&'static str> {
    let heading = format!("name = \"{name}\"");
    let mut lines = include_str!("../../Cargo.lock").lines();
    lines.find(|line| *line == heading)?;
    lines.next()?.split('"').nth(1)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use serde_json::{Value, json};

    use super::*;

    thread_local!(static BUILDS: Cell<u32> = const { Cell::new(0) });

    struct Toy;

    impl Engine for Toy {
        const NAME: &'static str = "serde_json";
        const SUITES: &'static [Suite] = &[Suite::Validate];
        type Schema = ();

        fn build(sdl: &str) -> Result<(), String> {
            BUILDS.set(BUILDS.get() + 1);
            sdl.starts_with("type").then_some(()).ok_or("no".into())
        }

        fn answer((): &(), request: &Request) -> Answer {
            assert!(request.operation != "panic", "ours");
            Answer::valid()
        }
    }

    fn answers(cases: &[(&str, &str)]) -> Vec<Value> {
        let lines = cases.iter().map(|(schema, operation)| {
            json!({"id": 7, "suite": "validate", "schema": schema, "operation": operation})
                .to_string()
        });
        let mut output = Vec::new();
        let input = lines.collect::<Vec<_>>().join("\n");
        converse::<Toy>(input.as_bytes(), &mut output).unwrap();
        let messages = serde_json::Deserializer::from_slice(&output).into_iter();
        messages.map(Result::unwrap).collect()
    }

    #[test]
    fn a_schema_is_built_once_and_a_panic_ends_nothing() {
        let lines = answers(&[("type", "panic"), ("bad", "{a}"), ("type", "{a}")]);
        assert!(lines[0]["version"].as_str().unwrap().starts_with("1."));
        assert_eq!(lines[1]["status"], "failed");
        assert_eq!(
            lines[2],
            json!({"id": 7, "status": "rejected", "stage": "schema", "message": "no"})
        );
        assert_eq!(lines[3], json!({"id": 7, "status": "accepted"}));
        assert_eq!(BUILDS.get(), 2);
    }

    #[test]
    fn a_panic_in_a_published_crate_comes_with_its_site() {
        let answer = blame(Panic {
            message: "oops".into(),
            file: "juniper-0.18.0/src/lib.rs".into(),
            line: 3,
        });
        assert_eq!(
            serde_json::to_value(answer).unwrap(),
            json!({"status": "panicked", "message": "oops (juniper-0.18.0/src/lib.rs:3)"})
        );
    }
}
