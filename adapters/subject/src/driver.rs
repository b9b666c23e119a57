//! A [`Target`] behind the parser protocol of `docs/driver-protocol.md`.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::stdio::{self, PROTOCOL, send};
use crate::{
    Candidate, Capabilities, Death, Goal, Manner, Observation, Panic, Rejection, Stage, Subject,
    Target, Tree,
};

/// Makes this program a driver: it answers requests on standard input until that closes.
///
/// `target` is a [`Target`], which gives verdicts, or a [`Candidate`] with its tree or its printer
/// switched on. The parser must print nothing to standard output.
pub fn serve<T: Target + Send>(
    name: &str,
    version: &str,
    target: impl Into<Candidate<T>>,
) -> ExitCode {
    let subject = target.into();
    stdio::run(name, move |input, mut output| {
        let offers = subject.offers();
        let hello = json!({
            "protocol": PROTOCOL,
            "name": name,
            "version": version,
            "goals": subject.goals(),
            "capabilities": { "tree": offers.tree, "print": offers.print },
            "losses": subject.losses(),
        });
        send(&mut output, &hello)?;
        input.lines().try_for_each(|line| {
            let request = serde_json::from_str(&line?)?;
            answer(&subject, &request, &mut output)
        })
    })
}

#[derive(Deserialize)]
struct Request {
    id: u64,
    goal: Goal,
    input: String,
    want: Capabilities,
}

#[derive(Serialize)]
struct Response {
    id: u64,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Answer {
    Accepted {
        tree: Option<Tree>,
        printed: Option<String>,
    },
    Rejected(Rejection),
    Panicked {
        #[serde(flatten)]
        panic: Panic,
        stage: Stage,
    },
    Failed {
        message: String,
    },
}

fn answer(subject: &dyn Subject, request: &Request, output: impl Write) -> io::Result<()> {
    let (output, was_accepted) = (RefCell::new(output), Cell::new(false));
    // A note lays a crash at the right stage, and tells the client that the input was accepted.
    let note = |stage| {
        was_accepted.set(was_accepted.get() || stage == Stage::Read);
        let does_work = match stage {
            Stage::Read => request.want.tree,
            Stage::Print => request.want.print,
            _ => was_accepted.get(),
        };
        if does_work {
            // If this fails, so will the response.
            let _ = send(&mut *output.borrow_mut(), &stage);
        }
    };
    let seen = subject.observe(&request.input, request.goal, request.want, &note);
    let response = Response {
        id: request.id,
        answer: seen.into(),
    };
    send(output.into_inner(), &response)
}

impl From<Observation> for Answer {
    fn from(seen: Observation) -> Self {
        match (seen.death, seen.verdict) {
            (
                Some(Death {
                    stage,
                    manner: Manner::Panic(panic),
                }),
                _,
            ) if !panic.is_ours() => Self::Panicked { panic, stage },
            (Some(death), _) => Self::Failed {
                message: death.to_string(),
            },
            (None, Some(Err(rejection))) => Self::Rejected(rejection),
            (None, _) => Self::Accepted {
                tree: seen.tree,
                printed: seen.printed,
            },
        }
    }
}
