//! Puts a validator, a planner or an executor behind the engine protocol of `docs/driver-protocol.md`.

mod messages;

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

pub use messages::{Answer, Request, Stage, Suite};
use messages::{Hello, Response};

use crate::stdio::{self, PROTOCOL, send};
use crate::{Panic, catch_panic};

/// One schema serves many cases, and a reduction goes back and forth between a few.
const KEPT_SCHEMAS: usize = 8;

/// In a rejection's `rules`, it says that the engine's API can't express the case.
pub const INEXPRESSIBLE: &str = "inexpressible";

pub trait Engine {
    const SUITES: &'static [Suite];
    type Schema;

    /// The error is the answer to every request on this schema.
    fn build(sdl: &str) -> Result<Self::Schema, Answer>;

    fn answer(schema: &Self::Schema, request: &Request) -> Answer;
}

/// Answers requests on standard input until it closes. `name` and `version` are those of the crate
/// under test, and `built_from` stands for the sources of this program.
pub fn serve<E: Engine>(name: &str, version: &str, built_from: &str) -> ExitCode {
    stdio::run(name, |input, output| {
        serve_on::<E>([name, version, built_from], input, output)
    })
}

/// As [`serve`], on any two streams and on the caller's stack.
pub fn serve_on<E: Engine>(
    [name, version, built_from]: [&str; 3],
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let hello = Hello {
        protocol: PROTOCOL,
        name,
        version,
        suites: E::SUITES,
        built_from,
    };
    send(&mut output, &hello)?;
    converse::<E>(input, output)
}

/// One step of an engine's work. Its error or its panic is the answer to give.
pub fn attempt<T, E: ToString>(
    stage: Stage,
    step: impl FnOnce() -> Result<T, E>,
) -> Result<T, Answer> {
    let outcome = catch_panic(step).map_err(|panic| blame(panic, Some(stage)))?;
    outcome.map_err(|error| Answer::rejected(stage, error))
}

fn converse<E: Engine>(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut schemas = Schemas::<E>(VecDeque::new());
    for line in input.split(b'\n') {
        let request: Request = serde_json::from_slice(&line?)?;
        let answer = if E::SUITES.contains(&request.suite) {
            catch_panic(|| schemas.answer(&request)).unwrap_or_else(|panic| blame(panic, None))
        } else {
            Answer::failed("the engine does not take this suite")
        };
        let id = request.id;
        send(&mut output, &Response { id, answer })?;
    }
    Ok(())
}

/// The schemas last used, the latest first.
struct Schemas<E: Engine>(VecDeque<(String, Result<E::Schema, Answer>)>);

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
            Err(refusal) => refusal.clone(),
        }
    }
}

fn blame(panic: Panic, stage: Option<Stage>) -> Answer {
    if panic.is_ours() {
        Answer::failed(panic)
    } else {
        let message = panic.to_string();
        Answer::Panicked { stage, message }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use serde_json::{Value, json};

    use super::*;

    thread_local!(static BUILDS: Cell<u32> = const { Cell::new(0) });

    struct Toy;

    impl Engine for Toy {
        const SUITES: &'static [Suite] = &[Suite::Validate];
        type Schema = ();

        fn build(sdl: &str) -> Result<(), Answer> {
            BUILDS.set(BUILDS.get() + 1);
            sdl.starts_with("type")
                .then_some(())
                .ok_or(Answer::rejected(Stage::Schema, "no"))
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
        assert_eq!(lines[0]["status"], "failed");
        assert_eq!(
            lines[1],
            json!({"id": 7, "status": "rejected", "stage": "schema", "message": "no"})
        );
        assert_eq!(lines[2], json!({"id": 7, "status": "accepted"}));
        assert_eq!(BUILDS.get(), 2);
    }

    #[test]
    fn a_panic_in_a_published_crate_comes_with_its_site() {
        let answer = blame(
            Panic {
                message: "oops".into(),
                file: "juniper-0.18.0/src/lib.rs".into(),
                line: 3,
            },
            None,
        );
        assert_eq!(
            serde_json::to_value(answer).unwrap(),
            json!({"status": "panicked", "message": "oops (juniper-0.18.0/src/lib.rs:3)"})
        );
    }
}
