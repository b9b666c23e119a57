//! One input, in any suite.

use gqlconform_adapters::engine;
use graphql_fuzz::{Goal, bracket_depth, goal_of};
use serde::{Deserialize, Serialize};

use crate::documents::Document;

/// A document. In a suite that has requests it holds the operation, and the other fields complete it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Case {
    pub input: String,
    pub goal: Goal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// JSON, as text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variables: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operation_name: Option<String>,
}

impl Case {
    pub fn new(input: String, goal: Goal) -> Self {
        Self {
            input,
            goal,
            schema: None,
            variables: None,
            operation_name: None,
        }
    }

    /// Past the parse suite, `schema` completes a user's document.
    pub fn of_document(document: &Document, schema: Option<&str>) -> Self {
        Self {
            input: document.text.clone(),
            goal: goal_of(&document.text),
            schema: document.schema.as_deref().or(schema).map(str::to_owned),
            variables: document.variables.clone(),
            operation_name: document.operation_name.clone(),
        }
    }

    /// Whether it nests so deeply that graphql-js may overflow or not, depending on how warm it is.
    /// No seed could replay that.
    pub fn is_deep(&self) -> bool {
        bracket_depth(self.input.as_bytes()) > 500
    }

    /// The bytes of all its parts.
    pub fn size(&self) -> usize {
        let rest = self.schema.iter().chain(&self.variables);
        self.input.len() + rest.map(String::len).sum::<usize>()
    }
}

impl From<engine::Case> for Case {
    fn from(case: engine::Case) -> Self {
        if case.operation.is_empty() {
            return Self::new(case.schema, Goal::Schema);
        }
        Self {
            input: case.operation,
            goal: Goal::Executable,
            schema: Some(case.schema),
            variables: case.variables,
            operation_name: case.operation_name,
        }
    }
}

impl From<Case> for engine::Case {
    fn from(case: Case) -> Self {
        // In the schema suite, the document is the schema.
        let Some(schema) = case.schema else {
            return Self::new(case.input, "");
        };
        Self {
            schema,
            operation: case.input,
            variables: case.variables,
            operation_name: case.operation_name,
        }
    }
}
