//! `ConstValue`, which holds each of a request's variables. serde_json reads the text in both of
//! the crate's ways in. It has no way to follow a path, so the sequences gate is skipped.

use std::io::Read;

use async_graphql_value::ConstValue;
use graphql_fuzz::Rejection;
use graphql_fuzz::json::{Candidate, Print, Stream, StreamMany, Suite, Target, ToValue, Value};
use serde_json::Deserializer;

use super::serde_json::number;

pub(super) fn deserialize_suite() -> Suite {
    Suite::new(
        Candidate::new(Deserialized)
            .with_value()
            .with_print()
            .with_stream()
            .with_stream_many(),
    )
}

pub(super) fn from_json_suite() -> Suite {
    Suite::new(Candidate::new(Converted).with_value().with_print())
}

/// By `Deserialize` and `Serialize`, as for a request's body.
struct Deserialized;

/// By `from_json` and `into_json`, which take and give a whole `serde_json::Value`.
struct Converted;

fn to_value(value: &ConstValue) -> Value {
    match value {
        ConstValue::Null => Value::Null,
        ConstValue::Boolean(boolean) => Value::Boolean(*boolean),
        ConstValue::Number(it) => number(it),
        ConstValue::String(string) => Value::String(string.clone()),
        ConstValue::List(elements) => Value::Array(elements.iter().map(to_value).collect()),
        ConstValue::Object(members) => Value::Object(
            members
                .iter()
                .map(|(key, it)| (key.to_string(), to_value(it)))
                .collect(),
        ),
        // No JSON text stands for these, so the gates must see a difference.
        ConstValue::Enum(_) | ConstValue::Binary(_) => Value::String(format!("{value:?}")),
    }
}

impl Target for Deserialized {
    type Document<'a> = ConstValue;

    fn parse(&self, input: &[u8]) -> Result<ConstValue, Rejection> {
        Ok(serde_json::from_slice(input)?)
    }
}

impl ToValue for Deserialized {
    fn to_value(&self, document: &ConstValue) -> Value {
        to_value(document)
    }
}

impl Print for Deserialized {
    fn print(&self, document: &ConstValue) -> Result<Vec<u8>, Rejection> {
        Ok(serde_json::to_vec(document)?)
    }
}

impl Stream for Deserialized {
    fn parse_stream(&self, stream: &mut dyn Read) -> Result<ConstValue, Rejection> {
        Ok(serde_json::from_reader(stream)?)
    }
}

impl StreamMany for Deserialized {
    fn parse_many(&self, stream: &mut dyn Read) -> Result<Vec<ConstValue>, Rejection> {
        Ok(Deserializer::from_reader(stream)
            .into_iter()
            .collect::<Result<_, _>>()?)
    }
}

impl Target for Converted {
    type Document<'a> = ConstValue;

    fn parse(&self, input: &[u8]) -> Result<ConstValue, Rejection> {
        Ok(ConstValue::from_json(serde_json::from_slice(input)?)?)
    }
}

impl ToValue for Converted {
    fn to_value(&self, document: &ConstValue) -> Value {
        to_value(document)
    }
}

impl Print for Converted {
    fn print(&self, document: &ConstValue) -> Result<Vec<u8>, Rejection> {
        Ok(serde_json::to_vec(&document.clone().into_json()?)?)
    }
}
