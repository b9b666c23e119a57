//! The suites' names. A new suite adds one, so they are no part of this package's interface.

use serde::{Deserialize, Serialize};

/// What a driver can be asked to do.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::Display,
    strum::EnumString,
)]
#[schemars(rename = "Suite")]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SuiteName {
    #[default]
    Parse,
    Validate,
    Plan,
    Execute,
    Schema,
}
