//! A query plan, in the JSON form of `docs/driver-protocol.md`.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

#[derive(Debug, Deserialize)]
pub struct Plan {
    #[allow(dead_code, reason = "it tells a plan from any other JSON object")]
    kind: Kind,
    /// Absent if there is nothing to fetch.
    pub(crate) node: Option<Node>,
    /// Those that the planner made up.
    #[serde(default)]
    pub(crate) variables: Map<String, Value>,
}

#[derive(Debug, Deserialize)]
enum Kind {
    QueryPlan,
}

impl Plan {
    pub fn read(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all_fields = "camelCase")]
pub enum Node {
    Fetch(Fetch),
    Flatten {
        path: Path,
        node: Box<Node>,
    },
    BatchFetch(Batch),
    Sequence {
        nodes: Vec<Node>,
    },
    Parallel {
        nodes: Vec<Node>,
    },
    Condition {
        condition: String,
        if_clause: Option<Box<Node>>,
        else_clause: Option<Box<Node>>,
    },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fetch {
    #[serde(flatten)]
    pub call: Call,
    #[serde(flatten)]
    pub entities: Entities,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    #[serde(flatten)]
    pub call: Call,
    pub entity_batch: Aliases,
}

/// What is sent, and to whom.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub service_name: String,
    pub operation: String,
    #[serde(default)]
    pub variable_usages: Vec<String>,
}

/// How objects become representations, and what becomes of the response.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entities {
    /// Absent in a fetch of root fields.
    pub requires: Option<Vec<Selection>>,
    #[serde(default)]
    pub input_rewrites: Vec<Rewrite>,
    #[serde(default)]
    pub output_rewrites: Vec<Rewrite>,
    /// It runs if any of these holds.
    pub run_if: Option<Vec<Conditions>>,
    /// For `@context`, which is not simulated.
    pub context_rewrites: Option<IgnoredAny>,
}

#[derive(Debug, Deserialize)]
pub struct Aliases {
    pub aliases: Vec<Alias>,
}

/// One of a batch's `_entities` fields.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Alias {
    pub alias: String,
    pub representations_variable_name: String,
    pub paths: Vec<Path>,
    #[serde(flatten)]
    pub entities: Entities,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Conditions {
    #[serde(default)]
    pub include_if: Vec<String>,
    #[serde(default)]
    pub skip_if: Vec<String>,
}

pub type Path = Vec<Segment>;

#[derive(Debug, Deserialize)]
pub enum Segment {
    #[serde(alias = "Key")]
    Field(String),
    #[serde(alias = "TypenameEquals")]
    TypeCondition(Vec<String>),
    #[serde(rename = "@")]
    List,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all_fields = "camelCase")]
pub enum Rewrite {
    KeyRenamer { path: Path, rename_key_to: String },
    ValueSetter { path: Path, set_value_to: String },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all_fields = "camelCase")]
pub enum Selection {
    Field {
        name: String,
        alias: Option<String>,
        #[serde(default)]
        selections: Vec<Selection>,
    },
    InlineFragment {
        type_condition: String,
        selections: Vec<Selection>,
    },
}
