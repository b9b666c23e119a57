//! The messages of `docs/driver-protocol.md`. Every `Err` here names a fault of the driver.

use gqlconform_process::excerpt;
use graphql_fuzz::{
    Capabilities, Goal, Loss, Manner, Observation, Panic, Place, Rejection, Stage, Tree,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::deep_value::DeepValue;
use super::died;

/// The version of the driver protocol that [`Driver`](super::Driver) speaks.
pub const PROTOCOL_VERSION: u32 = 1;

pub(crate) const LONGEST_HELLO: u64 = 1 << 20;

/// A driver's first line: what it is, and what it offers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Hello {
    pub name: String,
    /// The parser's version.
    pub version: String,
    pub goals: Vec<Goal>,
    #[serde(default)]
    pub capabilities: Capabilities,
    #[serde(default)]
    pub losses: Vec<Loss>,
}

/// The version comes first, as another version's hello may have other fields.
pub(crate) fn check_version(hello: &[u8]) -> Result<(), String> {
    #[derive(Deserialize)]
    struct Versioned {
        protocol: u32,
    }
    match read_hello(hello)? {
        Versioned {
            protocol: PROTOCOL_VERSION,
        } => Ok(()),
        Versioned { protocol } => Err(format!(
            "it speaks protocol {protocol}, and this gqlconform speaks {PROTOCOL_VERSION}"
        )),
    }
}

pub(crate) fn read_hello<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    serde_json::from_slice(line)
        .map_err(|error| format!("its first line is no hello ({error}): {}", excerpt(line)))
}

impl Hello {
    pub(super) fn read(line: &[u8]) -> Result<Self, String> {
        check_version(line)?;
        let mut hello: Self = read_hello(line)?;
        if hello.goals.is_empty() {
            return Err("its hello names no goal".into());
        }
        // The protocol carries no other capability.
        let claimed = std::mem::take(&mut hello.capabilities);
        hello.capabilities.tree = claimed.tree;
        hello.capabilities.print = claimed.print;
        Ok(hello)
    }
}

#[derive(Serialize)]
pub(super) struct Request<'a> {
    id: u64,
    goal: Goal,
    input: &'a str,
    want: Want,
}

#[derive(Serialize)]
struct Want {
    tree: bool,
    print: bool,
}

/// A line that follows a request.
pub(super) enum Line {
    StageNote(Stage),
    Response(Box<Observation>),
}

// Flat, because serde buffers tagged and untagged enums by recursion that has no bound here.
#[derive(Deserialize)]
struct Response {
    id: u64,
    status: Status,
    tree: Option<DeepValue>,
    printed: Option<String>,
    message: Option<String>,
    position: Option<Position>,
    stage: Option<Stage>,
    file: Option<String>,
    line: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Accepted,
    Rejected,
    Panicked,
    Failed,
}

#[derive(Deserialize)]
struct Position {
    start: Option<u32>,
    end: Option<u32>,
    line: Option<u32>,
    column: Option<u32>,
}

impl<'a> Request<'a> {
    pub fn new(
        id: u64,
        input: &'a str,
        goal: Goal,
        wanted: Capabilities,
        offered: Capabilities,
    ) -> Self {
        let want = Want {
            tree: wanted.tree && offered.tree,
            print: wanted.print && offered.print,
        };
        Self {
            id,
            goal,
            input,
            want,
        }
    }

    pub fn to_line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a request has only string keys");
        line.push(b'\n');
        line
    }

    /// Room for the tree, and for a printer's indents, which grow with the square of the depth.
    pub fn longest_response(&self) -> u64 {
        let length = self.input.len() as u64;
        (1 << 20) + 200 * length + length.saturating_mul(length).min(256 << 20)
    }

    pub fn read(&self, line: &[u8]) -> Result<Line, String> {
        let rubbish = |error| {
            format!(
                "the driver wrote a line that is no response ({error}): {}",
                excerpt(line)
            )
        };
        if is_stage_note(line) {
            let stage = serde_json::from_slice(line).map_err(rubbish)?;
            return Ok(Line::StageNote(stage));
        }
        let mut json = serde_json::Deserializer::from_slice(line);
        json.disable_recursion_limit();
        let response = Response::deserialize(&mut json).map_err(rubbish)?;
        json.end().map_err(rubbish)?;
        if response.id != self.id {
            return Err("the driver's response has the `id` of another request".into());
        }
        Ok(Line::Response(Box::new(self.observation(response)?)))
    }

    fn observation(&self, response: Response) -> Result<Observation, String> {
        let lacks = |field| format!("the driver's response lacks `{field}`");
        let message = response.message.ok_or_else(|| lacks("message"));
        let stage = response.stage.unwrap_or(Stage::Parse);
        Ok(match response.status {
            Status::Accepted => {
                let mut observation = Observation::accepted(None);
                if self.want.tree {
                    let json = response.tree.ok_or_else(|| lacks("tree"))?;
                    let tree = Tree::from_json(&json.0)
                        .map_err(|error| format!("the driver's `tree` is {error}"))?;
                    observation.tree = Some(tree);
                }
                if self.want.print {
                    observation.printed = Some(response.printed.ok_or_else(|| lacks("printed"))?);
                }
                observation
            }
            Status::Rejected => {
                let mut rejection = Rejection::new(message?);
                rejection.place = response.position.map(Position::place).transpose()?;
                Observation::rejected(rejection)
            }
            Status::Panicked => {
                let panic = Panic {
                    message: message?,
                    file: response.file.unwrap_or_default(),
                    line: response.line.unwrap_or_default(),
                };
                died(stage, Manner::Panic(panic))
            }
            Status::Failed => died(stage, Manner::HarnessFault(message?)),
        })
    }
}

impl Position {
    fn place(self) -> Result<Place, &'static str> {
        match (self.start, self.line.zip(self.column)) {
            (Some(start), _) => Ok(Place::Span {
                start,
                end: self.end.unwrap_or(start),
            }),
            (None, Some((line, column))) => Ok(Place::Line { line, column }),
            (None, None) => Err("the driver's `position` has no `start`, nor `line` and `column`"),
        }
    }
}

fn is_stage_note(line: &[u8]) -> bool {
    line.starts_with(b"\"")
}
