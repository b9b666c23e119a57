//! The messages between the runner and an engine, whatever carries them.

use gqlconform_process::{Silence, excerpt};
use graphql_fuzz::{Panic, Status};
use serde::{Deserialize, Serialize};

use crate::driver::protocol::{check_version, read_hello};
use crate::released::Suite;
use crate::suite::SuiteName;

/// What an engine is asked about.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Case {
    /// SDL.
    pub schema: String,
    /// The document that holds the operation.
    pub operation: String,
    /// JSON as text, so that each engine reads it in its own way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variables: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operation_name: Option<String>,
}

impl Case {
    pub fn new(schema: impl Into<String>, operation: impl Into<String>) -> Self {
        Self {
            schema: schema.into(),
            operation: operation.into(),
            ..Self::default()
        }
    }

    /// The bytes of the schema, the operation and the variables together.
    pub fn size(&self) -> usize {
        self.schema.len() + self.operation.len() + self.variables.as_ref().map_or(0, String::len)
    }

    /// The request that asks about this case, with no line end.
    pub fn to_request(&self, id: u64, suite: Suite) -> Vec<u8> {
        self.to_request_in(id, suite.name())
    }

    #[doc(hidden)]
    pub fn to_request_in(&self, id: u64, suite: SuiteName) -> Vec<u8> {
        #[derive(Serialize)]
        struct Request<'r> {
            id: u64,
            suite: SuiteName,
            #[serde(flatten)]
            case: &'r Case,
        }
        let request = Request {
            id,
            suite,
            case: self,
        };
        serde_json::to_vec(&request).expect("a request has only string keys")
    }
}

/// An engine's first line.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Hello {
    pub name: String,
    pub version: String,
    #[doc(hidden)]
    #[serde(rename = "suites")]
    pub all_suites: Vec<SuiteName>,
    /// Its suites other than `schema`.
    #[serde(skip)]
    pub suites: Vec<Suite>,
    /// For an engine that gqlconform built: stands for its sources.
    pub built_from: Option<String>,
}

impl Hello {
    pub fn read(line: &[u8]) -> Result<Self, String> {
        check_version(line)?;
        read_hello(line)
    }
}

/// The step at which an engine refused a case, or panicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Schema,
    Parse,
    Validate,
    Variables,
    Plan,
    Execute,
}

/// What an engine did with a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub status: Status,
    pub stage: Option<Stage>,
    /// Its error, or how it died. A panic's ends in `(file:line)`. Empty if it accepted the case.
    pub message: String,
    /// The engine's own names for the rules that the case breaks.
    pub rules: Vec<String>,
    /// The GraphQL response as JSON text, or the query plan.
    pub response: Option<String>,
}

#[derive(Deserialize)]
struct Response {
    id: u64,
    status: Claim,
    stage: Option<Stage>,
    message: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
    response: Option<String>,
    file: Option<String>,
    line: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Claim {
    Accepted,
    Rejected,
    Panicked,
    Failed,
}

impl Answer {
    /// An answer that holds nothing but a status and its explanation.
    pub fn bare(status: Status, message: impl Into<String>) -> Self {
        Self {
            status,
            stage: None,
            message: message.into(),
            rules: Vec::new(),
            response: None,
        }
    }

    /// Reads the response to request `id`. An `Err` names a fault of the driver.
    pub fn read(id: u64, line: &[u8]) -> Result<Self, String> {
        let response: Response = serde_json::from_slice(line).map_err(|error| {
            format!(
                "the driver wrote a line that is no response ({error}): {}",
                excerpt(line)
            )
        })?;
        if response.id != id {
            return Err("the driver's response has the `id` of another request".into());
        }
        let status = match response.status {
            Claim::Accepted => Status::Accepted,
            Claim::Rejected => Status::Rejected,
            Claim::Panicked => Status::Panicked,
            Claim::Failed => Status::Skipped,
        };
        if status != Status::Accepted && response.message.is_none() {
            return Err("the driver's response lacks `message`".into());
        }
        if status == Status::Rejected && response.stage.is_none() {
            return Err("the driver's rejection lacks `stage`".into());
        }
        let panic = Panic {
            message: response.message.unwrap_or_default(),
            file: response.file.unwrap_or_default(),
            line: response.line.unwrap_or_default(),
        };
        Ok(Self {
            status,
            stage: response.stage,
            message: panic.to_string(),
            rules: response.rules,
            response: response.response,
        })
    }

    pub fn is_rejected_at(&self, stage: Stage) -> bool {
        self.status == Status::Rejected && self.stage == Some(stage)
    }

    /// Whether the engine's API has no way to be told the case.
    pub fn is_inexpressible(&self) -> bool {
        self.status == Status::Rejected && self.rules == [gqlconform_subject::engine::INEXPRESSIBLE]
    }

    /// Whether the engine accepted or rejected the case, and so neither died nor failed.
    pub fn is_a_verdict(&self) -> bool {
        matches!(self.status, Status::Accepted | Status::Rejected)
    }
}

impl From<Silence> for Answer {
    fn from(silence: Silence) -> Self {
        let status = match &silence {
            Silence::TimedOut => Status::TimedOut,
            Silence::Ended(ending) if ending.is_out_of_memory() => Status::OutOfMemory,
            Silence::Ended(_) => Status::Crashed,
            Silence::Stopped | Silence::EndlessLine => Status::Skipped,
        };
        Self::bare(status, silence.to_string())
    }
}
