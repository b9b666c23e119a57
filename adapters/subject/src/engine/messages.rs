//! The lines that an engine reads and writes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suite {
    Schema,
    Validate,
    Plan,
    Execute,
}

#[derive(Serialize)]
pub(crate) struct Hello<'h> {
    pub protocol: u32,
    pub name: &'h str,
    pub version: &'h str,
    pub suites: &'h [Suite],
    pub built_from: &'h str,
}

#[derive(Debug, Deserialize)]
pub struct Request {
    pub(crate) id: u64,
    pub suite: Suite,
    pub(crate) schema: String,
    pub operation: String,
    /// JSON text.
    variables: Option<String>,
    pub operation_name: Option<String>,
}

impl Request {
    /// The variables, read as the engine's own type. The error is the answer to give.
    pub fn variables<T: DeserializeOwned>(&self) -> Result<T, Answer> {
        serde_json::from_str(self.variables.as_deref().unwrap_or("{}"))
            .map_err(|error| Answer::rejected(Stage::Variables, error))
    }
}

#[derive(Serialize)]
pub(crate) struct Response {
    pub id: u64,
    #[serde(flatten)]
    pub answer: Answer,
}

/// What an engine refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Schema,
    Parse,
    Validate,
    /// The variables, or the operation's name.
    Variables,
    Plan,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Answer {
    Accepted {
        /// The GraphQL response, or the query plan, as JSON text.
        #[serde(skip_serializing_if = "Option::is_none")]
        response: Option<String>,
    },
    Rejected {
        stage: Stage,
        message: String,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        rules: Vec<String>,
    },
    /// The message ends in the panic's site: `(crate-1.0.0/src/lib.rs:7)`.
    Panicked {
        #[serde(skip_serializing_if = "Option::is_none")]
        stage: Option<Stage>,
        message: String,
    },
    /// Our own code failed, which counts against no engine.
    Failed { message: String },
}

impl Answer {
    pub fn valid() -> Self {
        Self::Accepted { response: None }
    }

    /// `response` is the engine's own type, so that keys come in the order that it gives them.
    pub fn executed(response: &impl Serialize) -> Self {
        match serde_json::to_string(response) {
            Ok(text) => Self::Accepted {
                response: Some(text),
            },
            Err(error) => Self::failed(error),
        }
    }

    pub fn rejected(stage: Stage, message: impl ToString) -> Self {
        Self::Rejected {
            stage,
            message: message.to_string(),
            rules: Vec::new(),
        }
    }

    /// The engine's API has no way to be told the case, which counts against no engine.
    pub fn inexpressible(why: impl ToString) -> Self {
        Self::Rejected {
            stage: Stage::Schema,
            message: why.to_string(),
            rules: vec![super::INEXPRESSIBLE.into()],
        }
    }

    pub fn failed(message: impl ToString) -> Self {
        Self::Failed {
            message: message.to_string(),
        }
    }
}
